"""What happens in a fight, besides the engine's `Damaged`, `Died` and the like."""

from typing import Literal

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.expedition.tactics.board import Unit
from crawl_py.geometry.point import Point

Gait = Literal["walk", "march", "flee", "charge", "teleport", "push", "pull", "undo"]


@frozen
class PhaseBegan(Event):
    side: str


class BattleEnded(Event):
    pass


@frozen
class Appeared(Event):
    """A unit has arrived, changed its form or come out of hiding. `unit` is for animations."""

    actor: Who
    at: Point
    unit: Unit = field(eq=False, repr=False, metadata={"secret": True})


@frozen
class Walked(Event):
    """`path` leaves out `origin`. `unit` is for animations."""

    actor: Who
    origin: Point
    path: tuple[Point, ...]
    gait: Gait
    unit: Unit = field(eq=False, repr=False, metadata={"secret": True})


@frozen
class Acted(Event):
    """An ability or an attack, before its effects."""

    actor: Who
    ability: str
    at: Point
    cells: tuple[Point, ...] = ()
    flight: tuple[Point, ...] = ()


@frozen
class AttackWasted(Event):
    """A shown attack has landed on empty cells."""

    actor: Who
    cause: str


@frozen
class AttackChanged(Event):
    """A foe's shown attack has been turned, or `spoilt`."""

    target: Who
    spoilt: bool


@frozen
class BrokeAway(Event):
    """An engaged hero has given up its ability, to walk."""

    actor: Who


@frozen
class Absorbed(Event):
    """Temporary health took some of a blow."""

    target: Who
    at: Point
    amount: int
    source: Who | None
    cause: str


@frozen
class Stopped(Event):
    """A move ended early: by a sentry or sentinel, or against somebody hidden."""

    actor: Who
    by: Who
    manner: Literal["sentry", "sentinel", "hidden"]


@frozen
class Covered(Event):
    """A protector takes the blow meant for `ward`."""

    actor: Who
    ward: Who


@frozen
class Resisted(Event):
    target: Who
    condition: str


@frozen
class RaisingFoiled(Event):
    actor: Who
    by: Who


@frozen
class SpawnSensed(Event):
    """Only the replays of older releases have it."""

    actor: Who
    where: str
