"""A refinement's shapes, before and after, labelled and fitted to the room that there is."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from crawl_py.crawl.messages.refinements import Portrait
from crawl_py.ui.console import Console
from crawl_py.ui.diagram_drawing import DiagramRow, square_rows
from crawl_py.ui.paint import Line
from crawl_py.ui.theme import Ink
from crawl_py.ui.widgets.text_rows import draw_rows

GAP = 2


class Stage(NamedTuple):
    label: Line
    picture: list[str]
    colour: Ink

    def rows(self, *, square: bool) -> list[Line]:
        narrow = [DiagramRow(row, self.colour) for row in self.picture]
        return [self.label, *(square_rows(self.picture, self.colour) if square else narrow)]


class Diagrams(NamedTuple):
    """Columns of rows, side by side."""

    columns: list[list[Line]]

    @property
    def width(self) -> int:
        """With a gap after each column."""
        return sum(_width_of(column) + GAP for column in self.columns)

    @property
    def height(self) -> int:
        return max(map(len, self.columns))

    def draw(self, console: Console, left: int, top: int) -> None:
        for column in self.columns:
            draw_rows(console, left, top, column)
            left += _width_of(column) + GAP


def _width_of(column: Sequence[Line]) -> int:
    return max(len(text) for text, _ in column)


def stages_of(before: Portrait, after: Portrait) -> list[list[Stage]]:
    """Those of each portrait, or of only one if they look alike."""
    if before.picture == after.picture:
        return [_stages(after, "Same shape", "value")]
    return [_stages(before, "Now", "label"), _stages(after, "Refined", "yellow")]


def _stages(portrait: Portrait, title: str, ink: Ink) -> list[Stage]:
    return [
        Stage((f"{title}: {name}" if name else title, ink), picture, portrait.colour)
        for name, picture in portrait.stages
    ]


def arrangements(portraits: list[list[Stage]]) -> Iterator[Diagrams]:
    """Best first: square cells before narrow, and every stage before only those that change."""

    def is_in_all(stage: Stage) -> bool:
        return all(any(stage.picture == each.picture for each in other) for other in portraits)

    changed = [list(filterfalse(is_in_all, stages)) or stages[:1] for stages in portraits]
    for square in (True, False):
        for shown in (portraits, changed):
            drawn = [[stage.rows(square=square) for stage in stages] for stages in shown]
            yield Diagrams([rows for stages in drawn for rows in stages])
            yield Diagrams([[row for rows in stages for row in rows] for stages in drawn])
