"""A still picture of part of a level, for planning: the true one, or what a side knows."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Grade
from crawl_py.content.terms import Colour
from crawl_py.core.records import QuickToRead, frozen, quick_evolve
from crawl_py.crawl.components import Guard, Order, RaisedShield
from crawl_py.engine.components import Stats
from crawl_py.engine.grid import Grid
from crawl_py.engine.sight import Outlook
from crawl_py.geometry.point import Cells, Metric, Point


@frozen(kw_only=True)
class Figure(QuickToRead):
    """A creature as it stands now. A `concealed` one is there, but the planner cannot see it."""

    id: int
    kind: str
    name: str
    label: str
    side: str
    glyph: str
    colour: Colour
    at: Point
    hp: int
    max_hp: int
    stats: Stats
    statuses: tuple[str, ...] = ()
    poison: int = 0
    asleep: bool = False
    concealed: bool = False
    marks: tuple[Point, ...] = ()
    intent: str = ""  # The attack that will fall on `marks`.
    landing: Point | None = None  # These two are as in its `Threat`.
    next_marks: tuple[Point, ...] = ()
    guard: Guard | None = None
    shield: RaisedShield | None = None
    grades: tuple[Grade, ...] = ()
    order: Order | None = None  # The one that an ally is obeying.

    @property
    def tangible(self) -> bool:
        return "intangible" not in self.stats.traits

    def moved_to(self, cell: Point) -> "Figure":
        return quick_evolve(self, at=cell)


def ids_of(figures: Iterable[Figure]) -> set[int]:
    """To look for a figure among others by `in` would compare all of their fields."""
    return {figure.id for figure in figures}


@frozen(eq=False)
class Board:
    """A side's board has unseen cells as open ground, so `vantages` gives its heroes' own sight."""

    content: Content
    grid: Grid
    metric: Metric
    figures: tuple[Figure, ...]
    vantages: Mapping[Point, Outlook]
    fumes: Cells = frozenset()  # The clouds that would burn.
    corpses: Cells = frozenset()

    def outlook(self, origin: Point) -> Outlook:
        return self.vantages.get(origin) or self.grid.outlook(origin)

    def look_from(self, origins: Iterable[Point]) -> None:
        """Get their outlooks ready all at once, which is much quicker than one by one."""
        self.grid.sight.look_from([cell for cell in origins if cell not in self.vantages])

    def bodies(self) -> Mapping[Point, Figure]:
        return self._bodies

    @cached_property
    def _bodies(self) -> Mapping[Point, Figure]:
        return {figure.at: figure for figure in self.figures if figure.tangible}

    def without_concealed(self) -> "Board":
        shown = [figure for figure in self.figures if not figure.concealed]
        return self if len(shown) == len(self.figures) else self.with_figures(shown)

    def with_moved(self, moves: Iterable[tuple[Figure, Point]]) -> "Board":
        moved = {figure.id: figure.moved_to(cell) for figure, cell in moves}
        return self.with_figures([moved.get(f.id, f) for f in self.figures])

    def with_figures(self, figures: Iterable[Figure]) -> "Board":
        return quick_evolve(self, figures=tuple(figures))
