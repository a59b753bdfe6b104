"""The shapes of magic, which say where it lands. crawl/magic/plan.py works out their cells.

The facts in `ShapeFacts` give a new shape its preview, hints and animation, and let the bot use it.
A shape with rules or a look of its own, such as `Homing`, is also asked for by its class.
"""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Literal

from attrs import field

from crawl_py.content.pictures import (
    CLOCKWISE,
    NORTH,
    NORTH_EAST,
    Picture,
    extent,
    facing_toward,
    quarter_turns,
    read_picture,
)
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

Target = Literal["nearest", "farthest", "densest"]


class ShapeFacts:
    """The defaults suit an area around the caster, whose victims are hit at once.

    It is no `ABC`, which would slow every `match` on a shape. mypy checks the abstract method.
    """

    __slots__ = ()

    hostile: ClassVar[bool] = True  # It has victims. Otherwise its effects fall on the caster.
    delayed: ClassVar[bool] = False  # Some or all of its work is done on later turns.
    lies_in_wait: ClassVar[bool] = False  # It is worth casting before any foe is in reach.
    flies: ClassVar[bool] = False  # It goes along a line, and walls stop it.
    is_destination: ClassVar[bool] = False  # Its cell is where the caster goes, or puts something.

    @abstractmethod
    def reach(self, power: int) -> int:
        """How many cells from the caster it goes, or can be aimed."""

    @property
    def aimed(self) -> bool:
        """Whether the caster picks a cell."""
        return False

    @property
    def target(self) -> Target | None:
        """The foe at which it aims itself."""
        return None

    @property
    def min_range(self) -> int:
        """The distance of the nearest cell at which it can be aimed."""
        return 1

    @property
    def has_aim(self) -> bool:
        """Whether it has an aim, be that its caster's or its own."""
        return self.aimed or self.target is not None

    @property
    def turns_to_face(self) -> bool:
        """Whether its aim gives only a direction."""
        return False

    @property
    def anchored(self) -> bool:
        """Whether it is placed by where its caster stands. A hero can stride with such a shape."""
        return self.turns_to_face or not self.aimed

    @property
    def blast_radius(self) -> int | None:
        """For a shape that fills a square where it lands."""
        return None

    @property
    def has_middle(self) -> bool:
        """Whether it lies around some other cell than its caster's."""
        return bool(self.blast_radius)

    @property
    def ricochets(self) -> bool:
        return False

    @property
    def stops_at_a_body(self) -> bool:
        return self.flies

    @property
    def seekers(self) -> int:
        """How many missiles it releases that find foes for themselves."""
        return 0


@frozen
class Ranged(ShapeFacts):
    """A shape whose reach is a formula. Far-casting lengthens it."""

    range: Formula

    def reach(self, power: int) -> int:
        return min(SIGHT, self.range.typical(power))


@frozen
class Aimable(Ranged):
    """Its caster aims it, unless it has a `target`."""

    target: Target | None = field(default=None, kw_only=True)
    min_range: int = field(default=1, kw_only=True, validator=within(1, SIGHT))

    @property
    def aimed(self) -> bool:
        return self.target is None


@frozen
class Caster(ShapeFacts):
    """The caster alone."""

    hostile = False

    def reach(self, power: int) -> int:
        return 0


@frozen
class Bolt(Aimable):
    """A line toward the aim. It ends at the first creature, unless it pierces or bounces."""

    flies = True

    pierces: bool = False
    bounces: bool = False

    @property
    def ricochets(self) -> bool:
        return self.bounces

    @property
    def stops_at_a_body(self) -> bool:
        return not (self.pierces or self.bounces)


@frozen
class Burst(Aimable):
    """Flies to the aim or the first creature, and fills a square there."""

    flies = True

    radius: int = field(default=1, validator=within(0, 3))

    @property
    def blast_radius(self) -> int:
        return self.radius


@frozen
class Star(Ranged):
    """A piercing bolt in every direction. One that `bounces` back parts around its caster."""

    bounces: bool = False

    @property
    def ricochets(self) -> bool:
        return self.bounces


@frozen
class Annulus(ShapeFacts):
    """Every cell from `inner` to `outer` away."""

    outer: int = field(validator=within(1, SIGHT))
    inner: int = field(default=1, validator=within(1, SIGHT))

    def reach(self, power: int) -> int:
        return self.outer


class Spot(Aimable):
    """One empty cell that the caster picks."""

    is_destination = True
    hostile = False


@frozen
class Wisps(ShapeFacts):
    """Free cells beside the caster, from which wisps fly up to `steps` cells at foes."""

    delayed = True

    steps: Formula
    count: int = field(default=2, validator=within(1, 8))

    def reach(self, power: int) -> int:
        return self.steps.typical(power)

    @property
    def seekers(self) -> int:
        return self.count


@frozen
class Smite(Aimable):
    """A cell in reach, over the heads of whoever is between, and those within `radius` of it."""

    radius: int = field(default=0, validator=within(0, 3))

    @property
    def blast_radius(self) -> int:
        return self.radius


class Cone(Aimable):
    """A wedge toward the aim, half a cell wider on each side for every cell that it goes."""

    @property
    def turns_to_face(self) -> bool:
        return self.aimed


@frozen
class Fringe(ShapeFacts):
    """Coats the walls within `radius`. For `turns`, it works on whoever is beside one."""

    delayed = lies_in_wait = True

    radius: int = field(validator=within(1, SIGHT - 1))
    turns: Formula
    terrain: str = "icy-wall"

    def reach(self, power: int) -> int:
        return self.radius


@frozen
class Ring(ShapeFacts):
    """A wall around the caster, which moves a cell outward each turn that the caster stays put."""

    delayed = lies_in_wait = True

    outer: int = field(validator=within(1, SIGHT))
    terrain: str = "glacier-ice"

    def reach(self, power: int) -> int:
        return self.outer


@frozen
class Chain(ShapeFacts):
    """Strikes the caster's neighbours, and hops on `arcs` times from body to touching body."""

    arcs: Formula

    def reach(self, power: int) -> int:
        return 1


@frozen
class Tainted(ShapeFacts):
    """Everything in reach that is poisoned, or is poisonous enough to burn."""

    def reach(self, power: int) -> int:
        return SIGHT


@frozen
class Planted(Aimable):
    """A charge, set on an empty cell, which bursts over `radius` after two turns."""

    delayed = lies_in_wait = True

    radius: int = field(default=2, validator=within(1, 3))

    @property
    def blast_radius(self) -> int:
        return self.radius


class Homing(Aimable):
    """A slow missile that steers after its target, and is weak until it has flown four cells."""

    delayed = flies = True


@frozen
class Beside(ShapeFacts):
    """Free cells beside the caster, those nearest to a foe first."""

    hostile = False

    count: int = field(default=1, validator=within(1, 8))

    def reach(self, power: int) -> int:
        return 1


@frozen
class Familiar(ShapeFacts):
    """A sphere that follows the caster, and adds a shot of its own to each aimed attack spell."""

    hostile = False
    delayed = True

    shots: Formula
    turns: Formula

    def reach(self, power: int) -> int:
        return 1


class Tunnel(Ranged):
    """A line toward the aim that walls do not stop. It touches no creature."""

    aimed = True
    hostile = False


@frozen
class Pattern(ShapeFacts):
    """Drawn in `rows`, facing north, and perhaps again in `diagonal`, facing north-east."""

    rows: tuple[str, ...]
    aim: Literal["none", "direction", "cell"] = "none"
    diagonal: tuple[str, ...] = ()
    range: Formula | None = None
    target: Target | None = None
    min_range: int = field(default=1, validator=within(1, SIGHT))

    def __attrs_post_init__(self) -> None:
        if self.aim == "cell" and self.range is None:
            raise BadKey("range", 'is missing, and aim = "cell" needs it')
        if self.aim != "cell" and self.range is not None:
            raise BadKey("range", 'needs aim = "cell"; any other picture gives its own reach')
        for key in ("diagonal", "target"):
            if getattr(self, key) and self.aim == "none":
                raise BadKey(key, 'needs aim = "direction" or "cell"; otherwise nothing turns')
        _ = self.pictures  # So that a faulty one is refused as the content loads.

    @cached_property
    def pictures(self) -> Mapping[Point, Picture]:
        """By the direction that each faces, clockwise from north."""
        has_caster = self.aim != "cell"
        straight = read_picture("rows", self.rows, has_caster=has_caster)
        turned = quarter_turns(NORTH, straight) if self.has_aim else {NORTH: straight}
        if self.diagonal:
            slanted = read_picture("diagonal", self.diagonal, has_caster=has_caster)
            turned |= quarter_turns(NORTH_EAST, slanted)
        return {facing: turned[facing] for facing in CLOCKWISE if facing in turned}

    @cached_property
    def extent(self) -> int:
        """How far its farthest mark is from its anchor."""
        return max(map(extent, self.pictures.values()))

    def facing(self, offset: Point) -> Picture:
        """The picture for an aim at this offset from the caster. One with no aim never turns."""
        if self.aim == "none":
            return self.pictures[NORTH]
        return self.pictures[facing_toward(offset, diagonals=bool(self.diagonal))]

    @property
    def aimed(self) -> bool:
        return self.aim != "none" and self.target is None

    @property
    def turns_to_face(self) -> bool:
        return self.aim == "direction" and self.target is None

    @property
    def has_middle(self) -> bool:
        return self.aim == "cell"

    def reach(self, power: int) -> int:
        return min(SIGHT, self.range.typical(power)) if self.range else self.extent


Shape = (
    Caster | Bolt | Burst | Star | Annulus | Spot | Wisps | Smite | Cone | Fringe | Ring | Chain
    | Tainted | Planted | Homing | Beside | Familiar | Tunnel | Pattern
)  # fmt: skip
