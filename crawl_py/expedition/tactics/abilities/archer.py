"""The Archer's abilities."""

from typing import Any

from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.abilities.attempt import Attempt, by_name
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.effects import WHOLE, Effect, Plan, hit, plain_damage
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.hazards import crash_after_push
from crawl_py.expedition.tactics.lines import arrow_flight, push_path
from crawl_py.geometry.point import Point


def longshot(it: Attempt) -> Plan:
    return _shot(it, [_arrow(it, foe, crits=True) for foe in _foes_hit(it)])


def piercing_shot(it: Attempt) -> Plan:
    foes, crits = _foes_hit(it, it["victims"]), bool(it["crits"])
    arrows = [_arrow(it, foe, it["last"] if foe is foes[-1] else 0, crits) for foe in foes]
    return _shot(it, arrows)


def fire_shot(it: Attempt) -> Plan:
    return _shot(it, [_arrow(it, foe, it["damage"]) for foe in _foes_hit(it)])


def force_shot(it: Attempt) -> Plan:
    effects = []
    for foe in _foes_hit(it):
        path = push_path(it.board, it.hero.at, foe, it["push"])
        effects.append(_arrow(it, foe, it["damage"], path=path))
        if crash := crash_after_push(it.board, it.hero.at, foe, path, it["push"]):
            effects += crash
        elif len(path) < it["push"]:
            effects.append(plain_damage(it.hero, foe, it["impact"] * WHOLE))
    return _shot(it, effects)


def rapid_shot(it: Attempt) -> Plan:
    foes, crits = _foes_hit(it), bool(it["crits"])
    effects = [_arrow(it, foe, crits=crits, fades=False) for foe in foes] * it["arrows"]
    if it["stray"] and it.flight and not _too_near(it, it.flight[-1]):
        effects += [
            _arrow(it, foe, crits=crits, fades=False, chance=it["stray"])
            for foe in it.foes(around(it.flight[-1]))
        ]
    return _shot(it, effects)


def _foes_hit(it: Attempt, victims: int = 1) -> list[Unit]:
    """The foes that an arrow harms: none, if the first that it meets is too near."""
    it.check_range()
    if it.aim not in it.board.grid:
        raise Refusal("That is off the map.")
    if _too_near(it, it.aim):
        raise Refusal(f"Too near: arrows need {it['least']} cells.")
    it.flight, foes = arrow_flight(it.board, it.hero, it.aim, victims)
    if foes and _too_near(it, foes[0].at):
        it.flight = it.flight[: it.flight.index(foes[0].at) + 1]
        return []
    return foes


def _too_near(it: Attempt, cell: Point) -> bool:
    return distance(it.hero.at, cell) < it["least"]


def _arrow(
    it: Attempt, foe: Unit, extra: int = 0, crits: bool = False, *, fades: bool = True, **more: Any
) -> Effect:
    """Every arrow's damage builds on Longshot's."""
    n = it.hero.kit.numbers["longshot"]
    far = fades and distance(it.hero.at, foe.at) > n["near"]
    damage = (n["damage"] - (n["falloff"] if far else 0) + extra) * WHOLE
    crit = n["crit"] if crits else 0
    return hit(it.hero, foe, damage, crit=crit, multiplier=n["multiplier"], **more)


def _shot(it: Attempt, effects: list[Effect]) -> Plan:
    cells = tuple(dict.fromkeys(effect.at for effect in effects)) or it.flight[-1:]
    stopper = it.board.bodies.get(it.flight[-1]) if it.flight else None
    wasted = not effects and stopper and stopper.side != it.hero.side
    note = "A foe too near will spoil the shot." if wasted else ""
    return Plan(cells=cells, flight=it.flight, effects=tuple(effects), note=note)


PLANNERS = by_name(longshot, piercing_shot, fire_shot, force_shot, rapid_shot)
