"""Step hints: what a spell would hit if the hero first took one step, or waited a turn."""

from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from crawl_py.content.magic import Magic, Wisps
from crawl_py.engine.board import Board, Figure
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point
from crawl_py.magic.aiming import best_plan
from crawl_py.magic.plan import Plan
from crawl_py.pilot.footwork_foes import Tempo, board_after, tempos
from crawl_py.pilot.routes import is_passable


@frozen
class Stance:
    """The caster on some cell, with everyone else where they will be by then."""

    board: Board
    caster: Figure

    @property
    def cell(self) -> Point:
        return self.caster.at


@frozen
class Hint:
    """The best cast from a stance. `hits` counts a foe again for a second wisp or a bounce."""

    stance: Stance
    aim: Point | None
    outcome: Plan
    count: int
    hits: int

    @property
    def cell(self) -> Point:
        return self.stance.cell

    @property
    def harms_friends(self) -> bool:
        return bool(self.outcome.friends_of(self.stance.caster))

    @property
    def merit(self) -> tuple[int, int]:
        """A cast that would hurt a friend is never advised."""
        return (0, 0) if self.harms_friends else (self.count, self.hits)


def hint_for(stance: Stance, magic: Magic, power: int) -> Hint:
    return tally(stance, magic, *best_plan(stance.board, stance.caster, magic, power))


def tally(stance: Stance, magic: Magic, aim: Point | None, outcome: Plan) -> Hint:
    """The count is of foes, but for wisps, which mostly share one foe, it is of wisps."""
    foes = outcome.foes_of(stance.caster)
    if isinstance(magic.shape, Wisps):
        strikes = sum(outcome.flight.count(foe.at) for foe in foes)
        return Hint(stance, aim, outcome, strikes, strikes)
    return Hint(stance, aim, outcome, len(foes), len(foes))


def safe_steps(view: View) -> list[Point]:
    """The free cells beside the hero on which nothing is known to hurt."""
    taken = view.board.bodies().keys() | view.marked
    return [
        cell
        for cell in view.board.metric.neighbours(view.hero.at)
        if is_passable(view, cell) and not view.grid[cell].solid
        if cell not in taken and not view.hazard_at(cell)
    ]


class Footwork:
    """The stances open to a hero. `previous` is the view before the last turn, if there is one."""

    def __init__(self, view: View, previous: View | None = None) -> None:
        self.view = view
        self.now = Stance(view.board, view.hero)
        self._previous = previous

    @cached_property
    def steps(self) -> list[Stance]:
        view = self.view
        return [self.after(cell) for cell in safe_steps(view) if not view.grid[cell].snare]

    @cached_property
    def waiting(self) -> Stance | None:
        """None if the hero should not stay."""
        here = self.view.hero.at
        return None if here in self.view.marked or self.view.hazard_at(here) else self.after(here)

    def after(self, cell: Point) -> Stance:
        """The likeliest stance after a step to `cell`. The hero's own cell means a wait."""
        return self._stance(cell, {i: tempo.likeliest for i, tempo in self._tempos.items()})

    def extremes(self, cell: Point) -> Iterator[Stance]:
        """The stances if every foe is as quick as it may be, and if every one is as slow."""
        yield self._stance(cell, {i: tempo.soonest for i, tempo in self._tempos.items()})
        yield self._stance(cell, {i: tempo.latest for i, tempo in self._tempos.items()})

    @cached_property
    def _tempos(self) -> dict[int, Tempo]:
        return tempos(self.view, self._previous)

    def _stance(self, cell: Point, waits: dict[int, int]) -> Stance:
        board = board_after(self.view, cell, waits)
        return Stance(board, next(f for f in board.figures if f.id == self.view.hero.id))


@frozen
class Advice:
    """Every hint for one spell. `steps` has the best first."""

    now: Hint
    steps: tuple[Hint, ...]
    waiting: Hint | None

    @property
    def better_steps(self) -> list[Hint]:
        """The best steps, if they beat casting now."""
        best = self.steps[0].merit if self.steps else (0, 0)
        return [hint for hint in self.steps if hint.merit == best > self.now.merit]

    @property
    def better_wait(self) -> Hint | None:
        """Waiting, if it beats casting now and no step beats it."""
        wait = self.waiting
        if wait and wait.merit > self.now.merit and all(wait.merit >= s.merit for s in self.steps):
            return wait
        return None


def advise(footwork: Footwork, magic: Magic, power: int) -> Advice:
    """Of equal steps, the one with the fewest foes beside it comes first."""
    hints = [hint_for(stance, magic, power) for stance in footwork.steps]
    hints.sort(key=lambda hint: (hint.merit, -len(neighbouring_foes(hint.stance))), reverse=True)
    waiting = hint_for(footwork.waiting, magic, power) if footwork.waiting else None
    return Advice(hint_for(footwork.now, magic, power), tuple(hints), waiting)


def neighbouring_foes(stance: Stance) -> list[Figure]:
    distance, side = stance.board.metric.distance, stance.caster.side
    bodies = stance.board.bodies().values()
    return [body for body in bodies if body.side != side and distance(body.at, stance.cell) == 1]
