"""Reasons to hand control back to the player."""

from collections.abc import Sequence

from attrs import frozen

from crawl_py.core.words import listed, tallied
from crawl_py.engine.board import Figure
from crawl_py.engine.events import Damaged, Event, Missed, Refused, Sighted
from crawl_py.engine.view import View
from crawl_py.pilot.routes import distances_from_hero

_WORRYING_WALK = 12


@frozen
class Stop:
    """The end of an activity. With no `reason`, the log has already given one."""

    reason: str = ""


def threats(view: View) -> list[Figure]:
    """The foes in view, but for those behind glass that sleep or have no short way round."""
    foes = view.foes
    if all(foe.at in view.outlook.reach for foe in foes):
        return foes
    reach, walks = view.outlook.reach, distances_from_hero(view, _WORRYING_WALK)
    return [f for f in foes if f.at in reach or (not f.asleep and walks.at(f.at) <= _WORRYING_WALK)]


def disturbance(view: View, events: Sequence[Event]) -> Stop | None:
    """Why not to go on, given what the last command led to."""
    if view.ending or view.question or any(isinstance(event, Refused) for event in events):
        return Stop()
    if foes := threats(view):
        if any(isinstance(event, Sighted) for event in events):
            return Stop()
        return Stop(f"Not with {listed(tallied(foe.name for foe in foes))} in view.")
    for event in events:
        if isinstance(event, Damaged | Missed) and event.target.id == view.hero.id:
            if event.cause != "poison":
                return Stop()
            if view.hero.poison >= view.hero.hp:
                return Stop("The poison will kill you unless you cure it.")
    return None
