"""All that a solo hero can ask to do. Journals and replays store these by class name."""

from typing import Literal

from crawl_py.content.terms import Skill
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Order
from crawl_py.crawl.rules.hero.preferences import Exclusion, Pickups, Waypoint
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.engine.commands import Abandon, Answer, Command
from crawl_py.geometry.point import Point

ASK = "?"


@frozen
class Move(Command):
    """Step, attack, open a door or swap with an ally: whichever the next cell calls for."""

    step: Point


class Wait(Command):
    pass


class Shout(Command):
    """Make a noise, to draw foes."""


@frozen
class OrderAllies(Command):
    """All those in view. `aim` is the foe to attack, or a cell in the direction of a retreat."""

    order: Order
    aim: Point | None = None


@frozen
class CloseDoor(Command):
    step: Point


@frozen
class TakeStairs(Command):
    direction: Literal["up", "down"]


@frozen
class Cast(Command):
    """Unless `forced`, a harmful spell that would touch no known foe is refused.

    With a `step` it is a stride: the hero steps, and casts from there before anybody else acts.
    """

    spell: str
    aim: Point | None = None
    forced: bool = False
    step: Point | None = None


@frozen
class Technique(Command):
    """Step, and strike as the wielded weapon's family does."""

    step: Point


@frozen
class Use(Command):
    """Drink, read, zap or throw the item with this letter, perhaps `on` another.

    With `on=ASK`, an unknown item that could be used on another first becomes known, and waits.
    """

    letter: str
    aim: Point | None = None
    on: str | None = None


@frozen
class Strike(Command):
    """With a polearm or a bow."""

    aim: Point


@frozen
class PickUp(Command):
    index: int = 0


@frozen
class Drop(Command):
    letter: str


@frozen
class Equip(Command):
    letter: str


@frozen
class Unequip(Command):
    letter: str


@frozen
class Memorise(Command):
    spell: str


@frozen
class Forget(Command):
    spell: str


@frozen
class Quiver(Command):
    spell: str


@frozen
class Refine(Command):
    """Take one of the refinements on offer, for good. It takes no time."""

    refinement: str


@frozen
class Train(Command):
    skill: Skill
    weight: int


@frozen
class SetSkillTarget(Command):
    """Train the skill until it reaches this level. 0 takes the target away."""

    skill: Skill
    level: int


@frozen
class SetTraining(Command):
    automatic: bool


class Worship(Command):
    """Follow the god of the altar underfoot."""


class Renounce(Command):
    """Leave one's god."""


@frozen
class AcceptGift(Command):
    gift: str


@frozen
class Invoke(Command):
    ability: str
    aim: Point | None = None


@frozen
class Buy(Command):
    """The ware with this index in `view.wares`, and any `others` with it."""

    index: int
    others: tuple[int, ...] = ()


@frozen
class SetShoppingList(Command):
    """These take the place of all that were on it."""

    shelves: tuple[Shelf, ...]


@frozen
class Acquire(Command):
    """Take one of `view.acquirement`, and give up the rest."""

    index: int


@frozen
class Reletter(Command):
    what: Literal["item", "spell"]
    old: str
    new: str


@frozen
class Inscribe(Command):
    """The text takes the place of any inscription that the item had."""

    letter: str
    text: str


@frozen
class SetPickups(Command):
    pickups: Pickups


@frozen
class SetExclusions(Command):
    """These take the place of all that there were, on every level."""

    exclusions: tuple[Exclusion, ...]


@frozen
class SetWaypoints(Command):
    """These take the place of all that there were."""

    waypoints: tuple[Waypoint, ...]


ALL: tuple[type[Command], ...] = (
    Move, Wait, CloseDoor, TakeStairs, Cast, Use, PickUp, Drop, Equip, Unequip, Memorise, Forget,
    Strike, Technique, SetTraining, Reletter, SetPickups, SetExclusions, SetWaypoints, Inscribe,
    Quiver, Train, Worship, Invoke, Buy, Shout, OrderAllies, Answer, Abandon,
    SetShoppingList, Acquire, Renounce, AcceptGift, Refine, SetSkillTarget,
)  # fmt: skip
