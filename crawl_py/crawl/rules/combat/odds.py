"""Exact chances. The rules roll against these, so what a screen shows is what happens.

A chance is an integer out of `CERTAIN`. r(n) is a roll from 0 to n - 1. The formulas follow DCSS's.
"""

from functools import cache

from attrs import evolve

from crawl_py.content.creatures import Blow
from crawl_py.content.items import ItemKind
from crawl_py.content.magic import Envenom, Spell
from crawl_py.content.places import Hazard, Terrain
from crawl_py.core.dice import diminished
from crawl_py.core.percentages import whole_percent
from crawl_py.crawl.components import Character, Faith, Talent
from crawl_py.engine.components import Stats
from crawl_py.engine.walking import wades

CERTAIN = 1_000_000
CLEAVE_PERCENT = 35  # Of an axe's blow, on the other foes beside its wielder.
DISTRACTIONS = frozenset({"confused", "blind", "fleeing", "held"})
OPENING_PERCENT = 40  # The chance of a lesser stab at a foe that is distracted.
POISON_PROOF = 3  # The pips of resistance that no poison gets past.
UNTRAINED_PERCENT = 50  # The least failure of a spell that has a school with no skill.
_BACKLASH_PER_LEVEL = 2
_HP_PER_MP = 3
_DIFFICULTY = (3, 15, 35, 70, 100, 150, 200, 260, 340)  # By spell level.


def percent(chance: int) -> int:
    return whole_percent(chance, CERTAIN)


def evasion(stats: Stats, asleep: bool) -> int:
    return 0 if asleep or "helpless" in stats.traits else stats.ev


@cache
def _beats_mean_of_two(hit: int, sides: int) -> int:
    """The chance that r(hit) is at least the mean of two r(sides), rounded down."""
    hit, sides = max(1, hit), max(1, sides)
    ways = ((total, sides - abs(total - sides + 1)) for total in range(2 * sides - 1))
    wins = sum(count * max(0, hit - total // 2) for total, count in ways)
    return wins * CERTAIN // (hit * sides * sides)


def glancing(blow: Blow) -> Blow:
    """What a cleave deals to each of the others."""
    return evolve(blow, damage=blow.damage * CLEAVE_PERCENT // 100)


def melee_chance(accuracy: int, ev: int, heroic_target: bool) -> int:
    """One swing in twenty is a coin toss, except at a target that cannot dodge at all."""
    if ev <= 0:
        return CERTAIN
    if heroic_target:
        aimed = _beats_mean_of_two(accuracy, 2 * ev)
    else:
        aimed = max(0, accuracy - ev) * CERTAIN // max(1, accuracy)
    return (aimed * 19 + CERTAIN // 2) // 20


@cache
def spell_chance(hit: int, ev: int, heroic_target: bool) -> int:
    """A hero dodges with all of its EV, and a monster with r(EV)."""
    if heroic_target or ev <= 1:
        return _beats_mean_of_two(hit, ev)
    return sum(_beats_mean_of_two(hit, rolled) for rolled in range(ev)) // ev


@cache
def hex_chance(strength: int, mr: int) -> int:
    """A hex lands if r(100) + r(101) reaches 100 + MR, less its stepped-down strength."""
    if strength >= 40:
        strength = min(120, 10 + diminished(strength - 10, 30))
    needed = 100 + mr - strength
    wins = sum(min(101, max(0, 101 - needed + first)) for first in range(100))
    return wins * CERTAIN // (100 * 101)


def _school_skill(talent: Talent, spell: Spell) -> int:
    skills = [talent.skills.get(school, 0) for school in spell.schools]
    return sum(skills) // len(skills) if skills else 0


def spell_power(talent: Talent, spell: Spell, percentage: int = 100) -> int:
    power = min(spell.cap, _uncapped_power(talent, spell, percentage))
    return diminished(power, spell.stepdown) if 0 < spell.stepdown < power else power


def _uncapped_power(talent: Talent, spell: Spell, percentage: int) -> int:
    """Power is (2 x school + Spellcasting / 2) x Int / 10, and above 50 counts for less."""
    if talent.fixed_power is not None:
        return talent.fixed_power * percentage // 100
    skill = 4 * _school_skill(talent, spell) + talent.skills.get("spellcasting", 0)
    raw = skill * talent.intelligence * percentage // 20_000
    for school in talent.enhancers:
        raw = raw * 3 // 2 if school in spell.schools else raw
    return raw if raw <= 50 else diminished(raw, 50)


def miscast_chance(talent: Talent, spell: Spell) -> int:
    """Skill and Int offset difficulty. The cubic flattens the low end, so that 0% is hard won."""
    if talent.fixed_power is not None:
        return 0
    skill = 12 * _school_skill(talent, spell) + 3 * talent.skills.get("spellcasting", 0)
    x = 60 - skill // 10 - 2 * talent.intelligence + talent.penalty + _DIFFICULTY[spell.level - 1]
    chance = _mean_of_three_under((x**3 + 426 * x**2 + 82670 * x + 7245398) // 262144)
    return max(chance, _untrained_chance(talent, spell))


def _untrained_chance(talent: Talent, spell: Spell) -> int:
    """What no Int can offset. It is gone once every school is at half the spell's level."""
    needed = 5 * spell.level
    weakest = min((talent.skills.get(school, 0) for school in spell.schools), default=needed)
    return max(0, needed - weakest) * UNTRAINED_PERCENT * CERTAIN // (100 * needed)


def overdraft(stats: Stats, mp: int, spell: Spell) -> int:
    """The HP that a hero who overdraws pays for the MP that it lacks."""
    return _HP_PER_MP * max(0, spell.level - mp) if "overdraws" in stats.traits else 0


def backlash(spell: Spell, hp: int) -> int:
    """The HP that a miscast takes from a caster who has so many. It never takes the last."""
    return max(0, min(_BACKLASH_PER_LEVEL * spell.level, hp - 1))


def _mean_of_three_under(limit: int) -> int:
    """The chance that the mean of three rolls of 0 to 100 is under `limit`."""
    if limit >= 100:
        return CERTAIN

    def sums_below(total: int) -> int:
        return total * (total + 1) * (total + 2) // 6 if total > 0 else 0

    total = 3 * limit
    ways = sums_below(total) - 3 * sums_below(total - 101) + 3 * sums_below(total - 202)
    return ways * CERTAIN // 101**3


def device_power(stats: Stats) -> int:
    """The power of a wand, potion or scroll grows with its user's level."""
    return 15 + 4 * stats.hd


def is_harmed_by(stats: Stats, hazard: Hazard) -> bool:
    warded = hazard.warded_by is not None and stats.resist.get(hazard.warded_by, 0) > 0
    return not warded and not any(trait in stats.traits for trait in hazard.spares)


def can_be_banished(stats: Stats) -> bool:
    return not stats.heroic and "unbanishable" not in stats.traits


def can_be_envenomed(stats: Stats, effect: Envenom) -> bool:
    return stats.resist.get("poison", 0) < (POISON_PROOF if effect.forceful else 1)


def item_power(stats: Stats, talent: Talent, kind: ItemKind) -> int:
    """A missile's grows with skill at throwing too."""
    skill = talent.skills.get("throwing", 0) // 3 if kind.category == "missile" else 0
    return device_power(stats) + skill


def divine_power(character: Character, faith: Faith) -> int:
    return 20 + 2 * character.level + faith.piety // 3


def fumbles_in_eight(stats: Stats, ground: Terrain) -> int:
    """How many of eight attacks miss outright because the attacker is wading."""
    if ground.water != "shallow" or not wades(stats.traits):
        return 0
    return 3 if stats.heroic else 2


def unfumbled(chance: int, stats: Stats, ground: Terrain) -> int:
    return chance * (8 - fumbles_in_eight(stats, ground)) // 8


def strike_accuracy(stats: Stats, distance: int) -> int:
    """A bow is clumsy against a neighbour."""
    point_blank = distance <= 1 and stats.reach > 2
    return stats.accuracy * 2 // 3 if point_blank else stats.accuracy
