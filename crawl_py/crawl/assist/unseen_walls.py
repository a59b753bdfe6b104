"""Whether walls that the hero does not know of could change whom a stride hits.

A view has unseen cells as open ground. The test is to plan again with all of them walled up.
"""

from functools import cached_property

import numpy as np
from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.content.shapes import (
    Annulus,
    Caster,
    Chain,
    Cone,
    Pattern,
    Ring,
    Smite,
    Star,
    Tainted,
)
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan_at
from crawl_py.crawl.view import View
from crawl_py.engine.grid import UNSEEN, Grid
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT, Mask

_PLAIN_AREA = Annulus | Caster | Chain | Cone | Pattern | Ring | Star | Tainted


class UnseenWalls:
    """The doubtful cells are those never seen, and the doors out of sight, which may be shut."""

    def __init__(self, view: View) -> None:
        self._grid = view.grid
        doors = view.grid.where(lambda terrain: terrain.closes_to)
        self._doubtful: Mask = (view.grid.codes == UNSEEN) | (doors & ~view.in_sight)

    def could_change(
        self, board: Board, hero: Figure, magic: Magic, power: int, aim: Point | None, outcome: Plan
    ) -> bool:
        """`outcome` is the plan for this board and aim. A stride keeps the aim that it showed."""
        if not self._may_be_in_the_way(board, hero, magic, outcome):
            return False
        walled = evolve(board, grid=self._walled_grid)
        wary = plan_at(walled, hero, magic, power, outcome.target or aim)
        # A few walls may turn a missile on a foe that it misses both with all of them and none.
        is_turned_by_walls = magic.shape.ricochets or magic.shape.seekers
        if is_turned_by_walls and _course(board, hero, outcome) != _course(board, hero, wary):
            return True
        return (outcome.victims, outcome.landings) != (wary.victims, wary.landings)

    def _may_be_in_the_way(self, board: Board, hero: Figure, magic: Magic, outcome: Plan) -> bool:
        """A quick test, which spares most strides a second field of view and a second plan."""
        outlook = board.outlook(hero.at)
        if not self._doubtful[outlook.window][outlook.mask].any():
            return False
        if not _needs_only_clear_lines(magic):
            return True
        concerned = [*outcome.victims, *(foe for foe, _ in outcome.landings)]
        return any(np.count_nonzero(self._doubtful[_box(hero.at, f.at)]) for f in concerned)

    @cached_property
    def _walled_grid(self) -> Grid:
        codes = self._grid.codes.copy()
        codes[self._doubtful] = self._grid.palette.code_of["rock"]
        return Grid(self._grid.palette, codes)


def _course(board: Board, hero: Figure, outcome: Plan) -> list[Point]:
    """Short of the edge of sight, from which nothing has the range to come back."""
    return [cell for cell in outcome.flight if board.metric.distance(hero.at, cell) < SIGHT]


def _needs_only_clear_lines(magic: Magic) -> bool:
    """Whether a wall matters only if it stands between the caster and some creature."""

    def is_plain(part: Magic) -> bool:
        if isinstance(part.shape, Smite):  # A wider blast, or a pull, goes by other cells.
            return bool(magic.shape.target) and part.shape.radius <= 1 and not part.pull
        shape = part.shape
        return isinstance(shape, _PLAIN_AREA) and not (shape.has_middle or shape.ricochets)

    return not magic.needs_corpse and all(map(is_plain, (magic, *magic.stages)))


def _box(a: Point, b: Point) -> tuple[slice, slice]:
    """The rows and columns from one cell to another. No line between the two leaves them."""
    return slice(min(a.y, b.y), max(a.y, b.y) + 1), slice(min(a.x, b.x), max(a.x, b.x) + 1)
