"""Areas in open ground. A board cuts them down to what an effect can reach."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crawl_py.geometry.point import SQUARE, Cells, Metric, Point
from crawl_py.geometry.sight import Mask

_ZERO = Point(0, 0)


@lru_cache(maxsize=512)
def annulus(origin: Point, inner: int, outer: int, metric: Metric = SQUARE) -> Cells:
    """The cells from `inner` to `outer` away, both included."""
    if origin != _ZERO:
        return frozenset(map(origin.plus, annulus(_ZERO, inner, outer, metric)))
    span = range(-outer, outer + 1)
    square = (Point(x, y) for y in span for x in span)
    return frozenset(cell for cell in square if inner <= metric.distance(origin, cell) <= outer)


def disc(origin: Point, radius: int, metric: Metric = SQUARE) -> Cells:
    return annulus(origin, 0, radius, metric)


def spokes(origin: Point, steps: tuple[Point, ...], length: int) -> Cells:
    """The origin, and `length` cells along each of `steps`."""
    return frozenset(origin.plus(step, n) for step in steps for n in range(length + 1))


def grown(mask: Mask) -> Mask:
    """The cells of a mask, and their eight neighbours."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    result = wide.copy()
    result[1:] |= wide[:-1]
    result[:-1] |= wide[1:]
    return result


def cone(origin: Point, toward: Point, length: int, metric: Metric = SQUARE) -> Cells:
    """The cells that lie at most half as far to the side of a line as they lie along it."""
    return frozenset(map(origin.plus, cone_offsets(toward.minus(origin), length, metric)))


@lru_cache(maxsize=256)
def cone_offsets(toward: Point, length: int, metric: Metric) -> Cells:
    """The `cone` from (0, 0)."""
    (dx, dy), (cells, xs, ys) = toward, _surroundings(length, metric)
    return frozenset(cells[2 * abs(xs * dy - ys * dx) <= xs * dx + ys * dy].tolist())


@lru_cache(maxsize=16)
def _surroundings(length: int, metric: Metric) -> tuple[NDArray[Any], ...]:
    """The cells within `length` of (0, 0), and their xs and ys."""
    around = annulus(_ZERO, 1, length, metric)
    return np.fromiter(around, dtype=np.object_), *np.array([*around]).reshape(-1, 2).T
