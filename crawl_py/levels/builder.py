"""Building one level from the seed alone: layout, vaults, tunnels, stairs, then life."""

from collections.abc import Callable

import numpy as np

from crawl_py.content.catalogue import Content
from crawl_py.core.rng import Rng
from crawl_py.engine.features import Link, Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import Mask, cells_of
from crawl_py.levels.connection import connect, walkable
from crawl_py.levels.layouts import LAYOUTS
from crawl_py.levels.legend import terrain_for
from crawl_py.levels.library import vaults_for
from crawl_py.levels.population import Stocker
from crawl_py.levels.route import Route
from crawl_py.vaults.rolling import Tile, roll

WIDTH, HEIGHT = 80, 70
STAIRS = 3

_RIM = 3
_TRIES = 60


def build_level(
    content: Content, seed: int, route: Route, place: Place, new_id: Callable[[], int]
) -> Level:
    rng, branch = Rng(seed, f"level/{place.branch}/{place.depth}"), content.branches[place.branch]
    grid = Grid.filled(palette_of(content), WIDTH, HEIGHT, "rock")
    LAYOUTS[rng.choice(branch.layouts)](grid, rng)
    in_vault = np.zeros((HEIGHT, WIDTH), dtype=np.bool_)
    tiles: dict[Point, Tile] = {}
    for vault in vaults_for(content, seed, route, place):
        tiles |= _stamp(grid, roll(vault, rng), in_vault, rng)
    reached = connect(grid, rng.choice(cells_of(walkable(grid) & ~in_vault)), in_vault)

    level = Level(place, grid)
    free = reached & ~in_vault & grid.where(lambda kind: kind.id == "floor")
    _add_stairs(content, level, route, rng.shuffled(cells_of(free & ~grown(~walkable(grid)))))
    stocker = Stocker(content, level, rng, new_id)
    for cell, tile in tiles.items():
        stocker.furnish(cell, tile)
    entrances = [cell for cell in level.links if grid[cell].stairs == "up"]
    stocker.scatter([cell for cell in cells_of(free) if cell not in level.links], entrances)
    grid.codes[grid.codes == grid.palette.code_of["rock"]] = grid.palette.code_of[branch.wall]
    return level


def _stamp(grid: Grid, tiles: dict[Point, Tile], in_vault: Mask, rng: Rng) -> dict[Point, Tile]:
    """Copy a vault to a spot near open ground and clear of the others. The first always fits."""
    width, height = (1 + max(axis) for axis in zip(*tiles, strict=True))
    ground = cells_of(walkable(grid))
    for _ in range(_TRIES):
        anchor = rng.choice(ground)
        left = min(max(_RIM, anchor.x - rng.below(width)), WIDTH - _RIM - width)
        top = min(max(_RIM, anchor.y - rng.below(height)), HEIGHT - _RIM - height)
        if not in_vault[top - 2 : top + height + 2, left - 2 : left + width + 2].any():
            placed = {cell.plus(Point(left, top)): tile for cell, tile in tiles.items()}
            for cell, tile in placed.items():
                grid[cell] = terrain_for(tile.feature)
                in_vault[cell.y, cell.x] = True
            return placed
    return {}


def _add_stairs(content: Content, level: Level, route: Route, spots: list[Point]) -> None:
    """Within a branch, three staircases lead each way. Between branches, one does."""
    grid, place = level.grid, level.place
    for direction, beyond in (("up", route.above(place)), ("down", route.below(place))):
        stairs = [
            c for c in cells_of(grid.where(lambda k: k.stairs)) if grid[c].stairs == direction
        ]
        if beyond is None:
            terrain, count = "exit", int(direction == "up")
        elif beyond.branch == place.branch:
            terrain, count = f"stairs-{direction}", STAIRS
        else:
            entrance = content.branches[beyond.branch].entrance
            terrain, count = "stairs-up" if direction == "up" else entrance, 1
        while len(stairs) < count:
            stairs.append(_far_from([*stairs, *level.links], spots))
        for slot, cell in enumerate(stairs):
            grid[cell] = terrain if slot < count else "floor"
            if slot < count:
                level.links[cell] = Link(beyond, slot)


def _far_from(others: list[Point], spots: list[Point]) -> Point:
    """The best of a few spots, so that stairs spread out without always hugging the corners."""
    offered = [spots.pop() for _ in range(4)]
    return max(offered, key=lambda c: min((SQUARE.distance(c, o) for o in others), default=0))
