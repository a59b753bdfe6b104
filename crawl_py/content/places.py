"""Terrain and clouds."""

import re
from typing import Literal

from attrs import field

from crawl_py.content.magic import Damage, Envenom, Inflict, Magic
from crawl_py.content.terms import Colour, Element, Trait
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within


@frozen(kw_only=True, slots=True)
class Hazard:
    """What a cell does each turn to a creature in it. Resisting `warded_by` stops it all."""

    cause: str
    damage: Damage
    poison: Envenom | None = None
    inflicts: Inflict | None = None
    spares: tuple[Trait, ...] = ()
    warded_by: Element | None = None


@frozen(kw_only=True, slots=True)
class GivingWay:
    """Ground turns into `terrain` for some `turns`, once it is `left` on foot or `used` to focus.

    That is at the end of the action, and never drops anybody who is there by then.
    """

    when: Literal["left", "used"]
    terrain: str
    turns: int = field(validator=within(1, 100))


@frozen(kw_only=True, slots=True)
class Vent:
    """In a fight, it blows after the hero's action on one `beat` of `every` so many."""

    beat: int = field(validator=within(1, 9))
    every: int = field(validator=within(2, 9))
    blast: Hazard

    def __attrs_post_init__(self) -> None:
        if self.beat > self.every:
            raise BadKey("beat", f"is past every, {self.every}, so it would never blow")

    def is_due(self, turn: int) -> bool:
        return turn % self.every + 1 == self.beat


@frozen(kw_only=True, slots=True)
class Terrain:
    """`solid` stops effects and `opaque` stops sight: glass is just the first, grass the second."""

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
    focuses: bool = False  # A spell or a technique from here is strong on every cell.
    gives_way: GivingWay | None = None
    vent: Vent | None = None

    @property
    def is_fixture(self) -> bool:
        """Whether it is more than ground, so that no rule may lay it or take it away."""
        is_door = self.opens_to or self.closes_to
        return bool(self.stairs or self.notable or is_door or self.id == "unseen")

    @property
    def is_restless(self) -> bool:
        return bool(self.gives_way or self.vent)


@frozen(kw_only=True, slots=True)
class MapColours:
    """A branch's walls, its lit floor, and the dots on that."""

    wall: str
    floor: str
    dots: str

    def __attrs_post_init__(self) -> None:
        for key, colour in (("wall", self.wall), ("floor", self.floor), ("dots", self.dots)):
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                raise BadKey(key, f"must be a colour such as #87875f, not {colour[:40]!r}")


@frozen(kw_only=True, slots=True)
class CloudKind:
    id: str
    name: str
    description: str
    colour: Colour
    hazard: Hazard | None = None
    flammable: bool = False
    becomes: str | None = None  # After one action, if its cell is empty by then.
