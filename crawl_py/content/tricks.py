"""Tricks of position that a monster's entry can draw or name. They work beside any brain."""

from functools import cached_property
from typing import Literal

from attrs import field

from crawl_py.content.brains import Habit
from crawl_py.content.pictures import NORTH, STRONG, WEAK
from crawl_py.content.shapes import Pattern
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import SIGHT


@frozen(kw_only=True, slots=True)
class Signature:
    """A marked attack of its own. Its `name` is a verb, as in `about to swing`.

    Each of its `beats` is marked as the one before falls, until one catches a foe. All their
    cells are struck. It leaps to an `X`, and an `o` gets the terrain that it `leaves`, or `cloud`.
    """

    name: str
    windup: str
    beats: tuple[Pattern, ...]
    chance: int = field(default=35, validator=within(1, 100))
    times: int = field(default=2, validator=within(1, 3))  # How often each blow falls.
    stagger: int = field(default=0, validator=within(0, 10))  # The turns that a miss costs it.
    around: Literal["corpses", "friends"] | None = None  # On each of them, and not on its foe.
    follows: bool = False  # Each beat is aimed afresh.
    sweeps: bool = False  # Each beat is turned an eighth further round.
    leaves: str | None = None
    cloud: str | None = None
    lasts: int = field(default=8, validator=within(1, 1000))

    def __attrs_post_init__(self) -> None:
        if not self.beats:
            raise BadKey("beats", "needs at least one picture")
        if self.sweeps and not all(beat.turns_to_face and beat.diagonal for beat in self.beats):
            raise BadKey("sweeps", 'needs aim = "direction" and a diagonal in every beat')
        if self.around and not all(beat.has_middle for beat in self.beats):
            raise BadKey("around", 'needs aim = "cell" in every beat')
        drawn = [[*picture.values()] for beat in self.beats for picture in beat.pictures.values()]
        if any(marks.count(STRONG) > (0 if self.around else 1) for marks in drawn):
            raise BadKey("beats", "has more than one X to land on")
        if any(WEAK in marks for marks in drawn) != bool(self.leaves or self.cloud):
            raise BadKey("beats", "an o goes with `leaves` or `cloud`, and needs one of them")

    @cached_property
    def habit(self) -> Habit:
        """Previews cannot tell where the corpses or friends will be, and so expect no pause."""
        first = self.beats[0]
        distances = range(first.min_range, first.reach(0) + 1)
        return Habit(chance=self.chance, distances=distances, stays_put=0 if self.around else 100)


@frozen(kw_only=True, slots=True)
class Shield:
    """It takes `percent` of each hit, unless that comes from one of the cells drawn in `gaps`."""

    gaps: Pattern
    percent: int = field(default=25, validator=within(1, 99))

    def __attrs_post_init__(self) -> None:
        if self.gaps.has_middle:
            raise BadKey("gaps", 'is drawn round its bearer, and so cannot have aim = "cell"')


@frozen(kw_only=True, slots=True)
class Footing:
    """It has the `status` while it stands `on` such ground, by a wall, or `beside` such a one."""

    status: str
    on: tuple[str, ...] = ()
    by_wall: bool = False
    beside: str | None = None

    def __attrs_post_init__(self) -> None:
        if not (self.on or self.by_wall or self.beside):
            raise BadKey("status", "needs `on`, `by_wall` or `beside`, to say where it is had")


@frozen(kw_only=True, slots=True)
class Tricks:
    signature: Signature | None = None
    shield: Shield | None = None
    footing: Footing | None = None
    strikes: Pattern | None = None  # The only cells that its blows fall on, near or far.
    mirrors: Literal["same", "opposite"] | None = None  # The step that it takes with its foe's.
    leash: int = field(default=0, validator=within(0, SIGHT - 2))  # The cells that a foe may stray.
    strides: bool = False  # It may step as it marks its signature, or casts an anchored spell.
    swaps_out: bool = False  # After a blow, it trades places with a friend who is not in the fight.

    def __attrs_post_init__(self) -> None:
        if self.strikes and self.strikes.aim != "none":
            raise BadKey("strikes", "does not turn, and so takes no aim")

    @cached_property
    def struck_offsets(self) -> Cells:
        return frozenset(self.strikes.pictures[NORTH]) if self.strikes else frozenset()

    def mirrored(self, cell: Point, step: Point) -> Point:
        """Where one on `cell` goes, when its foe takes this step."""
        return cell.plus(step) if self.mirrors == "same" else cell.minus(step)
