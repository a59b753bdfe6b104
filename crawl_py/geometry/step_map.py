"""Counting the steps to a goal, over ground that is either open or not.

A set of cells is an integer with a bit for each, so a few shifts take a step from all of them at
once. That is several times quicker than the search in `paths.py`, which can weigh its cells.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import filterfalse

import numpy as np

from crawl_py.geometry.paths import UNREACHABLE
from crawl_py.geometry.point import SQUARE, Metric, Point, squared_distance
from crawl_py.geometry.sight import Mask
from crawl_py.geometry.spots import Spot, difference_of, offset_of, spot_of

_ZERO = Point(0, 0)
_LEAST_ROW = 24  # So that all near maps have rows of one length, and share their `_ways`.
# From some offset: the fewest steps to the goal, the least radius that holds it, and how far its
# bit is from the goal's. Then each step, the straightest first: between spots, and between bits.
_Way = tuple[int, int, int, tuple[tuple[int, int], ...]]


class StepMap:
    """`is_open` is the `window_around` the goal. It spreads only as far as it is asked to.

    No way leads through a spot that is `blocked`, though one may end on the goal.
    It answers for the spots of the map, and those that border it.
    """

    def __init__(
        self, is_open: Mask, goal: Point, radius: int, metric: Metric, blocked: Iterable[Spot] = ()
    ) -> None:
        height, width = is_open.shape
        # A closed rim keeps a step off one row's end from coming in at the next row's start.
        row = max(_LEAST_ROW, width + 2)
        rimmed = np.zeros((height + 1, row), dtype=np.bool_)
        rimmed[1:, 1 : width + 1] = is_open
        self._goal, self._radius, self._way_from = spot_of(goal), radius, _ways(metric, row)
        self._shifts = {abs(step.y * row + step.x) for step in metric.steps}
        self._goal_bit = (min(goal.y, radius) + 1) * row + min(goal.x, radius) + 1
        cells = int.from_bytes(np.packbits(rimmed, bitorder="little"), "little")
        for spot in blocked:
            _, span, shift, _ = self._way_from(spot - self._goal)
            if span <= radius:
                cells &= ~(1 << (self._goal_bit + shift))
        start = 1 << self._goal_bit
        self._open = start | cells
        self._within = [start]  # The cells within no steps of the goal, within one, and so on.

    def at(self, spot: Spot) -> int:
        return self._distance(self._way_from(spot - self._goal))

    def reaches(self, spot: Spot) -> bool:
        return self.at(spot) != UNREACHABLE

    def step_closer(self, start: Spot, is_blocked: Callable[[Spot], object]) -> Spot | None:
        """A free neighbour that is nearer to the goal: the nearest, and then the straightest."""
        distance, span, shift, steps = way = self._way_from(start - self._goal)
        bit, within = self._goal_bit + shift, self._within
        # Most ways are as short as in the open, and the map has spread so far already.
        is_direct = span <= self._radius and distance < len(within) and within[distance] >> bit & 1
        if not is_direct and (distance := self._distance(way)) == UNREACHABLE:
            beside = sorted(filter(self.reaches, [start + to for to, _ in steps]), key=self.at)
            return next(filterfalse(is_blocked, beside), None)
        nearer = within[distance - 1] if distance else 0
        for to, onward in steps:
            if nearer >> (bit + onward) & 1 and not is_blocked(start + to):
                return start + to
        return None

    def _distance(self, way: _Way) -> int:
        distance, span, shift, _ = way
        bit, within = self._goal_bit + shift, self._within
        if span <= self._radius:
            while distance < len(within) or self._spreads_to(distance):
                if within[distance] >> bit & 1:
                    return distance
                distance += 1
        return UNREACHABLE

    def _spreads_to(self, distance: int) -> bool:
        """False if no cell is so far."""
        while len(self._within) <= distance:
            cells = grown = self._within[-1]
            for shift in self._shifts:
                grown |= cells << shift | cells >> shift
            grown &= self._open
            if grown == cells:
                return False
            self._within.append(grown)
        return True


@lru_cache(maxsize=4)
def _ways(metric: Metric, row: int) -> Callable[[int], _Way]:
    """Gives the way from a spot, given its difference from the goal."""
    steps = {step: (difference_of(step), step.y * row + step.x) for step in sorted(metric.steps)}

    @lru_cache(maxsize=512)
    def way_from(difference: int) -> _Way:
        goal = offset_of(-difference)
        in_order = sorted(steps, key=partial(squared_distance, goal))
        least, span = metric.distance(_ZERO, goal), SQUARE.distance(_ZERO, goal)
        return least, span, -goal.y * row - goal.x, tuple([steps[step] for step in in_order])

    return way_from
