"""A main screen for a screen reader: one fact to a line, so that only changes are read out."""

from collections.abc import Iterable, Sequence

from crawl_py.ui.console import Console
from crawl_py.ui.paint import Line, wrapped, write_lines

DIRECTIONS = {
    "n": "north", "ne": "northeast", "e": "east", "se": "southeast", "s": "south",
    "sw": "southwest", "w": "west", "nw": "northwest",
}  # fmt: skip


def draw_facts(
    console: Console, facts: Iterable[str], prompt: Sequence[Line], top: int = 0
) -> None:
    """If they do not all fit, the first are left out, so that the prompt is always read."""
    rows = wrapped([*facts, *(text for text, _ in prompt)], console.width)
    write_lines(console, 0, top, rows[top - console.height :])
