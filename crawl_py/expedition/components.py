"""The run's state. Rooms, doors, finds and modules are entities; the rest are world records."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.expedition.floorplan import INTERIOR, centre_of
from crawl_py.expedition.setup import Unlocks
from crawl_py.expedition.tables import FindKind, Lock, Slot, Tally
from crawl_py.geometry.point import Point
from crawl_py.trackers.defence import Defence


@frozen
class Stores:
    """Also a price, or a yield. Dust is not spent: each powered room holds some of it."""

    food: int = 0
    industry: int = 0
    dust: int = 0
    keys: int = 0

    def plus(self, other: "Stores", times: int = 1) -> "Stores":
        return Stores(
            self.food + other.food * times,
            self.industry + other.industry * times,
            self.dust + other.dust * times,
            self.keys + other.keys * times,
        )

    def __str__(self) -> str:
        amounts = (self.food, "Food"), (self.industry, "Industry"), (self.dust, "Dust")
        keys = (self.keys, "key" if self.keys == 1 else "keys")
        return ", ".join(f"{amount} {name}" for amount, name in (*amounts, keys) if amount)


@frozen(kw_only=True)
class Room:
    name: str
    corner: Point
    parent: int | None
    major: Point  # The sockets of its modules.
    minors: tuple[Point, ...]
    spare: Point  # Where a secret hero would stand.
    guards: tuple[str, ...] = ()  # Until it is opened.
    opened: bool = False
    powered: bool = False

    @property
    def centre(self) -> Point:
        return centre_of(self.corner)

    @property
    def cells(self) -> list[Point]:
        return self._block(margin=0)

    @property
    def with_walls(self) -> list[Point]:
        return self._block(margin=1)

    def _block(self, margin: int) -> list[Point]:
        (left, top), (width, height) = self.corner, INTERIOR
        xs, ys = range(-margin, width + margin), range(-margin, height + margin)
        return [Point(left + x, top + y) for y in ys for x in xs]

    def holds(self, cell: Point) -> bool:
        """Its doorways count too, so a hero in one is in both rooms."""
        x, y = cell.x - self.corner.x, cell.y - self.corner.y
        return -1 <= x <= INTERIOR.x and -1 <= y <= INTERIOR.y


@frozen(kw_only=True)
class Door:
    """A door that is still shut, from `room` to `beyond`."""

    cells: tuple[Point, ...]
    room: int
    beyond: int
    lock: Lock = ""
    webbed: bool = False  # The Hellspider is behind it.


@frozen(kw_only=True)
class Find:
    """`goods` are a merchant's gear, an artifact's modules, or a stranger's place in the roster."""

    kind: FindKind
    at: Point
    room: int
    goods: tuple[str, ...] = ()
    improvements: int = 0
    unit: int | None = None


@frozen(kw_only=True)
class Module:
    """It has a `unit` on the board only while its room is powered. Else it keeps its `wear`."""

    kind: str
    room: int
    at: Point
    unit: int | None = None
    wear: int = 0


@frozen
class Standing:
    """An order that holds until it is done or recalled."""

    kind: Literal["post", "run", "escort"]
    to: Point


@frozen(kw_only=True)
class Member:
    """What a hero has besides a class."""

    hero: str
    level: int = 1
    gear: Mapping[Slot, str] = field(factory=dict)
    floors: int = 0  # Come through with the party.
    standing: Standing | None = None
    holds_fire: bool = False
    recharging: Mapping[str, int] = field(factory=dict)  # Doors until each skill is ready.
    surging: Mapping[str, int] = field(factory=dict)  # Rounds left of each skill in use.
    fed: bool = False  # Whether Food has healed them this round.


@frozen(kw_only=True)
class Crystal:
    """It stands on the board as `unit`, or else has a `bearer` and keeps its `wear`."""

    unit: int | None = None
    bearer: int | None = None
    wear: int = 0
    carried: int | None = None  # Rounds since it was first lifted on this floor.
    lit: bool = False  # Whether it has powered any other room on this floor.


@frozen(kw_only=True)
class Siege:
    """The next one is due when `unrest` is full. `count` are those met on this floor."""

    FULL: ClassVar[int] = 100

    unrest: int = 0
    count: int = 0


@frozen(kw_only=True)
class Breach:
    """A place from which a wave of `band` will come in `wait` rounds. It has `sent` some already.

    It closes after so many `waves`, or sooner if it has a burrow for its `unit` and that dies.
    """

    room: int
    at: Point
    band: tuple[str, ...]
    waves: int = 1
    sent: int = 0
    wait: int = 0
    unit: int | None = None


@frozen(kw_only=True)
class Grudge:
    """The Hellspider's count of each class's damage, and the wards that she has drawn from it."""

    defence: Defence = Defence()
    wards: Mapping[str, int] = field(factory=dict)
    unit: int | None = None


@frozen(kw_only=True)
class Progress:
    depth: int = 1
    tiers: Mapping[str, int] = field(factory=dict)  # Of each module that can be built.
    pack: tuple[str, ...] = ()
    met: tuple[str, ...] = ()  # No hero is met twice in a run.
    tallies: Mapping[Tally, int] = field(factory=dict)
    unlocks: Unlocks = Unlocks()
    fought: int = 0  # Rounds of the battle that is going on.
    undoing: str = ""  # What lost the run.


SAVED = (Stores, Room, Door, Find, Module, Member, Crystal, Grudge, Progress, Siege, Breach)
