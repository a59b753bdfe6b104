"""Putting text and bars on a Console, in the theme's inks."""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from crawl_py.content.terms import Colour
from crawl_py.core.columns import is_narrow, width_of, wrap
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.theme import WORDS, Ink, word_for
from crawl_py.ui.wide_letters import codes_for

Line = tuple[str, Ink]
Text = list[Line | str]

_CELL = struct.Struct("=3I")  # tcod's `rgba_graphic`: a character, then fg and bg as RGBA.
_SPACE = ord(" ")
# Blanks keep a new Console's foreground, so that none is sent again for a change that is not seen.
BLANK_INK = word_for((255, 255, 255))
_LONGEST_KEPT = 500  # Characters. A line in the options editor may have many thousands.
_BLANK_CELL = _CELL.pack(_SPACE, BLANK_INK, word_for((0, 0, 0)))


class Styled(str):
    """A line in several inks. Where it has to be wrapped, it is plain but keeps its buttons."""

    spans: Sequence[Line]
    buttons: Sequence[Button]  # With their columns counted from its start.

    def __new__(cls, spans: Sequence[Line], buttons: Sequence[Button] = ()) -> "Styled":
        line = super().__new__(cls, "".join(text for text, _ in spans))
        line.spans, line.buttons = spans, buttons
        return line


def clear(console: Console) -> None:
    width, height = console.size
    console.flat_bytes[:] = _BLANK_CELL * (width * height)


def write(
    console: Console, x: int, y: int, text: str, fg: Ink = "lightgrey", bg: Ink = "black"
) -> int:
    """Put one line of text, cut at the console's edges. Returns the column after it."""
    pack = _packed if len(text) <= _LONGEST_KEPT else _packed.__wrapped__
    return _put(console, x, y, pack(text, fg, bg))


def _put(console: Console, x: int, y: int, row: bytes) -> int:
    width, height = console.size
    end = x + len(row) // _CELL.size
    if x < 0 or end > width:
        x, row = max(0, x), row[max(0, -x) * _CELL.size : max(0, width - x) * _CELL.size]
    if row and 0 <= y < height:
        offset = (y * width + x) * _CELL.size
        console.flat_bytes[offset : offset + len(row)] = row
    return end


@lru_cache(maxsize=512)  # Most of a frame's text was in the last one.
def _packed(text: str, fg: Ink, bg: Ink) -> bytes:
    ink, ground = WORDS[fg], WORDS[bg]
    codes = array("I", map(ord, text) if is_narrow(text) else codes_for(text))
    words = array("I", (0, ink, ground)) * len(codes)
    words[::3] = codes
    blank = _CELL.pack(_SPACE, BLANK_INK, ground)
    return words.tobytes().replace(_CELL.pack(_SPACE, ink, ground), blank)


def write_lines(console: Console, x: int, top: int, lines: Iterable[Line]) -> None:
    for y, line in enumerate(lines, top):
        write_spans(console, x, y, line[0].spans if isinstance(line[0], Styled) else [line])


def health_colour(hp: int, max_hp: int) -> Colour:
    percent = hp * 100 // max_hp
    return "lightred" if percent <= 30 else "yellow" if percent <= 50 else "lightgrey"


def write_spans(console: Console, x: int, y: int, spans: Iterable[Line], bg: Ink = "black") -> int:
    return _put(console, x, y, b"".join([_packed(text, fg, bg) for text, fg in spans]))


def write_rule(console: Console, x: int, y: int, width: int, title: str = "") -> None:
    """A line across, with any title near its left end."""
    write(console, x, y, "─" * width, "frame")
    if title:
        write(console, x + 1, y, f" {title} ", "heading")


def write_bar(
    console: Console, x: int, y: int, width: int, parts: Sequence[tuple[int, Ink]], text: str = ""
) -> None:
    """A solid bar, with plain `text` over it. Each part ends at its column; the rest is track."""
    text, start = text.ljust(width), 0
    track: tuple[int, Ink] = width, "track"
    for end, ink in (*parts, track):
        if end > start:
            write(
                console, x + start, y, text[start:end], "black" if ink == "loss" else "white", ink
            )
            start = end


def bar_columns(value: int, most: int, width: int) -> int:
    """How much of a bar is full. Anything above nothing shows."""
    return min(width, -(-max(0, value) * width // max(1, most)))


def wrapped(lines: Iterable[Line | str], width: int) -> list[Line]:
    """A line that fits keeps its spacing, so that tables stay as they are."""
    rows: list[Line] = []
    for line in lines:
        text, ink = (line, None) if isinstance(line, str) else line
        ink = ink or "lightgrey"
        if width_of(text) <= width:
            rows.append((text, ink))
        elif isinstance(text, Styled) and text.buttons:
            rows += _with_buttons(text, _hanging(text, width), ink)
        else:
            rows += [(part, ink) for part in _hanging(text, width)]
    return rows


def _with_buttons(whole: Styled, parts: Iterable[str], ink: Ink) -> Iterator[Line]:
    """Each button goes to the part in which it starts."""
    end = 0
    for part in parts:
        words = part.lstrip(" ")
        end = whole.find(words, end) + len(words)
        right = width_of(whole[:end])
        shift = width_of(part) - right
        buttons = [
            button._replace(left=button.left + shift, width=min(button.width, right - button.left))
            for button in whole.buttons
            if right - width_of(words) <= button.left < right
        ]
        yield Styled([(part, ink)], buttons), ink


@lru_cache(maxsize=32)  # A hint or a description stays for many frames.
def _hanging(text: str, width: int) -> list[str]:
    """An indented line is an item of a list, so its later rows go in further."""
    depth = len(text) - len(text.lstrip(" "))
    indent = " " * min(depth + 2, width // 2) if depth else ""
    return wrap(text, width, break_on_hyphens=False, subsequent_indent=indent)


def packed(phrases: Iterable[str], width: int) -> list[str]:
    """Fill rows with phrases, never breaking one."""
    rows: list[str] = []
    for phrase in phrases:
        if rows and width_of(rows[-1]) + 2 + width_of(phrase) <= width:
            rows[-1] += f"  {phrase}"
        else:
            rows.append(phrase)
    return rows
