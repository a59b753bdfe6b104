"""Branches, and what lives in them."""

from typing import Literal

from attrs import field, frozen

from crawl_py.content.terms import Colour
from crawl_py.core.dice import Formula
from crawl_py.core.schema import within

Layout = Literal["rooms", "caves", "chambers"]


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
    layouts: tuple[Layout, ...]
    wall: str = "rock"
    wall_colour: Colour
    floor_colour: Colour
    entrance: str = "stairs-down"
    groups: Formula
    items: Formula
    webs: int = 0
    monsters: tuple[Spawn, ...]
