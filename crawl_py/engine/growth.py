"""The arithmetic of levels, skills and spell slots."""

from bisect import bisect_right
from math import isqrt

from crawl_py.content.catalogue import Content
from crawl_py.engine.components import Spellbook, Talent

TOP_LEVEL = 27

_EARLY = (0, 10, 30, 80, 220, 560, 1200, 2300, 4200, 7200, 12_000, 19_000, 29_000, 43_000, 63_000)
_XP_NEEDED = (*_EARLY, *(63_000 + 24_000 * n + 4_000 * n * n for n in range(1, 14)))


def xp_needed(level: int) -> int:
    return _XP_NEEDED[level - 1]


def level_for(xp: int) -> int:
    return min(TOP_LEVEL, bisect_right(_XP_NEEDED, xp))


def progress(xp: int, out_of: int = 100) -> int:
    """How far this XP is from its level to the next."""
    level = level_for(xp)
    start, end = xp_needed(level), xp_needed(level + 1)
    return min(out_of, (xp - start) * out_of // (end - start))


def skill_points_earned(xp: int) -> int:
    """Skill points follow the level, not raw XP, so that skills keep pace at every depth."""
    thousandths = level_for(xp) * 1000 + progress(xp, 1000)
    return 110 * thousandths**2 // 1_000_000 + 200 * thousandths // 1000


def points_for(skill_level: int) -> int:
    return 25 * skill_level**2


def skill_tenths(points: int) -> int:
    return min(10 * TOP_LEVEL, isqrt(4 * points))


def free_spell_levels(content: Content, level: int, talent: Talent, book: Spellbook) -> int:
    total = level - 1 + talent.skills.get("spellcasting", 0) // 5
    return total - sum(content.spells[spell].level for spell in book.memorised.values())
