"""Symmetric field of view."""

from collections.abc import Callable
from functools import cache

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from crawl_py.geometry.point import Point

Mask = NDArray[np.bool_]

SIGHT = 7
SPAN = 2 * SIGHT + 1

# Each of these undoes itself. With and without a transpose they make the eight symmetries.
_FLIPS: tuple[Callable[[Mask], Mask], ...] = (
    lambda mask: mask,
    lambda mask: mask[::-1],
    lambda mask: mask[:, ::-1],
    lambda mask: mask[::-1, ::-1],
)


def field_of_view(transparent: Mask) -> Mask:
    """What the centre of a SPAN x SPAN window sees, walls included.

    tcod's shadowcasting is symmetric between two viewers, but differs from its own mirror image
    in a few cells. The union over the eight orientations treats every direction alike.
    """
    seen = np.zeros((SPAN, SPAN), dtype=np.bool_)
    for window, result in ((transparent, seen), (transparent.T, seen.T)):
        for flip in _FLIPS:
            # Radius 0 means no limit: a radius of SIGHT would cut the square down to a circle.
            view = tcod.map.compute_fov(
                flip(window), (SIGHT, SIGHT), 0, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
            )
            result |= flip(view)
    return seen


@cache
def point_table(width: int, height: int) -> NDArray[np.object_]:
    """Every Point of a map as `table[y, x]`, so that a mask becomes cells without building any."""
    points = (Point(x, y) for y in range(height) for x in range(width))
    return np.fromiter(points, dtype=np.object_).reshape(height, width)


def cells_of(mask: Mask) -> list[Point]:
    """The cells of a whole-map mask, in reading order."""
    cells: list[Point] = point_table(mask.shape[1], mask.shape[0])[mask].tolist()
    return cells
