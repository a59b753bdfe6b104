"""What each facing of staged magic might hit, without planning it. A true plan never does more."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL, STRONG, Picture
from crawl_py.content.shapes import Annulus, Cone, Pattern, Shape
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.aim_estimates import Limits, most_hits_first
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.magic.pulling import in_pulling_order, landings_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.crawl.rules.combat.grades import graded
from crawl_py.geometry.offset_bits import bits_of
from crawl_py.geometry.point import SQUARE, Metric, Point
from crawl_py.geometry.shapes import annulus, cone_offsets


def best_cases_of_facings(
    board: Board, caster: Figure, magic: Magic, shape: Pattern, power: int
) -> Iterable[tuple[int, list[tuple[Point, list[int]]]]]:
    """As `most_hits_first` groups them, each with the strength on each foe that it might hit."""
    stages = [stage for stage in magic.stages if stage.hostile]
    is_foreseeable = all(map(_is_plain_area, stages)) and not any(s.pull for s in stages[1:-1])
    if not is_foreseeable or all(stage.only_pulls for stage in stages):
        everyone = [STRONG] * len(board.figures)
        return [(len(everyone), [(facing, everyone) for facing in shape.pictures])]
    estimate = _Estimate(board, caster, stages[0], stages[1:], power, (*shape.pictures,))
    return most_hits_first(estimate.limits(), estimate.strengths)


def _is_plain_area(stage: Magic) -> bool:
    shape = stage.shape
    is_area = isinstance(shape, Annulus | Cone | Pattern)
    return is_area and not shape.has_middle and shape.min_range == 1


class _Estimate:
    """Of stages that are plain areas, of which only the first pulls before another strikes.

    It does not ask who is immune to a strike.
    """

    def __init__(
        self,
        board: Board,
        caster: Figure,
        first: Magic,
        later: list[Magic],
        power: int,
        facings: tuple[Point, ...],
    ) -> None:
        self._board, self._caster, self._power = board, caster, power
        self._is_focused = board.grid[caster.at].focuses
        self._first, later = first, [stage for stage in later if not stage.only_pulls]
        self._pull = first.pull.cells.typical(power) if first.pull and later else 0
        areas = [(stage.shape, range_of(caster, stage, power)) for stage in (first, *later)]
        self._drawn = _drawn(tuple(areas), facings, board.metric)
        # Those who are farther off are pulled later, and so are in nobody's way.
        length, *lengths = [length for _, length in areas]
        farthest = max([0 if first.only_pulls else length, *(n + self._pull for n in lengths)])
        origin, reach = caster.at, board.outlook(caster.at).reach
        foes = [
            foe
            for foe in board.figures
            if SQUARE.distance(origin, foe.at) <= farthest
            if foe.side != caster.side and foe.at in reach and foe.tangible
        ]
        self._offsets = {foe.id: foe.at.minus(origin) for foe in foes}
        self._in_order = in_pulling_order(foes, origin) if self._pull else []

    def limits(self) -> Limits:
        """Whoever is hit stands in one of the pictures to begin with."""
        foes = bits_of(self._offsets.values())
        doubled = len(self._offsets) - foes.bit_count()  # A forecast may put two on one cell.
        return [
            ((bits & foes).bit_count() + doubled, way) for way, (_, bits) in self._drawn.items()
        ]

    def strengths(self, facing: Point) -> tuple[int, list[int]]:
        (opening, *later), _ = self._drawn[facing]
        strongest: dict[int, int] = {}
        if not self._first.only_pulls:
            self._strike(opening, self._offsets, strongest)
        offsets = self._after_the_pull(opening)
        for picture in later:
            self._strike(picture, offsets, strongest)
        return len(strongest), list(strongest.values())

    def _after_the_pull(self, area: Picture) -> Mapping[int, Point]:
        board, caster, offsets = self._board, self._caster, self._offsets
        pulled = [
            foe
            for foe in self._in_order
            if offsets[foe.id] in area and can_affect(board, caster, self._first, self._power, foe)
        ]
        if not pulled:
            return offsets
        landings = landings_of(board, caster, pulled, caster.at, self._pull)
        return offsets | {foe.id: cell.minus(caster.at) for foe, cell in landings}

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


@lru_cache(maxsize=16)
def _drawn(
    areas: tuple[tuple[Shape, int], ...], facings: tuple[Point, ...], metric: Metric
) -> Mapping[Point, tuple[list[Picture], int]]:
    """For each facing: the pictures of shapes of these lengths, and the bits of all their cells."""
    drawn = {way: [_picture(*area, way, metric) for area in areas] for way in facings}
    return {way: (pictures, bits_of(chain(*pictures))) for way, pictures in drawn.items()}


def _picture(shape: Shape, length: int, facing: Point, metric: Metric) -> Picture:
    if isinstance(shape, Pattern):
        return shape.facing(facing)
    if isinstance(shape, Annulus):
        return dict.fromkeys(annulus(Point(0, 0), shape.inner, shape.outer, metric), FULL)
    return dict.fromkeys(cone_offsets(facing, length, metric), FULL)
