"""The Assassin's abilities."""

from collections.abc import Mapping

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
    plain_damage,
)
from crawl_py.expedition.tactics.ground import around


def shadow_of(hero: Unit) -> int:
    """What an attack would spend: all her Shadow from stealth, and otherwise none."""
    return hero.pools["shadow"] if "stealth" in hero.conditions else 0


def _damage_with_shadow(it: Attempt) -> int:
    return it["damage"] * WHOLE + it["per_shadow"] * shadow_of(it.hero)


def stab(it: Attempt) -> Plan:
    damage = _damage_with_shadow(it)
    return _attack(it, hit(it.hero, it.foe(), damage, crit=it["crit"], multiplier=it["multiplier"]))


def stealth(it: Attempt) -> Plan:
    return Plan(cells=(it.hero.at,), effects=(no_damage(it.hero, Affliction("stealth", None)),))


def poison(it: Attempt) -> Plan:
    foe = it.foe()
    whole = plain_damage(it.hero, foe, _damage_with_shadow(it))
    # Equal doses, the earlier ones taking what is left over.
    each, rest = divmod((whole.damage + WHOLE // 2) // WHOLE, it["turns"])
    doses = tuple(each + (turn < rest) for turn in range(it["turns"]))
    if it["quick"]:
        doses = (*doses[:-2], sum(doses[-2:]))
    afflictions = [Affliction("poisoned", None, doses=doses)]
    for name, chance in (("slowed", it["slow"]), ("crippled", it["cripple"])):
        if chance:
            afflictions.append(Affliction(name, chance=chance))
    kill = it["kill"] * 100 if foe.rank == "normal" else 0
    return _attack(it, no_damage(foe, *afflictions, kill=kill, through=whole.through))


def assassinate(it: Attempt) -> Plan:
    foe = it.foe()
    share = {"normal": 100, "elite": it["elite"], "boss": 0}[foe.rank]
    kill = it["kill"] * shadow_of(it.hero) * share
    damage = it["damage"] * WHOLE
    effect = hit(it.hero, foe, damage, kill=kill, crit=it["crit"], multiplier=it["multiplier"])
    return _attack(it, effect)


def shadowsense(it: Attempt) -> Plan:
    effect = no_damage(it.hero, Affliction("sensing", it["turns"] * WHOLE))
    return Plan(cells=(it.hero.at,), effects=(effect,))


def shadowstrike_range(hero: Unit) -> int:
    return hero.kit.numbers["shadowstrike"]["per_shadow"] * hero.pools["shadow"] // 100


def shadowstrike(it: Attempt) -> Plan:
    hero = it.hero
    it.check_range(shadowstrike_range(hero))
    it.check_empty()
    foes = [foe for foe in it.foes(around(it.aim)) if foe.id not in it.board.unseen]
    if not foes:
        raise Refusal("Aim at an empty cell beside a foe.")
    n = hero.kit.numbers["stab"]
    crit = {"crit": n["crit"] * it["crits"], "multiplier": n["multiplier"]}
    effects, several, damage = [], len(foes) > 1, it["damage"] * WHOLE
    for foe in foes:
        glance = hit(hero, foe, it["damage"] * it["splash"]) if it["splash"] and several else None
        effects.append(hit(hero, foe, damage, drawn=several, otherwise=glance, **crit))
    effects += [no_damage(foe, spoils=True) for foe in foes if foe.intent and foe.rank != "boss"]
    cells = tuple(foe.at for foe in foes)
    return Plan(cells=cells, path=(it.aim,), effects=tuple(effects), cost=_price(hero))


def _attack(it: Attempt, effect: Effect) -> Plan:
    return Plan(cells=(it.aim,), effects=(effect,), cost=_price(it.hero))


def _price(hero: Unit) -> Mapping[str, int]:
    return {"shadow": shadow_of(hero)} if shadow_of(hero) else {}


PLANNERS = by_name(stab, stealth, poison, assassinate, shadowsense, shadowstrike)
