"""A parsed vault: a map, and operations on it in the order that they were written."""

from typing import Literal

from attrs import frozen

# Alternatives, each with its weight.
Options = tuple[tuple[str, int], ...]


@frozen
class DepthRange:
    """`last` None is the branch's last level, and so is `first` None."""

    branch: str | None
    first: int | None
    last: int | None
    denies: bool = False


@frozen
class Subst:
    """Replace glyphs, rolling for each cell, or `once` for them all."""

    glyphs: str
    options: Options
    once: bool


@frozen
class Deal:
    """One part of an NSUBST. A `count` of None takes all the cells that are left."""

    count: int | None
    options: Options
    once: bool


@frozen
class NSubst:
    glyphs: str
    deals: tuple[Deal, ...]


@frozen
class Shuffle:
    blocks: tuple[str, ...]


Operation = Subst | NSubst | Shuffle


@frozen
class Meaning:
    """What some final glyphs stand for. Every entry of `pile` is placed."""

    layer: Literal["feature", "monster", "item"]
    glyphs: str
    pile: tuple[Options, ...]
    once: bool
    line: int
    is_slot: bool = False  # From MONS or ITEM, and so not used if a K-line names the glyph.


@frozen(kw_only=True)
class Vault:
    name: str
    file: str
    line: int
    tags: tuple[str, ...] = ()
    depths: tuple[DepthRange, ...] = ()
    places: tuple[DepthRange, ...] = ()
    weight: int = 10
    operations: tuple[Operation, ...] = ()
    meanings: tuple[Meaning, ...] = ()
    rows: tuple[str, ...] = ()
