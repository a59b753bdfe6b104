"""Terrain and clouds."""

from typing import Literal

from crawl_py.content.magic import Damage, Envenom, Inflict, Magic
from crawl_py.content.terms import Colour, Element, Trait
from crawl_py.core.records import frozen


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
    molten: bool = False  # Not even swimmers enter.
    opens_to: str | None = None
    closes_to: str | None = None
    stairs: Literal["up", "down"] | None = None
    barred: str = ""  # Why these stairs cannot be taken.
    snare: Inflict | None = None
    hazard: Hazard | None = None
    trap: Magic | None = None  # It goes off once, under a hero.
    notable: bool = False
    flammable: bool = False
    diggable: bool = False
    earthed: bool = False  # Lightning does not bounce off it.


@frozen(kw_only=True)
class CloudKind:
    id: str
    name: str
    description: str
    colour: Colour
    hazard: Hazard | None = None
    flammable: bool = False
    becomes: str | None = None  # After one action, if its cell is empty by then.
