"""The frame round every widget: its title above, its keys below, and the dimmed game behind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crawl_py.core.columns import width_of, wrap
from crawl_py.core.records import frozen
from crawl_py.ui.app import App
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import BLANK_INK, Line, write, write_spans
from crawl_py.ui.theme import WORDS, Ink

MARGIN = 2  # At each side of the body: the border and a space.
WHEEL_ROWS = 3
_CORNERS = 6  # The columns of the top or bottom border that hold no words.
_HINT_GAP = 3
_LEAST_WIDTH = 30
_BACKDROP_COLUMNS, _BACKDROP_ROWS = 28, 8  # With fewer to spare, only shreds would show.
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "tab": "Tab", " ": "Space"}


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.top + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


class Hint(NamedTuple):
    """A key and what it does. `name` is shown in place of the key's own."""

    key: Key
    label: str
    name: str = ""

    @property
    def shown_key(self) -> str:
        return self.name or _KEY_NAMES.get(self.key, self.key)

    @property
    def width(self) -> int:
        return width_of(f"{self.shown_key} {self.label}")


def hints_in(text: str) -> list[Hint]:
    """Read hints as they are shown: `Tab next hero   = target`."""
    keys = {name: key for key, name in _KEY_NAMES.items()}
    phrases = (phrase.strip().partition(" ") for phrase in text.split("  ") if phrase.strip())
    return [Hint(keys.get(name, name), label) for name, _, label in phrases]


@frozen
class Frame:
    """Where each part lies on the screen."""

    outer: Box
    body: Box
    title: list[str]  # The first row is in the border.
    hints: list[tuple[Box, Hint]]

    @property
    def has_sides(self) -> bool:
        return self.body.left > self.outer.left

    @property
    def buttons(self) -> list[Button]:
        return [Button(box.left, box.top, box.width, (hint.key,)) for box, hint in self.hints]


def whole_screen(app: App) -> Box:
    return Box(0, 0, app.console.width, app.console.height)


def body_width(area: Box, title: str, hints: Sequence[Hint], wanted: int, table: int = 0) -> int:
    """`table` is the width of what wrapping would spoil. The frame's sides give way to it."""
    edges = max(width_of(title), _row_width(hints)) + _CORNERS - 2 * MARGIN
    width = min(max(wanted, edges, _LEAST_WIDTH), area.width - 2 * MARGIN)
    return max(width, min(table, area.width))


def fit_frame(area: Box, title: str, hints: Sequence[Hint], width: int, height: int) -> Frame:
    """In the middle of `area`, round a body of this size. If that is too tall, the body is less."""
    margin = min(MARGIN, (area.width - width) // 2)
    outer_width = width + 2 * margin if margin else area.width
    room = outer_width - _CORNERS
    titles, hint_rows = wrap(title, room) or [""], _in_rows(hints, room)
    edges = len(titles) + len(hint_rows)
    height = min(height, area.height - edges)
    padding = 1 if height + edges + 2 <= area.height else 0
    outer_height = height + edges + 2 * padding
    left = area.left + (area.width - outer_width) // 2
    outer = Box(left, area.top + (area.height - outer_height) // 2, outer_width, outer_height)
    placed = []
    for y, row in enumerate(hint_rows, outer.bottom - len(hint_rows)):
        x = left + _CORNERS // 2
        for hint in row:
            placed.append((Box(x, y, hint.width, 1), hint))
            x += hint.width + _HINT_GAP
    body = Box(left + margin, outer.top + len(titles) + padding, width, height)
    return Frame(outer, body, titles, placed)


def _row_width(hints: Sequence[Hint]) -> int:
    return sum(hint.width + _HINT_GAP for hint in hints) - _HINT_GAP


def _in_rows(hints: Sequence[Hint], width: int) -> list[list[Hint]]:
    """The last row is filled first, since that is the one in the border."""
    rows: list[list[Hint]] = [[]]
    for hint in reversed(hints):
        if rows[0] and _row_width([hint, *rows[0]]) > width:
            rows.insert(0, [])
        rows[0].insert(0, hint)
    return rows


def draw_frame(app: App, console: Console, frame: Frame, title_ink: Ink = "heading") -> None:
    """With its body blank."""
    outer = frame.outer
    _draw_backdrop(app, console, outer)
    inside = outer.width - 2
    write(console, outer.left, outer.top, f"╭{'─' * inside}╮", "frame")
    write(console, outer.left, outer.bottom - 1, f"╰{'─' * inside}╯", "frame")
    if frame.has_sides:
        for y in range(outer.top + 1, outer.bottom - 1):
            write(console, outer.left, y, f"│{' ' * inside}│", "frame")
    for y, row in enumerate(frame.title, outer.top):
        write(console, outer.left + _CORNERS // 2 - 1, y, f" {row} ", title_ink)
    for box, hint in frame.hints:
        spans: list[Line] = [(f" {hint.shown_key}", "key"), (f" {hint.label} ", "label")]
        write_spans(console, box.left - 1, box.top, spans)


def draw_divider(console: Console, frame: Frame, x: int) -> None:
    """A line down the body, joined to the borders where their words leave room."""
    outer, cells = frame.outer, console.words[..., 0]
    for y in range(outer.top + len(frame.title), min(box.top for box, _ in frame.hints)):
        write(console, x, y, "│", "frame")
    for y, joint in ((outer.top, "┬"), (outer.bottom - 1, "┴")):
        if cells[y, x] == ord("─"):
            write(console, x, y, joint, "frame")


def draw_rule(console: Console, frame: Frame, y: int) -> None:
    """A line across the body."""
    ends = "├┤" if frame.has_sides else "──"
    write(console, frame.outer.left, y, ("─" * (frame.outer.width - 2)).join(ends), "frame")


def _draw_backdrop(app: App, console: Console, outer: Box) -> None:
    draw = next(filter(None, (screen.backdrop for screen in reversed(app.screens))), None)
    has_room = (
        console.width - outer.width >= _BACKDROP_COLUMNS
        or console.height - outer.height >= _BACKDROP_ROWS
    )
    if draw is None or not has_room or app.options.screen_reader:
        return
    draw(console)
    app.row_buttons.clear()
    cells = console.words
    is_black, is_solid = cells[..., 2] == WORDS["black"], cells[..., 1] == cells[..., 2]
    cells[..., 0][is_solid] = ord(" ")
    cells[..., 1] = np.where(cells[..., 0] == ord(" "), BLANK_INK, WORDS["faded"])
    cells[..., 2] = np.where(is_black, WORDS["black"], WORDS["pane"])
    under = cells[outer.top : outer.bottom, max(0, outer.left - 1) : outer.right + 1]
    under[...] = ord(" "), BLANK_INK, WORDS["black"]


def scroll_by(key: Key, page: int) -> int:
    lines = {"up": -1, "down": 1, "8": -1, "2": 1, "home": -10_000, "end": 10_000}
    pages = {"page-up": -page, "page-down": page, "<": -page, ">": page, " ": page}
    return (lines | pages).get(key, 0)
