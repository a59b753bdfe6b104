"""Finding the foes and friends that a monster knows of."""

from collections.abc import Mapping

from crawl_py.crawl.components import Hunting, Orders
from crawl_py.engine.components import Identity, Position
from crawl_py.engine.creatures import is_concealed, side_of
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT


def distance_between(world: World, one: int, other: int) -> int:
    return world.metric.distance(world.at(one), world.at(other))


def foes_of(world: World, monster: int) -> list[int]:
    """Those that can be hit. Grouping by side spares each of a horde from checking all the rest."""
    return [foe for foe, _ in _foes_and_cells(world, monster)]


def _foes_and_cells(world: World, monster: int) -> list[tuple[int, Point]]:
    bodies, places = world.level.bodies, world.entities.table(Position)
    foes = world.entities.summary(Identity, _foes_by_side)[side_of(world, monster)]
    return [(f, at) for f in foes if f in places and bodies.get(at := places[f].cell) == f]


def _foes_by_side(identities: Mapping[int, Identity]) -> dict[str, list[int]]:
    everyone, sides = sorted(identities), {identity.side for identity in identities.values()}
    return {side: [each for each in everyone if identities[each].side != side] for side in sides}


def nearest_foe(world: World, monster: int) -> int | None:
    """The nearest foe that it sees or is beside, of those that any orders let it fight.

    This also notes that cell in its `Hunting`.
    """
    here, grid = world.at(monster), world.level.grid
    orders, sensed = world.entities.find(monster, Orders), []
    for foe, there in _foes_and_cells(world, monster):
        if orders and not _may_fight(world, orders, foe):
            continue
        distance = world.metric.distance(here, there)
        # Sight is symmetric, and one foe's outlook serves a whole pack.
        if distance <= SIGHT and here in grid.outlook(there).seen:
            is_hidden = distance > 1 and is_concealed(world, foe, monster)
            if not is_hidden:
                sensed.append((distance, foe, there))
    if not sensed:
        return None
    _, foe, there = min(sensed)
    world.entities.put(monster, Hunting(there, world.time))
    return foe


def _may_fight(world: World, orders: Orders, foe: int) -> bool:
    if orders.order == "guard" and orders.post:
        return world.at(foe) in world.level.grid.outlook(orders.post).seen
    return foe == orders.target


def has_a_line_to(world: World, monster: int, foe: int) -> bool:
    """Between open cells a line goes both ways, and one foe's outlook serves a whole pack."""
    grid, here, there = world.level.grid, world.at(monster), world.at(foe)
    start, end = grid[here], grid[there]
    if start.opaque or start.solid or end.opaque or end.solid:
        return there in grid.outlook(here).reach
    return here in grid.outlook(there).reach


def friends_in_reach(world: World, monster: int) -> list[int]:
    """The others of its side that it has a clear line to."""
    bodies, side = world.level.bodies, side_of(world, monster)
    near = (bodies[c] for c in world.level.grid.outlook(world.at(monster)).reach if c in bodies)
    return sorted(other for other in near if other != monster and side_of(world, other) == side)
