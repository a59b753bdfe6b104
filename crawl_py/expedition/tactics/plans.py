"""What an ability would do. Previews, the bot, the fuzzer and the rules all ask here."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.abilities import (
    archer,
    assassin,
    defender,
    healer,
    summoner,
    wizard,
)
from crawl_py.expedition.tactics.abilities.attempt import Attempt, Planner
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.effects import Effect, Plan
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.kinds import ENDLESS
from crawl_py.expedition.tactics.riders import with_riders
from crawl_py.geometry.point import DIAMOND, Cells, Point
from crawl_py.geometry.shapes import annulus

_PLANNERS: Mapping[str, Planner] = {
    **defender.PLANNERS,
    **healer.PLANNERS,
    **archer.PLANNERS,
    **assassin.PLANNERS,
    **wizard.PLANNERS,
    **summoner.PLANNERS,
}


def plan(board: Board, hero: int, ability: str, aim: Point | None = None) -> Plan:
    """It changes nothing and rolls nothing. A plan with a `refusal` cannot be carried out."""
    if refusal := why_not(board, hero, ability):
        return Plan(refusal=refusal)
    unit = board.units[hero]
    kit = unit.kit
    kind, numbers = kit.by_id[ability], kit.numbers[ability]
    if aim is None and kind.aim != "none":
        return Plan(refusal=f"{kind.name} must be aimed.")
    try:
        result = _PLANNERS[ability](Attempt(board, unit, kind, numbers, aim or unit.at))
    except Refusal as error:
        return Plan(refusal=str(error))
    if kind.pool and not result.cost:
        result = evolve(result, cost={kind.pool: numbers["cost"]})
    if kind.dire and any(unit.pools[pool] < cost for pool, cost in result.cost.items()):
        price = "1 Dire Soul" if "dire" in result.cost else kit.price(ability)
        return Plan(refusal=f"It takes {price}.")
    return with_riders(board, unit, ability, aim or unit.at, result)


def why_not(board: Board, hero: int, ability: str) -> str:
    """Why a hero cannot use an ability now, wherever it is aimed; or nothing, if it can."""
    unit = board.units[hero]
    kit, pools = unit.kit, unit.pools
    if ability not in kit.by_id:
        return f"{unit.name} has no such ability."
    if not unit.can_act:
        return why_idle(unit)
    kind, numbers = kit.by_id[ability], kit.numbers[ability]
    if kind.from_stealth and "stealth" not in unit.conditions:
        return f"{kind.name} works only from stealth."
    if ability == "stealth" and "stealth" in unit.conditions:
        return f"{unit.name} is already in stealth."
    if ability == "stealth" and not pools["shadow"]:
        return "It takes some Shadow."
    short = pools[kind.pool] < numbers["cost"] if kind.pool else False
    if short and kind.dire and pools["dire"] and summoner.summons_of(board, hero, ability):
        return ""
    if short or ("arrows" in numbers and sum(pools.values()) < numbers["arrows"]):
        return f"It takes {kit.price(ability)}."
    return ""


def why_idle(unit: Unit) -> str:
    """The reason to give for a hero who cannot act."""
    if unit.is_helpless:
        return f"{unit.name} is {'stunned' if 'stunned' in unit.conditions else 'terrified'}."
    return f"{unit.name} has already acted this turn."


def span(unit: Unit, ability: str) -> tuple[int, int]:
    """The least and the greatest distance at which a hero may aim an ability."""
    if ability == "shadowstrike":
        return 1, assassin.shadowstrike_range(unit)
    numbers = unit.kit.numbers[ability]
    most = numbers.get("range", 0)
    return (most if ability == "charge" else numbers.get("least", 0)), most


def in_range(board: Board, hero: int, ability: str) -> Cells:
    """The known open cells at a fit distance, whatever stands there or in the way."""
    unit = board.units[hero]
    least, most = span(unit, ability)
    if most == ENDLESS:
        return frozenset(cell for cell in board.ground.open if distance(unit.at, cell) >= least)
    return annulus(unit.at, least, most, DIAMOND) & board.ground.open


def aims(board: Board, hero: int, ability: str) -> list[Point]:
    """Where it is worth aiming, best first. Other cells may be allowed, but would do nothing."""
    unit = board.units[hero]
    kind = unit.kit.by_id[ability]
    if kind.aim == "none":
        return [] if why_not(board, hero, ability) else [unit.at]
    cells = {other.at for other in board.units.values()}
    if kind.aim == "tile":
        cells |= in_range(board, hero, ability) & board.sight
    ranked = []
    for cell in cells:
        planned = plan(board, hero, ability, cell)
        if planned.effects or planned.site or planned.path:
            worth = sum(_worth(board.units[e.target], unit, e) for e in planned.effects)
            nearest = min((distance(cell, foe.at) for foe in board.foes), default=0)
            # A summon goes near a foe, and spending a Dire Soul is offered last.
            lure = nearest + (ENDLESS if "dire" in planned.cost else 0) if kind.summons else 0
            ranked.append((-worth, lure, cell not in board.bodies, distance(unit.at, cell), cell))
    return [entry[-1] for entry in sorted(ranked)]


def _worth(target: Unit, hero: Unit, effect: Effect) -> int:
    """Enough to put the cursor where a player most likely wants it."""
    if target.side != hero.side:
        return 10 + effect.low + 5 * (effect.low >= target.hp)
    healed = min(effect.heal, target.max_hp - target.hp)
    return healed + len(effect.afflictions) + len(effect.cures) - 20 * bool(effect.damage)
