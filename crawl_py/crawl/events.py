"""What can happen in the solo game, besides the engine's own events."""

from typing import Literal

from attrs import field

from crawl_py.content.items import Item
from crawl_py.content.terms import Skill
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Order
from crawl_py.engine.components import Manner, Who
from crawl_py.engine.events import Damaged, Event, Missed
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point

Gait = Literal["walk", "swap", "knockback", "pull", "blink", "teleport", "leap", "arrive"]

UNSEEN_IN_THE_WAY = "Something unseen is in the way."


@frozen
class Moved(Event):
    tag = "move"
    actor: Who
    origin: Point = field(metadata={"logged_as": "from"})
    to: Point
    gait: Gait


@frozen
class Struggled(Event):
    """A step failed, for a web, a grip or confusion."""

    actor: Who
    against: Literal["hold", "wall", "confusion"]
    terrain: str = ""  # For "wall": what was in the way, which may be water or a door too.


@frozen
class Thwarted(Event):
    """An action took its time, but did not go as meant, for a reason that its actor now learns."""

    actor: Who
    reason: str


@frozen
class TrapSprung(Event):
    actor: Who
    trap: str


@frozen
class DoorMoved(Event):
    actor: Who
    at: Point
    opened: bool


@frozen
class Travelled(Event):
    actor: Who
    origin: Place = field(metadata={"logged_as": "from"})
    to: Place
    terrain: str
    first_visit: bool
    followers: tuple[Who, ...]


@frozen
class TechniqueUsed(Event):
    """After its step, and before its blows."""

    tag = "technique"
    actor: Who
    technique: str
    at: Point
    cells: tuple[Point, ...]
    strong: tuple[Point, ...] = ()
    parried_by: tuple[Who, ...] = ()
    name: str = ""  # A weapon may have its own. Older events have none.


@frozen
class FollowedThrough(Event):
    """After the attack of a stride, and before whatever the hero's species adds to it."""

    tag = "follow-through"
    actor: Who
    fed: bool = False


@frozen
class SpellCast(Event):
    """`flight` is the way that a missile took, in order. `strong` are its strong cells."""

    tag = "cast"
    actor: Who
    spell: str
    at: Point
    cells: tuple[Point, ...]
    flight: tuple[Point, ...]
    strong: tuple[Point, ...] = ()


@frozen
class Flared(Event):
    """Lingering magic has acted: a blast, an arc, a sphere's shot or a ring's advance.

    So too for the fall of a charge or a god's storm, and for each stage of a spell after its first.
    """

    cause: str
    manner: Literal["blast", "arc", "shot", "advance", "fall", "stage", "storm"]
    at: Point
    cells: tuple[Point, ...]
    seen_by: tuple[str, ...]


@frozen
class Miscast(Event):
    actor: Who
    spell: str


@frozen
class ItemUsed(Event):
    actor: Who
    item: str
    at: Point
    cells: tuple[Point, ...]
    flight: tuple[Point, ...]
    left: int


@frozen
class Repelled(Event):
    """A deathless creature was brought to 0 HP, and has left the level."""

    target: Who
    source: Who | None
    at: Point
    manner: Manner = "wounds"


@frozen
class Poisoned(Event):
    target: Who
    again: bool


@frozen
class PoisonEnded(Event):
    target: Who


@frozen
class Shouted(Event):
    actor: Who


@frozen
class AlliesOrdered(Event):
    actor: Who
    order: Order
    target: Who | None = None


@frozen
class WaypointsChanged(Event):
    """`added` are the numbers that were set or moved."""

    actor: Who
    added: tuple[int, ...]
    deleted: tuple[int, ...]


@frozen
class Discovered(Event):
    side: str
    at: Point
    terrain: str | None = None
    item: Item | None = None
    sign: str = ""  # A shop's name.


@frozen
class LevelCleared(Event):
    """The last foe that could roam the level is dead."""

    side: str


@frozen
class Mapped(Event):
    side: str


@frozen
class SteppedOn(Event):
    """What lies under a hero who has just arrived on a cell."""

    actor: Who
    items: tuple[Item, ...]
    terrain: str | None
    sign: str = ""


@frozen
class ItemHandled(Event):
    actor: Who
    item: Item
    letter: str
    manner: Literal["picked-up", "dropped", "equipped", "unequipped", "enchanted", "inscribed"]


@frozen
class SpellsChanged(Event):
    actor: Who
    spells: tuple[str, ...]
    manner: Literal["found", "memorised", "forgot", "quivered"]


@frozen
class Struck(Event):
    """A polearm's thrust or a bow's shot, before any blow that it lands."""

    actor: Who
    flight: tuple[Point, ...]
    met_somebody: bool


@frozen
class Identified(Event):
    actor: Who
    look: str
    kind: str


@frozen
class ClockStruck(Event):
    """With no turns left, the hero has just withered."""

    actor: Who
    turns_left: int


@frozen
class Ambushed(Event):
    actor: Who


@frozen
class Bought(Event):
    actor: Who
    item: Item
    cost: int


@frozen
class GoldTaken(Event):
    actor: Who
    amount: int
    total: int


@frozen
class Converted(Event):
    actor: Who
    god: str


@frozen
class GodAngered(Event):
    actor: Who
    god: str
    piety_lost: int


@frozen
class BoonGained(Event):
    actor: Who
    god: str
    text: str
    ability: str | None


@frozen
class BoonSuspended(Event):
    """It holds again from `piety` up."""

    actor: Who
    god: str
    piety: int


@frozen
class GiftsOffered(Event):
    actor: Who
    god: str


@frozen
class TollPaid(Event):
    actor: Who
    god: str
    piety_lost: int


@frozen
class Renounced(Event):
    actor: Who
    god: str


@frozen
class WrathMarked(Event):
    actor: Who
    god: str
    text: str


@frozen
class WrathEnded(Event):
    actor: Who
    god: str


@frozen
class LevelGained(Event):
    actor: Who
    level: int


@frozen
class RefinementsOffered(Event):
    actor: Who
    refinements: tuple[str, ...]


@frozen
class Refined(Event):
    actor: Who
    refinement: str


@frozen
class SkillRose(Event):
    actor: Who
    skill: Skill
    level: int


@frozen
class SkillTargetReached(Event):
    """The skill is still trained if no other is."""

    actor: Who
    skill: Skill
    is_still_trained: bool


# The commonest events. None is ever a note or a milestone, so those pass over them at once.
EVERYDAY = frozenset({Moved, SteppedOn, Damaged, Missed})
