"""Symmetric field of view."""

from functools import cache

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from crawl_py.geometry.point import Point

Mask = NDArray[np.bool_]

SIGHT = 7
SPAN = 2 * SIGHT + 1


def field_of_view(transparent: Mask) -> Mask:
    """What the centre of a square window with odd sides sees, walls included.

    tcod's shadowcasting is symmetric between two viewers, but sweeps each quadrant one way, and so
    differs from its own mirror image in a few cells. The union of the two treats all ways alike.
    """
    return _shadowcast(transparent) | _shadowcast(transparent[::-1])[::-1]


def _shadowcast(transparent: Mask) -> Mask:
    # Radius 0 means no limit: a radius of SIGHT would cut the square down to a circle.
    centre = len(transparent) // 2
    return tcod.map.compute_fov(
        transparent, (centre, centre), 0, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    )


@cache
def point_table(width: int, height: int) -> NDArray[np.object_]:
    """Every Point of a map as `table[y, x]`, so that a mask becomes cells without building any."""
    points = (Point(x, y) for y in range(height) for x in range(width))
    return np.fromiter(points, dtype=np.object_).reshape(height, width)


def cells_of(mask: Mask) -> list[Point]:
    """The cells of a whole-map mask, in reading order."""
    cells: list[Point] = point_table(mask.shape[1], mask.shape[0])[mask].tolist()
    return cells
