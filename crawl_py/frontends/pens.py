"""The codes that set a terminal's colours, for as many as it has."""

from functools import cache
from typing import NamedTuple

from crawl_py.ui.theme import SIXTEEN, Colours, Look, Rgb, ThemeName, look_of, looks

_TEXT, _GROUND = 30, 40
_BLACK, _BLUE, _LIGHT_GREY, _DARK_GREY, _WHITE = 0, 4, 7, 8, 15
_DARK_GROUNDS = {0, 1, 4, 5, 8}  # Of the sixteen, those on which white reads better than black.
_CUBE = (0, 95, 135, 175, 215, 255)
_ATTRIBUTES = {"plain": "", "dim": ";2", "bold": ";1", "inverted": ";7", "underline": ";1;4"}
_GREYS = {
    "plain": (_LIGHT_GREY, _BLACK),
    "dim": (_DARK_GREY, _BLACK),
    "bold": (_WHITE, _BLACK),
    "inverted": (_BLACK, _LIGHT_GREY),
    "underline": (_WHITE, _DARK_GREY),
}


class Pen(NamedTuple):
    """The parameters of SGR. Without any for `text`, the cell is solid and shows no character."""

    text: str
    ground: str


@cache
def pen_for(fg: int, bg: int, colours: Colours, theme: ThemeName) -> Pen:
    """`fg` and `bg` are as a Console holds them."""
    text, ground = look_of(fg, theme), look_of(bg, theme)
    if colours == "none":
        weight = text.as_text if ground.as_ground == "plain" else "plain"
        codes = f"0{_ATTRIBUTES[weight]}{_ATTRIBUTES[ground.as_ground]}"
        return Pen(codes, codes)
    if colours in ("16", "8"):
        return _basic_pen(text, ground, colours)
    is_solid = text.rgb == ground.rgb
    return Pen(
        "" if is_solid else _code(text.rgb, colours, _TEXT), _code(ground.rgb, colours, _GROUND)
    )


def rgbs_for(fg: int, bg: int, colours: Colours, theme: ThemeName) -> tuple[Rgb, Rgb]:
    """The same choice for a window, which has no bold or underline and so uses greys."""
    text, ground = look_of(fg, theme), look_of(bg, theme)
    if colours == "truecolor":
        return text.rgb, ground.rgb
    if colours == "256":
        return nearest_of_256(text.rgb)[1], nearest_of_256(ground.rgb)[1]
    if colours == "none":
        numbers = _GREYS[text.as_text if ground.as_ground == "plain" else ground.as_ground]
    else:
        numbers = _basic_numbers(text, ground, colours)
    ink, paper = (looks(theme)[SIXTEEN[number]].rgb for number in numbers)
    return ink, paper


def _basic_numbers(text: Look, ground: Look, colours: Colours) -> tuple[int, int]:
    """Two tints may have one stand-in, or two of one hue. Text is then white or black."""
    fg, bg = SIXTEEN.index(text.in_16), SIXTEEN.index(ground.in_16)
    if colours == "8":
        # Bold black is invisible on many such terminals, so dim things are blue.
        fg, bg = _BLUE if fg == _DARK_GREY else fg, _BLUE if bg == _DARK_GREY else bg % 8
    if fg == bg or (bg != _BLACK and (fg % 8 == bg % 8 or fg == _DARK_GREY)):
        fg = _LIGHT_GREY if bg == _BLACK else _WHITE if bg in _DARK_GROUNDS else _BLACK
    return fg, bg


def _basic_pen(text: Look, ground: Look, colours: Colours) -> Pen:
    fg, bg = _basic_numbers(text, ground, colours)
    if colours == "8":
        return Pen(f"{1 if fg >= 8 else 22};{_TEXT + fg % 8}", str(_GROUND + bg))
    return Pen(_basic_code(fg, _TEXT), _basic_code(bg, _GROUND))


def _basic_code(number: int, base: int) -> str:
    """The bright colours are 60 above the plain ones."""
    return str(base + number % 8 + 60 * (number // 8))


def _code(rgb: Rgb, colours: Colours, base: int) -> str:
    """A terminal with true colour has the 256 as well, and their codes are half as long."""
    number, shown = nearest_of_256(rgb)
    if colours == "truecolor" and max(abs(a - b) for a, b in zip(rgb, shown, strict=True)) > 1:
        return "{};2;{};{};{}".format(base + 8, *rgb)
    return f"{base + 8};5;{number}"


def nearest_of_256(rgb: Rgb) -> tuple[int, Rgb]:
    """Codes from 16 are a 6x6x6 cube of colours. Those from 232 are greys: 8, 18, 28 and so on."""
    r, g, b = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in rgb)
    step = max(0, min(23, round((sum(rgb) / 3 - 8) / 10)))
    grey = 8 + 10 * step
    return min(
        (16 + 36 * r + 6 * g + b, (_CUBE[r], _CUBE[g], _CUBE[b])),
        (232 + step, (grey, grey, grey)),
        key=lambda found: sum((a - b) ** 2 for a, b in zip(rgb, found[1], strict=True)),
    )
