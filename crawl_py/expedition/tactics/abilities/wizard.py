"""The Wizard's abilities."""

from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.abilities.attempt import Attempt, by_name
from crawl_py.expedition.tactics.effects import WHOLE, Affliction, Plan, hit, no_damage
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.hazards import crash_after_pull
from crawl_py.expedition.tactics.lines import is_clear, pull_landing, pull_path


def zap(it: Attempt) -> Plan:
    foe, damage = it.foe(), it["damage"] * WHOLE
    effects = [hit(it.hero, foe, damage)]
    others = [
        other
        for other in (it.board.foes if it["chain"] else ())
        if 0 < distance(foe.at, other.at) <= it["range"]
        and is_clear(it.board.ground, foe.at, other.at)
    ]
    if others:
        second = min(others, key=lambda other: (distance(foe.at, other.at), other.id))
        effects.append(hit(it.hero, second, damage, chance=it["chain"]))
    cells = tuple(effect.at for effect in effects)
    return Plan(cells=cells, flight=it.flight, effects=tuple(effects))


def ice_bolt(it: Attempt) -> Plan:
    foe = it.foe()
    if foe.rank != "normal":
        raise Refusal("Ice Bolt does not work on elites.")
    ice = "frozen" if it["encases"] else ""
    frost = Affliction("stunned", WHOLE + it["longer"], along_with=ice)
    effect = hit(it.hero, foe, it["damage"] * WHOLE, afflictions=(frost,))
    return Plan(cells=(it.aim,), flight=it.flight, effects=(effect,))


def fireball(it: Attempt) -> Plan:
    it.check_line()
    cells = it.area()
    effects = tuple(hit(it.hero, unit, it["damage"] * WHOLE) for unit in it.living(cells))
    return Plan(cells=cells, flight=it.flight, effects=effects)


def pull(it: Attempt) -> Plan:
    hero, unit = it.hero, it.board.seen_at(it.aim)
    if unit is None or unit.id == hero.id:
        raise Refusal("Aim at a friend or foe.")
    if unit.is_fixed:
        raise Refusal("It cannot be moved.")
    if it["teleports"]:
        it.check_range()
        path = pull_landing(it.board, hero.at, unit, it["pull"])
        crash = []
    else:
        it.check_line()
        path = pull_path(it.board, hero.at, unit, it["pull"])
        crash = crash_after_pull(it.board, hero.at, unit, path, it["pull"])
    if unit.side == hero.side:
        effect = no_damage(unit, path=path, gait="pull")
    else:
        effect = hit(hero, unit, it["damage"] * WHOLE, path=path, gait="pull")
    return Plan(cells=(it.aim,), flight=it.flight, effects=(effect, *crash))


def invisibility(it: Attempt) -> Plan:
    it.ally()
    cells, veil = it.area(), Affliction("invisible", amount=it["speed"])
    stealth = Affliction("stealth", None)  # An Assassin enters stealth as well.
    effects = tuple(
        no_damage(ally, veil, stealth) if "shadow" in ally.pools else no_damage(ally, veil)
        for ally in it.allies(cells)
    )
    return Plan(cells=cells, flight=it.flight, effects=effects)


PLANNERS = by_name(zap, ice_bolt, fireball, pull, invisibility)
