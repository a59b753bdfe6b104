"""What happened. Messages, animations, the log and the Hellspider all read these."""

from typing import ClassVar, Literal, NamedTuple, TypeVar

from attrs import field

from crawl_py.content.terms import Element
from crawl_py.core.records import frozen
from crawl_py.core.words import tag_of
from crawl_py.engine.components import Manner, Who
from crawl_py.geometry.point import Point

C = TypeVar("C")

WeaponClass = Literal["", "fast", "hard", "missile"]
Means = Literal["", "spell", "wand", "weapon", "conjuration"]
StrideWay = Literal["", "toward", "away", "left", "right"]  # As one who faces the target has it.
Ending = Literal["won", "died", "left", "abandoned"]

EVENT_KINDS: dict[str, type["Event"]] = {}  # By their names in the log.


@frozen
class Event:
    tag: ClassVar[str] = ""  # Its name in the log, if not that of its class.
    time: int = field(default=0, kw_only=True)

    def __init_subclass__(cls) -> None:
        EVENT_KINDS[cls.tag or tag_of(cls)] = cls


@frozen
class Refused(Event):
    reason: str


@frozen
class Asked(Event):
    question: str


@frozen
class Summoned(Event):
    actor: Who
    ally: Who


@frozen
class Transformed(Event):
    target: Who
    into: Who


class HitStyle(NamedTuple):
    """How a hit was dealt. Poison, clouds and the like have no `means`, and so no style."""

    means: Means = ""
    shape: str = ""
    distance: int = 0
    stride: StrideWay = ""


@frozen(kw_only=True)
class Damaged(Event):
    """`resisted` is the pips that met the element: below zero for a weakness.

    Only a hero's hit has the fields of a `HitStyle`. `guard` is the percentage that got past one.
    """

    tag = "damage"
    source: Who | None
    target: Who
    target_kind: str
    at: Point
    amount: int
    cause: str
    element: Element = "physical"
    elemental: int = 0
    by_ally: bool = False
    hexed: bool = False
    stab: bool = False
    verb: str = ""
    resisted: int = 0
    weapon: WeaponClass = ""
    via: Who | None = None
    means: Means = ""
    shape: str = ""
    distance: int = 0
    stride: StrideWay = ""
    guard: int = 100

    @property
    def style(self) -> HitStyle:
        return HitStyle(self.means, self.shape, self.distance, self.stride)


@frozen
class Missed(Event):
    source: Who
    target: Who
    cause: str
    manner: Literal["dodged", "fumbled", "resisted", "warded", "immune"] = "dodged"


@frozen
class Died(Event):
    tag = "death"
    target: Who
    source: Who | None
    cause: str
    at: Point
    manner: Manner = "wounds"
    via: Who | None = None
    # The victim's components, for reactions such as a blast.
    remains: tuple[object, ...] = field(default=(), eq=False, repr=False, metadata={"secret": True})

    def remnant(self, kind: type[C]) -> C | None:
        return next((part for part in self.remains if isinstance(part, kind)), None)


@frozen
class Faded(Event):
    """A conjured thing ended without dying."""

    target: Who
    at: Point


@frozen
class Restored(Event):
    """Amounts below zero were drained or spent."""

    target: Who
    hp: int = 0
    mp: int = 0


@frozen
class StatusBegan(Event):
    target: Who
    status: str


@frozen
class StatusEnded(Event):
    target: Who
    status: str
    expired: bool


@frozen
class Sighted(Event):
    side: str
    foes: tuple[Who, ...]


@frozen
class Ended(Event):
    ending: Ending
