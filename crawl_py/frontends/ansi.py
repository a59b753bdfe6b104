"""A Console as ANSI bytes: only the cells that changed since the last frame."""

import struct
from functools import cache

import numpy as np

from crawl_py.frontends.mouse_reports import MOUSE_OFF
from crawl_py.frontends.pens import pen_for
from crawl_py.ui.console import Console, Words
from crawl_py.ui.theme import TO_ASCII, Colours, ThemeName
from crawl_py.ui.wide_letters import COVERED, LETTERS, blank_halves

# The alternate screen, no cursor, no wrapping, the keypad's own codes, and marked pastes.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b=\x1b[?2004h"
LEAVE = MOUSE_OFF + b"\x1b[0m\x1b[?2004l\x1b>\x1b[?7h\x1b[?25h\x1b[?1049l"

_BLANK = ord(" ")
_CELL = np.dtype("V12")  # A character, its fg and its bg, as one value.
_unpack = struct.Struct("=3I").unpack
# Some fonts draw these a little past their cells, and only clearing the screen removes that.
_BLOCKS = frozenset("█▀▄")
_NEAR_ROWS = 2  # Any farther down, naming the cell takes as few bytes as moving to it.


@cache
def _moved_by(across: int, down: int) -> str:
    """A vertical tab goes down a row, as a line feed does, but no tty adds a return to it."""
    if across > 0:
        sideways = f"\x1b[{across}C" if across > 1 else "\x1b[C"
    else:
        sideways = min("\b" * -across, f"\x1b[{-across}D", key=len)
    return "\v" * down + sideways


class Renderer:
    def __init__(self, colours: Colours, unicode: bool, theme: ThemeName = "standard") -> None:
        self._colours, self._theme = colours, theme
        self._encoding = "utf-8" if unicode else "ascii"
        self._shown: Words | None = None
        self._size = 0, 0
        self._shows_blocks = False
        self._pen = "", ""  # The codes in force, for text and ground.
        self._strokes: dict[bytes, tuple[str, str, str]] = {}  # What `_stroke` said of each cell.

    def forget(self) -> None:
        """The terminal may show anything now, so draw it all next time."""
        self._shown = None

    def render(self, console: Console) -> bytes:
        picture = console.words.copy()
        if LETTERS:
            blank_halves(picture[..., 0])
        words, shown, out = picture.ravel(), self._shown, []  # Three words for each cell.
        if shown is None or console.size != self._size or self._loses_blocks(shown, words):
            out, self._pen, self._shows_blocks = ["\x1b[0m\x1b[2J"], ("", ""), False
            shown = ~words  # Unlike them in every cell.
        self._shown, self._size = words, console.size
        unlike = shown != words
        # numpy is quicker along a whole array than along every third item.
        (places,) = (unlike[:-2] | unlike[1:-1] | unlike[2:])[::3].nonzero()
        if self._colours in ("256", "truecolor"):
            # Moving the cursor takes fewer bytes than changing the background, so each goes whole.
            places = places[words[2::3][places].argsort(kind="stable")]
        self._emit(out, places.tolist(), words.view(_CELL).take(places).tolist(), console.size[0])
        self._shows_blocks |= not _BLOCKS.isdisjoint(out)
        return "".join(out).encode(self._encoding, "replace")

    def _loses_blocks(self, shown: Words, words: Words) -> bool:
        if not self._shows_blocks:
            return False
        replaced = shown[::3][shown[::3] != words[::3]]
        return bool(np.isin(replaced, [ord(block) for block in _BLOCKS]).any())

    def _emit(self, out: list[str], places: list[int], cells: list[bytes], width: int) -> None:
        """`places` count cells from the top left, row by row."""
        (text, ground), strokes = self._pen, self._strokes
        column, row = width, 0  # The cursor's. Past the last column, its place is not known.
        for place, cell in zip(places, cells, strict=True):
            x, y = place % width, place // width
            if x != column or y != row:
                is_near = column < width and 0 <= y - row <= _NEAR_ROWS
                out.append(_moved_by(x - column, y - row) if is_near else f"\x1b[{y + 1};{x + 1}H")
            column, row = x + 1, y
            character, new_text, new_ground = strokes.get(cell) or self._stroke(cell)
            if new_text and new_text != text:
                is_enough = new_ground in (ground, new_text)
                out.append(f"\x1b[{new_text}m" if is_enough else f"\x1b[{new_text};{new_ground}m")
                text, ground = new_text, new_ground
            elif new_ground != ground:
                out.append(f"\x1b[{new_ground}m")
                ground = new_ground
            if character:
                out.append(character)
            else:
                if (code := _unpack(cell)[0]) != COVERED:
                    out.append(self._spelled(*LETTERS[code], y, x))
                column = width  # Terminals differ over some widths.
        self._pen = text, ground

    def _stroke(self, cell: bytes) -> tuple[str, str, str]:
        """Its character, unless that is a wide one, and the codes for its text and its ground."""
        code, fg, bg = _unpack(cell)
        # A blank looks the same whatever its foreground.
        text, ground = pen_for(0 if code == _BLANK else fg, bg, self._colours, self._theme)
        if code >= COVERED:
            return "", text, ground
        if code == _BLANK or not text:
            # Without colour, one code sets both.
            character, text = " ", text if text == ground else ""
        elif 32 < code < 127 or code >= 160:
            character = TO_ASCII.get(code, chr(code)) if self._encoding == "ascii" else chr(code)
        else:  # No text, whatever its source, may reach the terminal as a control code.
            character = "?"
        stroke = self._strokes[cell] = character, text, ground
        return stroke

    def _spelled(self, letter: str, width: int, y: int, x: int) -> str:
        """A wide letter. Its cells are blanked first, in case the terminal draws it narrower."""
        if self._encoding == "ascii":
            return "?" * width
        return f"{' ' * width}\x1b[{y + 1};{x + 1}H{letter}"
