"""Signatures: the marked attacks that a monster's entry draws as pictures."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.pictures import CLOCKWISE, STRONG, WEAK, facing_toward
from crawl_py.content.tricks import Signature
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Threat
from crawl_py.crawl.monsters.finding_foes import distance_between, friends_in_reach, nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.monsters.steering import free_steps
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud, lay_patch
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes, heroes, who
from crawl_py.engine.statuses import give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


@frozen
class Beat:
    """Which picture of its signature a monster has marked, and how that was laid.

    A picture that is aimed at a cell lies on each of the `middles`. `spin` is in eighths of a turn.
    """

    index: int
    middles: tuple[Point, ...]
    heading: Point
    spin: int = 0

    @property
    def next(self) -> "Beat":
        heading = CLOCKWISE[(CLOCKWISE.index(self.heading) + self.spin) % len(CLOCKWISE)]
        return evolve(self, index=self.index + 1, heading=heading)


def begin(world: World, monster: int, foe: int, signature: Signature, strides: bool) -> int | None:
    """Perhaps mark the first beat. Returns the aut taken, or None if it has done nothing."""
    here, distances = world.at(monster), signature.habit.distances
    is_too_far = distance_between(world, monster, foe) > distances[-1] + strides
    if is_too_far or not world.rng.chance(signature.chance):
        return None
    for origin in (here, *(free_steps(world, monster) if strides else ())):
        if world.metric.distance(origin, world.at(foe)) not in distances:
            continue
        beat = _aimed(world, monster, origin, foe, signature)
        cells = [*_drawn(world, monster, origin, signature, beat)]
        if world.at(foe) in cells and marking.is_fair(world, monster, foe, [origin, *cells]):
            aut = TURN if origin == here else walk(world, monster, origin)
            if is_alive(world, monster) and world.at(monster) == origin:
                spin = world.rng.choice((-1, 1)) if signature.sweeps else 0
                _lay(world, monster, signature, evolve(beat, spin=spin))
            return aut
    return None


def strike(world: World, monster: int, signature: Signature, threat: Threat) -> None:
    """The beat falls. Unless that catches a foe, the next is marked, or a miss is paid for."""
    beat = world.entities.get(monster, Beat)
    drawn = _drawn(world, monster, world.at(monster), signature, beat)
    world.entities.drop(monster, Beat)
    caught = marking.strike_marks(world, monster, threat)
    caught_a_foe = any(are_foes(world, monster, body) for body in caught)
    marking.maul(world, monster, caught, signature.times)
    if not is_alive(world, monster):
        return
    _change_ground(world, monster, signature, [c for c in threat.cells if drawn.get(c) == WEAK])
    is_no_miss = caught_a_foe or _mark_next(world, monster, signature, beat.next)
    if signature.stagger and not is_no_miss:
        give_status(world, monster, "overbalanced", signature.stagger)


def _mark_next(world: World, monster: int, signature: Signature, beat: Beat) -> bool:
    """It is left out if it would leave its foe or a hero no way out. Returns whether it marked."""
    if beat.index >= len(signature.beats) or (foe := nearest_foe(world, monster)) is None:
        return False
    if signature.follows:
        beat = _aimed(world, monster, world.at(monster), foe, signature, beat.index)
    cells = [*_drawn(world, monster, world.at(monster), signature, beat)]
    if not cells or any(marking.would_trap(world, each, cells) for each in (foe, *heroes(world))):
        return False
    _lay(world, monster, signature, beat)
    return True


def _aimed(
    world: World, monster: int, origin: Point, foe: int, signature: Signature, index: int = 0
) -> Beat:
    there, middles = world.at(foe), [world.at(foe)]
    if signature.around == "corpses":
        middles = sorted(world.level.grid.outlook(origin).reach.intersection(world.level.corpses))
    elif signature.around == "friends":
        middles = [world.at(friend) for friend in friends_in_reach(world, monster)]
    heading = facing_toward(there.minus(origin), diagonals=bool(signature.beats[index].diagonal))
    return Beat(index, tuple(middles), heading)


def _drawn(
    world: World, monster: int, origin: Point, signature: Signature, beat: Beat
) -> Mapping[Point, int]:
    """The cells of a beat that its maker has a line to from `origin`, each with its mark."""
    if beat.index >= len(signature.beats):
        return {}
    shape, reach = signature.beats[beat.index], world.level.grid.outlook(origin).reach - {origin}
    picture = shape.facing(beat.heading)
    if signature.around:  # It would seldom be marked at all, if friends had to stand clear.
        reach -= {world.at(friend) for friend in friends_in_reach(world, monster)}
    anchors = beat.middles if shape.has_middle else (origin,)
    marks = {anchor.plus(offset): mark for anchor in anchors for offset, mark in picture.items()}
    return {cell: mark for cell, mark in marks.items() if cell in reach}


def _lay(world: World, monster: int, signature: Signature, beat: Beat) -> None:
    here = world.at(monster)
    drawn = _drawn(world, monster, here, signature, beat)
    landing = next((cell for cell, mark in drawn.items() if mark == STRONG), None)
    is_foreseen = not (signature.follows or landing)
    coming = _drawn(world, monster, here, signature, beat.next) if is_foreseen else {}
    world.entities.put(monster, beat)
    threat = Threat(tuple(drawn), signature.name, world.turn, landing, tuple(coming))
    marking.lay_marks(world, monster, threat, beat.index)


def _change_ground(world: World, monster: int, signature: Signature, cells: list[Point]) -> None:
    """The ground holds under a creature or an item."""
    level, owner = world.level, who(world, monster)
    for cell in cells:
        if signature.cloud:
            lay_cloud(world, cell, signature.cloud, signature.lasts, owner)
        if signature.leaves and cell not in level.bodies and cell not in level.items:
            lay_patch(world, cell, signature.leaves, signature.lasts, owner)
