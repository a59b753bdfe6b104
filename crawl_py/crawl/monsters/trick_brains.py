"""Brains with one trick each, such as healing or splitting. Otherwise they hunt as usual."""

from collections.abc import Callable, Mapping
from functools import partial

from crawl_py.content.brains import Habit, habit_of
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Asleep, Conjured, Hunting, Orders, Worth
from crawl_py.crawl.monsters.brains import hunter
from crawl_py.crawl.monsters.events import Spun, TrickPlayed
from crawl_py.crawl.monsters.finding_foes import distance_between, friends_in_reach, nearest_foe
from crawl_py.crawl.monsters.marked_attacks.marking import is_distracted
from crawl_py.crawl.monsters.steering import approach, retreat
from crawl_py.crawl.rules.combat.damage import restore
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.crawl.rules.dungeon.perception import creatures_in_sight
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.engine.components import TURN, Brain, Health, Identity, Stats
from crawl_py.engine.creatures import are_foes, effective_stats, side_of, who
from crawl_py.engine.statuses import give_status, has_status
from crawl_py.engine.world import BrainFunction, World
from crawl_py.geometry.point import Point

_HEALING_PER_HD = 3
_HASTE_TURNS = 8
_FARTHEST_HELP = 18  # How far a crier will run for help.
_ALARM_RADIUS = 4
_LEAST_HP_AFTER_SPLIT = 5
_MOST_SPIDERLINGS = 4
_RAGE_TURNS = 8
_FLAME_TURNS = 4


@frozen
class Errand:
    """A crier's one run for help."""

    done: bool = False


@frozen
class Struck:
    """A skirmisher whose last action was a blow."""


@frozen
class TrickBrain:
    """With a foe in sight it may try its `trick`, which returns the aut taken, or None to hunt."""

    habit: Habit
    trick: Callable[[World, int, int], int | None]

    def __call__(self, world: World, monster: int) -> int:
        foe = None if is_distracted(world, monster) else nearest_foe(world, monster)
        if foe is not None and world.rng.chance(self.habit.chance):
            return self.trick(world, monster, foe) or hunter(world, monster)
        return hunter(world, monster)


def _heal_friend(world: World, monster: int, foe: int) -> int | None:
    """Heal the friend that has lost the most. It cannot heal itself."""
    healths = {f: world.entities.get(f, Health) for f in friends_in_reach(world, monster)}
    lost = {f: health.maximum - health.hp for f, health in healths.items()}
    if not any(lost.values()):
        return None
    patient, hd = max(lost, key=lost.__getitem__), effective_stats(world, monster).hd
    world.emit(TrickPlayed(who(world, monster), "mend", who(world, patient)))
    restore(world, patient, hp=world.rng.between(hd, _HEALING_PER_HD * hd))
    return TURN


def _hasten_friend(world: World, monster: int, foe: int) -> int | None:
    """Hasten the mightiest waking friend that is not yet fast."""
    slow_friends = [
        friend
        for friend in friends_in_reach(world, monster)
        if not world.entities.has(friend, Asleep)
        if not has_status(world, friend, "haste")
    ]
    if not slow_friends:
        return None
    friend = max(slow_friends, key=lambda friend: effective_stats(world, friend).hd)
    world.emit(TrickPlayed(who(world, monster), "drum", who(world, friend)))
    give_status(world, friend, "haste", _HASTE_TURNS)
    return TURN


def _raise_dead(world: World, monster: int, foe: int) -> int | None:
    level = world.level
    reach = level.grid.outlook(world.at(monster)).reach
    graves = sorted(reach.intersection(level.corpses).difference(level.bodies))
    if not graves:
        return None
    grave = min(graves, key=lambda cell: world.metric.distance(cell, world.at(foe)))
    del level.corpses[grave]
    risen = spawn(world, "zombie", grave, Conjured(monster), side=side_of(world, monster))
    world.emit(TrickPlayed(who(world, monster), "raise", who(world, risen)))
    return TURN


def hatch(world: World, mother: int, near: Point, most: int) -> bool:
    """Add a spiderling to a brood of fewer than `most`. Returns whether one hatched."""
    brood = sum(conjured.owner == mother for conjured in world.entities.table(Conjured).values())
    room = next(free_cells_near(world.level, near), None)
    if brood >= most or room is None:
        return False
    spawn(world, "spiderling", room, Conjured(mother), side=side_of(world, mother))
    world.emit(Spun(who(world, mother), "spawn"))
    return True


def _breed(world: World, monster: int, foe: int) -> int | None:
    return TURN if hatch(world, monster, world.at(monster), _MOST_SPIDERLINGS) else None


def _enrage_friend(world: World, monster: int, foe: int) -> int | None:
    calm = [
        other
        for other in creatures_in_sight(world, monster)
        if other != monster and not are_foes(world, monster, other)
        if world.entities.has(other, Brain) and not world.entities.has(other, Asleep)
        if not has_status(world, other, "berserk")
    ]
    if not calm:
        return None
    give_status(world, world.rng.choice(calm), "berserk", _RAGE_TURNS)
    return TURN


def _thrust(world: World, monster: int, foe: int) -> int | None:
    """Strike from two cells off, over a friend's shoulder if need be."""
    in_reach = world.at(foe) in world.level.grid.outlook(world.at(monster)).reach
    in_range = distance_between(world, monster, foe) in habit_of("pikeman").distances
    return attack(world, monster, foe) if in_reach and in_range else None


def _hit_and_run(world: World, monster: int, foe: int) -> int | None:
    has_struck = world.entities.has(monster, Struck)
    world.entities.drop(monster, Struck)
    if distance_between(world, monster, foe) > 1:
        return None
    if has_struck and (aut := retreat(world, monster, world.at(foe))):
        return aut
    world.entities.put(monster, Struck())
    return attack(world, monster, foe)


def _ambusher(world: World, monster: int) -> int:
    """Keeps its place until it is hurt, a foe comes near, or it is given an order."""
    if world.entities.has(monster, Orders):
        return hunter(world, monster)
    health, foe = world.entities.get(monster, Health), nearest_foe(world, monster)
    waits_at = habit_of("ambusher").distances
    is_near = foe is not None and distance_between(world, monster, foe) not in waits_at
    return hunter(world, monster) if is_near or health.hp < health.maximum else TURN


def _crier(world: World, monster: int) -> int:
    """Having seen a foe, it runs once for the nearest sleepers, and sends them there."""
    entities = world.entities
    errand = entities.find(monster, Errand)
    if (errand and errand.done) or is_distracted(world, monster):
        return hunter(world, monster)
    if nearest_foe(world, monster) is None and errand is None:
        return hunter(world, monster)
    entities.put(monster, Errand())
    sleepers = [s for s in entities.ids(Asleep) if not are_foes(world, monster, s)]
    distance_to = partial(distance_between, world, monster)
    nearest, hunting = min(sleepers, key=distance_to, default=None), entities.find(monster, Hunting)
    if hunting and nearest is not None and distance_to(nearest) <= _FARTHEST_HELP:
        if distance_to(nearest) == 1:
            world.emit(TrickPlayed(who(world, monster), "fetch", who(world, nearest)))
            for friend in (monster, *sleepers):
                if distance_to(friend) <= _ALARM_RADIUS:
                    alert(world, friend, hunting.goal)
            entities.put(monster, Errand(done=True))
            return TURN
        here = world.at(monster)
        aut = approach(world, monster, world.at(nearest))
        if aut and world.at(monster) != here:
            return aut
    entities.put(monster, Errand(done=True))  # There is nobody to fetch, or no way through.
    return hunter(world, monster)


def _splitter(world: World, monster: int) -> int:
    """A wound makes two of it, which share what is left of its health, and its XP."""
    entities, here = world.entities, world.at(monster)
    health, stats = entities.get(monster, Health), entities.get(monster, Stats)
    half = health.hp // 2
    if health.hp == health.maximum or half < _LEAST_HP_AFTER_SPLIT:
        return hunter(world, monster)
    room = next(free_cells_near(world.level, here, stats.traits), None)
    if room is None or world.metric.distance(here, room) > 1:
        return hunter(world, monster)
    identity, xp = entities.get(monster, Identity), entities.get(monster, Worth).xp
    parts = [identity, stats, Health(half, half), Worth(xp // 2)]
    if conjured := entities.find(monster, Conjured):
        parts.append(conjured)
    twin = spawn(world, identity.kind, room, *parts, side=identity.side)
    entities.put(monster, Health(health.hp - half, health.hp - half), Worth(xp - xp // 2))
    world.emit(TrickPlayed(who(world, monster), "split", who(world, twin)))
    return TURN


def _kindler(world: World, monster: int) -> int:
    """Sets fire to each cell that it leaves."""
    origin, owner = world.at(monster), who(world, monster)
    aut = hunter(world, monster)
    if origin not in world.level.bodies and not world.level.grid[origin].water:
        lay_cloud(world, origin, "flame", _FLAME_TURNS, owner)
    return aut


TRICK_BRAINS: Mapping[str, BrainFunction] = {
    "healer": TrickBrain(habit_of("healer"), _heal_friend),
    "drummer": TrickBrain(habit_of("drummer"), _hasten_friend),
    "raiser": TrickBrain(habit_of("raiser"), _raise_dead),
    "breeder": TrickBrain(habit_of("breeder"), _breed),
    "rouser": TrickBrain(habit_of("rouser"), _enrage_friend),
    "pikeman": TrickBrain(habit_of("pikeman"), _thrust),
    "skirmisher": TrickBrain(habit_of("skirmisher"), _hit_and_run),
    "ambusher": _ambusher,
    "crier": _crier,
    "splitter": _splitter,
    "kindler": _kindler,
}
