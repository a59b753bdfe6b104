"""The Healer's abilities."""

from attrs import evolve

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
    strengthened,
)
from crawl_py.expedition.tactics.hazards import crash_after_push
from crawl_py.expedition.tactics.lines import push_path
from crawl_py.expedition.tactics.terms import AILMENTS


def mend(it: Attempt) -> Plan:
    """Heal and Restore differ only in their numbers."""
    unit = it.board.seen_at(it.aim)
    if unit and unit.family == "skeleton":
        effect = _burn_skeleton(it, it.foe())
    else:
        effect = _heal_ally(it, it.ally(), AILMENTS if it["cleanses"] else ())
    return Plan(cells=(it.aim,), flight=it.flight, effects=(effect,))


def smite(it: Attempt) -> Plan:
    foe = it.foe()
    fright = _fright(it, foe, 1, it["fear"])
    path = push_path(it.board, it.hero.at, foe, it["push"])
    effect = hit(it.hero, foe, it["damage"] * WHOLE, afflictions=fright, path=path)
    crash = crash_after_push(it.board, it.hero.at, foe, path, it["push"])
    return Plan(cells=(it.aim,), flight=it.flight, effects=(effect, *crash))


def fear(it: Attempt) -> Plan:
    foe = it.foe()
    if "stunned" in foe.conditions:
        raise Refusal("A stunned foe feels no fear.")
    cells = it.area() if it["spread"] else (it.aim,)
    effects = (_fear_effect(it, f, 100 if f is foe else it["spread"]) for f in it.foes(cells))
    return Plan(cells=cells, flight=it.flight, effects=tuple(effects))


def shield(it: Attempt) -> Plan:
    it.check_line()
    cells, amount = it.area(), strengthened(it.hero, it["shield"])
    ward = Affliction("shielded", it["turns"] * WHOLE, amount=amount)
    effects = tuple(no_damage(ally, ward) for ally in it.allies(cells))
    return Plan(cells=cells, flight=it.flight, effects=effects)


def renewal(it: Attempt) -> Plan:
    it.check_line()
    cells = it.area()
    effects = (
        *(
            _heal_ally(it, ally, ("stunned",) if it["rouses"] else (), it.freeing(ally))
            for ally in it.allies(cells)
        ),
        *(_burn_skeleton(it, foe) for foe in it.foes(cells) if foe.family == "skeleton"),
    )
    return Plan(cells=cells, flight=it.flight, effects=effects)


def _heal_ally(
    it: Attempt, ally: Unit, cures: tuple[str, ...], boons: tuple[Affliction, ...] = ()
) -> Effect:
    cured = tuple(name for name in cures if name in ally.conditions)
    return no_damage(ally, *boons, heal=strengthened(it.hero, it["heal"]), cures=cured)


def _burn_skeleton(it: Attempt, skeleton: Unit) -> Effect:
    return plain_damage(it.hero, skeleton, it["heal"] * it.hero.knack("skeleton_harm"))


def _fear_effect(it: Attempt, foe: Unit, chance: int) -> Effect:
    fright = _fright(it, foe, it["turns"], chance)
    if not fright:
        return no_damage(foe)
    return no_damage(foe, evolve(fright[0], chance=100), chance=fright[0].chance)


def _fright(it: Attempt, foe: Unit, turns: int, chance: int) -> tuple[Affliction, ...]:
    if foe.rank != "normal":
        chance = chance * it.hero.kit.numbers["fear"]["elite"] // 100
    if not chance or "stunned" in foe.conditions:
        return ()
    return (Affliction("feared", turns * WHOLE, chance),)


PLANNERS = by_name(smite, fear, shield, renewal) | {"heal": mend, "restore": mend}
