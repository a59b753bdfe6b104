"""A cell as one number, a spot, for loops that take hundreds of steps.

A step is then an addition, and an offset a subtraction. Making a `Point`, or finding one in a set,
takes several times as long.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from crawl_py.geometry.point import Metric, Point

Spot = int  # For a cell of a map, it is never 0.
_ROW = 1024  # Over twice the width of any map, so that no two offsets are the same number.
_ORIGIN = _ROW


def spot_of(cell: Point) -> Spot:
    return _ORIGIN + cell.y * _ROW + cell.x


def cell_of(spot: Spot) -> Point:
    return offset_of(spot - _ORIGIN)


def difference_of(offset: Point) -> int:
    """What a step by this offset adds to a spot."""
    return offset.y * _ROW + offset.x


@lru_cache(maxsize=512)
def offset_of(difference: int) -> Point:
    y, x = divmod(difference + _ROW // 2, _ROW)
    return Point(x - _ROW // 2, y)


@cache
def lengths_in(metric: Metric) -> Callable[[int], int]:
    """Gives the distance between two spots, from their difference."""
    return lru_cache(maxsize=512)(lambda apart: metric.distance(Point(0, 0), offset_of(apart)))
