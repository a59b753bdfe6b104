"""Sets of cells near an origin, as integers with a bit for each offset from it.

How many foes a shape holds is then `(shape & foes).bit_count()`, and a shape's bits serve every
origin. No cell may be more than `FARTHEST` away.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import Metric, Point, squared_distance
from crawl_py.geometry.rays import line_offsets
from crawl_py.geometry.shapes import disc
from crawl_py.geometry.sight import SIGHT, Mask

FARTHEST = SIGHT + 3  # The rim of the widest blast, at the edge of sight.
_ROW = 2 * FARTHEST + 1
_ZERO = Point(0, 0)


def bits_of(cells: Iterable[Point], origin: Point = _ZERO) -> int:
    bits, corner = 0, (origin.y - FARTHEST) * _ROW + origin.x - FARTHEST
    for cell in cells:
        bits |= 1 << (cell.y * _ROW + cell.x - corner)
    return bits


def bits_of_mask(mask: Mask, origin: Point) -> int:
    """Of the part of a whole-map mask that is near enough."""
    corner, window = window_around(origin, FARTHEST)
    near, whole = mask[window], np.zeros((_ROW, _ROW), dtype=np.bool_)
    left, top = corner.x - origin.x + FARTHEST, corner.y - origin.y + FARTHEST
    whole[top : top + near.shape[0], left : left + near.shape[1]] = near
    return int.from_bytes(np.packbits(whole, bitorder="little"), "little")


def shifted(bits: int, step: Point) -> int:
    """Each cell, moved by the step."""
    shift = step.y * _ROW + step.x
    return bits << shift if shift > 0 else bits >> -shift


def cells_in(bits: int, origin: Point) -> list[Point]:
    offsets = []
    while bits:
        number = bits.bit_length() - 1
        offsets.append((number % _ROW - FARTHEST, number // _ROW - FARTHEST))
        bits ^= 1 << number
    return origin.plus_each(offsets)


@lru_cache(maxsize=512)
def line_bits(dx: int, dy: int, length: int) -> tuple[int, tuple[int, ...]]:
    """The `line` toward an offset: all of its cells, and those of each step."""
    steps = tuple(map(bits_of, line_offsets(Point(dx, dy), length)))
    return sum(steps), steps


@lru_cache(maxsize=16)
def disc_bits(radius: int, length: int, metric: Metric) -> Mapping[Point, int]:
    """The disc around each offset within `length`, the nearest first."""
    around, centres = bits_of(disc(_ZERO, radius, metric)), disc(_ZERO, length, metric)
    in_order = sorted(centres, key=lambda centre: (squared_distance(centre, _ZERO), centre))
    return {centre: shifted(around, centre) for centre in in_order}
