"""What follows a fight: the stairs open or the rune drops, and she gains powers."""

from crawl_py.content.terms import NEST
from crawl_py.crawl.components import Asleep
from crawl_py.crawl.events import Repelled, Travelled
from crawl_py.crawl.hellspider.body import RUNE, clear_her_work, hellspider_on, remove_body
from crawl_py.crawl.hellspider.history import Saga, fold
from crawl_py.crawl.hellspider.lessons import (
    gains_from_defeat,
    gift_for_fleeing,
    gifts_for_skipping,
)
from crawl_py.crawl.hellspider.nest import WEBBED_STAIRS
from crawl_py.crawl.hellspider.poise import saga_of
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.engine.creatures import heroes
from crawl_py.engine.events import Died, Event, StatusBegan
from crawl_py.engine.features import Link
from crawl_py.engine.level import Level
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.trackers import events as ev
from crawl_py.trackers.terms import HELLSPIDER

_SHAFTS = 3


def update_saga(world: World, event: Event) -> None:
    if saga := world.record(Saga):
        world.keep(fold(saga, event))


def end_fight(world: World, event: Repelled | Died) -> None:
    saga = world.record(Saga)
    if saga is None or saga.slain or event.target.kind != HELLSPIDER:
        return
    ending = ev.FightEnded(saga.fight, saga.is_last_fight, event.manner)
    clear_her_work(world.level, event.target.id)
    world.emit(ending)
    if saga.preset.bars_the_way and ending.final:
        _leave_rune(world, event.at)
    elif saga.preset.bars_the_way:
        _quake(world)
    if not ending.final:
        for gain in gains_from_defeat(world.content, fold(saga, ending), world.rng):
            world.emit(gain)


def on_hero_leaving(world: World, event: Travelled) -> None:
    """She never takes the stairs. She gains gifts for each fight that the hero has skipped."""
    saga = world.record(Saga)
    if saga is None:
        return
    old = world.elsewhere[event.origin]
    guarded = saga.preset.appears == "guarding" and event.to.branch == NEST
    skipped = range(saga.fight, event.to.depth if guarded else 0)
    if (her := hellspider_on(old)) is not None and skipped:
        remove_body(old, saga, her)
    elif her is not None:
        withdraw(world, old, saga, her)
    for fight in skipped:
        world.emit(ev.FightEnded(fight, final=False, manner="skipped"))
        for gift in gifts_for_skipping(saga_of(world), world.rng):
            world.emit(gift)


def withdraw(world: World, level: Level, saga: Saga, her: int) -> None:
    """She has been left alone. If she never woke, no fight was begun, and it costs nothing."""
    was_awake = not level.entities.has(her, Asleep)
    remove_body(level, saga, her)
    world.emit(ev.HellspiderWithdrew())
    if was_awake:
        _charge_for_flight(world, saga)


def on_status(world: World, event: StatusBegan) -> None:
    """To frighten her off is to break off the fight too."""
    is_fear = "fleeing" in world.content.statuses[event.status].traits
    if is_fear and event.target.kind == HELLSPIDER and (saga := world.record(Saga)):
        _charge_for_flight(world, saga)


def _charge_for_flight(world: World, saga: Saga) -> None:
    """Once a level. One who roams is meant to be outrun."""
    if not saga.is_roaming and saga.fled_from != saga.fight:
        world.emit(gift_for_fleeing(saga, world.rng))


def _leave_rune(world: World, cell: Point) -> None:
    """She may die over water, or walled in. The rune lands where it can be fetched."""
    reachable = set(open_cells(world.level))
    ground = (near for near in free_cells_near(world.level, cell) if near in reachable)
    world.level.add_item(next(ground, world.at(heroes(world)[0])), RUNE)
    world.emit(ev.RuneRevealed())


def _quake(world: World) -> None:
    """Clear the webs from the stairs, on the map as remembered too, and open some shafts."""
    level = world.level
    stairs = sorted(cell for cell in level.links if level.grid[cell].id == WEBBED_STAIRS)
    if not stairs:
        return
    for cell in stairs:
        level.grid[cell] = "stairs-down"
        for memory in level.memories.values():
            if memory.terrain[cell.y, cell.x]:
                memory.terrain[cell.y, cell.x] = level.grid.codes[cell.y, cell.x]
    taken = level.items.keys() | level.patches.keys()
    floor = [c for c in open_cells(level) if level.grid[c].id == "floor" and c not in taken]
    for cell in world.rng.shuffled(floor)[:_SHAFTS]:
        level.grid[cell] = "shaft"
        level.links[cell] = Link(level.links[stairs[0]].to)
    world.emit(ev.Quaked())
