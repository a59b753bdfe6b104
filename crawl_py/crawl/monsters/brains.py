"""How ordinary monsters spend their turns. A brain acts, and returns the aut that it took."""

from crawl_py.content.brains import KEEPS_AWAY_AT
from crawl_py.content.terms import Trait
from crawl_py.crawl.components import Hunting, Orders
from crawl_py.crawl.monsters.casting import try_spell
from crawl_py.crawl.monsters.closing_in import close_in
from crawl_py.crawl.monsters.finding_foes import distance_between, foes_of, nearest_foe
from crawl_py.crawl.monsters.obeying import give_up_lost_target, obey
from crawl_py.crawl.monsters.steering import approach, retreat, wander
from crawl_py.crawl.rules.combat.displacement import landing_cells, relocate
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.crawl.rules.dungeon.movement import stumble
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import (
    effective_stats,
    heroes,
    is_concealed,
    side_of,
)
from crawl_py.engine.world import World

_TRACKING_TIME = 6 * TURN  # How long a monster still knows where a foe out of sight has gone.
_SEARCH_TIME = 50 * TURN
_BLINK_CHANCE = 12


def idle(world: World, monster: int) -> int:
    return TURN


def stalker(world: World, monster: int) -> int:
    """Always knows where the nearest foe is, and goes straight for it."""
    if world.entities.has(monster, Orders):
        return hunter(world, monster)
    foes = foes_of(world, monster)
    foe = min(foes, key=lambda foe: distance_between(world, monster, foe), default=None)
    if aut := _stumble_or_flee(world, monster, foe, effective_stats(world, monster).traits):
        return aut
    return TURN if foe is None else close_in(world, monster, foe)


def hunter(world: World, monster: int) -> int:
    """The usual brain: cast at the nearest foe in sight, or else close in and attack."""
    return hunt(world, monster, nearest_foe(world, monster))


def hunt(world: World, monster: int, foe: int | None) -> int:
    """As `hunter`, for a brain that has found the `nearest_foe` already."""
    traits = effective_stats(world, monster).traits
    if aut := _stumble_or_flee(world, monster, foe, traits):
        return aut
    if foe is None:
        if give_up_lost_target(world, monster):
            return hunter(world, monster)
        return obey(world, monster) or search(world, monster)
    rng = world.rng
    if "erratic" in traits and rng.chance(50):
        return wander(world, monster)
    blinks = "blinks" in traits and rng.chance(_BLINK_CHANCE)
    if blinks and (cells := landing_cells(world, monster)):
        relocate(world, monster, rng.choice(cells), "blink")
        return TURN
    if aut := try_spell(world, monster, foe):
        return aut
    if "keeps-away" in traits and distance_between(world, monster, foe) == KEEPS_AWAY_AT:
        return retreat(world, monster, world.at(foe)) or close_in(world, monster, foe)
    return close_in(world, monster, foe)


def _stumble_or_flee(
    world: World, monster: int, foe: int | None, traits: tuple[Trait, ...]
) -> int | None:
    """The aut taken by a confused or frightened monster. None if it is neither."""
    if "confused" in traits and "stationary" not in traits:
        return stumble(world, monster, world.rng.choice(world.metric.steps))
    if "fleeing" in traits:
        return (foe is not None and retreat(world, monster, world.at(foe))) or TURN
    return None


def search(world: World, monster: int) -> int:
    """With no foe in sight: allies keep up, and others follow the trail until they tire."""
    here, traits = world.at(monster), effective_stats(world, monster).traits
    hunting = world.entities.find(monster, Hunting)
    if "stationary" in traits:
        return TURN
    if leaders := heroes(world, side_of(world, monster)):
        leader = world.at(leaders[0])
        if world.metric.distance(here, leader) <= 1:
            return TURN
        return approach(world, monster, leader) or TURN
    if hunting is None or world.time - hunting.since > _SEARCH_TIME:
        if "wakeful" not in traits:
            fall_asleep(world, monster)
        return TURN
    if world.time - hunting.since <= _TRACKING_TIME:
        # It follows a hero who is still within two cells of where it last knew one to be.
        trails = (world.at(f) for f in heroes(world) if not is_concealed(world, f, monster))
        fresh = next((c for c in trails if world.metric.distance(c, hunting.goal) <= 2), None)
        world.entities.put(monster, hunting := Hunting(fresh or hunting.goal, hunting.since))
    return approach(world, monster, hunting.goal) or wander(world, monster)
