"""The Defender's abilities."""

from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.abilities.attempt import Attempt, by_name
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.effects import (
    WHOLE,
    Affliction,
    Effect,
    Plan,
    hit,
    no_damage,
    strengthened,
)
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.lines import Path, area, direct_paths


def blow(defender: Unit, foe: Unit, *, enraged: bool = False) -> Effect:
    """A Strike. Sentry attacks and counterattacks are the same without Rage."""
    n = defender.kit.numbers["strike"]
    damage = (n["damage"] + (n["bonus"] if enraged else 0)) * WHOLE
    return hit(defender, foe, damage, crit=n["crit"], multiplier=n["multiplier"])


def strike(it: Attempt) -> Plan:
    enraged = it.hero.pools["rage"] >= it["rage"]
    effect = blow(it.hero, it.foe(), enraged=enraged)
    return Plan(cells=(it.aim,), effects=(effect,), cost={"rage": it["rage"]} if enraged else {})


def protect(it: Attempt) -> Plan:
    cells = tuple(cell for cell in around(it.hero.at) if cell in it.board.ground.open)
    stance = Affliction("protecting", amount=it["blows"])
    return Plan(cells=cells, effects=(no_damage(it.hero, stance),))


def stun(it: Attempt) -> Plan:
    foe = it.foe()
    if foe.rank == "normal":
        effect = no_damage(foe, Affliction("stunned", WHOLE + it["longer"]))
    else:
        upgrades = {"slowed": it["slows"], "crippled": it["cripples"]}
        lesser = [Affliction(name) for name, is_taken in upgrades.items() if is_taken]
        otherwise = no_damage(foe, *lesser) if lesser else None
        effect = no_damage(foe, Affliction("stunned"), chance=it["elite"], otherwise=otherwise)
    return Plan(cells=(it.aim,), effects=(effect,))


def rally(it: Attempt) -> Plan:
    ally = it.ally()
    cells = area(it.board.ground, it.aim, it["spread_range"] if it["spread"] else 0)
    others = [other for other in it.allies(cells) if other.id != ally.id]
    first = it["heal"] + (it["own"] if ally.id == it.hero.id else 0)
    spread = strengthened(it.hero, it["heal"])
    effects = (
        no_damage(ally, *it.freeing(ally), heal=strengthened(it.hero, first)),
        *(no_damage(other, heal=spread, chance=it["spread"]) for other in others),
    )
    return Plan(cells=cells, flight=it.flight, effects=effects)


def charge(it: Attempt) -> Plan:
    board, hero = it.board, it.hero
    if distance(hero.at, it.aim) != it["range"]:
        raise Refusal(f"Aim exactly {it['range']} steps away.")
    effects, standing = [], board.seen_at(it.aim)
    if standing and standing.side != hero.side and it["knocks"] and it.aim in board.ground.floor:
        effects.append(_knock_back(it, standing))
    else:
        it.check_empty()
    paths = [path for path in direct_paths(hero.at, it.aim) if _is_passable(it, path[:-1])]
    if not paths:
        raise Refusal("There is no straight way there.")

    def known_foes(path: Path) -> int:
        return sum(foe.id not in board.unseen for foe in it.foes(path[:-1]))

    path = max(paths, key=known_foes)
    trampled = sorted(it.foes(path[:-1]), key=lambda foe: foe.id in board.unseen)
    effects += [hit(hero, foe, it["damage"] * WHOLE) for foe in trampled[: it["victims"]]]
    return Plan(cells=path, path=path, effects=tuple(effects))


def _is_passable(it: Attempt, cells: Path) -> bool:
    footing = it.board.ground.footing(bool(it["leaps"]))
    return footing.issuperset(cells) and not any("frozen" in f.conditions for f in it.foes(cells))


def _knock_back(it: Attempt, foe: Unit) -> Effect:
    landings = tuple(
        cell
        for cell in around(foe.at)
        if distance(it.hero.at, cell) > it["range"]
        and cell in it.board.sight
        and it.board.has_room(cell, foe.flies)
    )
    if foe.is_fixed or not landings:
        raise Refusal("It cannot be knocked back.")
    return hit(it.hero, foe, it["damage"] * it["crushes"] * WHOLE, landings=landings)


PLANNERS = by_name(strike, protect, stun, rally, charge)
