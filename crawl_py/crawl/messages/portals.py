"""Portals in words: their omens and warnings, and their lines on the panel and in the overview."""

from collections.abc import Iterator

from crawl_py.content.pictures import facing_toward
from crawl_py.core.words import counted
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.rules.dungeon.portal_records import (
    GroundShifted,
    OpenPortal,
    PortalClosing,
    PortalOpened,
    ShiftComing,
)
from crawl_py.crawl.view import View
from crawl_py.engine.components import turns_until
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message
from crawl_py.geometry.point import COMPASS, SQUARE, Point

_WAYS = {step: name.upper() for name, step in COMPASS.items()}
_NEAR = 5  # From here, an omen's direction would only mislead.


def tell_portals(voice: Narrator, event: Event) -> Message | None:
    content = voice.content
    match event:
        case PortalOpened() if voice.is_you(event.actor):
            branch = content.branches[event.branch]
            omen = f"{branch.portal.omen} " if branch.portal else ""
            prize = f" It holds {content.item_name(event.prize)}." if event.prize else ""
            way = f"{_way(event.offset)}, for {counted(event.turns, 'turn')}"
            text = f"{omen}A portal to {branch.title} is open {way}.{prize} G makes for it."
            return Message(text, "omen")
        case PortalClosing():
            portal = f"The portal to {content.branches[event.branch].title}"
            when = f"closes in {counted(event.turns, 'turn')}" if event.turns else "has closed"
            return Message(f"{portal} {when}.", "warning")
        case ShiftComing():
            return Message(f"{event.warning} You have {counted(event.turns, 'turn')}.", "warning")
        case GroundShifted() if event.text:
            return Message(event.text, "omen")
    return None


def _way(offset: Point) -> str:
    """As in `about 25 cells NE`."""
    distance = SQUARE.distance(Point(0, 0), offset)
    if distance <= _NEAR:
        return "close by"
    return f"about {5 * round(distance / 5)} cells {_WAYS[facing_toward(offset, diagonals=True)]}"


def _where(view: View, portal: OpenPortal) -> str:
    if portal.place != view.place:
        return f"on {portal.place.title(view.content)}"
    return _way(portal.near.minus(view.hero.at))


def countdowns(view: View) -> Iterator[tuple[str, int]]:
    """For the panel: each open portal, and the next shift inside one, with the turns left."""
    for portal in view.portals:
        way = _where(view, portal).removeprefix("about ").replace(" cells ", " ")
        yield f"Portal ({way})", turns_until(portal.closes_at, view.time)
    if view.visit and view.visit.due is not None:
        for shift in view.visit.shifts_left(view.content)[:1]:
            yield f"{shift.label} in", max(1, turns_until(view.visit.due, view.time))


def portal_state(view: View, branch: str) -> str:
    """For the overview."""
    for portal in view.portals:
        if portal.branch == branch:
            left = counted(turns_until(portal.closes_at, view.time), "turn")
            prize = f"; it holds {view.content.item_name(portal.prize)}" if portal.prize else ""
            return f"a portal {_where(view, portal)}, open for {left}{prize}"
    if branch == view.place.branch:
        return "a portal, which closes when you leave"
    was_entered = any(place.branch == branch for place in view.visited)
    return f"a portal, {'visited' if was_entered else 'missed'} and closed"
