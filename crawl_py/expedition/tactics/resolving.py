"""Carrying out planned effects: this is where the dice are rolled."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from crawl_py.engine.components import Blame
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import PARTY, Hero, Intent
from crawl_py.expedition.tactics.conditions import afflict, cure, reveal
from crawl_py.expedition.tactics.damage import blame_on, deal_damage, dodges, heal, lose_health
from crawl_py.expedition.tactics.effects import Crash, Effect
from crawl_py.expedition.tactics.events import Acted, AttackChanged, Gait, Resisted, Walked
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.lines import Path
from crawl_py.expedition.tactics.sight import party_sight, perceive, who
from crawl_py.expedition.tactics.terms import CRASH, CRITICAL, FALL, OUTRIGHT
from crawl_py.expedition.tactics.units import gain_resource, is_present, unit_of


def relocate(world: World, mover: int, path: Path, gait: Gait) -> None:
    """Every move comes through here, whatever caused it."""
    if path:
        origin = world.at(mover)
        world.level.put(mover, path[-1])
        unit = unit_of(world, mover)
        seen = not unit.hidden and not party_sight(world).isdisjoint((origin, *path))
        world.emit(Walked(who(world, unit, seen=seen), origin, path, gait, unit))
        if unit.side == PARTY:
            perceive(world)


def perform(
    world: World, actor: Unit, deed: str, effects: Sequence[Effect], cells: Path = ()
) -> None:
    """A deed that needs no plan, such as a summon's attack or a counterattack."""
    cells = cells or tuple(effect.at for effect in effects)
    world.emit(Acted(who(world, actor), deed, cells[0] if cells else actor.at, cells))
    resolve(world, effects, blame_on(world, actor, deed))


def resolve(world: World, effects: Iterable[Effect], blame: Blame) -> bool:
    """Returns whether anyone was killed outright."""
    effects = list(effects)
    lots = [effect for effect in effects if effect.drawn]
    picked = world.rng.choice(lots) if lots else None
    slain = False
    for effect in effects:
        if not is_present(world, effect.target):
            continue
        if effect.drawn:
            happens = effect is picked
        else:
            happens = effect.chance >= 100 or world.rng.chance(effect.chance)
        if not happens and effect.afflictions and not effect.damage:
            target = who(world, unit_of(world, effect.target))
            world.emit(Resisted(target, effect.afflictions[0].name))
        if outcome := effect if happens else effect.otherwise:
            slain |= _apply(world, outcome, blame)
    return slain


def _apply(world: World, effect: Effect, blame: Blame) -> bool:
    target, rng = effect.target, world.rng
    unit = unit_of(world, target)
    if effect.crash:
        _crash(world, unit, effect, effect.crash, blame)
        return False
    if effect.damage and dodges(world, unit, blame):
        return False
    if effect.kill and rng.chance(effect.kill, 10_000):
        reveal(world, target)
        lose_health(world, target, unit.hp, blame, OUTRIGHT)
        return True
    if effect.damage and effect.crit and rng.chance(effect.crit):
        deal_damage(world, target, effect.damage * effect.multiplier // 100, blame, CRITICAL)
    elif effect.damage:
        deal_damage(world, target, effect.damage, blame)
    if is_present(world, target):
        heal(world, target, effect.heal)
        cure(world, target, *effect.cures)
        for affliction in effect.afflictions:
            afflict(world, target, affliction, blame.source)
        _change_turn(world, unit, effect)
        shove(world, effect)
    return False


def _change_turn(world: World, unit: Unit, effect: Effect) -> None:
    """What a foe is about to do, or what a hero still may."""
    intent = world.entities.find(unit.id, Intent)
    if intent and (effect.turns or effect.spoils):
        world.entities.drop(unit.id, Intent)
        if effect.turns:
            world.entities.put(unit.id, intent.turned(effect.turns))
        world.emit(AttackChanged(who(world, unit), effect.spoils))
    gain_resource(world, unit.id, effect.gain)
    if effect.again:
        world.entities.change(unit.id, Hero, acted=False, repeated=True)
    if effect.runs:
        world.entities.change(unit.id, Hero, halted=False)


def shove(world: World, effect: Effect) -> None:
    """Somebody hidden, or born of this very blow, may have taken a cell of the path."""
    if effect.path and world.at(effect.target) == effect.at:
        path = tuple(takewhile(lambda cell: cell not in world.level.bodies, effect.path))
        relocate(world, effect.target, path, effect.gait)


def _crash(world: World, foe: Unit, effect: Effect, crash: Crash, blame: Blame) -> None:
    """It goes past any guard. A foe that was stopped short of the hazard is spared."""
    if distance(foe.at, crash.cell) != 1:
        return
    if crash.module:
        blame = blame_on(world, unit_of(world, crash.module), CRASH)
    else:
        blame = Blame(blame.source, FALL)
    lose_health(world, foe.id, min(foe.hp, effect.high), blame)
    for affliction in effect.afflictions if is_present(world, foe.id) else ():
        afflict(world, foe.id, affliction)
