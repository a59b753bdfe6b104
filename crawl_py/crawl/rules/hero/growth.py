"""The arithmetic of levels, skills, their training, and spell slots."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from functools import lru_cache
from math import isqrt

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.content.terms import Skill
from crawl_py.core.percentages import whole_percent
from crawl_py.crawl.components import Refinements, Skills, Spellbook, Talent

TOP_LEVEL = 27
_IDLE_SHARE = 12  # Against up to 2 * MEMORY for a skill in constant use.
MEMORY = 20
_LEVELS_PER_REFINEMENT = 2
_FIRST_SPELL_LEVELS = 2
_OUTGROWN_BY = 2  # Levels.

_EARLY = (0, 10, 30, 80, 220, 560, 1200, 2300, 4200, 7200, 12_000, 19_000, 29_000, 43_000, 63_000)
_XP_NEEDED = (*_EARLY, *(63_000 + 24_000 * n + 4_000 * n * n for n in range(1, 14)))


def xp_needed(level: int) -> int:
    return _XP_NEEDED[level - 1]


def level_for(xp: int) -> int:
    return min(TOP_LEVEL, bisect_right(_XP_NEEDED, xp))


def _way_to_next_level(xp: int) -> tuple[int, int]:
    level = level_for(xp)
    return xp - xp_needed(level), xp_needed(level + 1) - xp_needed(level)


@lru_cache(maxsize=32)  # Every journalled step asks.
def progress(xp: int) -> int:
    """The percentage of the way from this XP's level to the next."""
    return whole_percent(*_way_to_next_level(xp))


def refinements_earned(level: int) -> int:
    return level // _LEVELS_PER_REFINEMENT


def refinements_due(level: int, own: Refinements) -> int:
    return refinements_earned(level) + own.extra - len(own.taken)


def next_refinement_level(level: int) -> int | None:
    following = (refinements_earned(level) + 1) * _LEVELS_PER_REFINEMENT
    return following if following <= TOP_LEVEL else None


def skill_points_earned(xp: int) -> int:
    """Skill points follow the level, not raw XP, so that skills keep pace at every depth."""
    gone, whole = _way_to_next_level(xp)
    thousandths = level_for(xp) * 1000 + min(1000, gone * 1000 // whole)
    return 110 * thousandths**2 // 1_000_000 + 200 * thousandths // 1000


def points_for(skill_level: int) -> int:
    return 25 * skill_level**2


def skill_tenths(points: int) -> int:
    """The inverse of `points_for`, in tenths of a level."""
    return min(10 * TOP_LEVEL, isqrt(4 * points))


def shares(skills: Skills) -> Mapping[Skill, int]:
    """By hand, the weights as set. Automatically, those weights scaled by recent use."""
    if not skills.automatic:
        return skills.training
    return {
        skill: weight * (_IDLE_SHARE + skills.practice.get(skill, 0))
        for skill, weight in skills.training.items()
    }


def practised(practice: Mapping[Skill, int], used: tuple[Skill, ...]) -> Mapping[Skill, int]:
    """Count a use. When any skill has been used much, all counts fade by a quarter."""
    counts = {**practice, **{skill: practice.get(skill, 0) + 1 for skill in used}}
    if max(counts.values(), default=0) < 2 * MEMORY:
        return counts
    return {skill: count * 3 // 4 for skill, count in counts.items()}


def free_spell_levels(content: Content, level: int, talent: Talent, book: Spellbook) -> int:
    """It is below 0 for a hero who began with more, or was saved when there was room for more."""
    total = _FIRST_SPELL_LEVELS + level + talent.skills.get("spellcasting", 0) // 20
    return total - sum(content.spells[spell].level for spell in book.memorised.values())


def outgrown_for(
    content: Content, spell: Spell, free: int, book: Spellbook, kept: Collection[str] = ()
) -> list[Spell] | None:
    """What a sensible caster forgets to make room for a spell; None if that cannot be done.

    It gives up only much lower spells, and never one in `kept` or its last cheap attack.
    """
    known = sorted(map(content.spells.__getitem__, book.memorised.values()), key=lambda s: s.level)
    cheap = [each for each in known if each.damage and each.level * 2 <= spell.level + 1]
    reserve = max(cheap, key=lambda s: (s.id in kept, s.shape.anchored, s.level), default=None)
    forgotten: list[Spell] = []
    for each in known:
        is_spare = each is not reserve and each.id not in kept
        if free < spell.level and is_spare and each.level <= spell.level - _OUTGROWN_BY:
            forgotten.append(each)
            free += each.level
    return forgotten if free >= spell.level else None
