"""What stands between magic and its victim. A chance is in millionths, rounded down."""

import math
from functools import cache
from itertools import product

from crawl_py.content import magic as kinds
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.places import Hazard
from crawl_py.content.terms import Element
from crawl_py.tools.fuzz.oracle.dice import Luck, middle
from crawl_py.tools.fuzz.oracle.state import Creature, State

SURE = 1_000_000
TOP_POISON = 4

_HALF_ROLLS_OF_AC = {"none": 0, "half": 1, "full": 2, "triple": 6}
_GLARE = {0: 130, 1: 130, 2: 100, 3: 70, 4: 50, 5: 35, 6: 25}  # By distance. Beyond, it is 20.


def percent_left(content: Content, victim: Creature, element: Element) -> int:
    pips, scale = victim.pips(element), content.resistances[victim.build.resist_scale]
    return 150 if pips < 0 else (100, *scale.elements.get(element, scale.default))[: pips + 1][-1]


def damage_taken(
    content: Content,
    victim: Creature,
    damage: kinds.Damage,
    rolled: int,
    armour: Luck,
    splitting: Luck,
    resisting: Luck,
) -> int:
    """Armour comes off first. Resistance then works on the element's share of the rest."""
    soaked = armour.below(victim.scaled("ac") + 1) * _HALF_ROLLS_OF_AC[damage.armour] // 2
    amount = max(0, rolled - soaked)
    part = 0 if damage.element == "physical" else splitting.share(amount * damage.share, 100)
    left = percent_left(content, victim, damage.element)
    return amount - part + resisting.share(part * left, 100)


def chance_past_ev(magic: kinds.Magic, power: int, victim: Creature, *, is_hidden: bool) -> int:
    """A hero dodges with all of its EV, and a monster with a roll of it."""
    if magic.hit is None:
        return SURE
    accuracy = middle(magic.hit, power) // (1 + is_hidden)
    ev = 0 if "helpless" in victim.traits else victim.scaled("ev")
    evs = [ev] if victim.build.heroic or not ev else range(ev)
    return sum(_outrolls(max(1, accuracy), max(1, each)) for each in evs) // len(evs)


@cache
def _outrolls(accuracy: int, ev: int) -> int:
    """That a roll of the accuracy is no less than the mean of two of the EV."""
    wins = sum(pairs * (accuracy - mean) for mean, pairs in enumerate(_means(ev)[:accuracy]))
    return SURE * wins // (accuracy * ev**2)


@cache
def _means(sides: int) -> list[int]:
    """How many pairs of rolls have each mean: those that add up to twice it, or to one more."""

    def pairs(total: int) -> int:
        return len(range(max(0, total - sides + 1), min(total, sides - 1) + 1))

    return [pairs(2 * mean) + pairs(2 * mean + 1) for mean in range(sides)]


def chance_past_mr(magic: kinds.Magic, power: int, victim: Creature, steps: int) -> int:
    if magic.glare:
        plain = max(5, 95 - 4 * victim.build.hd)
        return min(SURE, SURE // 100 * plain * _GLARE.get(steps, 20) // max(50, 150 - power))
    if magic.hex is None:
        return SURE
    strength = middle(magic.hex, power)
    if strength >= 40:
        strength = min(120, 10 + math.floor(30 * math.log2((strength + 20) / 30)))
    return _two_rolls_reach(100 + victim.summed("mr") - strength)


@cache
def _two_rolls_reach(needed: int) -> int:
    wins = sum(a + b >= needed for a, b in product(range(100), range(101)))
    return SURE * wins // (100 * 101)


def percent_pacified(effect: kinds.Pacify, power: int, victim: Creature) -> int:
    return min(90, 100 * middle(effect.strength, power) // victim.hp)


def takes_poison(victim: Creature, effect: kinds.Envenom) -> bool:
    return victim.pips("poison") <= (2 if effect.forceful else 0)


def is_exposed_to(victim: Creature, hazard: Hazard) -> bool:
    is_warded = hazard.warded_by and victim.pips(hazard.warded_by) > 0
    return not (is_warded or {*hazard.spares} & {*victim.traits})


def can_suffer(content: Content, victim: Creature, hazard: Hazard) -> bool:
    poisons = hazard.poison and takes_poison(victim, hazard.poison)
    harms = _can_wound(content, victim, hazard.damage) or poisons or hazard.inflicts
    return bool(harms) and is_exposed_to(victim, hazard)


def _can_wound(content: Content, victim: Creature, damage: kinds.Damage) -> bool:
    return (damage.share, percent_left(content, victim, damage.element)) != (100, 0)


def other_forms(state: State, victim: Creature) -> list[Monster]:
    """Those of the dungeon's own monsters that are within 2 HD of it, and can stand there."""
    if victim.build.heroic or {"unchanging", "conjured"} & {*victim.traits}:
        return []
    content = state.content
    wild = {spawn.monster for branch in content.branches.values() for spawn in branch.monsters}
    return [
        form
        for name, form in sorted(content.monsters.items())
        if name in wild and name != victim.kind and form.brain
        if -2 <= form.hd - victim.build.hd <= 2 and state.can_stand(form.traits, victim.at)
    ]


def can_work(state: State, effect: kinds.Effect, victim: Creature) -> bool | None:
    """None for an effect that does nothing against a victim, so that nobody is immune to it."""
    content, traits, is_hero = state.content, victim.traits, victim.build.heroic
    match effect:
        case kinds.Damage():
            lacks_poison = effect.grows_with == "poison" and not victim.poison
            return _can_wound(content, victim, effect) and not lacks_poison
        case kinds.Drain() | kinds.Torment():
            return percent_left(content, victim, "negative") > 0
        case kinds.Envenom():
            return takes_poison(victim, effect)
        case kinds.Inflict():
            return effect.only in (None, *traits)
        case kinds.Knockback() | kinds.Pull():
            return "stationary" not in traits
        case kinds.Banish():
            return not (is_hero or "unbanishable" in traits)
        case kinds.Pacify():
            return not (is_hero or "implacable" in traits)
        case kinds.Polymorph():
            return bool(other_forms(state, victim))
        case kinds.Fill():
            cloud = content.clouds[effect.cloud]
            hazard = cloud.hazard or content.clouds[cloud.becomes or cloud.id].hazard
            is_laid = state.is_fuel(victim.at) or not effect.only_fuel
            return can_suffer(content, victim, hazard) and is_laid if hazard else None
    return None if isinstance(effect, kinds.Cure | kinds.Restore | kinds.AreaEffect) else True


def is_immune(state: State, magic: kinds.Magic, power: int, victim: Creature) -> bool:
    """A cloud is laid whether or not the rest gets past MR."""
    is_stopped = magic.hex is not None and not chance_past_mr(magic, power, victim, 2)
    verdicts = [
        works and (isinstance(effect, kinds.Fill) or not is_stopped)
        for effect in magic.effects
        if (works := can_work(state, effect, victim)) is not None
    ]
    return bool(verdicts) and not any(verdicts)
