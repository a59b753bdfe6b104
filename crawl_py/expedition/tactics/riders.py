"""Adding a hero's talent to the plan of an ability, so that previews and the bot see it too."""

from attrs import evolve

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES, PARTY
from crawl_py.expedition.tactics.effects import (
    WHOLE,
    Affliction,
    Effect,
    Plan,
    no_damage,
    plain_damage,
    strengthened,
)
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.hazards import crash_after_pull, crash_after_push
from crawl_py.expedition.tactics.intents import shown_attack, victims
from crawl_py.expedition.tactics.lines import area, pull_path, push_path
from crawl_py.expedition.tactics.talents import Rider
from crawl_py.expedition.tactics.terms import AILMENTS
from crawl_py.geometry.point import Point

_BY_MODULE = 3  # Cells.
_DOSES = 3


def with_riders(board: Board, hero: Unit, ability: str, aim: Point, planned: Plan) -> Plan:
    for rider in hero.kit.riders.get(ability, ()):
        struck = _touched(board, aim, planned, FOES)
        if rider.whom == "foes":
            units = [foe for foe in struck if _holds(board, hero, rider, planned, foe)]
        elif any(_holds(board, hero, rider, planned, unit) for unit in struck or [hero]):
            units = _others(board, hero, rider, aim, planned)
        else:
            units = []
        for unit in units:
            planned = _ride(board, hero, rider, aim, planned, unit)
    return planned


def _touched(board: Board, aim: Point, planned: Plan, side: str) -> list[Unit]:
    """Those that the plan is sure to affect. A summon that is sent at a foe touches that foe."""
    sure = (effect.target for effect in planned.effects if effect.chance == 100)
    units = [board.units[target] for target in dict.fromkeys(sure)]
    if planned.site and (mark := board.seen_at(aim)):
        units = [mark]
    return [unit for unit in units if unit.side == side]


def _others(board: Board, hero: Unit, rider: Rider, aim: Point, planned: Plan) -> list[Unit]:
    if rider.whom == "hero":
        return [hero]
    if rider.whom == "allies":
        return _touched(board, aim, planned, PARTY)
    cells = (cell for cell in area(board.ground, aim, rider.radius) if cell != aim)
    near = board.units_in(cells, FOES if rider.whom == "foes-near" else PARTY)
    return [unit for unit in near if not unit.is_structure and unit.id not in board.unseen]


def _holds(board: Board, hero: Unit, rider: Rider, planned: Plan, unit: Unit) -> bool:
    match rider.when:
        case "still":
            return bool(hero.hero and not hero.hero.walked)
        case "aims-at-hero" | "aims-at-other":
            shown = shown_attack(board, unit)
            prey = (
                {u.id for u in victims(board, shown.cells) if u.side == PARTY} if shown else set()
            )
            return hero.id in prey if rider.when == "aims-at-hero" else bool(prey - {hero.id})
        case "unhurt":
            return unit.hp == unit.max_hp
        case "ailing":
            return any(name in unit.conditions for name in AILMENTS)
        case "by-module":
            modules = (u for u in board.units.values() if "wired" in u.nature.traits)
            return any(distance(module.at, unit.at) <= _BY_MODULE for module in modules)
        case "kills":
            return unit.side == FOES and planned.kills(unit)
        case "always":
            return True


def _ride(board: Board, hero: Unit, rider: Rider, aim: Point, planned: Plan, unit: Unit) -> Plan:
    if rider.power:
        planned = evolve(planned, effects=tuple(_raised(e, unit, rider) for e in planned.effects))
    if planned.kills(unit):
        return planned
    more = [plain_damage(hero, unit, rider.damage * WHOLE)] if rider.damage else []
    if rider.gives:
        more.append(no_damage(unit, _affliction(hero, rider, unit)))
    if rider.turns and unit.intent and unit.rank != "boss":
        about = Point(0, 0).minus(unit.intent.aim)
        more.append(
            no_damage(unit, turns=about if rider.turns == "about" else hero.at.minus(unit.at))
        )
    is_moved = any(effect.path or effect.crash for effect in planned.effects_on(unit.id))
    if (rider.push or rider.pull) and not is_moved:
        more += _shove(board, hero, rider, aim, planned, unit)
    again = rider.again and bool(unit.hero and not unit.hero.repeated)
    again = again and (unit.id == hero.id or unit.acted)
    if again or rider.gain or rider.runs:
        more.append(no_damage(unit, again=again, gain=rider.gain, runs=rider.runs))
    return evolve(planned, effects=(*planned.effects, *more))


def _raised(effect: Effect, unit: Unit, rider: Rider) -> Effect:
    if effect.target != unit.id or effect.crash:
        return effect
    return evolve(effect, damage=effect.damage * (100 + rider.power) // 100)


def _affliction(hero: Unit, rider: Rider, unit: Unit) -> Affliction:
    amount = strengthened(hero, rider.amount)
    match rider.gives:
        case "poisoned":
            return Affliction("poisoned", None, doses=(amount,) * _DOSES)
        case "shielded":
            return Affliction("shielded", 2 * WHOLE, amount=amount)
        case "stealth":
            return Affliction("stealth", None)
    resists = unit.rank != "normal" and rider.gives in ("stunned", "feared")
    return Affliction(rider.gives, chance=25 if resists else 100)


def _shove(
    board: Board, hero: Unit, rider: Rider, aim: Point, planned: Plan, foe: Unit
) -> list[Effect]:
    for effect in planned.effects:
        board = board.moved(effect.target, effect.path[-1]) if effect.path else board
    origin = aim if rider.whom == "foes-near" else hero.at
    if rider.push:
        path = push_path(board, origin, foe, rider.push)
        crash = crash_after_push(board, origin, foe, path, rider.push)
    else:
        path = pull_path(board, origin, foe, rider.pull)
        crash = crash_after_pull(board, origin, foe, path, rider.pull)
    move = [no_damage(foe, path=path, gait="push" if rider.push else "pull")] if path else []
    return move + crash
