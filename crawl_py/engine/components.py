"""What an entity can have. A component's class name and fields are part of the save format."""

from typing import Literal

from attrs import field

from crawl_py.content.creatures import Blow
from crawl_py.content.terms import Colour, Resistances, Trait
from crawl_py.core.records import frozen
from crawl_py.geometry.point import Point

TURN = 10  # In aut, the unit of time.
HERO_KIND = "player"

# The ways in which a creature can be put out of a fight.
Manner = Literal["wounds", "banished", "pacified", "drowned"]


def turns_until(then: int, now: int) -> int:
    """Between two times in aut, rounded up."""
    return -((now - then) // TURN)


@frozen(slots=True)
class Who:
    """A creature as events and lingering effects name it. It outlives the creature."""

    id: int
    kind: str
    name: str
    side: str
    label: str
    seen_by: tuple[str, ...] = ()

    @property
    def is_hero(self) -> bool:
        return self.kind == HERO_KIND


@frozen(slots=True)
class Blame:
    """Who is responsible for some harm, and by what means. `via` is their prism or the like."""

    source: Who | None
    cause: str
    via: Who | None = None
    manner: Manner = "wounds"


@frozen(slots=True)
class Identity:
    kind: str
    name: str
    side: str
    glyph: str
    colour: Colour
    label: str = ""  # What the event log calls it, if not its kind.


@frozen(slots=True)
class Position:
    cell: Point


@frozen(slots=True)
class Health:
    hp: int
    maximum: int


@frozen(kw_only=True, slots=True)
class Stats:
    """A creature's numbers before its statuses. Regeneration is in points per 100 turns."""

    hd: int
    ac: int = 0
    ev: int = 0
    mr: int = 0
    speed: int = 10
    accuracy: int = 0
    delay: int = TURN
    reach: int = 1
    stab: int = 3  # How many times its damage a blow does to the helpless.
    blows: tuple[Blow, ...] = ()
    resist: Resistances = field(factory=dict)
    resist_scale: str = "monster"
    traits: tuple[Trait, ...] = ()
    regeneration: int = 0
    stealth: int = 0
    power: int = 100  # A percentage of its spells' power.
    heroic: bool = False  # Heroes and monsters dodge and suffer poison by different rules.


@frozen(slots=True)
class Hold:
    """One source's share in a status that ends when its sources are gone."""

    source: Who | None
    until: int
    power: int


@frozen(slots=True)
class Status:
    id: str
    until: int
    power: int = 0
    source: Who | None = None
    since: int = 0
    risked: tuple[int, ...] = ()  # Its source's friends whom its blast may hurt.
    holds: tuple[Hold, ...] = ()  # If it has several sources: each one's, with the latest last.


@frozen(slots=True)
class Statuses:
    active: tuple[Status, ...]


@frozen(slots=True)
class Controlled:
    """Acts on commands from outside. Its side sees what it sees."""


@frozen(slots=True)
class Brain:
    """Acts by itself, through the function that the rules hold under this name."""

    name: str


@frozen(slots=True)
class Energy:
    """When an actor next acts. `spare` carries the fraction of an aut that its speed left over."""

    ready_at: int
    spare: int = 0


@frozen(slots=True)
class Fallen:
    """A dead hero, kept for the morgue."""

    blame: Blame


ALL = (Identity, Position, Health, Stats, Statuses, Controlled, Brain, Energy, Fallen)
