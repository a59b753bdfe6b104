"""The board as a plan is sure to leave it, on which a preview shows where attacks would land."""

from collections.abc import Sequence

from attrs import evolve

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import Condition, Summon
from crawl_py.expedition.tactics.effects import Effect, Plan
from crawl_py.expedition.tactics.kinds import summon_kinds
from crawl_py.expedition.tactics.units import rebuilt

_UNBORN = -1  # The id of a summon that a plan would make.


def foresee(board: Board, hero: int, ability: str, planned: Plan) -> Board:
    """Whatever is left to chance is taken not to happen."""
    units = dict(board.units)
    for target in dict.fromkeys(effect.target for effect in planned.effects):
        if planned.kills(units[target]):
            del units[target]
        else:
            units[target] = after_effects(units[target], planned.effects_on(target))
    user = board.units[hero]
    if planned.path:
        units[hero] = evolve(units[hero], at=planned.path[-1])
    if planned.site and "dire" not in planned.cost:
        kind = summon_kinds()[user.kit.by_id[ability].summons]
        health, state = (
            user.kit.numbers[ability]["health"],
            Summon(hero, ability, 1, wings=planned.wings),
        )
        body = evolve(user, id=_UNBORN, nature=kind, at=planned.site, hp=health, max_hp=health)
        units[_UNBORN] = evolve(body, hero=None, summon=state, guard=0, conditions={})
    return Board(board.ground, units, board.sight)


def after_effects(unit: Unit, effects: Sequence[Effect]) -> Unit:
    """One unit, if it lives."""
    at, hp, intent, gained = unit.at, unit.hp, unit.intent, {}
    for effect in effects:
        if effect.chance < 100 or effect.drawn:
            continue
        at = effect.path[-1] if effect.path else at
        hp = min(unit.max_hp, hp - effect.low + effect.heal)
        if effect.turns and intent:
            intent = intent.turned(effect.turns)
        intent = None if effect.spoils else intent
        for each in (each for each in effect.afflictions if each.chance == 100):
            gained[each.name] = Condition(1, each.amount, each.doses)
    if "stunned" in gained or "feared" in gained:
        intent = None
    unit = evolve(unit, at=at, hp=max(1, hp), intent=intent)
    return rebuilt(unit, conditions={**unit.conditions, **gained}) if gained else unit
