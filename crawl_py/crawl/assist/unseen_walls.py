"""Whether walls that the hero does not know of could change whom a stride hits.

A view has unseen cells as open ground. The test is to plan again with all of them walled up.
"""

from functools import cached_property, lru_cache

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
from crawl_py.engine.grid import UNSEEN, Grid, Palette
from crawl_py.geometry.offset_bits import bits_of, bits_of_mask, shifted
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.rays import swept_offsets
from crawl_py.geometry.shapes import disc
from crawl_py.geometry.sight import SIGHT, Mask

_PLAIN_AREA = Annulus | Caster | Chain | Cone | Pattern | Ring | Star | Tainted


class UnseenWalls:
    """The doubtful cells are those never seen, and the doors out of sight, which may be shut."""

    def __init__(self, view: View) -> None:
        self._grid, self._home = view.grid, view.hero.at
        doors = _doors(view.grid.palette).take(view.grid.codes)
        self._doubtful: Mask = (view.grid.codes == UNSEEN) | (doors & ~view.in_sight)
        self._doubtful_bits = bits_of_mask(self._doubtful, self._home)

    def could_change(
        self, board: Board, hero: Figure, magic: Magic, power: int, aim: Point | None, outcome: Plan
    ) -> bool:
        """`outcome` is the plan for this board and aim. A stride keeps the aim that it showed."""
        if not self._may_be_in_the_way(board, hero, magic, power, outcome):
            return False
        walled = evolve(board, grid=self._walled_grid)
        wary = plan_at(walled, hero, magic, power, outcome.target or aim)
        # A few walls may turn a missile on a foe that it misses both with all of them and none.
        is_turned_by_walls = magic.shape.ricochets or magic.shape.seekers
        if is_turned_by_walls and _course(board, hero, outcome) != _course(board, hero, wary):
            return True
        return (outcome.victims, outcome.landings) != (wary.victims, wary.landings)

    def _may_be_in_the_way(
        self, board: Board, hero: Figure, magic: Magic, power: int, outcome: Plan
    ) -> bool:
        """A quick test, which spares most strides a second field of view and a second plan."""
        outlook = board.outlook(hero.at)
        if _needs_only_clear_lines(magic):
            pulls = tuple([each.pull.cells.typical(power) for each in magic.stages if each.pull])
            cells = _cells_concerned(magic, outcome) & outlook.reach
            (x, y), lines = hero.at, 0
            for cell in cells:
                lines |= _lines_to(cell.x - x, cell.y - y, pulls)
            if not shifted(lines, hero.at.minus(self._home)) & self._doubtful_bits:
                return False
        return bool(self._doubtful[outlook.window][outlook.mask].any())

    @cached_property
    def _walled_grid(self) -> Grid:
        codes = self._grid.codes.copy()
        codes[self._doubtful] = self._grid.palette.code_of["rock"]
        grid = Grid(self._grid.palette, codes)
        grid.sight.look_from(cell for cell in SQUARE.neighbours(self._home) if not grid[cell].solid)
        return grid


@lru_cache(maxsize=64)
def _doors(palette: Palette) -> Mask:
    return palette.where(lambda terrain: terrain.closes_to)


def _course(board: Board, hero: Figure, outcome: Plan) -> list[Point]:
    """Short of the edge of sight, from which nothing has the range to come back."""
    return [cell for cell in outcome.flight if board.metric.distance(hero.at, cell) < SIGHT]


def _needs_only_clear_lines(magic: Magic) -> bool:
    """Whether a wall matters only if it hides one of `_cells_concerned`, or the way of a pull."""

    def is_plain(part: Magic) -> bool:
        if isinstance(part.shape, Smite):  # A stage's middle is not in the whole plan.
            is_simple = not magic.is_staged or (part.shape.radius <= 1 and not part.pull)
            return bool(magic.shape.target) and is_simple
        shape = part.shape
        return isinstance(shape, _PLAIN_AREA) and not (shape.has_middle or shape.ricochets)

    parts = (magic, *magic.stages) if magic.is_staged else (magic,)
    return not magic.needs_corpse and all(map(is_plain, parts))


def _cells_concerned(magic: Magic, outcome: Plan) -> set[Point]:
    """Those of whoever is hit or pulled, and those through which a blast spreads."""
    cells = {victim.at for victim in outcome.victims} | {foe.at for foe, _ in outcome.landings}
    if outcome.middle and (radius := magic.shape.blast_radius):
        cells |= disc(outcome.middle, radius - 1)
    return cells


@lru_cache(maxsize=512)
def _lines_to(dx: int, dy: int, pulls: tuple[int, ...]) -> int:
    """The bits of the lines from (0, 0) to there, and to wherever such pulls might lead."""
    ends, origin = {Point(dx, dy)}, Point(0, 0)
    for most in pulls:
        for cell in tuple(ends):
            length = min(most, SQUARE.distance(cell, origin))
            ends.update(cell.plus_each(swept_offsets(origin.minus(cell), length)))
    return bits_of(
        cell for end in ends for cell in swept_offsets(end, SQUARE.distance(origin, end))
    )
