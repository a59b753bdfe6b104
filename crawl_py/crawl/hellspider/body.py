"""The Hellspider as a creature on a level: her arrival, her auras and her removal."""

from collections.abc import Iterator

from crawl_py.content.catalogue import Content
from crawl_py.content.hellspider import ESCORTS
from crawl_py.content.ids import StatusId
from crawl_py.content.items import Item
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Conjured, Guard, Hunting, Threat
from crawl_py.crawl.hellspider.escort import call_escort, scatter_sleepers
from crawl_py.crawl.hellspider.fight_stats import (
    TETHER_RADIUS,
    aura_radius,
    brand_in,
    hp_in,
    leaves_at,
    stats_in,
)
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.poise import face
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.crawl.rules.dungeon.hazards import end_lingering
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn, stats_of
from crawl_py.engine.components import Blame, Health, Stats
from crawl_py.engine.creatures import heroes, sees, who
from crawl_py.engine.events import Damaged
from crawl_py.engine.level import Level
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import end_status, give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.trackers.events import Entrance, HellspiderArrived
from crawl_py.trackers.terms import HELLSPIDER

RUNE = Item("gossamer-rune")

_AURA_TURNS = 2


@frozen
class Incarnation:
    """Marks her body. `post` is where she arrived; `heeded_at`, when she was last seen or hurt."""

    post: Point
    heeded_at: int = 0


def hellspider_on(level: Level) -> int | None:
    return next(iter(level.entities.table(Incarnation)), None)


def body_parts(content: Content, saga: Saga) -> tuple[Stats, Health, Guard]:
    """As she is at the start of the fight that is due."""
    base, hp = stats_of(content.monsters[HELLSPIDER]), hp_in(saga)
    stats = stats_in(saga, base, content.brands.get(brand_in(saga) or ""))
    return stats, Health(hp, hp), Guard(answers=saga.habits.answers)


def arrive(world: World, saga: Saga, post: Point, cell: Point, entrance: Entrance) -> None:
    """At a post she comes through asleep, and so can be stabbed, until she has learned better."""
    level = world.level
    if entrance == "rune":
        level.set_items(post, tuple(item for item in level.items[post] if item != RUNE))
    stats, *parts = body_parts(world.content, saga)
    body = Incarnation(post, world.time)
    her = spawn(world, HELLSPIDER, cell, stats, *parts, body, Hunting(post, world.time))
    if entrance in ("webs", "post") and "wakeful" not in stats.traits:
        fall_asleep(world, her)
    world.emit(HellspiderArrived(saga.fight, saga.fights, entrance, is_first=not saga.met))
    if entrance not in ("ambush", "chase"):
        scatter_sleepers(world, her, post)
        call_escort(world, saga, her, ESCORTS[saga.row])


def step_out_of_the_world(world: World, her: int) -> None:
    traits = world.entities.get(her, Stats).traits
    world.entities.change(her, Stats, traits=(*traits, "intangible"))
    world.level.vacate(her)
    face(world, her, None)


def step_back_into_the_world(world: World, her: int) -> None:
    """If she is out of it. Somebody may have taken her cell meanwhile."""
    level, traits, here = world.level, world.entities.get(her, Stats).traits, world.at(her)
    if "intangible" in traits:
        solid = tuple(trait for trait in traits if trait != "intangible")
        world.entities.change(her, Stats, traits=solid)
        level.put(her, next(free_cells_near(level, here), here) if here in level.bodies else here)


@needs(Guard)
def return_if_interrupted(world: World) -> None:
    """She does not stay out of the world once her marks have gone."""
    for her in world.entities.ids(Guard):
        if not world.entities.has(her, Threat):
            step_back_into_the_world(world, her)


def remove_body(level: Level, saga: Saga, her: int) -> None:
    """Take her and her brood off a level, which need not be the one in play."""
    if saga.preset.bars_the_way and saga.is_last_fight:
        post = level.entities.get(her, Incarnation).post
        level.add_item(post, RUNE)
        # Back on the map too, or a hero who fled would be told that nothing is left to find.
        for memory in level.memories.values():
            memory.items[post] = (*(i for i in memory.items.get(post, ()) if i != RUNE), RUNE)
    conjured = level.entities.table(Conjured)
    for creature in [her, *sorted(c for c in conjured if conjured[c].owner == her)]:
        level.remove(creature)
    clear_her_work(level, her)


def clear_her_work(level: Level, her: int) -> None:
    """Her webs, rifts and clouds go when she does."""
    end_lingering(level, lambda thing: thing.owner is not None and thing.owner.id == her)


def _auras(world: World, saga: Saga, her: int) -> Iterator[tuple[int, str, bool]]:
    """Each hero and each of her auras, with whether it reaches that hero."""
    radii: dict[StatusId, int] = {"bared": aura_radius(saga)}
    if saga.preset.appears == "guarding":
        radii["tethered"] = TETHER_RADIUS
    for hero in heroes(world):
        for status, radius in radii.items():
            near = world.metric.distance(world.at(hero), world.at(her)) <= radius
            yield hero, status, near and sees(world, hero, her)


def spread_auras(world: World, saga: Saga, her: int) -> None:
    for hero, status, reaches in _auras(world, saga, her):
        if reaches:
            give_status(world, hero, status, _AURA_TURNS, source=who(world, her))


@needs(Incarnation)
def lift_distant_auras(world: World) -> None:
    if (her := hellspider_on(world.level)) is not None and (saga := world.record(Saga)):
        for hero, status, reaches in _auras(world, saga, her):
            if not reaches:
                end_status(world, hero, status)


def on_damage(world: World, event: Damaged) -> None:
    """Damage keeps her from withdrawing, and ends the fight if she is down to `leaves_at`."""
    her, saga = event.target.id, world.record(Saga)
    if saga and world.entities.has(her, Incarnation):
        world.entities.change(her, Incarnation, heeded_at=world.time)
        if world.entities.get(her, Health).hp <= leaves_at(saga):
            world.dying.setdefault(her, Blame(event.source, event.cause))
