"""Fitting tiles and their exits onto the grid."""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.delve.chart import HEIGHT, STEPS, WIDTH, Cell, Exit, Side, Tile
from crawl_py.delve.state import Dungeon
from crawl_py.delve.tables.schema import Shape

MAX_TILES = 22
_MARKS = "123456789"
_SIDES = tuple(STEPS)
_TURNS = {"left": -1, "ahead": 0, "right": 1}


def first_room(rng: Rng) -> Dungeon:
    dungeon = Dungeon([Tile(WIDTH // 2 - 2, HEIGHT // 2 - 1, 4, 3)])
    for side in rng.shuffled(_SIDES)[:3]:
        _cut_exit(dungeon, rng, 0, side, door=rng.chance(1, 3))
    return dungeon


def unexplored(dungeon: Dungeon) -> list[Exit]:
    return [way for way in dungeon.exits if way.to is None]


def is_full(dungeon: Dungeon) -> bool:
    return len(dungeon.tiles) >= MAX_TILES or not unexplored(dungeon)


def add_tile(dungeon: Dungeon, rng: Rng, way: Exit, shape: Shape, *, water: bool) -> int:
    """Lay a tile beyond an exit, shrunk to fit. If no exit is left unexplored, cut a new one."""
    tile = evolve(_fitted(dungeon, rng, way, shape), water=water)
    dungeon.tiles.append(tile)
    index = len(dungeon.tiles) - 1
    dungeon.exits = [
        evolve(other, to=index) if other.to is None and _covers(tile, other.beyond) else other
        for other in dungeon.exits
        if other.to is not None or not _walls_off(tile, other)
    ]
    if len(dungeon.tiles) < MAX_TILES:
        for turn in (*shape.doors, *shape.arches):
            side = _SIDES[(_SIDES.index(way.side) + _TURNS[turn]) % 4]
            _cut_exit(dungeon, rng, index, side, door=turn in shape.doors)
        for other, side in product(range(index, -1, -1), _SIDES):
            if unexplored(dungeon):
                break
            _cut_exit(dungeon, rng, other, side, door=False)
    return index


def distances(dungeon: Dungeon) -> dict[int, int]:
    """How many tiles the party must walk to each."""
    return {tile: len(route) for tile, route in _routes(dungeon).items()}


def way_out(dungeon: Dungeon) -> list[int]:
    """The tiles that the party must step onto, of which the last is the first room."""
    return _routes(dungeon)[0]


def _routes(dungeon: Dungeon) -> dict[int, list[int]]:
    """The shortest walk to each tile. None leads on through a final boss's lair."""
    links = [(way.tile, way.to) for way in dungeon.exits if way.to is not None]
    routes: dict[int, list[int]] = {dungeon.here: []}
    queue = [dungeon.here]
    for tile in queue:
        for one, other in links if tile != dungeon.lair or tile == dungeon.here else ():
            if tile in (one, other) and (beyond := one + other - tile) not in routes:
                routes[beyond] = [*routes[tile], beyond]
                queue.append(beyond)
    return routes


def _fitted(dungeon: Dungeon, rng: Rng, way: Exit, shape: Shape) -> Tile:
    sizes = product(range(1, shape.across + 1), range(1, shape.deep + 1))
    others = [other for other in unexplored(dungeon) if other != way]
    for across, deep in sorted(sizes, key=lambda size: (-min(size), -size[0] * size[1])):
        if fits := [tile for tile in _placings(way, across, deep) if _is_free(dungeon, tile)]:
            return min(rng.shuffled(fits), key=lambda t: sum(_walls_off(t, o) for o in others))
    raise AssertionError("an exit is kept only while there is a square beyond it")


def _placings(way: Exit, across: int, deep: int) -> Iterator[Tile]:
    (x, y), (dx, dy) = way.beyond, STEPS[way.side]
    for shift in range(across):
        if dx:
            yield Tile(x if dx > 0 else x - deep + 1, y - shift, deep, across)
        else:
            yield Tile(x - shift, y if dy > 0 else y - deep + 1, across, deep)


def _cut_exit(dungeon: Dungeon, rng: Rng, index: int, side: Side, *, door: bool) -> None:
    used = {way.mark for way in unexplored(dungeon)}
    mark = next((mark for mark in _MARKS if mark not in used), None)
    number = 4 * index + _SIDES.index(side) + 1  # Each side of each tile has one id.
    if not mark or any(way.id == number for way in dungeon.exits):
        return
    tile, (dx, dy) = dungeon.tiles[index], STEPS[side]
    walls = [(x + dx, y + dy) for x, y in tile.cells() if not _covers(tile, (x + dx, y + dy))]
    ways = [Exit(number, index, side, x, y, door, mark) for x, y in walls]
    # A lone square is no use, so an exit needs room for two.
    if ways := [way for way in ways if _is_free(dungeon, next(_placings(way, 1, 2)))]:
        dungeon.exits.append(rng.choice(ways))


def _covers(tile: Tile, cell: Cell, margin: int = 0) -> bool:
    x, y = cell[0] - tile.x, cell[1] - tile.y
    return -margin <= x < tile.width + margin and -margin <= y < tile.height + margin


def _walls_off(tile: Tile, way: Exit) -> bool:
    return _covers(tile, way.beyond, margin=1) and not _covers(tile, way.beyond)


def _is_free(dungeon: Dungeon, tile: Tile) -> bool:
    """Whether it lies on the grid, with a wall between it and every other."""
    right, bottom = tile.x + tile.width, tile.y + tile.height
    if min(tile.x, tile.y) < 1 or right >= WIDTH or bottom >= HEIGHT:
        return False
    return all(
        right < o.x or o.x + o.width < tile.x or bottom < o.y or o.y + o.height < tile.y
        for o in dungeon.tiles
    )
