"""The par damage of each level, and the rule that flags a spell as far above it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import exp, log
from statistics import fmean, median
from typing import Any

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.content.magic import Spell
from crawl_py.tools.workshop.dice import direct_roll, heaviest_roll
from crawl_py.tools.workshop.staging import usual_power
from crawl_py.tools.workshop.trial import Tally

# In pars. One foe may be hit on a strong cell and then for turns on end, and a cast hits several.
LIMITS = {"roll": 4, "per_foe": 6, "per_cast": 15}


@cache
def par(level: int, power: int) -> float:
    """From a line through the built-in spells of all levels, so that no level needs peers.

    Each level gives the logarithm of its median roll. The line is Theil and Sen's, which a few
    wild levels cannot move. An unusual `power` scales that of every level alike.
    """
    rolls = defaultdict(list)
    for spell in load_content().spells.values():
        if spell.damage and not spell.innate:
            scaled = usual_power(spell.level) * power // usual_power(level)
            rolls[spell.level].append(max(1, direct_roll(spell, scaled)))
    points = [(x, log(median(each))) for x, each in rolls.items()]
    slope = median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2))
    return exp(median(y + slope * (level - x) for x, y in points))


def verdict(content: Content, spell: Spell, power: int, casts: Sequence[Tally]) -> dict[str, Any]:
    """`casts` were at deathless foes, so that no overkill hides their damage."""
    # Each shot of a spell that repeats takes a turn, and so counts as a cast.
    shots = [(cast.dealt.total() / max(1, cast.shots), len(cast.wounded)) for cast in casts]
    damage = {
        "roll": heaviest_roll(content, spell, power),
        "per_foe": fmean([dealt / max(1, foes) for dealt, foes in shots] or [0]),
        "per_cast": fmean([dealt for dealt, _ in shots] or [0]),
    }
    usual = par(spell.level, power)
    pars = {measure: round(amount / usual, 1) for measure, amount in damage.items()}
    # A monster's or a god's spell is not balanced by its level.
    over = [] if spell.innate else [name for name, limit in LIMITS.items() if pars[name] > limit]
    return {"outlier": bool(over), "over": over, "par": round(usual, 1), "pars": pars}
