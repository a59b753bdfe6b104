"""A parsed vault: a map, and operations on it in the order that they were written."""

from bisect import bisect_right
from typing import Literal

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.geometry.point import COMPASS, Point

LEVEL_WIDTH, LEVEL_HEIGHT = 80, 70
DEFAULT_WEIGHT = 10
NOTHING = "nothing"

# The side or corner of the level that each compass word of ORIENT names.
PINS = {
    "north": COMPASS["n"], "northeast": COMPASS["ne"], "east": COMPASS["e"],
    "southeast": COMPASS["se"], "south": COMPASS["s"], "southwest": COMPASS["sw"],
    "west": COMPASS["w"], "northwest": COMPASS["nw"],
}  # fmt: skip
ORIENTS = ("float", "encompass", "centre", *PINS)

# Alternatives, each with its weight.
Options = tuple[tuple[str, int], ...]
Layer = Literal["feature", "monster", "item"]
SLOTS: dict[Layer, str] = {"monster": "1234567", "item": "defghijk"}


@frozen
class Source:
    """A directive's value. `breaks` are the offsets at which it went on to another line."""

    line: int
    text: str
    breaks: tuple[int, ...] = ()

    def line_of(self, fragment: str) -> int:
        """The physical line that holds some of the text."""
        for part in (fragment.strip(), *sorted(fragment.split(), key=len, reverse=True)):
            if part and (offset := self.text.find(part)) >= 0:
                return self.line + bisect_right(self.breaks, offset)
        return self.line


@frozen
class Remark:
    line: int
    text: str


@frozen
class DepthRange:
    """None, as `first` or `last`, stands for the branch's last level."""

    branch: str | None
    first: int | None
    last: int | None
    denies: bool = False
    above_last: int = 0  # For `$-1`: so many levels above the last.


@frozen
class Odds:
    """A WEIGHT, or a CHANCE in 10,000. With no ranges, it holds wherever no other does."""

    value: int
    ranges: tuple[DepthRange, ...] = ()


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


@frozen
class Clear:
    glyphs: str


@frozen
class Paint:
    """COLOUR, which sticks to the cells whatever their glyphs later become."""

    glyphs: str
    options: Options
    once: bool
    source: Source


@frozen
class Prop:
    """KPROP, which sticks like a colour."""

    glyphs: str
    options: Options
    once: bool
    source: Source


@frozen
class Mask:
    """KMASK, which goes by the final glyphs."""

    glyphs: str
    names: tuple[str, ...]
    source: Source


@frozen
class Subvault:
    glyphs: str
    tags: Options
    source: Source


Operation = Subst | NSubst | Shuffle | Clear | Paint | Prop | Subvault


@frozen
class Meaning:
    """What a final glyph stands for. `entries` are a pile of items, or a monster's fallbacks."""

    layer: Layer
    glyphs: str
    entries: tuple[Options, ...]
    once: bool
    source: Source


@frozen(kw_only=True, eq=False)
class Vault:
    name: str
    file: str
    line: int
    tags: tuple[str, ...] = ()
    depths: tuple[DepthRange, ...] = ()
    places: tuple[DepthRange, ...] = ()
    weights: tuple[Odds, ...] = ()
    chances: tuple[Odds, ...] = ()
    orient: str | None = None  # None for a minivault.
    operations: tuple[Operation, ...] = ()
    slots: tuple[Meaning, ...] = ()  # From MONS and ITEM.
    keyed: tuple[Meaning, ...] = ()  # From KFEAT, KMONS and KITEM.
    masks: tuple[Mask, ...] = ()
    rows: tuple[str, ...] = ()
    tag_lines: dict[str, int] = field(factory=dict)
    depth_line: int = 0  # That of the first DEPTH or PLACE, or else of the name.
    map_line: int = 0  # That of the first row.
    ignored: tuple[Remark, ...] = ()  # Directives that do nothing here, and slots past the last.
    flaw: Remark | None = None  # Lua, or an error: either way it cannot be rolled.
    size: Point = field(init=False)

    @size.default
    def _size(self) -> Point:
        return Point(max(map(len, self.rows), default=0), len(self.rows))

    @property
    def subvaults(self) -> list[Subvault]:
        return [operation for operation in self.operations if isinstance(operation, Subvault)]
