"""How ordinary monsters spend their turns. A brain acts, and returns the aut that it took."""

from crawl_py.content.brains import KEEPS_AWAY_AT, POWER_PER_HD
from crawl_py.content.magic import Inflict, Spell
from crawl_py.crawl.components import Hunting, Orders, Repertoire
from crawl_py.crawl.magic.foe_strides import cells_to_cast_from
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.resolving import release_spell
from crawl_py.crawl.magic.strides import STRIDE_DELAY
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.finding_foes import distance_between, foes_of, nearest_foe
from crawl_py.crawl.monsters.steering import approach, free_steps, retreat, wander
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import landing_cells, relocate
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.crawl.rules.dungeon.movement import stumble, walk
from crawl_py.engine.components import TURN, Identity
from crawl_py.engine.creatures import (
    are_foes,
    effective_stats,
    has_trait,
    heroes,
    is_concealed,
    sees,
    side_of,
    who,
)
from crawl_py.engine.statuses import active
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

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
    if aut := _stumble_or_flee(world, monster, foe):
        return aut
    return TURN if foe is None else close_in(world, monster, foe)


def hunter(world: World, monster: int) -> int:
    """The usual brain: cast at the nearest foe in sight, or else close in and attack."""
    foe = nearest_foe(world, monster)
    if aut := _stumble_or_flee(world, monster, foe):
        return aut
    if foe is None:
        return _obey(world, monster) or search(world, monster)
    traits, rng, there = effective_stats(world, monster).traits, world.rng, world.at(foe)
    if "erratic" in traits and rng.chance(50):
        return wander(world, monster)
    blinks = "blinks" in traits and rng.chance(_BLINK_CHANCE)
    if blinks and (cells := landing_cells(world, monster)):
        relocate(world, monster, rng.choice(cells), "blink")
        return TURN
    if aut := try_spell(world, monster, foe):
        return aut
    if "keeps-away" in traits and distance_between(world, monster, foe) == KEEPS_AWAY_AT:
        return retreat(world, monster, there) or close_in(world, monster, foe)
    return close_in(world, monster, foe)


def _stumble_or_flee(world: World, monster: int, foe: int | None) -> int | None:
    """The aut taken by a confused or frightened monster. None if it is neither."""
    traits = effective_stats(world, monster).traits
    if "confused" in traits and "stationary" not in traits:
        return stumble(world, monster, world.rng.choice(world.metric.steps))
    if "fleeing" in traits:
        return (foe is not None and retreat(world, monster, world.at(foe))) or TURN
    return None


def close_in(world: World, monster: int, foe: int) -> int:
    if distance_between(world, monster, foe) == 1:
        return attack(world, monster, foe)
    if "stationary" in effective_stats(world, monster).traits:
        return TURN
    here = world.at(monster)
    aut = approach(world, monster, world.at(foe)) or TURN
    is_blocked = world.level.bodies.get(here) == monster
    return (is_blocked and (_jab(world, monster, foe) or _clear_the_way(world, monster))) or aut


def _clear_the_way(world: World, ally: int) -> int | None:
    """One that cannot get to the foe that it was set on fights whoever is beside it."""
    orders = world.entities.find(ally, Orders)
    if orders is None or orders.order != "attack":
        return None
    beside = [foe for foe in foes_of(world, ally) if distance_between(world, ally, foe) == 1]
    return attack(world, ally, beside[0]) if beside else None


def _obey(world: World, ally: int) -> int | None:
    """With no foe to fight, it goes to its post, or after a target that only its hero sees."""
    orders = world.entities.find(ally, Orders)
    if orders is None or has_trait(world, ally, "stationary"):
        return None
    if orders.post:
        is_taken = orders.post in world.level.bodies
        if world.metric.distance(world.at(ally), orders.post) <= (1 if is_taken else 0):
            return TURN
        return approach(world, ally, orders.post) or TURN
    if orders.target is None:
        return None
    leaders = heroes(world, side_of(world, ally))
    if is_alive(world, orders.target) and any(sees(world, h, orders.target) for h in leaders):
        return close_in(world, ally, orders.target)
    world.entities.drop(ally, Orders)
    return hunter(world, ally)


def _jab(world: World, monster: int, foe: int) -> int | None:
    """Over a friend, so that a corridor does not turn every band into a queue of duels."""
    if not has_trait(world, monster, "jabs") or distance_between(world, monster, foe) != 2:
        return None
    here, there, bodies = world.at(monster), world.at(foe), world.level.bodies
    between = [c for c in world.metric.neighbours(here) if world.metric.distance(c, there) == 1]
    friends = [
        bodies[c] for c in between if c in bodies and not are_foes(world, monster, bodies[c])
    ]
    if not friends or there not in world.level.grid.outlook(here).reach:
        return None
    world.emit(TrickPlayed(who(world, monster), "jab", who(world, friends[0])))
    return attack(world, monster, foe)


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


def try_spell(world: World, monster: int, foe: int) -> int | None:
    """The aut taken by a cast, or None if it makes none."""
    kind = world.content.monsters[world.entities.get(monster, Identity).kind]
    spells = (world.entities.find(monster, Repertoire) or kind).spells
    if not spells or not world.rng.chance(kind.cast_chance):
        return None
    spell = world.content.spells[world.rng.choice(spells)]
    is_beside = distance_between(world, monster, foe) == 1
    if _would_only_renew(world, spell, foe) or (spell.needs_room and is_beside):
        return None
    caster, board = figure_of(world, monster), true_board(world, monster).without_concealed()
    power, aim = min(spell.cap, POWER_PER_HD * caster.stats.hd), world.at(foe)
    if kind.tricks and kind.tricks.strides and spell.shape.anchored and spell.hostile:
        room = [caster.at, *free_steps(world, monster)]
        cells = (c for c in cells_to_cast_from(board, caster, spell, power, aim) if c in room)
        return _cast_from(world, monster, next(cells, None), spell, power, aim)
    outcome = plan(board, caster, spell, power, aim)
    wasted = outcome.problem or (spell.hostile and not outcome.victims)
    if wasted or outcome.touches_side(caster.side):
        return None
    release_spell(world, monster, spell, power, aim)
    return TURN


def _cast_from(
    world: World, monster: int, cell: Point | None, spell: Spell, power: int, aim: Point
) -> int | None:
    if cell is None:
        return None
    aut = TURN if cell == world.at(monster) else walk(world, monster, cell) + STRIDE_DELAY
    if is_alive(world, monster):
        release_spell(world, monster, spell, power, aim)
    return aut


def _would_only_renew(world: World, spell: Spell, foe: int) -> bool:
    """A hex is never renewed before it has worn off, so no caster can hold a foe for ever."""
    suffered = {status.id for status in active(world, foe)}
    return all(isinstance(e, Inflict) and e.status in suffered for e in spell.effects)
