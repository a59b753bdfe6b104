"""The records and events of portals. `portals.py` and `shifts.py` keep them."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.portals import Shift
from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point


@frozen
class OpenPortal:
    """All that its omen tells. Its way in is within a few cells of `near`."""

    branch: str
    place: Place
    near: Point
    closes_at: int
    prize: Item | None


@frozen
class OpenPortals:
    portals: tuple[OpenPortal, ...] = ()


@frozen
class Visit:
    """The heroes' time in a portal. `due` is None while its next shift waits for something."""

    branch: str
    began: int
    shifts_done: int = 0
    due: int | None = None
    is_warned: bool = False

    def shifts_left(self, content: Content) -> tuple[Shift, ...]:
        portal = content.branches[self.branch].portal
        if not (portal and portal.shifts):
            return ()
        done = self.shifts_done % len(portal.shifts) if portal.repeats else self.shifts_done
        return portal.shifts[done:]


@frozen
class PortalOpened(Event):
    """`offset` is from the hero to near its way in."""

    actor: Who
    branch: str
    offset: Point
    turns: int
    prize: Item | None


@frozen
class PortalClosing(Event):
    """With no `turns` left, it has closed."""

    branch: str
    turns: int


@frozen
class ShiftComing(Event):
    warning: str
    turns: int


@frozen
class GroundShifted(Event):
    text: str
