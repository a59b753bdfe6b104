"""The bot and portals: when it makes for one, and when inside one it takes the prize or leaves."""

from attrs import evolve

from crawl_py.content.ids import PLINTH
from crawl_py.crawl.assist import routes
from crawl_py.crawl.assist.activities import needs_rest
from crawl_py.crawl.assist.portal_search import best_lookout
from crawl_py.crawl.board import Figure
from crawl_py.crawl.commands import PickUp, TakeStairs, Wait
from crawl_py.crawl.rules.dungeon.portal_records import Visit
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import TURN, turns_until
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask, cells_of

_FIT_PERCENT = 80  # Of its HP and MP. With less, it rests, whatever the time.
_SPARE_TURNS = 10
_DETOUR = 10  # The cells that it will go round, rather than look out from a pile.
_LONGEST_SEARCH, _LONGEST_VISIT = 250 * TURN, 350 * TURN


def portal_to_make_for(view: View) -> Place | None:
    """One that is open on this level. At the way in, it rests for as long as it can."""
    for portal in view.portals:
        if portal.place == view.place and not needs_rest(view, _FIT_PERCENT):
            is_there = view.grid[view.hero.at].id == view.content.branches[portal.branch].entrance
            has_time = turns_until(portal.closes_at, view.time) > _SPARE_TURNS
            return None if is_there and has_time and needs_rest(view) else Place(portal.branch, 1)
    return None


def has_no_time_to_rest(view: View) -> bool:
    return view.visit is not None and _turns_until_harm(view, view.visit) is not None


def can_pass_by(view: View, foe: Figure) -> bool:
    """While a count runs, there is no time for a foe that cannot follow."""
    is_apart = view.distance(foe.at) > 1
    return "stationary" in foe.stats.traits and is_apart and has_no_time_to_rest(view)


def errand_inside(view: View, visit: Visit) -> Command | None:
    """With no foe to fight. None leaves it to rest, explore and go as on any level."""
    exits, left = routes.known_stairs(view, "up"), _turns_until_harm(view, visit)
    if view.time - visit.began > _LONGEST_VISIT:
        return _leave(view, exits)
    if view.hazard_at(view.hero.at):
        return _step_toward(view, view.grid.where(lambda kind: not kind.hazard))
    if left is not None:
        way_out = routes.path_to_nearest(view, exits) or []
        if left <= sum(2 if view.grid[cell].water else 1 for cell in way_out) + _SPARE_TURNS:
            is_in_time = len(way_out) < left and not any(map(view.hazard_at, way_out))
            return _leave(view, exits) if is_in_time else _shelter(view, visit)
    shifts = visit.shifts_left(view.content)
    if any(shift.waits_for == "victory" for shift in shifts):
        return Wait(view.hero.id)
    may_search = view.time - visit.began < _LONGEST_SEARCH  # A full pack cannot take the prize.
    is_fit = left is not None or not needs_rest(view)
    return _seek_prize(view, exits) if may_search and is_fit else None


def _turns_until_harm(view: View, visit: Visit) -> int | None:
    """Until a shift lays harmful ground, if the count to that is running. Bouts it stays for."""
    if visit.due is None:
        return None
    turns = turns_until(visit.due, view.time)
    for index, shift in enumerate(visit.shifts_left(view.content)):
        if shift.waits_for == "victory" or (index and shift.waits_for):
            break
        turns += shift.after if index else 0
        if any(view.content.terrain[ground].hazard for ground in shift.changes.values()):
            return turns
    return None


def _seek_prize(view: View, exits: Mask) -> Command | None:
    """Before anything else, and whether or not it is better than what the bot has."""
    content, here, ways_out = view.content, view.hero.at, cells_of(exits)
    plinths = view.grid.cells_with(PLINTH)

    def depth(cell: Point) -> int:
        return min((view.board.metric.distance(cell, way) for way in ways_out), default=0)

    if plinths:
        goal = next((cell for cell in plinths if cell in view.items), None)
        if goal is None or goal == here:
            return PickUp(view.hero.id, 0) if goal else None
    else:  # It is likely to be far in.
        goal = best_lookout(view, lambda cell: _DETOUR * (cell in view.items) - depth(cell))
    path = _path_past_items(view, goal) if goal else None
    if path and not any(map(view.hazard_at, path)):
        return routes.step_onto(view, path[0])
    portal = content.branches[view.place.branch].portal
    return Wait(view.hero.id) if portal and portal.repeats else None  # A way may open.


def _path_past_items(view: View, goal: Point) -> list[Point] | None:
    """A step onto gold takes it, and that may start a count."""
    goals, items = routes.mask_of(view, [goal]), frozenset(view.items) - {goal, view.hero.at}
    return routes.path_to_nearest(view, goals, items) or routes.path_to_nearest(view, goals)


def _shelter(view: View, visit: Visit) -> Command:
    """On ground that no shift to come will change."""
    changing = {ground for shift in visit.shifts_left(view.content) for ground in shift.changes}
    safe = view.grid.where(lambda kind: kind.id not in changing and not kind.hazard)
    return _step_toward(view, safe) or Wait(view.hero.id)


def _leave(view: View, exits: Mask) -> Command | None:
    if exits[view.hero.at.y, view.hero.at.x]:
        return TakeStairs(view.hero.id, "up")
    return _step_toward(view, exits)


def _step_toward(view: View, goals: Mask) -> Command | None:
    """Through harm, if there is no other way."""
    if not (path := routes.path_to_nearest(_with_shutters_open(view), goals)):
        return None
    is_shut = not routes.is_passable(view, path[0]) and view.grid[path[0]].solid
    return Wait(view.hero.id) if is_shut else routes.step_onto(view, path[0])


def _with_shutters_open(view: View) -> View:
    """Where walls come and go, a way planned by those open now turns back at each shift."""
    portal = view.content.branches[view.place.branch].portal
    if not (portal and portal.repeats):
        return view
    grid, terrain = view.grid.copy(), view.content.terrain
    for shift in portal.shifts:
        for before, after in shift.changes.items():
            if terrain[before].solid and not terrain[after].solid:
                grid.codes[grid.codes == grid.palette.code_of[before]] = grid.palette.code_of[after]
    return evolve(view, board=evolve(view.board, grid=grid))
