"""Symmetric field of view. `engine/sight.py` caches it for each map.

`shadowcasting.py` explains octants, rows and slopes, and can sweep any window. A near window, which
every step needs, gets the same answer several times sooner by following all lines at once: so few
lines matter in it that a set of them fits in one integer, with a bit for each.
"""

import math
from bisect import bisect_left, bisect_right
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from crawl_py.geometry.point import Point
from crawl_py.geometry.shadowcasting import octant_steps, shadowcast

Mask = NDArray[np.bool_]
_LineSets = NDArray[np.uint64]

SIGHT = 7
SPAN = 2 * SIGHT + 1

_NEAR = 8  # The greatest radius at which no more than 64 lines matter.


def field_of_view(transparent: Mask) -> Mask:
    """What the centre of a square window with odd sides sees, walls included.

    A line from the centre gets past a row if it touches a transparent cell of it, if only at the
    edge. A transparent cell is seen if a line gets to its centre; a wall, to any part of it.

    Near windows may come as a stack. That is far quicker than one by one.
    """
    side = transparent.shape[-1]
    radius, area = side // 2, side * side
    if radius > _NEAR:
        return shadowcast(transparent)
    cells, touching, central = _line_tables(radius, transparent.size // area)
    clear = transparent.take(cells)
    passing = np.bitwise_or.reduce(touching * clear)  # The lines that each row lets through.
    showing = np.where(clear, central, touching)  # The lines that would show each cell,
    showing[:, 1:] &= np.bitwise_and.accumulate(passing[:-1])  # if they pass all nearer rows.
    seen = np.zeros(transparent.size, dtype=np.bool_)
    seen[cells[showing.astype(np.bool_)]] = True
    seen[area // 2 :: area] = True
    return seen.reshape(transparent.shape)


@lru_cache(maxsize=16)
def _line_tables(radius: int, windows: int) -> tuple[NDArray[np.intp], _LineSets, _LineSets]:
    """Each cell's flat index in a window, the lines that touch it, and the one through its centre.

    All three are indexed `[column, depth - 1, octant]`, and columns past the diagonal have no
    lines. Only lines through some cell's centre or edge matter: any other can be turned onto one
    of those without leaving a cell that it touched. Each window of a stack adds eight octants.
    """
    diagonal = 2 * math.lcm(*range(1, radius + 1))  # The slope 1, scaled to make all slopes whole.
    half_cells = {depth: diagonal // (2 * depth) for depth in range(1, radius + 1)}
    slopes = sorted({at for half in half_cells.values() for at in range(0, diagonal + 1, half)})

    def lines_between(low: int, high: int) -> int:
        """Bit `n` stands for the line with `slopes[n]`."""
        return (1 << bisect_right(slopes, high)) - (1 << bisect_left(slopes, low))

    side = 2 * radius + 1
    outward, across = np.array(octant_steps(side) * windows).T
    centres = np.arange(windows).repeat(8) * side * side + side * side // 2
    cells = np.zeros((radius + 1, radius, 8 * windows), dtype=np.intp)
    touching, central = np.zeros((2, *cells.shape), dtype=np.uint64)
    for depth, half_cell in half_cells.items():
        for column in range(depth + 1):
            at, slope = (column, depth - 1), 2 * column * half_cell
            cells[at] = centres + depth * outward + column * across
            touching[at] = lines_between(slope - half_cell, slope + half_cell)
            central[at] = lines_between(slope, slope)
    return cells, touching, central


@cache
def point_table(width: int, height: int) -> NDArray[np.object_]:
    """Every Point of a map as `table[y, x]`, so that a mask becomes cells without building any."""
    points = (Point(x, y) for y in range(height) for x in range(width))
    return np.fromiter(points, dtype=np.object_).reshape(height, width)


def cells_of(mask: Mask) -> list[Point]:
    """The cells of a whole-map mask, in reading order."""
    cells: list[Point] = point_table(mask.shape[1], mask.shape[0])[mask].tolist()
    return cells
