"""The brains that a monster can have, and their numbers. Rules and previews both read these."""

from collections.abc import Mapping
from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.geometry.sight import SIGHT

# These work only on a creature that its spell, or rules of its own, have placed.
BoundBrain = Literal["wisp", "orb", "prism", "sphere", "hellspider", "player-ghost"]

BrainName = Literal[
    "ambusher", "beamer", "bombardier", "breeder", "burster", "changeling", "charger", "crier",
    "dowser", "drummer", "fanner", "healer", "hunter", "hurler", "idle", "kindler", "marksman",
    "netter", "pikeman", "pouncer", "quaker", "raiser", "reaper", "reeler", "rouser", "seeker",
    "siphon", "skirmisher", "splitter", "stalker", "sweeper", "swinger", "thruster", "wanderer",
    BoundBrain,
]  # fmt: skip


@frozen(kw_only=True, slots=True)
class Habit:
    """A brain's special move, tried on `chance` percent of its turns with a foe at `distances`.

    Previews expect the monster to stay on its cell for `stays_put` percent of those tries.
    """

    chance: int = 100
    distances: range = range(1, SIGHT + 1)
    stays_put: int = 100

    def pause_chance(self, distance: int) -> int:
        return self.chance * self.stays_put // 100 if distance in self.distances else 0


@frozen(kw_only=True)
class MarkedAttack(Habit):
    name: str
    stagger: int = 1  # The turns that a miss costs it.


MARKED_ATTACKS: Mapping[BrainName, MarkedAttack] = {
    "beamer": MarkedAttack(name="beam", chance=60, distances=range(1, 6), stagger=0),
    "bombardier": MarkedAttack(name="spray", chance=40, distances=range(2, 6)),
    "burster": MarkedAttack(name="burst", chance=100, distances=range(1, 2), stagger=0),
    "changeling": MarkedAttack(name="trade", chance=30, distances=range(3, 7)),
    "charger": MarkedAttack(name="charge", chance=45, distances=range(2, 6), stagger=2),
    "fanner": MarkedAttack(name="fan", chance=40, distances=range(1, 3)),
    "hurler": MarkedAttack(name="hurl", chance=45, distances=range(3, 8), stagger=0),
    "marksman": MarkedAttack(name="shot", chance=25, distances=range(2, 7), stagger=0),
    "netter": MarkedAttack(name="net", chance=15, distances=range(1, 5), stagger=0),
    "pouncer": MarkedAttack(name="pounce", chance=35, distances=range(2, 5)),
    "quaker": MarkedAttack(name="tremor", chance=30, distances=range(1, 6), stagger=0),
    "reaper": MarkedAttack(name="reap", chance=60, distances=range(2, 4), stagger=2),
    "reeler": MarkedAttack(name="lasso", chance=50, distances=range(3, 7)),
    "sweeper": MarkedAttack(name="sweep", chance=18, distances=range(1, 2)),
    "swinger": MarkedAttack(name="flail", chance=25, distances=range(1, 3)),
    "thruster": MarkedAttack(name="thrust", chance=11, distances=range(1, 3), stagger=0),
}

POWER_PER_HD = 6  # The power of a monster's spells.
KEEPS_AWAY_AT = 2  # The distance from which a monster that `keeps-away` steps back.
LONGEST_DETOUR = 4  # The extra steps that a monster will take to get round others.

# The marked attacks that move their maker, and the free mark that it lands on after a miss.
LEAPS: Mapping[str, Literal["first", "last"]] = {
    "charge": "last",
    "pounce": "first",
}

# How far off a foe can be and still be struck in one action, if that is more than 1.
_REACHES: Mapping[BrainName, int] = {
    "pikeman": 2,
    "hellspider": 2,  # She steps and strikes at once.
}

# Every brain is here. Previews take one with no habit to walk straight at its foe.
HABITS: Mapping[BrainName, Habit | None] = {
    **MARKED_ATTACKS,
    "ambusher": Habit(distances=range(3, SIGHT + 1), stays_put=90),  # Unless it has been hurt.
    "breeder": Habit(chance=45),
    "pikeman": Habit(distances=range(2, 3)),
    "rouser": Habit(chance=50, stays_put=50),  # It often has nobody left to rouse.
    # These need a wounded friend, a slow one or a corpse, which previews do not count on.
    "healer": Habit(chance=60, stays_put=0),
    "drummer": Habit(chance=50, stays_put=0),
    "raiser": Habit(chance=60, stays_put=0),
    "skirmisher": Habit(stays_put=0),
    # These need a ley stone or a caster, which previews do not count on either.
    "dowser": Habit(chance=60, stays_put=0),
    "seeker": Habit(stays_put=0),
    "siphon": Habit(chance=50, stays_put=0),
    **dict.fromkeys(("crier", "hunter", "idle", "kindler", "splitter", "stalker", "wanderer")),
    **dict.fromkeys(("wisp", "orb", "prism", "sphere", "hellspider", "player-ghost")),
}


def habit_of(brain: BrainName) -> Habit:
    if (habit := HABITS[brain]) is None:
        raise LookupError(f"give the brain {brain!r} a Habit in content/brains.py")
    return habit


def reach_of(brain: BrainName | None) -> int:
    return _REACHES.get(brain, 1) if brain else 1


def pause_chance(brain: BrainName | None, distance: int) -> int:
    """The percentage of its turns on which previews expect a brain to act without moving."""
    habit = HABITS[brain] if brain else None
    return habit.pause_chance(distance) if habit else 0
