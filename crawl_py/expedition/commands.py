"""The run's orders, beside those of a fight. `actor` is the hero concerned, or else any hero.

While no foe is about, an order walks the party to wherever it has to be carried out.
"""

from crawl_py.core.records import frozen
from crawl_py.engine.commands import Command
from crawl_py.expedition.tables import Slot
from crawl_py.geometry.point import Point


@frozen
class OpenDoor(Command):
    door: int


@frozen
class ThrowSwitch(Command):
    switch: int


class MeetSiege(Command):
    """Begin the siege that is due."""


@frozen
class Power(Command):
    room: int
    on: bool = True


@frozen
class Build(Command):
    room: int
    module: str


@frozen
class Research(Command):
    artifact: int
    module: str


@frozen
class LevelUp(Command):
    upgrade: str


class Heal(Command):
    pass


@frozen
class UseSkill(Command):
    skill: str


@frozen
class Recruit(Command):
    stranger: int


class Dismiss(Command):
    pass


@frozen
class Buy(Command):
    merchant: int
    gear: str


@frozen
class Sell(Command):
    merchant: int
    gear: str


@frozen
class Improve(Command):
    """Have a merchant upgrade one of the hero's class items."""

    merchant: int
    upgrade: str


@frozen
class Wear(Command):
    gear: str


@frozen
class Stow(Command):
    slot: Slot


@frozen
class Post(Command):
    """Stay in a room while the party walks on: to operate its module, or to meet a siege there."""

    room: int


@frozen
class Run(Command):
    """Make for a cell, now and at the end of each phase, without stopping to fight."""

    to: Point


class Escort(Command):
    """The bearer makes for the exit, and the rest keep close and fight what is in reach."""


class Recall(Command):
    """Forget a post, a run or an escort."""


@frozen
class HoldFire(Command):
    """Whether to keep a hero from fighting unasked, and so save its Mana or its Rage."""

    on: bool = True


class Lift(Command):
    pass


class SetDown(Command):
    pass


@frozen
class Leave(Command):
    """With `forsaking`, the heroes who are not in the exit's room are lost."""

    forsaking: bool = False
