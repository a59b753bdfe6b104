"""The events of monsters that do more than strike and cast."""

from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.geometry.point import Point

Trick = Literal[
    "mend", "drum", "fetch", "raise", "split", "lunge", "jab", "stumble", "yank", "swap", "dowse",
    "siphon",
]  # fmt: skip


@frozen
class TrickPlayed(Event):
    """`other` is the one that it was played on, or that came of it."""

    actor: Who
    trick: Trick
    other: Who


@frozen
class Spoke(Event):
    actor: Who
    words: str


@frozen
class SealBroken(Event):
    """That of a player ghost's vault."""

    actor: Who


@frozen
class HeadSevered(Event):
    """Unless the stump was `sealed`, two have grown in its place."""

    target: Who
    sealed: bool


@frozen
class CellsMarked(Event):
    """`manner` is the name of the marked attack, such as `charge`. Its first `beat` is 0."""

    actor: Who
    manner: str
    cells: tuple[Point, ...]
    beat: int = 0


@frozen
class MarksStruck(Event):
    actor: Who
    manner: str
    cells: tuple[Point, ...]
    caught: bool


@frozen
class Spun(Event):
    """A spider has hatched a spiderling, or flung webs."""

    actor: Who
    what: Literal["spawn", "web-traps"]
