"""The Hellspider's table: her numbers in five fights. A Nest of another depth stretches it."""

from typing import Literal, NamedTuple

from crawl_py.content.ids import MonsterId

LAST_ROW = 4  # Rows are counted from 0.

# What she gains by depth, or by being slipped past.
Gift = Literal[
    "spawn", "web-traps", "aura", "constrict", "jump", "berserk", "brand",
    "speed", "trample", "web-spit", "curare",
]  # fmt: skip


class Growth(NamedTuple):
    """A number in the first row, and what each later row adds."""

    first: int
    per_row: int


HP = Growth(130, 20)
HD = Growth(8, 2)
AC = Growth(10, 5)
EV = Growth(10, 5)
MR = Growth(20, 15)
LEARNING_STEP = Growth(8, 6)  # How far one attack's result moves the weights of her limbs.
SPINES = Growth(4, 2)  # The most damage that retribution does.
SPILT_MP = Growth(4, 1)  # What a hero gains when a pattern misses.
AMBUSH_HURRY = Growth(0, 25)  # The turns by which the hunter comes back sooner.
AMBUSH_EAGERNESS = Growth(4, 2)
FIXED_HP = 200  # In a preset in which she does not grow.
REGENERATION = 50  # HP in 100 turns, in a preset in which she does.

BLOW_DAMAGE = ((25,), (30, 5), (35, 10, 5), (40, 15, 10, 5), (40, 20, 15, 10, 5))
BLOW_VERBS = ("rake", "bite", "claw", "claw", "lash")
HERO_LEVELS = (14, 14, 15, 15, 16)  # As the bot has them, from a start at the Nest.
BLOWS_BETWEEN = (5, 5, 5, 3, 3)  # The single blows that she strikes between two patterns.
# These blows cannot be dodged. Each figure is a percentage of the blow's damage.
MARKED_BLOW, COUNTER_BLOW = 150, 225

# Each row of the table adds one of these.
GIFTS: tuple[tuple[Gift, ...], ...] = (
    (),
    ("spawn", "web-traps"),
    ("aura",),
    ("constrict", "jump", "berserk"),
    ("brand",),
)
# Being slipped past gives her one from each of these, and being left in mid-fight one in all.
GIFTS_FOR_SKIPPING: tuple[tuple[Gift, ...], ...] = (
    ("speed", "constrict"),
    ("trample", "web-spit", "curare"),
)

# Who comes with her to a staircase or the rune, in each row.
ESCORTS: tuple[tuple[MonsterId, ...], ...] = (
    ("spiderling",) * 3,  # Fodder, to be led under her pounce.
    ("spiderling",) * 5,  # They run across the webs that hem you in.
    ("wolf-spider", "redback", "spiderling"),  # They crowd in, and burn in her breath.
    ("wolf-spider", "jumping-spider"),  # They fight on while she is out of the world.
    ("wolf-spider", "jumping-spider", "spiderling"),
)
SECOND_PHASE_ESCORT: tuple[MonsterId, ...] = ("spiderling",) * 3

# The last level has these bands on top of its own, however shallow the Nest.
COURT: tuple[tuple[MonsterId, ...], ...] = (
    ("emperor-scorpion", "moth-of-wrath"),
    ("brood-mother", "scythe-mantis", "bolas-spider"),
    ("ghost-moth",),
    ("ram-beetle", "bombardier-beetle", "wolf-spider"),
)
