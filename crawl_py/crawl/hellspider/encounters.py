"""When and where she appears: at a post (stairs or the rune) that a hero nears, or in ambush."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.hellspider import AMBUSH_EAGERNESS, AMBUSH_HURRY
from crawl_py.content.terms import NEST
from crawl_py.crawl.components import Asleep, Inventory
from crawl_py.crawl.events import Moved
from crawl_py.crawl.hellspider.aftermath import withdraw
from crawl_py.crawl.hellspider.body import (
    RUNE,
    Incarnation,
    arrive,
    hellspider_on,
    spread_auras,
)
from crawl_py.crawl.hellspider.history import Saga, fold, start_event
from crawl_py.crawl.hellspider.nest import staircases_down
from crawl_py.crawl.rules.combat.displacement import landing_cells, relocate
from crawl_py.crawl.rules.dungeon.perception import creatures_in_sight
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near
from crawl_py.engine.components import TURN, Brain, Controlled, Stats
from crawl_py.engine.creatures import are_foes, heroes, sees
from crawl_py.engine.statuses import has_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.trackers.events import ChaseBegan, Entrance, HellspiderArrived

_NEAR = 3  # Within the clearing round a staircase.
_WITHDRAWS_AFTER = 20 * TURN
_AMBUSH_DISTANCES = range(2, 5)
_WEBBED_CHANCE = 250  # Chances are in thousandths, each turn.
_CHASE_CHANCE = 200
_CHASE_COOL_DOWN = 15 * TURN


def log_saga_start(world: World) -> None:
    """Log her preset and brands on the first turn, so that the log alone can rebuild her."""
    if world.time == TURN and (saga := world.record(Saga)) and not saga.alone:
        world.emit(start_event(saga))


def appear_or_withdraw(world: World) -> None:
    saga = world.record(Saga)
    if saga is None or saga.slain:
        return
    if not saga.chasing and _rune_is_taken(world):
        world.emit(ChaseBegan())
        saga = fold(saga, ChaseBegan())
    if (her := hellspider_on(world.level)) is not None:
        _stay_or_withdraw(world, saga, her)
    elif not saga.chasing and world.level.place.branch != NEST:
        return
    elif saga.is_roaming:
        _try_ambush(world, saga)
    elif post := _post_approached(world, saga):
        arrive(world, saga, post, next(free_cells_near(world.level, post)), _entrance(saga))
    if (her := hellspider_on(world.level)) is not None:
        spread_auras(world, saga, her)


def guard_rune(world: World, event: Moved) -> None:
    """Nobody gets to the rune between two turns, by a blink or a teleport, without meeting her."""
    if event.actor.is_hero and RUNE in world.level.items.get(event.to, ()):
        appear_or_withdraw(world)


def _rune_is_taken(world: World) -> bool:
    bearers = world.entities.summary(Inventory, _rune_bearers)
    return not bearers.isdisjoint(world.entities.table(Controlled))


def _rune_bearers(packs: Mapping[int, Inventory]) -> set[int]:
    return {
        c for c, pack in packs.items() for item in pack.items.values() if item.kind == RUNE.kind
    }


def _entrance(saga: Saga) -> Entrance:
    if not saga.preset.bars_the_way:
        return "post"
    return "rune" if saga.is_last_fight else "webs"


def _stay_or_withdraw(world: World, saga: Saga, her: int) -> None:
    """At a post she stays while a hero is in sight or near one. Roaming, only if attacked."""
    if not saga.is_roaming and any(sees(world, hero, her) for hero in heroes(world)):
        world.entities.change(her, Incarnation, heeded_at=world.time)
    elif not saga.is_roaming and (post := _post_approached(world, saga)):
        world.entities.change(her, Incarnation, heeded_at=world.time)
        relocate(world, her, next(free_cells_near(world.level, post)), "teleport")
        if post != world.entities.get(her, Incarnation).post:
            world.entities.change(her, Incarnation, post=post)
            world.emit(HellspiderArrived(saga.fight, saga.fights, _entrance(saga)))
    elif world.time - world.entities.get(her, Incarnation).heeded_at > _WITHDRAWS_AFTER:
        withdraw(world, world.level, saga, her)


def _post_approached(world: World, saga: Saga) -> Point | None:
    level = world.level
    if (level.place.branch, level.place.depth) != (NEST, saga.fight):
        return None
    if saga.is_last_fight:
        posts = [cell for cell, pile in level.items.items() if RUNE in pile]
        # While she is the rune, its place is still her post.
        posts += [body.post for body in level.entities.table(Incarnation).values()]
    else:
        posts = staircases_down(level)
    for cell in map(world.at, heroes(world)):
        for post in sorted(posts):
            near = world.metric.distance(cell, post) <= _NEAR
            if near and post in level.grid.outlook(cell).reach:
                return post
    return None


def _try_ambush(world: World, saga: Saga) -> None:
    place = world.level.place
    if not saga.chasing:
        saga = evolve(saga, fight=place.depth)
    if world.time - saga.left_at < cool_down(saga):
        return
    for hero in heroes(world):
        chance = _ambush_chance(world, saga, hero)
        if chance and world.rng.chance(chance, 1000) and (cells := _ambush_cells(world, hero)):
            cell = world.rng.choice(cells)
            arrive(world, saga, cell, cell, "chase" if saga.chasing else "ambush")
            return


def cool_down(saga: Saga) -> int:
    return _CHASE_COOL_DOWN if saga.chasing else (160 - saga.grown(AMBUSH_HURRY)) * TURN


def _ambush_chance(world: World, saga: Saga, hero: int) -> int:
    if saga.chasing:
        return _CHASE_CHANCE
    if has_status(world, hero, "webbed"):
        return _WEBBED_CHANCE
    # Squared, so that she saves her visits for the hard fights.
    return tension(world, hero) ** 2 * saga.grown(AMBUSH_EAGERNESS) // 20


def tension(world: World, hero: int) -> int:
    """The HD of all the waking foes that a hero sees."""
    entities = world.entities
    return sum(
        entities.get(other, Stats).hd
        for other in creatures_in_sight(world, hero)
        if are_foes(world, hero, other)
        and entities.has(other, Brain)
        and not entities.has(other, Asleep)
    )


def _ambush_cells(world: World, hero: int) -> list[Point]:
    here, cells = world.at(hero), landing_cells(world, hero)
    dry = (cell for cell in cells if world.level.grid[cell].water != "deep")
    return [cell for cell in dry if world.metric.distance(here, cell) in _AMBUSH_DISTANCES]
