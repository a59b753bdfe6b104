"""Making sure that a walker can get everywhere."""

import numpy as np

from crawl_py.engine.creatures import can_stand
from crawl_py.engine.grid import Grid
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.sight import Mask, cells_of

_DIGGING = 4
_SMALLEST_POCKET = 8


def walkable(grid: Grid) -> Mask:
    return grid.where(lambda kind: can_stand((), kind) or kind.opens_to)


def region_of(open_cells: Mask, start: Point) -> Mask:
    return distance_map(open_cells.astype(np.int32), [start]).reached


def connect(grid: Grid, start: Point, in_vault: Mask) -> Mask:
    """Dig to every pocket, but never through a vault's walls. Returns all that can be reached."""
    diggable = ~in_vault
    diggable[[0, -1], :] = diggable[:, [0, -1]] = False
    sealed = np.zeros_like(in_vault)
    while True:
        open_cells = walkable(grid)
        main = region_of(open_cells, start)
        strays = cells_of(open_cells & ~main & ~sealed)
        if not strays:
            return main
        pocket = region_of(open_cells, strays[0])
        if pocket.sum() < _SMALLEST_POCKET and not (pocket & in_vault).any():
            grid.codes[pocket] = grid.palette.code_of["rock"]
            continue
        costs = np.where(open_cells, 1, diggable * _DIGGING).astype(np.int32)
        distances = distance_map(costs, cells_of(main), DIAMOND)
        if mouth := distances.nearest(cells_of(pocket)):
            for cell in distances.downhill(mouth):
                if not open_cells[cell.y, cell.x]:
                    grid[cell] = "floor"
        else:
            sealed |= pocket
