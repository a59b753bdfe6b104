"""What follows by itself: after a move, after an action, and at the end of each turn."""

import math
from itertools import product

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import carriers, changes, deeds, ground, ice
from crawl_py.tools.fuzz.oracle.area_effects import affect_area, hazards_at, on_cells
from crawl_py.tools.fuzz.oracle.casting import let_charges_fall
from crawl_py.tools.fuzz.oracle.defences import TOP_POISON, is_exposed_to
from crawl_py.tools.fuzz.oracle.effects import affect
from crawl_py.tools.fuzz.oracle.hero import end_broken_channel
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.state import (
    TURN,
    Blame,
    Casting,
    Creature,
    State,
    Status,
    Unforeseen,
)

_ROTTING_TURNS = 60
_DOUBLING_AUT = 50  # Of a status's damage.


def after_move(state: State, mover: Creature, origin: Cell) -> None:
    cell = mover.at
    for status in mover.statuses.values():
        if (trail := status.kind.trail) and origin != cell:
            turns = state.luck.roll(trail.turns, status.power)
            changes.lay_patch(state, origin, trail.terrain, turns, mover.source)
    state.all(ice.Glacier).pop(mover.id, None)
    carriers.meet_orbs(state, mover, origin)
    ground.note_leaving(state, mover, origin)
    under = state.terrain(cell)
    if under.trap and mover.id == state.hero and mover.at == cell:
        state.set_terrain(cell, "floor")
        state.deeds.append(deeds.trapped(mover.id, under.id))
        casting = Casting(mover.id, under.trap, 0, Blame(None, under.id), cell)
        affect(state, casting, mover)
        square = product(*(range(middle - 1, middle + 2) for middle in cell))
        affect_area(state, casting, on_cells([(x, y) for x, y in square]))


def after_action(state: State) -> None:
    """The dead stay where they fell until now."""
    while state.dying:
        _die(state, state.creatures[min(state.dying)], state.dying[min(state.dying)])
    for creature in state.creatures.values():
        for name, status in creature.statuses.items():
            if status.kind.needs_source and not _is_kept_up(state, creature, status):
                changes.end_status(state, creature, name)
    end_broken_channel(state)
    ground.give_way(state)


def _die(state: State, victim: Creature, blame: Blame) -> None:
    if victim.id == state.hero or "deathless" in victim.traits:
        raise Unforeseen("the hero dies, or one who cannot")
    prism = state.all(carriers.Prism).get(victim.id)
    shards = carriers.prism_casting(state, victim) if prism and prism.is_primed else None
    changes.dismiss_conjurations(state, victim)
    state.remove(victim)
    state.deeds.append(deeds.died(victim.id, victim.at, blame.cause, blame.manner))
    if blame.manner != "wounds":
        return
    is_flesh = victim.owner is None and not {"undead", "nonliving", "icy"} & {*victim.traits}
    if is_flesh and state.terrain(victim.at).water != "deep":
        state.corpses[victim.at] = state.time + _ROTTING_TURNS * TURN
    for name, status in victim.statuses.items():
        if effects := status.kind.on_death:
            magic, cause = Magic(effects=effects), Blame(status.source, name, victim.id)
            blast = Casting(victim.id, magic, status.power, cause, victim.at, status.risked)
            carriers.burst(state, blast, 1, victim.at)
    if prism and shards:
        weaker = evolve(shards, power=2 * shards.power // 3)
        carriers.burst(state, weaker, prism.radius - 1, prism.planted_from)


def _is_kept_up(state: State, victim: Creature, status: Status) -> bool:
    if status.source is None:
        return True
    source = state.creatures.get(status.source.id)
    if source is None or source.kind != status.source.kind:
        return False
    if status.kind.needs_source == "in-sight":
        return state.is_in_sight(source.at, victim.at)
    is_distracted = {"helpless", "confused", "fleeing"} & {*source.traits}
    return distance(source.at, victim.at) <= 1 and not is_distracted


def end_turn(state: State) -> None:
    for part in (
        _suffer_hazards,
        _suffer_poison,
        _regenerate,
        _expire_ground,
        _expire_statuses,
        _expire_conjurations,
        ice.bite_from_walls,
        ice.spread_rings,
        let_charges_fall,
        _suffer_statuses,
    ):
        part(state)
        after_action(state)


def _suffer_hazards(state: State) -> None:
    exposed = (
        c for cell, c in state.bodies.items() if cell in state.clouds or cell in state.patches
    )
    for victim in sorted(exposed, key=lambda creature: creature.id):
        for hazard, owner, risked in hazards_at(state, victim.at):
            is_harmed = is_exposed_to(victim, hazard) and not state.protects(victim, owner, risked)
            if not (is_harmed and state.is_alive(victim.id)):
                continue
            rolled, blame = state.luck.roll(hazard.damage.dice), Blame(owner, hazard.cause)
            changes.wound_through_defences(state, victim, hazard.damage, rolled, blame)
            if hazard.poison and state.is_alive(victim.id):
                changes.envenom(state, victim, hazard.poison, owner)
            if hazard.inflicts and state.is_alive(victim.id):
                changes.inflict(state, victim, hazard.inflicts)


def _suffer_poison(state: State) -> None:
    luck = state.luck
    for victim in state.creatures.values():
        if not (level := victim.poison):
            continue
        if victim.build.heroic:
            lost = spent = min(10, level, luck.share(max(4, level), 15))
        else:
            lost = luck.chance(50) * (1 + luck.below(level + 1) + (level == TOP_POISON))
            lost += (victim.pips("poison") < 0) * (1 + 2 * luck.below(level))
            spent = luck.chance(1, 8)
        if lost:
            changes.wound(state, victim, lost, Blame(victim.poisoner, "poison"), "poison")
        if spent == level:
            changes.cure_poison(state, victim)
        else:
            victim.poison -= spent


def _regenerate(state: State) -> None:
    turn = state.time // TURN
    for creature in state.creatures.values():
        if creature.hp < creature.max_hp:
            rate = creature.summed("regeneration")  # For each 100 turns.
            gain = rate * turn // 100 - rate * (turn - 1) // 100
            creature.hp = min(creature.max_hp, creature.hp + gain)


def _expire_ground(state: State) -> None:
    """What has smouldered catches, unless somebody stands on it."""
    for cell, cloud in list(state.clouds.items()):
        if cloud.until <= state.time and cloud.fuel and cell not in state.bodies:
            changes.lay_cloud(state, cell, cloud.kind, cloud.fuel, cloud.owner, cloud.risked)
    state.clouds = {cell: each for cell, each in state.clouds.items() if each.until > state.time}
    changes.lift_patches(
        state, [c for c, each in state.patches.items() if each.until <= state.time]
    )
    state.corpses = {cell: until for cell, until in state.corpses.items() if until > state.time}


def _expire_statuses(state: State) -> None:
    for creature in list(state.creatures.values()):
        for name, status in creature.statuses.items():
            if status.until <= state.time and name in creature.statuses:
                changes.end_status(state, creature, name, expired=True)
                magic, blame = Magic(effects=status.kind.then), Blame(creature.source, name)
                casting = Casting(creature.id, magic, 0, blame, creature.at)
                affect(state, casting, creature)
                affect_area(state, casting, on_cells(()))


def _expire_conjurations(state: State) -> None:
    for each in list(state.creatures.values()):
        if each.until is not None and each.until <= state.time and each.id in state.creatures:
            changes.fade(state, each)


def _suffer_statuses(state: State) -> None:
    for victim in state.creatures.values():
        for name, status in victim.statuses.items():
            if (damage := status.kind.each_turn) and state.is_alive(victim.id):
                age = (state.time - status.since) / _DOUBLING_AUT
                growth = _DOUBLING_AUT + math.floor(_DOUBLING_AUT * math.log2(1 + age))
                rolled = state.luck.roll(damage.dice, status.power) * growth // _DOUBLING_AUT
                blame = Blame(status.source, name)
                changes.wound_through_defences(state, victim, damage, rolled, blame)
