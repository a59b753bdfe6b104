"""What a plan is worth to the bot, in points of health, less what it costs."""

from collections.abc import Sequence

from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.effects import WHOLE, Affliction, Effect, Plan
from crawl_py.expedition.tactics.foresight import after_effects
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.intents import shown_attack
from crawl_py.expedition.tactics.lines import area
from crawl_py.expedition.tactics.policy.positioning import Positioning, damage_per_turn
from crawl_py.geometry.point import Point

# A point of each resource, when half of it is left. It is dearer as it runs out.
_PRICES = {"rage": 0.3, "spirit": 0.6, "mana": 0.5, "shadow": 0.05, "souls": 1.0, "dire": 2.0}
_ARROW = 1.3
_AGAIN = 6  # A second ability, at a power of 100%.


def score_plan(it: Positioning, ability: str, aim: Point | None, planned: Plan) -> float:
    hero, kit = it.hero, it.hero.kit
    by_target: dict[int, list[Effect]] = {}
    for effect in planned.effects:
        by_target.setdefault(effect.target, []).append(effect)
    total = 0.0
    for target, effects in by_target.items():
        unit = it.board.units[target]
        is_foe = unit.side == FOES
        total += _score_on_foe(it, unit, effects) if is_foe else _score_on_ally(it, unit, effects)
    if planned.site and aim:
        total += _score_summon(it, ability, aim, planned)
    price = 0.0
    for pool, amount in planned.cost.items():
        price += amount * _PRICES.get(pool, _ARROW) * (1.5 - hero.pools[pool] / kit.maximum(pool))
    if arrows := kit.numbers[ability].get("arrows"):
        price += arrows * _ARROW * (1.5 - sum(hero.pools.values()) / 3 / kit.knack("capacity"))
    return total - price * hero.power / 100


def _score_on_foe(it: Positioning, foe: Unit, effects: Sequence[Effect]) -> float:
    stakes = it.stakes
    menace = stakes.menace(stakes.attacks.get(foe.id), it.hero)
    poison = foe.conditions.get("poisoned")
    left = max(1, foe.hp - sum(poison.doses[:2]) if poison else foe.hp)
    damage = sure = hindrance = kill = 0.0
    for effect in effects:
        odds = effect.chance / 100 / (2 if effect.drawn else 1)
        plain = effect.damage * effect.through / 100 / WHOLE
        damage += odds * plain * (1 + effect.crit * (effect.multiplier - 100) / 10_000)
        sure += plain if odds == 1 else 0
        kill = max(kill, effect.kill / 10_000)
        for ailment in effect.afflictions:
            damage += 0.7 * sum(ailment.doses)
            hindrance += odds * _hindrance(foe, ailment, menace)
    death = left + damage_per_turn(foe) + menace  # A kill spares the party its later turns too.
    if sure >= foe.hp:
        return death
    if any(effect.path or effect.turns or effect.spoils for effect in effects):
        moved = after_effects(foe, effects)
        hindrance += stakes.pain_at(foe, foe.at) - stakes.pain_at(foe, moved.at)
        if not moved.is_helpless:  # Else its attack has been counted already.
            hindrance += menace - stakes.menace(shown_attack(it.board, moved), it.hero)
    # Damage counts for more as it nears a kill, so that the party's blows gather on one foe.
    wounding = min(damage, left) * (1 + 0.5 * damage_per_turn(foe) / left)
    return kill * death + (1 - kill) * (wounding + hindrance)


def _hindrance(foe: Unit, ailment: Affliction, menace: float) -> float:
    """A stun or a fright takes away the shown attack, and then those of the turns that it lasts."""
    if foe.is_helpless or ailment.duration is None:
        return 0
    shares = {"stunned": (1, 0.6), "feared": (1, 0.4), "crippled": (0.5, 0)}
    now, later = shares.get(ailment.name, (0, 0.1))
    spared = now * menace + later * damage_per_turn(foe) * ailment.duration / WHOLE
    return spared * ailment.chance / 100


def _score_on_ally(it: Positioning, ally: Unit, effects: Sequence[Effect]) -> float:
    stake = it.stakes.at_stake.get(ally.id, 0)
    left = ally.hp - (it.stakes.marks.get(ally.at, 0) if stake else 0)
    urgency = 0.45 + 1.4 * (1 - max(0, left) / ally.max_hp) if ally.hero else 0.2
    total = 0.0
    for effect in effects:
        healed = min(effect.heal, ally.max_hp - ally.hp) * effect.chance / 100
        total += urgency * healed + 3 * len(effect.cures) - (1 + urgency) * effect.high
        total += (_AGAIN * ally.power / 100 if effect.again else 0) + 0.3 * effect.gain
        if effect.path:
            total += stake - (0 if ally.steps else it.stakes.pain_at(ally, effect.path[-1]))
        for boon in effect.afflictions:
            total += _score_condition(it, ally, effect.at, boon)
    return total


def _score_condition(it: Positioning, ally: Unit, at: Point, boon: Affliction) -> float:
    stakes, danger = it.stakes, it.danger(ally.at)
    stake, marked = stakes.at_stake.get(ally.id, 0), stakes.marks.get(ally.at, 0)
    if ally.id == it.hero.id and it.grip:
        stake = stakes.pain_at(ally, ally.at)
    freed = stake if ally.steps else 0  # What slipping out of a grip is worth.
    match boon.name:
        case "shielded":
            more = max(0, boon.amount - ally.shield)
            return stake * min(1, more / (marked or 1)) + 0.25 * min(danger, more)
        case "freed":
            return freed
        case "invisible":
            is_hunted = any(foe.quarry == ally.id for foe in it.foes)
            return freed + danger * (0.3 if is_hunted else 0.1 * (1 - ally.hp / ally.max_hp))
        case "protecting":
            wards = [ward for ward in it.board.units_in(around(at), ally.side) if ward is not ally]
            blows = sum(stakes.marks.get(w.at, 0) for w in wards if stakes.at_stake.get(w.id))
            spared = 0.0
            for ward in wards:
                spared += stakes.at_stake.get(ward.id, 0)
            guard = ally.kit.numbers["protect"]["guard"] / (100 - ally.guard)
            # The blows that he takes cost him less than their damage, since they bring Rage.
            return spared + stake * guard - 0.7 * stakes.pain(ally, blows) * (1 - guard)
        case "stealth":
            # Two turns for one great blow pay only against a foe that two stabs would not kill.
            scale, toughest = ally.power / 100, max((foe.hp for foe in it.foes), default=0)
            blow = ally.pools["shadow"] / 20 * (11 if toughest > 12 * scale else 4) * scale
            return blow + (freed if ally.id == it.hero.id else 0)
        case "sensing":
            return 1 if not ally.hidden and ally.pools["shadow"] == 20 else 0
    return 0


def _score_summon(it: Positioning, ability: str, aim: Point, planned: Plan) -> float:
    numbers, dire = it.hero.kit.numbers[ability], "dire" in planned.cost
    scale = it.hero.power / 100
    work = min(sum(foe.hp for foe in it.foes) / scale, 40) / 2

    def foes_within(cells: int) -> int:
        return sum(distance(foe.at, aim) <= cells for foe in it.foes)

    match ability:
        case "doom-scarab":
            worth = 0.8 * numbers["damage"] + 0.5 * numbers["blast"]
        case "sledge-monkey":
            worth = min(work, 2.2 * numbers["dire_damage" if dire else "damage"]) + 2
        case "magic-wall" if dire:
            worth = min(work, 2 * numbers["dire_damage"]) if foes_within(5) else 0
        case "magic-wall":
            worth = min(it.danger(aim), 8) / 3 + min(work / 4, 3) * bool(it.hero.pools["dire"])
        case "roving-eye" if dire:
            caught = [foe for foe in it.foes if foe.at in planned.cells]
            return sum(min(foe.hp, int(numbers["dire_damage"] * scale)) for foe in caught)
        case "roving-eye":
            worth = 2.5 * foes_within(3)
        case _:
            radius = numbers["dire_radius" if dire else "radius"]
            near = it.board.units_in(area(it.board.ground, aim, radius, square=True), it.hero.side)
            most = int(numbers["turns"] * numbers["heal"] * scale)
            healed = sum(min(unit.max_hp - unit.hp, most) for unit in near if not unit.summon)
            return healed + min(it.danger(aim), numbers["health"]) / 2  # It draws blows too.
    return worth * scale
