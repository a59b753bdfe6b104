"""The solo game's components. A component's class name and fields are its saved form."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.gods import Grade
from crawl_py.content.guard import HabitAnswer, HeroHabit
from crawl_py.content.items import Item
from crawl_py.content.terms import School, Skill
from crawl_py.core.records import frozen
from crawl_py.engine.components import Blame
from crawl_py.geometry.point import Point

Order = Literal["attack", "retreat", "stop", "guard", "follow"]


@frozen(slots=True)
class Mana:
    mp: int
    maximum: int
    regeneration: int = 0


@frozen(slots=True)
class Poison:
    """For a hero, the HP still to be lost. For a monster, a level from 1 to 4."""

    amount: int
    blame: Blame


@frozen(slots=True)
class Asleep:
    pass


@frozen(slots=True)
class Hunting:
    """Where a monster last sensed a foe, and when."""

    goal: Point
    since: int


@frozen(slots=True)
class Orders:
    """What an ally was last told. Its `post` is where it keeps to, in place of its hero's side."""

    order: Order
    target: int | None = None
    post: Point | None = None
    until: int | None = None


@frozen(slots=True)
class Worth:
    xp: int


@frozen(slots=True)
class Conjured:
    """It ends at `until`, when its owner leaves the level, and unless it `outlives` them, dies."""

    owner: int
    until: int | None = None
    outlives: bool = False


@frozen(slots=True)
class Repertoire:
    """A monster's spells, in place of those of its kind."""

    spells: tuple[str, ...]


@frozen(slots=True)
class Threat:
    """Cells marked for an attack that falls once `World.turn` is past `turn`.

    After a miss its maker comes down on any `landing`. It will then mark any `next_cells`.
    """

    cells: tuple[Point, ...]
    manner: str
    turn: int
    landing: Point | None = None
    next_cells: tuple[Point, ...] = ()


@frozen(slots=True)
class Guard:
    """The Hellspider's forelegs, which parry what comes from before her. No `facing`, no guard.

    She `expects` each habit of the hero's last action that she has an answer to.
    """

    facing: Point | None = None
    answers: tuple[HabitAnswer, ...] = ()
    expects: tuple[HeroHabit, ...] = ()


@frozen(slots=True)
class RaisedShield:
    """Its bearer takes `percent` of a hit, unless that comes from one of the offsets in `gaps`."""

    gaps: tuple[Point, ...]
    percent: int


@frozen(slots=True)
class MarkedStage:
    """The cells of one stage of a charged cast, as its plan had them."""

    cells: tuple[Point, ...]
    weak: tuple[Point, ...]
    strong: tuple[Point, ...]
    flight: tuple[Point, ...]
    arrivals: tuple[Point, ...]
    middle: Point | None


@frozen(slots=True)
class ChargedCast:
    cause: str
    power: int
    origin: Point
    falls_at: int
    stages: tuple[MarkedStage, ...]
    risked: tuple[int, ...]


@frozen(slots=True)
class Charging:
    """A creature's casts that have marked their cells and are yet to fall, the oldest first."""

    casts: tuple[ChargedCast, ...]


@frozen(kw_only=True, slots=True)
class Character:
    species: str
    background: str
    withered: int = 0  # The percentage of its HP that the clock has taken.
    level: int = 1
    xp: int = 0
    head_start: int = 0  # The XP that it began with.
    strength: int = 10
    intelligence: int = 10
    dexterity: int = 10
    rank: int = 0  # Of the game's difficulty.


@frozen(slots=True)
class Skills:
    """`training` is each skill's share of new points: 0 off, 1 on, 2 focused.

    A skill's training goes off when it reaches the level in `targets`.
    """

    points: Mapping[Skill, int]
    training: Mapping[Skill, int]
    automatic: bool = False
    practice: Mapping[Skill, int] = field(factory=dict)
    targets: Mapping[Skill, int] = field(factory=dict)


@frozen(kw_only=True, slots=True)
class Talent:
    """What spell power and failure depend on. Skills are in tenths of a level."""

    skills: Mapping[Skill, int] = field(factory=dict)
    intelligence: int = 0
    penalty: int = 0
    enhancers: tuple[School, ...] = ()
    fixed_power: int | None = None  # With this, the rest is ignored and no spell fails.


@frozen(slots=True)
class Inventory:
    items: Mapping[str, Item] = field(factory=dict)
    equipped: tuple[str, ...] = ()


@frozen(slots=True)
class Spellbook:
    memorised: Mapping[str, str] = field(factory=dict)
    library: tuple[str, ...] = ()
    quiver: str | None = None


@frozen(slots=True)
class Refinements:
    """The ids of those taken, in order, and of those from which the next must be chosen."""

    taken: tuple[str, ...] = ()
    offer: tuple[str, ...] = ()
    extra: int = 0  # How many the hero has earned by items and gods, and not by levels.


@frozen(slots=True)
class Acquirements:
    """The offers that await a choice, the oldest first, and how many have been taken."""

    offers: tuple[tuple[Item, ...], ...] = ()
    taken: int = 0


@frozen(slots=True)
class Lore:
    """The kinds of potion and scroll that a hero can name."""

    known: tuple[str, ...]
    looks: tuple[tuple[str, str], ...] = ()  # Each kind, and what it looks like until it is known.
    half_used: str | None = None  # One just found out by use, which awaits an aim or a subject.


@frozen(slots=True)
class Purse:
    gold: int = 0


@frozen(slots=True)
class Faith:
    """`heights` is the most piety ever had with each god, so that no gift comes twice.

    `offers` are the draws of gifts that await a choice, the oldest first. A step back to
    `came_from` adds no zeal.
    """

    god: str
    piety: int
    heights: Mapping[str, int]
    gifts: tuple[str, ...] = ()
    offers: tuple[tuple[str, ...], ...] = ()
    zeal: int = 0
    came_from: Point | None = None


@frozen(slots=True)
class Graded:
    """The grades that hold for a creature's next action."""

    grades: tuple[Grade, ...]


@frozen(slots=True)
class Wrath:
    """So many punishments are `left`, and the next comes once the hero's XP is `due_at`."""

    god: str
    left: int
    due_at: int


@frozen(slots=True)
class Forsaken:
    """Of a hero who has left a god. `heights` are as in its last `Faith`."""

    heights: Mapping[str, int]
    wraths: tuple[Wrath, ...]


@frozen(slots=True)
class WrathMarks:
    """`punishment` is its place in the god's `wrath`."""

    god: str
    punishment: int
    cells: tuple[Point, ...]
    falls_at: int


# Every class above, so that a new one is saved without being listed.
ALL = tuple(c for c in globals().values() if isinstance(c, type) and c.__module__ == __name__)
