"""What the panel's rows are made of: bars, rules, and as many words as fit."""

from collections.abc import Iterable, Sequence

from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.ui.console import Console
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, bar_columns, write, write_bar
from crawl_py.ui.theme import Ink

ROOMY = 56  # From this width the bars are long, and each ability has its text.
_LONG_BAR = 11


class _Bar(str):
    """Text over a solid bar."""

    parts: Sequence[tuple[int, Ink]]


def bar_width(units: Iterable[Unit], panel_width: int) -> int:
    """That of a column of bars: just their figures, unless the panel is roomy."""
    figures = max((2 * len(str(unit.max_hp)) + 1 for unit in units), default=0)
    return _LONG_BAR if panel_width >= ROOMY else figures


def health_bar(unit: Unit, width: int, loss: int = 0) -> Line:
    """The part that is about to be lost has a tint of its own."""
    percent = unit.hp * 100 // unit.max_hp
    ink: Ink = "dying" if percent <= 30 else "wounded" if percent <= 50 else "health"
    bar = _Bar(f"{unit.hp}/{unit.max_hp}".center(width))
    left = unit.hp - max(0, loss - unit.shield)
    safe, full = (bar_columns(hp, unit.max_hp, len(bar)) for hp in (left, unit.hp))
    bar.parts = (safe, "foe-health" if unit.side == FOES else ink), (full, "loss")
    return bar, "value"


def rule(title: str, width: int) -> Row:
    return [("─", "frame"), (f" {title} ", "heading"), ("─" * (width - len(title) - 3), "frame")]


def room_left(row: Row, width: int) -> int:
    return width - sum(len(text) for text, _ in row)


def fitted(note: Line | None, words: Sequence[str], room: int, shorten: Sequence[str] = ()) -> Row:
    """As many words as fit, and then the note. Those in `shorten` may be abbreviated."""
    last: Row = [(f" {note[0]}", note[1])] if note else []
    row: Row = []
    for word in words:
        forms = (word, word.replace("shield ", "+")[:4]) if word in shorten else (word,)
        if fit := next((f for f in forms if len(f) < room_left([*row, *last], room)), None):
            row.append((f" {fit}", "cyan"))
    return row + last


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 2].rsplit(" ", 1)[0] + ".."


def draw_panel(console: Console, left: int, rows: Sequence[Row]) -> None:
    for y, row in enumerate(rows):
        x = left
        for text, ink in row:
            if isinstance(text, _Bar):
                write_bar(console, x, y, len(text), text.parts, text)
                x += len(text)
            else:
                x = write(console, x, y, text, ink)
