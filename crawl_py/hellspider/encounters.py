"""The gauntlet: she meets you at the stairs of every level, and at last in the rune's place."""

from attrs import evolve, frozen

from crawl_py.content.items import Item
from crawl_py.engine.components import TURN, Health, Hunting
from crawl_py.engine.creatures import heroes, sees, who
from crawl_py.engine.death import dismiss_conjurations
from crawl_py.engine.events import Damaged, Died, Moved, Repelled
from crawl_py.engine.features import Link
from crawl_py.engine.movement import relocate
from crawl_py.engine.spawning import free_cells_near, spawn, stats_of
from crawl_py.engine.stairs import open_cells
from crawl_py.engine.statuses import give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.hellspider.defence import HELLSPIDER, adapt, observe
from crawl_py.hellspider.events import (
    FightEnded,
    GiftGained,
    HellspiderArrived,
    HellspiderWithdrew,
    PowerGained,
)
from crawl_py.hellspider.forms import GIFTS, Saga, hp_in, stats_in

NEST = "nest"
WEBBED_STAIRS = "webbed-stairs"
RUNE = Item("gossamer-rune")

_NEAR = 4
_PATIENCE = 20 * TURN
_SHAFTS = 3
_AURA_TURNS = 2


@frozen
class Incarnation:
    """Marks her body in this fight. `post` is the staircase or rune that she came from."""

    post: Point


def keep_watch(world: World) -> None:
    """Each turn: come to whichever way onward a hero nears, and leave when they have gone."""
    saga, place = world.record(Saga), world.level.place
    if saga is None or (place.branch, place.depth) != (NEST, saga.fight):
        return
    her = next(iter(world.entities.table(Incarnation)), None)
    post = _post_approached(world, saga)
    if her is None:
        if post:
            _arrive(world, saga, post)
    elif any(sees(world, hero, her) for hero in heroes(world)):
        _spread_aura(world, saga, her)
    elif post:
        relocate(world, her, next(free_cells_near(world.level, post)), "teleport")
        world.emit(HellspiderArrived(who(world, her), saga.fight, saga.fights, as_rune=False))
    elif world.time - world.entities.get(her, Hunting).since > _PATIENCE:
        _withdraw(world, saga, her)


def _post_approached(world: World, saga: Saga) -> Point | None:
    level = world.level
    posts = [cell for cell in level.links if level.grid[cell].id == WEBBED_STAIRS]
    if saga.is_last_fight:
        posts = [cell for cell, pile in level.items.items() if RUNE in pile]
    for cell in map(world.at, heroes(world)):
        for post in sorted(posts):
            if (
                world.metric.distance(cell, post) <= _NEAR
                and post in level.grid.outlook(cell).reach
            ):
                return post
    return None


def unmask_rune(world: World, event: Moved) -> None:
    """Nobody gets to the false rune between two turns, by a blink or a teleport."""
    if event.actor.is_hero and RUNE in world.level.items.get(event.to, ()):
        keep_watch(world)


def _arrive(world: World, saga: Saga, post: Point) -> None:
    level, content = world.level, world.content
    if saga.is_last_fight:
        level.set_items(post, tuple(item for item in level.items[post] if item != RUNE))
    base = stats_of(content.monsters[HELLSPIDER])
    stats, hp = stats_in(saga, base, content.brands.get(saga.brand or "")), hp_in(saga)
    parts = stats, Health(hp, hp), Incarnation(post), Hunting(post, world.time)
    her = spawn(world, HELLSPIDER, next(free_cells_near(level, post)), *parts)
    world.emit(HellspiderArrived(who(world, her), saga.fight, saga.fights, saga.is_last_fight))


def _withdraw(world: World, saga: Saga, her: int) -> None:
    if saga.is_last_fight:
        world.level.add_item(world.entities.get(her, Incarnation).post, RUNE)
    event = HellspiderWithdrew(who(world, her))
    dismiss_conjurations(world, her)
    world.level.remove(her)
    world.emit(event)


def _spread_aura(world: World, saga: Saga, her: int) -> None:
    for hero in heroes(world):
        if world.metric.distance(world.at(hero), world.at(her)) <= saga.aura_radius:
            give_status(world, hero, "bared", _AURA_TURNS)


def learn(world: World, event: Damaged) -> None:
    if event.target_kind == HELLSPIDER and (saga := world.record(Saga)):
        world.keep(evolve(saga, defence=observe(saga.defence, event)))


def end_fight(world: World, event: Repelled | Died) -> None:
    saga = world.record(Saga)
    if saga is None or event.target.kind != HELLSPIDER:
        return
    world.emit(FightEnded(saga.fight, saga.is_last_fight))
    world.keep(evolve(saga, fight=saga.fight + 1))
    if saga.is_last_fight:
        reachable = set(open_cells(world.level))
        ground = (cell for cell in free_cells_near(world.level, event.at) if cell in reachable)
        world.level.add_item(next(ground, world.at(heroes(world)[0])), RUNE)
    else:
        _quake(world)
        _grow(world, evolve(saga, fight=saga.fight + 1))


def _quake(world: World) -> None:
    level = world.level
    stairs = [cell for cell in level.links if level.grid[cell].id == WEBBED_STAIRS]
    for cell in stairs:
        level.grid[cell] = "stairs-down"
        for memory in level.memories.values():
            if memory.terrain[cell.y, cell.x]:
                memory.terrain[cell.y, cell.x] = level.grid.codes[cell.y, cell.x]
    floor = [c for c in open_cells(level) if level.grid[c].id == "floor" and c not in level.items]
    for cell in world.rng.shuffled(floor)[:_SHAFTS]:
        level.grid[cell] = "shaft"
        level.links[cell] = Link(level.links[stairs[0]].to)


def _grow(world: World, saga: Saga) -> None:
    defence, gains = adapt(saga.defence, world.rng)
    powers = list(saga.defence.powers)
    for gain in gains:
        powers.append(gain.power)
        world.emit(PowerGained(gain, powers.count(gain.power)))
    saga = evolve(saga, defence=defence)
    for choices in GIFTS[len(saga.gifts) + 1 : saga.row + 1]:
        gift = world.rng.choice(choices)
        brand = world.rng.choice(sorted(world.content.brands)) if gift == "brand" else None
        saga = evolve(saga, gifts=(*saga.gifts, gift), brand=brand)
        world.emit(GiftGained(gift, brand))
    world.keep(saga)
