"""What a player comes to know of each kind of foe: when it stops to aim, and where it leaps."""

from collections.abc import Mapping

from crawl_py.content.creatures import Monster
from crawl_py.content.terms import Trait
from crawl_py.engine.board import Figure
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

# By brain: the distances at which it may spend its action on the spot, and the percentage chance.
PAUSES: Mapping[str, tuple[range, int]] = {
    "charger": (range(2, 6), 60),
    "pouncer": (range(2, 5), 70),
    "reeler": (range(3, 7), 50),
    "bombardier": (range(2, 6), 40),
    "reaper": (range(2, 4), 75),
    "sweeper": (range(1, 2), 35),
    "hurler": (range(3, 8), 45),
    "burster": (range(1, 2), 100),
    "changeling": (range(3, 7), 50),
    "pikeman": (range(2, 3), 100),
    "ambusher": (range(3, SIGHT + 1), 90),
    "breeder": (range(1, SIGHT + 1), 45),
    "rouser": (range(1, SIGHT + 1), 25),
}

_ROOTED: frozenset[Trait] = frozenset({"stationary", "helpless", "confused", "overreached"})
_REELING = "overbalanced"


def is_mobile(kind: Monster, foe: Figure) -> bool:
    busy = foe.asleep or _REELING in foe.statuses or not _ROOTED.isdisjoint(foe.stats.traits)
    return kind.brain not in (None, "idle") and not busy


def pause_chance(kind: Monster, distance: int) -> int:
    """The percentage of its actions that a foe spends marking cells or casting."""
    distances, chance = PAUSES.get(kind.brain or "", (range(0), 0))
    return max(chance * (distance in distances), kind.cast_chance * bool(kind.spells))


def landings(foe: Figure) -> tuple[Point, ...]:
    """The marks on which a foe comes down when its attack misses, the likeliest first."""
    if foe.intent in ("charge", "lunge"):
        return foe.marks[::-1]
    return foe.marks if foe.intent == "pounce" else ()
