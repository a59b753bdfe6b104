"""What the party can be told to do in a fight."""

from crawl_py.core.records import frozen
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point


@frozen
class Walk(Command):
    """A hero may spread its steps over several of these, but not to both sides of an ability."""

    to: Point


@frozen
class UseAbility(Command):
    ability: str
    aim: Point | None = None


class Undo(Command):
    """Take back the party's last move, whoever made it."""


class EndPhase(Command):
    pass


@frozen
class March(Command):
    """With no foe about: go any distance at no cost, and unless `alone`, bring the party."""

    to: Point
    alone: bool = False


COMMANDS = (Walk, UseAbility, Undo, EndPhase, March)
