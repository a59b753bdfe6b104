"""Opening doors, and throwing the switches that unbar them."""

from functools import partial

from crawl_py.engine.world import World
from crawl_py.expedition.commands import OpenDoor, ThrowSwitch
from crawl_py.expedition.components import Door, Find, Member, Room, Siege
from crawl_py.expedition.events import Operated, RoomOpened, SwitchThrown
from crawl_py.expedition.run import hellspider
from crawl_py.expedition.run.marching import gather_at, return_to_posts, walk_near
from crawl_py.expedition.run.modules import stock_artifact
from crawl_py.expedition.run.roster import meet_strangers
from crawl_py.expedition.run.standing_orders import tidy_up
from crawl_py.expedition.run.state import add_entity, add_tally, all_of, free_cells, gain, roster_id
from crawl_py.expedition.run.trade import stock_merchant
from crawl_py.expedition.run.waves import add_unrest, spawn_band
from crawl_py.expedition.siege import unrest_of_door
from crawl_py.expedition.tactics.components import Light
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.foes import fight
from crawl_py.expedition.tactics.lines import steps_along
from crawl_py.expedition.tactics.party import room_discovered
from crawl_py.expedition.tactics.sight import chart, perceive
from crawl_py.expedition.tactics.units import is_present
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND

_GUARDS_FROM_DOOR = range(4, 9)
_WHOLE_ROOM = 7  # The vision of the glimpse that shows a room's guards as its door opens.


def open_door(world: World, view: View, order: OpenDoor) -> None:
    door, entities = view.doors[order.door], world.entities
    return_to_posts(world, view)
    entities.remove(order.door)
    room = entities.get(door.beyond, Room)
    entities.change(door.beyond, Room, opened=True, guards=())
    for cell in door.cells:
        world.level.grid[cell] = "open-door"
    chart(world, room.with_walls)
    finds = {n: find for n, find in all_of(world, Find).items() if find.room == door.beyond}
    gain(world, gains := view.door_yield(door.room))
    for output in view.outputs(door.room):
        if output.operator:
            world.emit(Operated(roster_id(world, output.operator), output.module, output.extra))
    world.emit(RoomOpened(room.name, gains, room.guards, tuple(f.kind for f in finds.values())))
    _count(world, door)
    room_discovered(world)
    for find, kind in ((n, find.kind) for n, find in finds.items()):
        if kind == "merchant":
            stock_merchant(world, find)
        elif kind == "artifact":
            stock_artifact(world, find)
    meet_strangers(world, door)
    add_unrest(world, unrest_of_door(view, door.room))
    _enter(world, view, door, room)
    if room.guards or door.webbed:
        _wake_guards(world, door, room)
    else:
        tidy_up(world)


def _enter(world: World, view: View, door: Door, room: Room) -> None:
    """The sturdiest opens it and leads. If there are guards, the party stops just inside."""
    units = view.battle.board.units
    walkers = sorted(view.walkers, key=lambda n: (-units[n].guard, -units[n].max_hp))
    reveal(world, walkers[0])
    if room.guards or door.webbed:
        inward = steps_along(room.centre.minus(door.cells[0]))[0]
        walk_near(world, walkers[:1], door.cells[0].plus(inward, 2))
        walk_near(world, walkers[1:], door.cells[0].plus(inward))
    else:
        walk_near(world, walkers, room.centre)


def _wake_guards(world: World, door: Door, room: Room) -> None:
    """They move and show their attacks at once, so the party's first phase is a real one."""
    add_entity(world, Light(room.centre, _WHOLE_ROOM, turns=1))
    gap = partial(DIAMOND.distance, door.cells[0])
    posts = [cell for cell in free_cells(world, room) if gap(cell) in _GUARDS_FROM_DOOR]
    guards = spawn_band(world, room.guards, world.rng.shuffled(posts))
    if door.webbed:
        guards.append(hellspider.arrive(world, room))
    perceive(world)
    for guard in guards:
        if is_present(world, guard):
            fight(world, guard)


def _count(world: World, door: Door) -> None:
    add_tally(world, "doors")
    if door.lock == "key":
        add_tally(world, "locks")
    if not world.entities.table(Door):
        add_tally(world, "swept")
    for hero, member in all_of(world, Member).items():
        waits = {skill: doors - 1 for skill, doors in member.recharging.items() if doors > 1}
        world.entities.change(hero, Member, recharging=waits)


def throw_switch(world: World, view: View, order: ThrowSwitch) -> None:
    switch = view.finds[order.switch]
    gather_at(world, view, switch.room, switch.at)
    world.entities.remove(order.switch)
    for entity, door in all_of(world, Door).items():
        if door.lock == "gate":
            world.entities.change(entity, Door, lock="")
    world.emit(SwitchThrown())
    add_unrest(world, Siege.FULL)
