"""The bare shape of a level. A layout need not be connected: tunnels are dug afterwards."""

from collections.abc import Callable, Mapping

import numpy as np

from crawl_py.core.rng import Rng
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import DIAMOND, Point, squared_distance
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import Mask, cells_of

Box = tuple[slice, slice]


def _open(grid: Grid, where: Mask | Box, terrain: str = "floor") -> None:
    grid.codes[where] = grid.palette.code_of[terrain]


def _blob(grid: Grid, centre: Point, radius_x: int, radius_y: int) -> Mask:
    ys, xs = np.ogrid[: grid.height, : grid.width]
    across, down = (xs - centre.x) * (2 * radius_y + 1), (ys - centre.y) * (2 * radius_x + 1)
    inside: Mask = 4 * (across**2 + down**2) < ((2 * radius_x + 1) * (2 * radius_y + 1)) ** 2
    inside[[0, -1], :] = inside[:, [0, -1]] = False
    return inside


def rooms(grid: Grid, rng: Rng) -> None:
    """Walled rooms, some with pillars, joined by corridors that make a few loops."""
    taken, walls = np.zeros(grid.codes.shape, np.bool_), np.zeros(grid.codes.shape, np.bool_)
    centres: list[Point] = []
    for _ in range(120):
        width, height = rng.between(5, 13), rng.between(4, 9)
        x, y = rng.between(6, grid.width - width - 7), rng.between(8, grid.height - height - 9)
        if len(centres) == 14 or taken[y - 3 : y + height + 3, x - 3 : x + width + 3].any():
            continue
        box = slice(y, y + height), slice(x, x + width)
        taken[box] = walls[y - 1 : y + height + 1, x - 1 : x + width + 1] = True
        _open(grid, box)
        if width >= 7 and height >= 7 and rng.chance(45):
            pillars = slice(y + 1, y + height - 1, 4), slice(x + 1, x + width - 1, 4)
            _open(grid, pillars, rng.choice(("stone", "stone", "statue")))
        elif rng.chance(12):
            _open(grid, _blob(grid, Point(x + width // 2, y + 1), 2, 2) & taken, "shallow-water")
        centres.append(Point(x + rng.between(1, width - 2), y + rng.between(1, height - 2)))
    dug = np.zeros_like(taken)
    for start, end in _links(centres, rng):
        (left, right), (top, bottom) = sorted((start.x, end.x)), sorted((start.y, end.y))
        dug[start.y, left : right + 1] = dug[top : bottom + 1, end.x] = True
    _open(grid, dug & ~taken)
    for cell in cells_of(dug & walls & ~taken):
        if _is_doorway(grid, cell) and rng.chance(45):
            grid[cell] = "closed-door"


def _is_doorway(grid: Grid, cell: Point) -> bool:
    north, east, south, west = (grid[side].solid for side in DIAMOND.neighbours(cell))
    return north == south != east == west


def _links(centres: list[Point], rng: Rng) -> list[tuple[Point, Point]]:
    """Each place to its nearest forerunner, and now and then to the next nearest too."""
    links = []
    for index, centre in enumerate(centres[1:], 1):
        earlier = sorted(centres[:index], key=lambda other: squared_distance(centre, other))
        links += [(centre, other) for other in earlier[: 2 if rng.chance(45) else 1]]
    return links


def caves(grid: Grid, rng: Rng) -> None:
    """Open ground worn smooth by a cellular automaton, with pools and trees."""
    noise = [[rng.chance(54) for _ in range(grid.width)] for _ in range(grid.height)]
    bounds = _blob(grid, Point(grid.width // 2, grid.height // 2), 33, 25)
    ground = np.array(noise) & bounds
    for _ in range(4):
        rolled = (np.roll(ground, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        ground = (sum(shifted.astype(np.int8) for shifted in rolled) >= 5) & bounds
    _open(grid, ground)
    cells = cells_of(ground)
    for _ in range(3):
        pool = _blob(grid, rng.choice(cells), rng.between(1, 3), rng.between(1, 2)) & ground
        _open(grid, grown(pool) & ground, "shallow-water")
        _open(grid, pool & ~grown(~ground), "deep-water")
    for cell in rng.shuffled(cells_of(ground & ~grown(~ground)))[:25]:
        if grid[cell].id == "floor":
            grid[cell] = "tree"


def chambers(grid: Grid, rng: Rng) -> None:
    """Round halls, wide enough for a Starburst, joined by winding tunnels."""
    centres: list[Point] = []
    for _ in range(200):
        centre = Point(rng.between(14, grid.width - 15), rng.between(13, grid.height - 14))
        if len(centres) < 9 and all(squared_distance(centre, other) > 180 for other in centres):
            centres.append(centre)
            hall = _blob(grid, centre, rng.between(4, 7), rng.between(4, 5))
            _open(grid, hall)
            for pillar in rng.shuffled(cells_of(hall & ~grown(~hall)))[: rng.below(4)]:
                grid[pillar] = "rock"
    for cell, end in _links(centres, rng):
        wide = rng.chance(75)
        while cell != end:
            onward = [c for c in DIAMOND.neighbours(cell) if _is_nearer(c, cell, end)]
            cell = rng.choice(onward)
            _open(grid, (slice(cell.y, cell.y + 1 + wide), slice(cell.x, cell.x + 1 + wide)))


def _is_nearer(cell: Point, than: Point, goal: Point) -> bool:
    return DIAMOND.distance(cell, goal) < DIAMOND.distance(than, goal)


LAYOUTS: Mapping[str, Callable[[Grid, Rng], None]] = {
    "rooms": rooms,
    "caves": caves,
    "chambers": chambers,
}
