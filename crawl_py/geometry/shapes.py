"""Areas in open ground. A board cuts them down to what an effect can reach."""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from crawl_py.geometry.point import SQUARE, Cells, Metric, Point
from crawl_py.geometry.sight import Mask

N = TypeVar("N", int, NDArray[np.int_])

_ZERO = Point(0, 0)


@lru_cache(maxsize=512)
def annulus(origin: Point, inner: int, outer: int, metric: Metric = SQUARE) -> Cells:
    """The cells from `inner` to `outer` away, both included."""
    if origin != _ZERO:
        return frozenset(origin.plus_each(annulus(_ZERO, inner, outer, metric)))
    span = range(-outer, outer + 1)
    square = (Point(x, y) for y in span for x in span)
    return frozenset(cell for cell in square if inner <= metric.distance(origin, cell) <= outer)


@lru_cache(maxsize=32)
def annulus_mask(inner: int, outer: int, metric: Metric) -> Mask:
    """The `annulus` around the middle of a square that just holds it."""
    span, cells = range(-outer, outer + 1), annulus(_ZERO, inner, outer, metric)
    return np.array([[Point(x, y) in cells for x in span] for y in span])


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
    return frozenset(origin.plus_each(cone_offsets(toward.minus(origin), length, metric)))


@lru_cache(maxsize=256)
def cone_offsets(toward: Point, length: int, metric: Metric) -> Cells:
    """The `cone` from (0, 0)."""
    around = annulus(_ZERO, 1, length, metric)
    return frozenset(cell for cell in around if _margin(*toward, *cell) >= 0)


def cones_holding(offsets: list[Point], length: int, metric: Metric) -> tuple[list[Point], Mask]:
    """Every aim from (0, 0), and as `holds[offset, aim]`, whether its cone holds each offset."""
    aims, rows, holds = _cone_table(length, metric)
    return aims, holds.take([rows.get(offset, -1) for offset in offsets], axis=0)


@lru_cache(maxsize=8)
def _cone_table(length: int, metric: Metric) -> tuple[list[Point], dict[Point, int], Mask]:
    """Its last row is for a cell out of range."""
    cells = sorted(annulus(_ZERO, 1, length, metric))
    xs, ys = np.array(cells, dtype=np.int_).reshape(-1, 2).T
    holds = np.pad(_margin(xs, ys, xs[:, None], ys[:, None]) >= 0, ((0, 1), (0, 0)))
    return cells, {cell: row for row, cell in enumerate(cells)}, holds


def _margin(dx: N, dy: N, x: N, y: N) -> N:
    """Below zero outside the cone toward (dx, dy): the dot product, less twice the cross."""
    return x * dx + y * dy - 2 * abs(x * dy - y * dx)
