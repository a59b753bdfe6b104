"""Things that take many turns on one key: resting, running, exploring and travel."""

from collections.abc import Sequence
from typing import Literal, Protocol

from attrs import define, field

from crawl_py.engine.commands import Command, Move, TakeStairs, Wait
from crawl_py.engine.events import Discovered, Event, SteppedOn
from crawl_py.engine.features import Place
from crawl_py.engine.packing import is_wanted
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask
from crawl_py.pilot import routes
from crawl_py.pilot.vigilance import Stop, disturbance

_LONGEST_REST = 3000
_IDLE_REST = 100


class Activity(Protocol):
    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        """`events` are what this activity's last command led to."""


def needs_rest(view: View) -> bool:
    hero, mana = view.hero, view.mana
    hurt = hero.hp < hero.max_hp and hero.stats.regeneration > 0
    drained = mana.mp < mana.maximum and mana.regeneration > 0
    return hurt or drained or hero.poison > 0 or "confused" in hero.stats.traits


@define
class Rest:
    """Until HP and MP are full; if they already are, for 100 turns."""

    waited: int = 0
    idling: bool = False

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := disturbance(view, events):
            return stop
        if view.hazard_at(view.hero.at):
            return Stop("This is no place to rest.")
        if not self.waited:
            self.idling = not needs_rest(view)
        self.waited += 1
        if self.idling:
            return Wait(view.hero.id) if self.waited <= _IDLE_REST else Stop("You wait 100 turns.")
        if needs_rest(view) and self.waited <= _LONGEST_REST:
            return Wait(view.hero.id)
        return Stop("You are rested.")


@define
class Run:
    """Straight on, until the walls to either side change or something turns up."""

    step: Point
    flanks: tuple[bool, ...] | None = None
    steps: int = 0

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := disturbance(view, events):
            return stop
        here, grid = view.hero.at, view.grid
        ahead, side = here.plus(self.step), Point(-self.step.y, self.step.x)
        flanks = tuple(routes.is_passable(view, here.plus(side, way)) for way in (1, -1))
        blocked = (
            grid[ahead].solid
            or grid[ahead].snare
            or grid[ahead].trap
            or not routes.is_passable(view, ahead)
        )
        if self.steps:
            opening = self.flanks and any(
                now > was for now, was in zip(flanks, self.flanks, strict=True)
            )
            found = any(isinstance(event, Discovered | SteppedOn) for event in events)
            if blocked or opening or found or view.hazard_at(ahead):
                return Stop()
        if "confused" in view.hero.stats.traits:
            return Stop("You are too confused.")
        self.flanks, self.steps = flanks, self.steps + 1
        return routes.step_onto(view, ahead)


@define
class Walker:
    """Follows a path for as long as its end is still a goal. Searching is the costly part."""

    path: list[Point] = field(factory=list)

    def toward(self, view: View, goals: Mask) -> Command | Stop | None:
        """The next step; or None, when there is no way or the hero is there."""
        if "confused" in view.hero.stats.traits:
            return Stop("You are too confused.")
        if self.path and self.path[0] == view.hero.at:
            del self.path[0]
        if not self._still_good(view, goals):
            self.path = routes.path_to_nearest(view, goals) or []
        if not self.path:
            return None
        hazard = view.hazard_at(self.path[0])
        if hazard and not view.hazard_at(view.hero.at):
            return Stop(f"The {view.content.cause_name(hazard.cause).lower()} is in the way.")
        return routes.step_onto(view, self.path[0])

    def _still_good(self, view: View, goals: Mask) -> bool:
        if not self.path:
            return False
        step, end = self.path[0], self.path[-1]
        safe = routes.is_passable(view, step) and not view.hazard_at(step)
        return safe and view.distance(step) == 1 and end in view.grid and bool(goals[end.y, end.x])


@define
class Explore:
    """Rest, then fetch wanted items, then go to the nearest ground with more to see."""

    walker: Walker = field(factory=Walker)

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if stop := disturbance(view, events):
            return stop
        for event in events:
            if isinstance(event, Discovered) and not _is_fetched(view, event):
                return Stop()
        if needs_rest(view) and not view.hazard_at(view.hero.at):
            return Wait(view.hero.id)
        return _wary(view, self.onward(view) or Stop(_why_done(view)))

    def onward(self, view: View) -> Command | Stop | None:
        items = routes.wanted_items(view)
        if items and (step := self.walker.toward(view, routes.mask_of(view, items))):
            return step
        return self.walker.toward(view, routes.frontier(view))


def _wary(view: View, order: Command | Stop) -> Command | Stop:
    """A path leads over a trap only when there is no other. That step is the player's to take."""
    if isinstance(order, Move) and (ahead := view.grid[view.hero.at.plus(order.step)]).trap:
        return Stop(f"The only way is over the {ahead.name}. It goes off once.")
    return order


def _is_fetched(view: View, find: Discovered) -> bool:
    return find.item is not None and is_wanted(view.content, view.pack, find.item)


def _why_done(view: View) -> str:
    hint = " G, then >, goes on down." if routes.known_stairs(view, "down").any() else ""
    if routes.wanted_items(view):
        return f"Done exploring, but for items that you cannot reach.{hint}"
    return f"Done exploring.{hint}"


@define
class Travel:
    """To one cell of this level."""

    goal: Point
    walker: Walker = field(factory=Walker)

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        if view.hero.at == self.goal:
            return Stop()
        step = disturbance(view, events) or self.walker.toward(
            view, routes.mask_of(view, [self.goal])
        )
        return _wary(view, step or Stop("You know no way there."))


@define
class Journey:
    """By the nearest stairs, level after level, to a place. None is the way out."""

    goal: Place | None
    walker: Walker = field(factory=Walker)
    place: Place | None = None

    def next(self, view: View, events: Sequence[Event]) -> Command | Stop:
        return disturbance(view, events) or _wary(view, self.onward(view))

    def onward(self, view: View) -> Command | Stop:
        if view.place == self.goal:
            return Stop()
        if view.place != self.place:
            self.place, self.walker = view.place, Walker()
        below = self._next_level_down(view)
        direction: Literal["up", "down"] = "down" if below else "up"
        stairs = routes.stairs_down_to(view, below) if below else routes.known_stairs(view, "up")
        if stairs[view.hero.at.y, view.hero.at.x]:
            held = "held" in view.hero.stats.traits
            return Wait(view.hero.id) if held else TakeStairs(view.hero.id, direction)
        step = self.walker.toward(view, stairs)
        return step or Stop(f"You know no way {direction} from here. o explores.")

    def _next_level_down(self, view: View) -> Place | None:
        way_up = self.goal.way_up(view.content) if self.goal else []
        return way_up[way_up.index(view.place) - 1] if view.place in way_up else None
