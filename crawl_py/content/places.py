"""Terrain, clouds and branches."""

from typing import Literal

from attrs import field, frozen

from crawl_py.content.magic import Damage, Envenom, Inflict
from crawl_py.content.terms import Colour, Element, Trait
from crawl_py.core.dice import Formula
from crawl_py.core.schema import within


@frozen(kw_only=True)
class Hazard:
    """What a cell does each turn to a creature in it. Resisting `warded_by` stops it all."""

    cause: str
    damage: Damage
    poison: Envenom | None = None
    inflicts: Inflict | None = None
    spares: tuple[Trait, ...] = ()
    warded_by: Element | None = None


@frozen(kw_only=True)
class Terrain:
    """`solid` stops effects and `opaque` stops sight: glass is the first without the second."""

    id: str
    name: str
    description: str
    glyph: str
    fancy_glyph: str = ""
    colour: Colour | None = None  # None takes the branch's wall or floor colour.
    solid: bool = False
    opaque: bool = False
    water: Literal["shallow", "deep"] | None = None
    opens_to: str | None = None
    closes_to: str | None = None
    stairs: Literal["up", "down"] | None = None
    barred: str = ""  # Why these stairs cannot be taken.
    snare: Inflict | None = None
    hazard: Hazard | None = None
    notable: bool = False


@frozen(kw_only=True)
class CloudKind:
    id: str
    name: str
    description: str
    colour: Colour
    hazard: Hazard | None = None


@frozen
class Spawn:
    monster: str
    first: int = 1
    last: int = 99
    weight: int = field(default=10, validator=within(1, 10_000))


@frozen(kw_only=True)
class Branch:
    """A run of levels. In formulas, P is the depth within it.

    An optional branch is entered from level `side_of` of `parent`; any other, from its last level.
    """

    id: str
    name: str
    title: str
    depth: int = field(validator=within(1, 27))
    parent: str | None = None
    side_of: int | None = field(default=None, validator=within(1, 27))
    aliases: tuple[str, ...] = ()
    layouts: tuple[Literal["rooms", "caves", "chambers"], ...]
    wall: str = "rock"
    wall_colour: Colour
    floor_colour: Colour
    entrance: str = "stairs-down"
    groups: Formula
    items: Formula
    webs: int = 0
    monsters: tuple[Spawn, ...]
