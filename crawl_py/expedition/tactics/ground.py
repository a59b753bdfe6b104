"""A map's terrain as sets of cells, with caches of fields of view and of distance maps."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial

import numpy as np

from crawl_py.core.records import frozen
from crawl_py.engine.grid import UNSEEN, Grid, Palette
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.paths import DistanceMap, distance_map, window_around
from crawl_py.geometry.point import DIAMOND, Cells, Point
from crawl_py.geometry.sight import Mask, cells_of, field_of_view, point_table

_KEPT = 512


def distance(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@cache
def around(cell: Point) -> tuple[Point, ...]:
    return tuple(DIAMOND.neighbours(cell))


@frozen(eq=False)
class Sight:
    cells: Cells
    window: tuple[slice, slice]
    mask: Mask  # `cells`, within `window`.


class Ground:
    """`open` cells let shots and fliers pass. `floor` is those of them that are no chasm.

    Cells that the party has not seen are in neither. The grid must not change afterwards.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        masks = {flies: mask[grid.codes] for flies, mask in _footing(grid.palette).items()}
        self.open = frozenset(cells_of(masks[True]))
        self.floor = frozenset(cells_of(masks[False]))
        # These hold no reference to the ground, so that it is freed as soon as it is replaced.
        self.sight = lru_cache(_KEPT)(partial(_sight, grid))
        self.distances = lru_cache(_KEPT // 8)(partial(_distances, masks))

    def footing(self, flies: bool) -> Cells:
        return self.open if flies else self.floor


def _distances(masks: Mapping[bool, Mask], goal: Point, flies: bool) -> DistanceMap:
    """How far every cell is from `goal`, whoever stands in the way."""
    return distance_map(masks[flies].astype(np.int32), [goal], DIAMOND)


def _sight(grid: Grid, origin: Point, vision: int) -> Sight:
    radius = min(vision, max(grid.width, grid.height))
    corner, window = window_around(origin, radius)
    clear = ~grid.palette.opaque[grid.codes[window]]
    left, top = corner.x - origin.x + radius, corner.y - origin.y + radius
    on_map = slice(top, top + clear.shape[0]), slice(left, left + clear.shape[1])
    transparent = np.zeros((2 * radius + 1, 2 * radius + 1), dtype=np.bool_)
    transparent[on_map] = clear
    mask = (field_of_view(transparent) & _diamond(radius, vision))[on_map]
    cells = point_table(grid.width, grid.height)[window][mask]
    return Sight(frozenset(cells.tolist()), window, mask)


@lru_cache(maxsize=64)
def _footing(palette: Palette) -> Mapping[bool, Mask]:
    masks = {True: ~palette.solid, False: palette.where(lambda kind: can_stand((), kind))}
    for mask in masks.values():
        mask[UNSEEN] = False
    return masks


@cache
def _diamond(radius: int, vision: int) -> Mask:
    offsets = np.abs(np.arange(-radius, radius + 1))
    mask: Mask = offsets[:, None] + offsets <= vision
    return mask
