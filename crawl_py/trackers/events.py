"""The Hellspider's events. With the damage done to her, they are enough to rebuild her state."""

from typing import Literal

from crawl_py.content.guard import HabitAnswer
from crawl_py.content.hellspider import Gift
from crawl_py.core.records import frozen
from crawl_py.engine.components import Manner
from crawl_py.engine.events import Event
from crawl_py.trackers.terms import Gain, Limb, LimbBrand

Entrance = Literal["webs", "rune", "post", "ambush", "chase"]
Outcome = Literal[Manner, "skipped"]
Reception = Literal["dodged", "resisted", "unresisted", "weakness"]


@frozen
class SagaBegan(Event):
    """`brands` has one for each limb, or none if her attack does not learn."""

    preset: str
    fights: int
    brands: tuple[LimbBrand, ...] = ()
    resets_weights: bool = False


@frozen
class HellspiderArrived(Event):
    fight: int
    fights: int
    entrance: Entrance
    is_first: bool = False  # The hero has not met her before.


class HellspiderWithdrew(Event):
    """She was left alone, and will come back whole."""


class SubjectsScattered(Event):
    """The sleepers near her post have gone to a far part of the level."""


@frozen
class PatternShown(Event):
    """She has marked a new pattern for the first time in this fight."""

    pattern: str


@frozen
class Countered(Event):
    answer: HabitAnswer


@frozen
class FightEnded(Event):
    fight: int
    final: bool
    manner: Outcome = "wounds"


class Quaked(Event):
    """The webs have fallen from the stairs, and shafts have opened."""


class RuneRevealed(Event):
    pass


class ChaseBegan(Event):
    """The rune was taken while she lives."""


@frozen
class PowerGained(Event):
    """`count` is how many times she now has this power. `fights` are those that taught it."""

    gain: Gain
    count: int
    fights: tuple[int, ...] = ()


class CountersHalved(Event):
    pass


@frozen
class GiftGained(Event):
    gift: Gift
    brand: str | None = None
    cause: Literal["depth", "skipped", "fled"] = "depth"


@frozen
class LimbMet(Event):
    """How the hero took one attack of hers. `step` is how far that moves her weights."""

    limb: Limb
    reception: Reception
    step: int
    soaked: bool = False


@frozen
class HabitChanged(Event):
    """A shift in her weights that is large enough to tell."""

    cause: Literal[Reception, "soaked"]
    element: LimbBrand
