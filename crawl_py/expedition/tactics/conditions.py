"""Stuns, shields, stealth and the rest: giving them, ending them and counting them down."""

from itertools import zip_longest

from attrs import evolve

from crawl_py.engine.components import Who
from crawl_py.engine.events import StatusBegan, StatusEnded
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.components import FOES, Condition, Conditions, Intent
from crawl_py.expedition.tactics.effects import WHOLE, Affliction
from crawl_py.expedition.tactics.events import Appeared, Resisted
from crawl_py.expedition.tactics.sight import in_foes_phase, who
from crawl_py.expedition.tactics.terms import AILMENTS
from crawl_py.expedition.tactics.units import unit_of


def afflict(world: World, target: int, affliction: Affliction, source: Who | None = None) -> None:
    """Roll for a condition. Durations never add up, but doses of poison do."""
    unit, name, rng = unit_of(world, target), affliction.name, world.rng
    is_fearless = name == "feared" and "stunned" in unit.conditions
    if is_fearless or (unit.is_structure and name in AILMENTS):
        return
    if affliction.chance < 100 and not rng.chance(affliction.chance):
        return
    if name in ("stunned", "feared") and (odds := unit.knack("resolve")) and rng.chance(odds):
        world.emit(Resisted(who(world, unit), name))
        return
    turns = None
    if affliction.duration is not None:
        # What is given in the foes' phase must outlast the start of the next round.
        turns = rng.divide(affliction.duration, WHOLE) + in_foes_phase(world)
    poisoner = source if affliction.doses else None
    condition = Condition(turns, affliction.amount, affliction.doses, poisoner)
    if name in AILMENTS and name != "feared":
        cure(world, target, "feared")
    if name in ("stunned", "feared") and unit.intent:
        world.entities.drop(target, Intent)
    for each in filter(None, (name, affliction.along_with)):
        before = unit.conditions.get(each)
        put_condition(world, target, each, _merged(before, condition) if before else condition)
        if before is None:
            world.emit(StatusBegan(who(world, unit), each))


def _merged(old: Condition, new: Condition) -> Condition:
    turns = None if old.turns is None or new.turns is None else max(old.turns, new.turns)
    doses = tuple(a + b for a, b in zip_longest(old.doses, new.doses, fillvalue=0))
    return Condition(turns, max(old.amount, new.amount), doses, new.source)


def put_condition(world: World, unit: int, name: str, condition: Condition) -> None:
    held = world.entities.find(unit, Conditions)
    active = {**(held.active if held else {}), name: condition}
    world.entities.put(unit, Conditions(dict(sorted(active.items()))))


def cure(world: World, unit: int, *names: str, expired: bool = False) -> None:
    for name in names:
        held = world.entities.find(unit, Conditions)
        if held and name in held.active:
            if rest := {key: value for key, value in held.active.items() if key != name}:
                world.entities.put(unit, Conditions(rest))
            else:
                world.entities.drop(unit, Conditions)
            world.emit(StatusEnded(who(world, unit_of(world, unit)), name, expired))


def reveal(world: World, unit: int) -> None:
    """End a unit's stealth and invisibility."""
    if unit_of(world, unit).hidden:
        cure(world, unit, "stealth", "invisible")
        found = unit_of(world, unit)
        if found.side == FOES:
            world.emit(Appeared(who(world, found), found.at, found))


def count_down(world: World) -> None:
    for unit in world.entities.ids(Conditions):
        for name, condition in world.entities.get(unit, Conditions).active.items():
            if condition.turns is not None and condition.turns <= 1:
                cure(world, unit, name, expired=True)
            elif condition.turns is not None:
                put_condition(world, unit, name, evolve(condition, turns=condition.turns - 1))
