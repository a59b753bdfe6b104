"""Building a floor from its plan, and bringing the party to it."""

from crawl_py.content.catalogue import Content
from crawl_py.engine.features import Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.commands import Leave
from crawl_py.expedition.components import Crystal, Door, Find, Progress, Room, Siege, Stores
from crawl_py.expedition.events import FloorReached
from crawl_py.expedition.floorplan import SIZE, RoomPlan, centre_of, plan_floor
from crawl_py.expedition.offers.floor import stragglers
from crawl_py.expedition.run.crystal import place_crystal
from crawl_py.expedition.run.roster import part_with, survive_floor
from crawl_py.expedition.run.state import add_entity, add_tally, floor_of, update_record
from crawl_py.expedition.run.vision import update_watched_cells
from crawl_py.expedition.tactics.party import move_party
from crawl_py.expedition.tactics.sight import chart
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point

BRANCH = "expedition"


def bare_level(content: Content, depth: int, plans: list[RoomPlan]) -> Level:
    grid = Grid.filled(palette_of(content), *SIZE, catalogue().floors[depth - 1].wall)
    for plan in plans:
        for cell, terrain in plan.terrain.items():
            grid[cell] = terrain
        for cell in plan.door:
            grid[cell] = "closed-door"
    return Level(Place(BRANCH, depth), grid)


def leave(world: World, view: View, order: Leave) -> None:
    for hero in stragglers(view):
        part_with(world, hero, "forsaken")
    is_last = view.depth == len(catalogue().floors)
    add_tally(world, "floors")
    survive_floor(world, to_the_end=is_last)
    if is_last:
        world.end("won")
        return
    plans = plan_floor(world.seed, view.depth + 1)
    move_party(world, bare_level(world.content, view.depth + 1, plans), landing(plans))
    furnish(world, plans)


def landing(plans: list[RoomPlan]) -> Point:
    """Where the party gathers: beside the crystal's place."""
    return centre_of(plans[0].corner).plus(Point(-3, 0))


def furnish(world: World, plans: list[RoomPlan]) -> None:
    """Fill the level in play, which is bare but for the party."""
    depth = world.level.place.depth
    update_record(world, Progress, depth=depth, fought=0)
    update_record(world, Stores, dust=catalogue().economy.dust)
    rooms: list[int] = []
    for plan in plans:
        rooms.append(_add_room(world, plan, rooms))
    home = world.entities.get(rooms[0], Room)
    world.keep(Crystal())
    world.keep(Siege())
    place_crystal(world, home.centre)
    chart(world, home.with_walls)
    update_watched_cells(world)
    world.emit(FloorReached(depth))


def _add_room(world: World, plan: RoomPlan, rooms: list[int]) -> int:
    plot = plan.plot
    parent = None if plot.parent is None else rooms[plot.parent]
    room = Room(
        name=plan.name,
        corner=plan.corner,
        parent=parent,
        major=plan.major,
        minors=plan.minors,
        spare=plan.spots[-1],
        guards=plot.guards,
        opened=parent is None,
        powered=parent is None,
    )
    entity = add_entity(world, room)
    if parent is not None:
        webbed = "exit" in plot.finds and bool(floor_of(world).hellspider)
        door = Door(cells=plan.door, room=parent, beyond=entity, lock=plot.lock, webbed=webbed)
        add_entity(world, door)
    for kind, cell in zip(plot.finds, plan.spots, strict=False):
        add_entity(world, Find(kind=kind, at=cell, room=entity))
    return entity
