"""Branches, and what lives in them."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.places import MapColours
from crawl_py.content.portals import Portal
from crawl_py.content.terms import Colour
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import within

Layout = Literal[
    "rooms", "halls", "ruins", "caves", "chambers", "lakes", "canals", "forges", "grottoes",
    "tunnels", "orb", "geodes", "seams", "cellblocks", "naves",
]  # fmt: skip

Pool = Literal["side", "portal"]
# How many of a pool's branches a game has.
DRAWN_FROM_POOL: Mapping[Pool, int] = {"side": 2, "portal": 2}


@frozen(slots=True)
class Spawn:
    """With a `habitat`, it starts in that terrain, at a spot that a walker can get beside."""

    monster: str
    first: int = 1
    last: int = 99
    weight: int = field(default=10, validator=within(1, 10_000))
    habitat: Literal["deep-water", "lava"] | None = None


@frozen(slots=True)
class UniqueSpawn:
    """A unique, which in `chance` games out of 100 is on one level from `first` to `last`."""

    monster: str
    first: int = field(validator=within(1, 27))
    last: int = field(validator=within(1, 27))
    chance: int = field(default=60, validator=within(1, 100))


@frozen(kw_only=True, slots=True)
class Ground:
    """Terrain for a `share` in 100 of the floor that is clear of the walls. Kinds take turns."""

    terrain: tuple[str, ...]
    share: int = field(validator=within(1, 80))
    lies_in: Literal["dots", "drifts", "rows"]


@frozen(kw_only=True, slots=True)
class Branch:
    """A run of levels. In formulas, P is the depth within it.

    An optional branch is entered from level `side_of` of `parent`; any other, from its last level.
    One that is `instead_of` another opens beside it, leads to all that it does, and closes it.
    """

    id: str
    name: str
    title: str
    depth: int = field(validator=within(1, 27))
    parent: str | None = None
    side_of: int | None = field(default=None, validator=within(1, 27))
    side_until: int | None = field(default=None, validator=within(1, 27))  # Or as deep as this.
    pool: Pool | None = None  # Without one, it is in every game.
    instead_of: str | None = None
    portal: Portal | None = None
    ground_in_brief: str = ""  # This and the next are phrases for a fork to say.
    foes_in_brief: str = ""
    prizes: tuple[str, ...] = ()  # One is drawn for its last level. Items are written as in kits.
    aliases: tuple[str, ...] = ()
    layouts: tuple[Layout, ...]
    ground: tuple[Ground, ...] = ()
    wall: str = "rock"
    wall_colour: Colour
    floor_colour: Colour
    palette: MapColours | None = None  # In the place of those two, given 256 colours or more.
    entrance: str = "stairs-down"
    groups: Formula
    band: Formula | None = None  # How many in a group. Without it, a leader brings only its own.
    hero_level: Formula | None = None  # What is usual here, for generated fights.
    items: Formula
    gold: Formula | None = None  # How many piles.
    traps: Formula | None = None
    shop_chance: int = field(default=0, validator=within(0, 100))
    webs: int = 0
    monsters: tuple[Spawn, ...] = ()
    uniques: tuple[UniqueSpawn, ...] = ()
    # Percentages of groups: a lone monster from deeper down, and a lone one that is awake.
    stray_chance: int = field(default=0, validator=within(0, 100))
    wander_chance: int = field(default=0, validator=within(0, 100))

    @property
    def side_levels(self) -> range:
        """Those of its parent that an optional branch may be entered from."""
        return (
            range(self.side_of, (self.side_until or self.side_of) + 1) if self.side_of else range(0)
        )

    @property
    def is_fixed(self) -> bool:
        """Whether every game has it, and in the same place."""
        return not (self.pool or self.side_until)
