"""The bot's priorities: survive, fight, recover, improve, explore, go on."""

from attrs import field

from crawl_py.core.records import define
from crawl_py.crawl.assist import routes
from crawl_py.crawl.assist.activities import Explore, PathFollower, TravelToLevel, needs_rest
from crawl_py.crawl.assist.step_hints import safe_steps
from crawl_py.crawl.bot import portals
from crawl_py.crawl.bot.answers import agrees
from crawl_py.crawl.bot.attacks import attack, sidestep
from crawl_py.crawl.bot.itinerary import Itinerary
from crawl_py.crawl.bot.policy import Policy
from crawl_py.crawl.bot.refining import choose_refinement
from crawl_py.crawl.bot.shopping import Shopper
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.bot.survival import escape
from crawl_py.crawl.bot.upkeep import Upkeep
from crawl_py.crawl.bot.worship import choose_gift, worship
from crawl_py.crawl.commands import Move, Wait
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.trackers.terms import HELLSPIDER

_PATIENCE = 60  # Turns spent on foes, with no harm done to any, before they are ignored.


@define
class Bot:
    policy: Policy = field(factory=Policy)
    upkeep: Upkeep = field(factory=Upkeep)
    itinerary: Itinerary = field(factory=Itinerary)
    shopper: Shopper = field(factory=Shopper)
    time: int = -1
    place: Place | None = None
    explorer: Explore = field(factory=Explore)
    walker: PathFollower = field(factory=PathFollower)
    to_portal: TravelToLevel | None = None
    last_seen: Point | None = None
    lowest_hp: dict[int, int] = field(factory=dict)
    ignored: set[int] = field(factory=set)
    turns_without_harm: int = 0
    tried: set[Command] = field(factory=set)  # Given since time last passed, and so refused.

    def choose(self, view: View, saga: Saga | None = None) -> Command:
        """`saga` is the Hellspider's ledger, for a policy that heeds it."""
        if view.question:
            return Answer(view.hero.id, agrees(view, view.question))
        if view.place != self.place:
            self.place, self.last_seen = view.place, None
            self.explorer, self.walker = Explore(), PathFollower()
            self.lowest_hp, self.ignored = {}, set()
        if view.time != self.time:
            self.time, self.tried = view.time, set()
        command = self._decide(Situation(view, self.policy, self.tried, saga))
        if command in self.tried:
            command = Wait(view.hero.id)
        self.tried.add(command)
        return command

    def _decide(self, now: Situation) -> Command:
        view = now.view
        return (
            sidestep(now)
            or escape(now)
            or choose_gift(view)
            or self._fight(now)
            or (None if view.foes else choose_refinement(view, self.policy))
            or self._see_to_portal(view)
            or self._recover(view)
            or self.upkeep.chore(view)
            or (None if now.threats else self.shopper.chore(view))
            or self._advance(view)
            or Wait(view.hero.id)
        )

    def _fight(self, now: Situation) -> Command | None:
        view = now.view
        foes = [f for f in now.threats if f.id not in self.ignored or view.distance(f.at) == 1]
        foes = [foe for foe in foes if not portals.can_pass_by(view, foe)]
        if not foes:
            return None
        self.turns_without_harm += 1
        for foe in foes:
            if foe.hp < self.lowest_hp.get(foe.id, foe.hp + 1):
                self.lowest_hp[foe.id], self.turns_without_harm = foe.hp, 0
        if is_stuck := self.turns_without_harm > _PATIENCE:
            self.ignored.update(foe.id for foe in foes if foe.kind != HELLSPIDER)
        self.last_seen = foes[0].at
        beside = list(view.board.metric.neighbours(foes[0].at))
        return attack(now, foes, is_stuck=is_stuck) or self._walk(view, beside)

    def _see_to_portal(self, view: View) -> Command | None:
        if view.visit:
            return portals.errand_inside(view, view.visit)
        if (goal := portals.portal_to_make_for(view)) is None:
            return None
        if self.to_portal is None or self.to_portal.goal != goal:
            self.to_portal = TravelToLevel(goal)
        step = self.to_portal.onward(view)
        return step if isinstance(step, Command) else None

    def _recover(self, view: View) -> Command | None:
        if view.hazard_at(view.hero.at) and (steps := safe_steps(view)):
            return routes.step_onto(view, steps[0])
        can_rest = not (view.hazard_at(view.hero.at) or portals.has_no_time_to_rest(view))
        return Wait(view.hero.id) if can_rest and needs_rest(view) else None

    def _advance(self, view: View) -> Command | None:
        if self.last_seen and (step := self._walk(view, [self.last_seen])):
            return step
        self.last_seen = None
        if view.has_rune:
            return self._journey(view, None) or self._explore(view)
        return (
            self._worship(view, is_explored=False)
            or self._walk(view, self.upkeep.better_gear(view))
            or self.shopper.step(view, is_explored=False)
            or self._explore(view)
            or self._worship(view, is_explored=True)
            or self.shopper.step(view, is_explored=True)
            or self._move_on(view)
        )

    def _worship(self, view: View, *, is_explored: bool) -> Command | None:
        may_go = self.policy.worships and not view.marked
        return worship(view, is_explored=is_explored) if may_go else None

    def _move_on(self, view: View) -> Command | None:
        if (goal := self.itinerary.next_level(view)) is None:
            return None
        step = self._journey(view, goal)
        self.itinerary.note_journey(goal, is_blocked=step is None)
        return step

    def _explore(self, view: View) -> Command | None:
        step = self.explorer.onward(view)
        return step if step is None or isinstance(step, Command) else Wait(view.hero.id)

    def _journey(self, view: View, goal: Place | None) -> Command | None:
        step = TravelToLevel(goal, self.walker, view.place).onward(view)
        if view.grid[view.hero.at].barred and not view.has_rune:
            return Wait(view.hero.id)
        return step if isinstance(step, Command) else None

    def _walk(self, view: View, goals: list[Point]) -> Command | None:
        step = self.walker.toward(view, routes.mask_of(view, goals)) if goals else None
        if isinstance(step, Move) and view.hero.at.plus(step.step) not in view.marked:
            return step
        return None if step is None else Wait(view.hero.id)
