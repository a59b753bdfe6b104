"""Counting the steps to a goal, over ground that is either open or not.

A set of cells is an integer with a bit for each, so a few shifts take a step from all of them at
once. That is several times quicker than the search in `paths.py`, which can weigh its cells.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from crawl_py.geometry.paths import UNREACHABLE
from crawl_py.geometry.point import Metric, Point, squared_distance
from crawl_py.geometry.sight import Mask


class StepMap:
    """Over a window whose top left cell is `corner`. It spreads only as far as it is asked to."""

    def __init__(self, is_open: Mask, corner: Point, goal: Point, metric: Metric) -> None:
        self._goal, self._metric = goal, metric
        self._height, self._width = is_open.shape
        self._left, self._top = corner
        # A closed rim keeps a step off one row's end from coming in at the next row's start.
        rimmed = np.zeros((self._height + 2, self._width + 2), dtype=np.bool_)
        rimmed[1:-1, 1:-1] = is_open
        self._row = row = self._width + 2
        self._shifts = {abs(dy * row + dx) for dx, dy in metric.steps}
        start = 1 << ((goal.y - self._top + 1) * row + goal.x - self._left + 1)
        self._open = start | int.from_bytes(np.packbits(rimmed, bitorder="little"), "little")
        self._within = [start]  # The cells within no steps of the goal, within one, and so on.

    def at(self, cell: Point) -> int:
        return self._find(cell)[0]

    def reaches(self, cell: Point) -> bool:
        return self.at(cell) != UNREACHABLE

    def steps_closer(self, start: Point) -> Iterator[Point]:
        """The neighbours that are nearer to the goal: the nearest, and then straightest, first."""
        steps = _straightest_first(self._metric, self._goal.x - start.x, self._goal.y - start.y)
        distance, bit = self._find(start)
        if distance == UNREACHABLE:
            yield from sorted(filter(self.reaches, start.plus_each(steps)), key=self.at)
        elif distance:
            nearer = self._within[distance - 1]
            for step in steps:
                if nearer >> (bit + step.y * self._row + step.x) & 1:
                    yield start.plus(step)

    def _find(self, cell: Point) -> tuple[int, int]:
        """Its distance, and the number of its bit."""
        x, y, within = cell.x - self._left, cell.y - self._top, self._within
        bit = (y + 1) * self._row + x + 1
        if not (0 <= x < self._width and 0 <= y < self._height and self._open >> bit & 1):
            return UNREACHABLE, bit
        distance = self._metric.distance(cell, self._goal)  # No way is shorter.
        while distance < len(within) or self._spreads_to(distance):
            if within[distance] >> bit & 1:
                return distance, bit
            distance += 1
        return UNREACHABLE, bit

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


@lru_cache(maxsize=512)
def _straightest_first(metric: Metric, dx: int, dy: int) -> tuple[Point, ...]:
    return tuple(sorted(metric.steps, key=lambda s: (squared_distance(s, Point(dx, dy)), s)))
