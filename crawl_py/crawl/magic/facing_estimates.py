"""What each facing of staged magic might hit, without planning it. A true plan never does more."""

from collections.abc import Mapping
from functools import lru_cache

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL, STRONG, Picture
from crawl_py.content.shapes import Annulus, Cone, Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.magic.pulling import in_pulling_order, landings_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.crawl.rules.combat.grades import graded
from crawl_py.geometry.point import SQUARE, Cells, Point
from crawl_py.geometry.shapes import annulus, cone_offsets


def best_case_by_facing(
    board: Board, caster: Figure, magic: Magic, shape: Pattern, power: int
) -> dict[Point, list[int]]:
    """The strength on each foe that might be hit. Who is immune is not asked."""
    stages = [stage for stage in magic.stages if stage.hostile]
    is_foreseeable = all(map(_is_plain_area, stages)) and not any(s.pull for s in stages[1:-1])
    if not is_foreseeable or all(stage.only_pulls for stage in stages):
        return dict.fromkeys(shape.pictures, [STRONG] * len(board.figures))
    estimate = _Estimate(board, caster, stages[0], stages[1:], power)
    return {facing: estimate.strengths(facing) for facing in shape.pictures}


def _is_plain_area(stage: Magic) -> bool:
    shape = stage.shape
    is_area = isinstance(shape, Annulus | Cone | Pattern)
    return is_area and not shape.has_middle and shape.min_range == 1


class _Estimate:
    """Of stages that are plain areas, of which only the first pulls before another strikes."""

    def __init__(
        self, board: Board, caster: Figure, first: Magic, later: list[Magic], power: int
    ) -> None:
        self._board, self._caster, self._power = board, caster, power
        self._is_focused = board.grid[caster.at].focuses
        self._first, self._later = first, [stage for stage in later if not stage.only_pulls]
        self._pull = first.pull.cells.typical(power) if first.pull and self._later else 0
        lengths = [range_of(caster, stage, power) + self._pull for stage in self._later]
        # Those who are farther off are pulled later, and so are in nobody's way.
        farthest = max([0 if first.only_pulls else range_of(caster, first, power), *lengths])
        origin, reach = caster.at, board.outlook(caster.at).reach
        foes = [
            foe
            for foe in board.figures
            if SQUARE.distance(origin, foe.at) <= farthest
            if foe.side != caster.side and foe.at in reach and foe.tangible
        ]
        self._offsets = {foe.id: foe.at.minus(origin) for foe in foes}
        in_order = in_pulling_order(foes, origin) if self._pull else []
        self._movable = [foe for foe in in_order if can_affect(board, caster, first, power, foe)]

    def strengths(self, facing: Point) -> list[int]:
        opening, strongest = self._picture(self._first, facing), dict[int, int]()
        if not self._first.only_pulls:
            self._strike(opening, self._offsets, strongest)
        offsets = self._after_the_pull(opening)
        for stage in self._later:
            self._strike(self._picture(stage, facing), offsets, strongest)
        return list(strongest.values())

    def _after_the_pull(self, area: Picture) -> Mapping[int, Point]:
        offsets, origin = self._offsets, self._caster.at
        if not (pulled := [foe for foe in self._movable if offsets[foe.id] in area]):
            return offsets
        landings = landings_of(self._board, self._caster, pulled, origin, self._pull)
        return offsets | {foe.id: cell.minus(origin) for foe, cell in landings}

    def _strike(
        self, picture: Picture, offsets: Mapping[int, Point], strongest: dict[int, int]
    ) -> None:
        for foe, offset in offsets.items():
            if offset in picture:
                strongest[foe] = max(strongest.get(foe, 0), self._raised(offset, picture[offset]))

    def _raised(self, offset: Point, strength: int) -> int:
        """By the ground, or by the caster's god."""
        board, origin, grades = self._board, self._caster.at, self._caster.grades
        if self._is_focused:
            return STRONG
        if not grades:
            return strength
        return graded(grades, board.outlook(origin).barriers, origin, origin.plus(offset), strength)

    def _picture(self, stage: Magic, facing: Point) -> Picture:
        shape, metric = stage.shape, self._board.metric
        if isinstance(shape, Pattern):
            return shape.facing(facing)
        if isinstance(shape, Annulus):
            return _evenly(annulus(Point(0, 0), shape.inner, shape.outer, metric))
        return _evenly(cone_offsets(facing, range_of(self._caster, stage, self._power), metric))


@lru_cache(maxsize=32)
def _evenly(offsets: Cells) -> Picture:
    return dict.fromkeys(offsets, FULL)
