"""Reasons to hand control back to the player."""

from collections.abc import Sequence

from crawl_py.core.records import frozen
from crawl_py.core.words import listed, tallied
from crawl_py.engine.board import Figure
from crawl_py.engine.events import Damaged, Event, Missed, Refused, Sighted
from crawl_py.engine.gaits import can_stand
from crawl_py.engine.view import View
from crawl_py.geometry.rays import line
from crawl_py.magic.plan import range_of
from crawl_py.pilot.routes import distances_from_hero

_WORRYING_WALK = 12
_LONGEST_ARM = 2
_GREAT_POWER = 200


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


def _is_marooned(view: View, foe: Figure) -> bool:
    """Across deep water or lava that it cannot pass, and too far off to shoot."""
    distance, kind = view.distance(foe.at), view.content.monsters.get(foe.kind)
    if kind is None or distance <= _LONGEST_ARM or "clings" in foe.stats.traits:
        return False
    between = (view.grid[cells[0]] for cells in line(view.hero.at, foe.at, distance))
    if not any(t.water == "deep" and not can_stand(foe.stats.traits, t) for t in between):
        return False
    spells = [view.content.spells[spell] for spell in kind.spells]
    if any(not s.aimed or range_of(foe, s, _GREAT_POWER) >= distance for s in spells):
        return False
    return distances_from_hero(view, _WORRYING_WALK).at(foe.at) > _WORRYING_WALK


def disturbance(view: View, events: Sequence[Event]) -> Stop | None:
    """Why not to go on, given what the last command led to."""
    if view.ending or view.question or any(isinstance(event, Refused) for event in events):
        return Stop()
    if foes := [foe for foe in threats(view) if not _is_marooned(view, foe)]:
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
