"""The events of her story."""

from typing import Literal

from attrs import frozen

from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.geometry.point import Point
from crawl_py.hellspider.defence import Gain
from crawl_py.hellspider.forms import Gift


@frozen
class HellspiderArrived(Event):
    actor: Who
    fight: int
    fights: int
    as_rune: bool


@frozen
class HellspiderWithdrew(Event):
    """She was left alone, and will come back whole."""

    actor: Who


@frozen
class FightEnded(Event):
    fight: int
    final: bool
    manner: Literal["wounds"] = "wounds"


@frozen
class PowerGained(Event):
    """`count` is how many times she now has this power."""

    gain: Gain
    count: int


@frozen
class GiftGained(Event):
    gift: Gift
    brand: str | None


@frozen
class CellsMarked(Event):
    actor: Who
    manner: str
    cells: tuple[Point, ...]


@frozen
class MarksStruck(Event):
    actor: Who
    manner: str
    cells: tuple[Point, ...]
    caught: bool


@frozen
class Spun(Event):
    actor: Who
    what: Literal["spawn", "web-traps"]
