"""Things that take many turns on one key: resting, running, exploring and travel."""

from collections.abc import Sequence
from typing import Literal, Protocol

from attrs import field

from crawl_py.core.records import define
from crawl_py.core.words import in_the_way, the
from crawl_py.crawl.assist import exclusions, routes
from crawl_py.crawl.assist.interruptions import Stop, reason_to_stop
from crawl_py.crawl.assist.portal_search import lookout_for
from crawl_py.crawl.commands import Move, TakeStairs, Wait
from crawl_py.crawl.events import Discovered, SteppedOn
from crawl_py.crawl.magic.why_not import too_confused
from crawl_py.crawl.rules.dungeon.portal_records import OpenPortal
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask

_LONGEST_REST = 3000
_IDLE_REST = 100
_EXCLUDED = "An exclusion is in the way. X, then E, finds it, and e changes it."


class Activity(Protocol):
    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        """`events` are what this activity's last command led to."""


def needs_rest(view: View, percent: int = 100) -> bool:
    hero, mana = view.hero, view.mana
    hurt = hero.hp * 100 < hero.max_hp * percent and hero.stats.regeneration > 0
    drained = mana.mp * 100 < mana.maximum * percent and mana.regeneration > 0
    confused = any("confused" in view.content.statuses[status].traits for status in hero.statuses)
    return hurt or drained or hero.poison > 0 or confused


@define
class Rest:
    """Until HP and MP are at `percent`; from there, until full; and if full, for 100 turns."""

    percent: int = 100
    waited: int = 0
    idling: bool = False
    idled_at: int | None = None  # The turn on which the last wait of 100 turns ran out.

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := reason_to_stop(view, events, "rest"):
            return stop
        if view.hazard_at(view.hero.at):
            return Stop("This is no place to rest. Step onto safe ground first.")
        if not self.waited:
            self.idling = not needs_rest(view)
            # A key that is held down would burn the clock, and fill the replay with nothing.
            if self.idling and view.turn == self.idled_at and not view.hero.statuses:
                return Stop("You are rested, and have just waited. To wait again, first press s.")
            self.percent = self.percent if needs_rest(view, self.percent) else 100
        self.waited += 1
        if self.idling and self.waited > _IDLE_REST:
            self.idled_at = view.turn
            return Stop("You wait 100 turns.", is_done=True)
        if self.idling or (needs_rest(view, self.percent) and self.waited <= _LONGEST_REST):
            return Wait(view.hero.id)
        return Stop("You are rested.", is_done=True)


@define
class Run:
    """Straight on, until the walls to either side change or something turns up."""

    step: Point
    open_sides: tuple[bool, ...] | None = None
    steps: int = 0

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := reason_to_stop(view, events, "run"):
            return stop
        here, grid = view.hero.at, view.grid
        ahead, side = here.plus(self.step), Point(-self.step.y, self.step.x)
        open_sides = tuple(routes.is_passable(view, here.plus(side, way)) for way in (1, -1))
        ground = grid[ahead]
        blocked = ground.solid or ground.snare or ground.trap or not routes.is_passable(view, ahead)
        if self.steps:
            opening = self.open_sides and any(
                now > was for now, was in zip(open_sides, self.open_sides, strict=True)
            )
            found = any(isinstance(event, Discovered | SteppedOn) for event in events)
            if blocked or opening or found or view.hazard_at(ahead):
                return Stop()
        if ahead in exclusions.cells_to_avoid(view):
            return Stop("An exclusion lies ahead. Single steps can enter it.")
        if "confused" in view.hero.stats.traits:
            return Stop(too_confused("run"))
        self.open_sides, self.steps = open_sides, self.steps + 1
        return routes.step_onto(view, ahead)


@define
class PathFollower:
    """Follows a path for as long as its end is still a goal. Searching is the costly part."""

    path: list[Point] = field(factory=list)

    def toward(self, view: View, goals: Mask) -> Command | Stop | None:
        """The next step; or None, when there is no way or the hero is there."""
        if "confused" in view.hero.stats.traits:
            return Stop(too_confused("travel"))
        if self.path and self.path[0] == view.hero.at:
            del self.path[0]
        barred = exclusions.cells_to_avoid(view)
        if excluded := exclusions.excluded(view):
            goals = goals & ~routes.mask_of(view, excluded)
        if not self._still_good(view, goals) or self.path[0] in barred:
            self.path = routes.path_to_nearest(view, goals, barred) or []
        if not self.path:
            return None
        if self.path[0] in view.gaps:
            return Wait(view.hero.id)
        hazard = view.hazard_at(self.path[0])
        if hazard and not view.hazard_at(view.hero.at):
            peril = view.content.cause_name(hazard.cause).lower()
            return Stop(f"{in_the_way(peril)} Wait for it to clear, or cross it step by step.")
        return routes.step_onto(view, self.path[0])

    def _still_good(self, view: View, goals: Mask) -> bool:
        if not self.path:
            return False
        step, end = self.path[0], self.path[-1]
        safe = routes.is_passable(view, step) and not view.hazard_at(step)
        return safe and view.distance(step) == 1 and end in view.grid and bool(goals[end.y, end.x])


@define
class Explore:
    """Autoexplore: rest, fetch wanted items, then go to the nearest ground with more to see."""

    walker: PathFollower = field(factory=PathFollower)
    rest_percent: int | None = 100  # None never rests.
    greedy: bool = True

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := reason_to_stop(view, events, "explore"):
            return stop
        if any(isinstance(event, Discovered) and self._stops_for(view, event) for event in events):
            return Stop()
        is_tired = self.rest_percent is not None and needs_rest(view, self.rest_percent)
        if is_tired and not view.hazard_at(view.hero.at):
            return Wait(view.hero.id)
        order = self.onward(view) or Stop(self._why_done(view), is_done=True)
        return _stop_before_trap(view, order)

    def _stops_for(self, view: View, find: Discovered) -> bool:
        if find.item is None:
            return True
        is_ammunition = view.content.items[find.item.kind].category == "missile"
        return not is_ammunition and not (self.greedy and routes.is_wanted(view, find.item))

    def _items(self, view: View) -> list[Point]:
        return routes.wanted_items(view) if self.greedy else []

    def _why_done(self, view: View) -> str:
        hint = " G, then >, goes on down." if routes.known_stairs(view, "down").any() else ""
        goals = routes.frontier(view) | routes.mask_of(view, self._items(view))
        if _is_blocked_by_exclusions(view, goals):
            return f"Done exploring, but for what exclusions shut off.{hint}"
        if self._items(view):
            return f"Done exploring, but for items that you cannot reach.{hint}"
        return f"Done exploring.{hint}"

    def onward(self, view: View) -> Command | Stop | None:
        items = self._items(view)
        if items and (step := self.walker.toward(view, routes.mask_of(view, items))):
            return step
        return self.walker.toward(view, routes.frontier(view))


def _stop_before_trap(view: View, order: Command | Stop) -> Command | Stop:
    """A path leads over a trap only when there is no other. That step is the player's to take."""
    if isinstance(order, Move) and (ahead := view.grid[view.hero.at.plus(order.step)]).trap:
        return Stop(f"The only way is over {the(ahead.name)}. Step on it: it fires once.")
    return order


def _is_blocked_by_exclusions(view: View, goals: Mask) -> bool:
    """Asked once a PathFollower has found no way."""
    return bool(exclusions.on_this_level(view) and routes.path_to_nearest(view, goals))


def _no_way_there(view: View, goals: Mask, otherwise: str) -> Stop:
    return Stop(_EXCLUDED if _is_blocked_by_exclusions(view, goals) else otherwise)


@define
class Travel:
    """To one cell of this level."""

    goal: Point
    walker: PathFollower = field(factory=PathFollower)

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if view.hero.at == self.goal:
            return Stop()
        goals = routes.mask_of(view, [self.goal])
        step = reason_to_stop(view, events) or self.walker.toward(view, goals)
        why_not = "You know no way there. o explores."
        return _stop_before_trap(view, step or _no_way_there(view, goals, why_not))


@define
class TravelToLevel:
    """By the nearest stairs to the level `goal`, then to `cell`. With no goal, to the exit."""

    goal: Place | None
    walker: PathFollower = field(factory=PathFollower)
    place: Place | None = None
    cell: Point | None = None
    lookout: Point | None = None  # Where it is going, to look for a portal that it has not seen.

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        return reason_to_stop(view, events) or _stop_before_trap(view, self.onward(view))

    def onward(self, view: View) -> Command | Stop:
        if view.place != self.place:
            has_landed = self.place is not None
            self.place, self.walker = view.place, PathFollower()
            if has_landed and view.hero.at in exclusions.excluded(view):
                return Stop("These stairs have come out in an exclusion. Walk on step by step.")
        if view.place == self.goal:
            return Travel(self.cell, self.walker).next(view, ()) if self.cell else Stop()
        if self.goal and view.is_closed(self.goal):
            return Stop("That portal has closed. G chooses another goal.")
        below = self._next_level_down(view)
        direction: Literal["up", "down"] = "down" if below else "up"
        stairs = routes.stairs_down_to(view, below) if below else routes.known_stairs(view, "up")
        beyond = below or view.route.above(view.place)
        why_not = f"You know no way {direction} from here. o explores."
        if beyond and (safe := exclusions.safe_stairs(view, beyond, direction)) is not None:
            stairs = stairs & routes.mask_of(view, safe)
            why_not = f"An exclusion covers the landing on {beyond.title(view.content)}."
            why_not += f" {'>' if below else '<'} on the stairs goes there anyway."
        if stairs[view.hero.at.y, view.hero.at.x]:
            held = "held" in view.hero.stats.traits
            return Wait(view.hero.id) if held else TakeStairs(view.hero.id, direction)
        step = self.walker.toward(view, stairs)
        for portal in view.portals:
            if step is None and below == Place(portal.branch, 1):
                step = self._search_for(view, portal)
        return step or _no_way_there(view, stairs, why_not)

    def _search_for(self, view: View, portal: OpenPortal) -> Command | Stop | None:
        """It keeps to one lookout for as long as there is more to see from there."""
        if self.lookout is None or not routes.frontier(view)[self.lookout.y, self.lookout.x]:
            self.lookout = lookout_for(view, portal)
        goals = [self.lookout] if self.lookout else []
        return self.walker.toward(view, routes.mask_of(view, goals))

    def _next_level_down(self, view: View) -> Place | None:
        way_up = view.route.way_up(self.goal) if self.goal else []
        return way_up[way_up.index(view.place) - 1] if view.place in way_up else None
