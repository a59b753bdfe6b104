"""One use of some magic, as its effects see it."""

from typing import Self

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL
from crawl_py.core.records import frozen
from crawl_py.crawl.rules.combat.friendly_fire import is_protected
from crawl_py.engine.components import Blame
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


@frozen
class Casting:
    """It may outlast its caster. `origin` is where it comes from, such as the heart of a blast."""

    caster: int
    magic: Magic
    power: int
    blame: Blame
    origin: Point
    subject: str | None = None  # The letter of an item that it is used on.
    risked: tuple[int, ...] = ()  # The friends whom its caster has agreed to hit.
    strength: int = FULL  # The percentage of its full effect that the victim in hand takes.
    target: Point | None = None  # Where the preview showed it aiming itself.
    middle: Point | None = None  # Of the shape in hand, if that is not `origin`.

    @classmethod
    def by(cls, world: World, caster: int, magic: Magic, cause: str, power: int) -> Self:
        """`cause` is the id of the spell or item."""
        return cls(caster, magic, power, Blame(who(world, caster), cause), world.at(caster))

    def at_strength(self, strength: int) -> Self:
        return self if strength == self.strength else evolve(self, strength=strength)

    def protects(self, world: World, creature: int) -> bool:
        return is_protected(world, creature, self.blame.source, self.risked)

    @property
    def cause(self) -> str:
        return self.blame.cause

    @property
    def side(self) -> str | None:
        return self.blame.source.side if self.blame.source else None
