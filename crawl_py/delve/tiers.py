"""The four tiers of play: their dice, their XP rolls, what they cost, and how foes keep pace."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from crawl_py.core.records import frozen
from crawl_py.delve.dice import Check, Die


@frozen(kw_only=True)
class Tier:
    number: int
    name: str
    die: Die
    first_level: int  # A party may start here,
    start_gold: int  # with this for each hero (or else the wealth of their class),
    start_magic: str | None  # and a roll each on this table.
    top_level: int  # To go higher a hero must enter the next tier,
    entry_rolls: int = 0  # for which this one's price is in XP rolls
    entry_gold: int = 0  # and gold.
    level_bonus: int  # Added to an XP roll for a level,
    skill_bonus: Mapping[int, int]  # and for a skill of each tier.

    def xp_check(self, level: int, bonus: int) -> Check:
        """It must beat the hero's level, or show a face that would explode."""
        return Check(Die(self.die.sides), bonus, level + 1, sure_from=self.die.explodes_on)


# fmt: off
TIERS = (
    Tier(
        number=1, name="Basic", die=Die(6, 6), first_level=1, top_level=5,
        start_gold=0, start_magic=None,
        level_bonus=0, skill_bonus={},
    ),
    Tier(
        number=2, name="Expert", die=Die(8, 7), first_level=5, top_level=9,
        start_gold=100, start_magic="magic",
        level_bonus=2, skill_bonus={2: 2},
    ),
    Tier(
        number=3, name="Heroic", die=Die(10, 8), first_level=10, top_level=14,
        start_gold=250, start_magic="heroic-magic", entry_rolls=2, entry_gold=1000,
        level_bonus=4, skill_bonus={2: 5, 3: 4},
    ),
    Tier(
        number=4, name="Legendary", die=Die(12, 9), first_level=15, top_level=19,
        start_gold=500, start_magic="legendary-magic", entry_rolls=3, entry_gold=2000,
        level_bonus=8, skill_bonus={2: 10, 3: 9, 4: 8},
    ),
)
# fmt: on
BASIC, EXPERT = TIERS[:2]

# What is added to foes, for a party at the first level of each tier. See `paced`.
FOE_LEVEL = 1, 2, 3, 4  # Beyond half the level of its highest hero.
FOE_NUMBERS = 0, 1, 2, 3  # Of vermin and minions.
FOE_LIFE = 0, 4, 8, 14  # Of the other ranks.
FOE_ATTACKS = 0, 2, 4, 7  # Of weird monsters and bosses.
FINAL_LIFE = 4, 11, 18, 36  # These two as well, for a final boss.
FINAL_ATTACKS = 1, 2, 3, 4
HEAVY_BLOW = 2, 6, 8, 14  # To the damage of a blow that a foe has readied.


def tier_at(level: int) -> Tier:
    """The tier of a hero who starts at this level."""
    return next((tier for tier in reversed(TIERS) if level >= tier.first_level), BASIC)


def paced(level: int, by_tier: Sequence[int]) -> int:
    """A figure that climbs evenly from each tier's to the next, so that no level is a cliff."""
    for (low, start), (high, end) in pairwise(zip(TIERS, by_tier, strict=True)):
        if level < high.first_level:
            climbed = max(0, level - low.first_level)
            return start + (end - start) * climbed // (high.first_level - low.first_level)
    return by_tier[-1]
