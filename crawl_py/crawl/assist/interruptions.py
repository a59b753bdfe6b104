"""Reasons to hand control back to the player."""

from collections.abc import Sequence

from crawl_py.content.brains import pause_chance
from crawl_py.content.places import Terrain
from crawl_py.core.records import frozen
from crawl_py.core.words import listed, tallied
from crawl_py.crawl.board import Figure
from crawl_py.crawl.events import SpellCast, Thwarted
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.rules.dungeon.portal_records import PortalClosing, PortalOpened, ShiftComing
from crawl_py.crawl.view import View
from crawl_py.engine.events import Damaged, Event, Missed, Refused, Sighted
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.paths import UNREACHABLE, distance_map, window_around
from crawl_py.geometry.rays import line

_SHORT_WALK = 12
_LONGEST_MELEE_REACH = 2
_TOP_POWER = 200


@frozen
class Stop:
    """The end of an activity. With no `reason`, the log has already given one."""

    reason: str = ""
    is_done: bool = False  # Whether the reason only says that all went as meant.


def threats(view: View) -> list[Figure]:
    """The foes to fight now: all in view, but for those behind glass that sleep or are far off."""
    reach = view.outlook.reach
    return [f for f in view.foes if f.at in reach or (not f.asleep and _has_short_way(view, f))]


def _steps_to_hero(view: View, foe: Figure, radius: int, *, through_unseen: bool) -> int:
    """By the foe's own means. Webs, traps and clouds that the hero would avoid do not hold it."""
    traits = foe.stats.traits

    def is_passable(terrain: Terrain) -> bool:
        if terrain.id == "unseen":
            return through_unseen
        clings = "clings" in traits and not terrain.solid
        return can_stand(traits, terrain) or clings or bool(terrain.opens_to)

    corner, window = window_around(view.hero.at, radius)
    costs = view.grid.where(is_passable)[window].astype("int32")
    return distance_map(costs, [view.hero.at], view.board.metric, corner).at(foe.at)


def _has_short_way(view: View, foe: Figure) -> bool:
    return _steps_to_hero(view, foe, _SHORT_WALK, through_unseen=False) <= _SHORT_WALK


def _may_have_a_way(view: View, foe: Figure) -> bool:
    whole_level = max(view.grid.codes.shape)
    return _steps_to_hero(view, foe, whole_level, through_unseen=True) != UNREACHABLE


def _is_stranded(view: View, foe: Figure) -> bool:
    """Across deep water or lava that it cannot pass, and too far off to shoot, leap or throw."""
    distance, kind = view.distance(foe.at), view.content.monsters.get(foe.kind)
    can_cross = {"clings", "blinks"} & {*foe.stats.traits}
    if kind is None or distance <= _LONGEST_MELEE_REACH or can_cross or view.venting:
        return False
    way = (cells[0] for cells in line(view.hero.at, foe.at, distance))
    between = (view.grid[cell] for cell in way if cell not in view.gaps)
    if not any(t.water == "deep" and not can_stand(foe.stats.traits, t) for t in between):
        return False
    if pause_chance(kind.brain, distance):
        return False
    spells = view.content.spells_of(kind)
    return all(s.shape.has_aim and range_of(foe, s, _TOP_POWER) < distance for s in spells)


def _is_near(view: View, foe: Figure) -> bool:
    """Whether it could soon attack. A sleeper counts, since the next step may wake it."""
    is_in_reach = foe.at in view.outlook.reach and not _is_stranded(view, foe)
    return is_in_reach or _has_short_way(view, foe)


def _is_worth_stopping_for(view: View, sighting: Sighted) -> bool:
    """A new foe stops the hero, unless the map shows that it has no way here."""
    in_view = {foe.id: foe for foe in view.foes}
    return any(
        foe.id not in in_view or _may_have_a_way(view, in_view[foe.id]) for foe in sighting.foes
    )


def reason_to_stop(view: View, events: Sequence[Event], deed: str = "travel") -> Stop | None:
    """Why not to go on with `deed`, given what the last command led to."""
    hero = view.hero
    failed = any(isinstance(event, Refused | Thwarted) for event in events)
    if view.ending or view.question or failed:
        return Stop()
    if foes := [foe for foe in view.foes if _is_near(view, foe)]:
        if any(isinstance(event, Sighted) for event in events):
            return Stop()
        names = listed(tallied(foe.name for foe in foes))
        return Stop(f"You cannot {deed} with {names} in view. Fight, or walk away.")
    for event in events:
        match event:
            case Sighted() if _is_worth_stopping_for(view, event):
                return Stop()
            case PortalOpened() | PortalClosing() | ShiftComing():
                return Stop()
            case SpellCast() if event.actor.side != hero.side and hero.at in event.cells:
                return Stop()
            case Damaged() | Missed() if event.target.id == hero.id:
                if event.cause != "poison":
                    return Stop()
                if hero.poison >= hero.hp:
                    return Stop("The poison will kill you unless you cure it. Drink curing (q).")
    return None
