"""Step hints: what a spell would hit if the hero first took one step, or waited a turn.

The foes move meanwhile, so these are forecasts. They are for magic that cannot stride.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import mul

from crawl_py.content.magic import Magic
from crawl_py.content.shapes import Burst, Homing, Planted, Tainted
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.foe_forecast import Forecast, NextAction, Stance, next_actions
from crawl_py.crawl.assist.routes import is_passable
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.aiming import best_plan
from crawl_py.crawl.magic.blast_aims import fullest_blast
from crawl_py.crawl.magic.chances import chance_to_land, damage_range
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point

_CLEARLY_STRONGER = 125  # The percentage at which a step for the same foes is worth advising.


@frozen(eq=False)
class Hint:
    """What a cast from a stance would do. `count` is the foes hit.

    `hits` counts a foe again for a bounce or a wisp. A stride's cell may be `unsafe`, and its
    count is not sure if a wall that the hero has never seen could change it.
    """

    stance: Stance
    aim: Point | None
    outcome: Plan
    count: int
    hits: int
    magic: Magic | None = None
    power: int = 0
    is_sure: bool = True
    unsafe: bool = False

    @property
    def cell(self) -> Point:
        return self.stance.cell

    @cached_property
    def force(self) -> int:
        """It compares casts at the same foes. A missile that does the same from any cell has 0."""
        foes = self.outcome.foes_of(self.stance.caster)
        weights = _weights(self.stance, self.magic, self.power, foes) if self.magic else []
        return sum(map(mul, weights, map(self.outcome.strength_on, foes)))

    @cached_property
    def harms_friends(self) -> bool:
        return bool(self.outcome.friends_of(self.stance.caster))

    @property
    def is_advisable(self) -> bool:
        return self.is_sure and not (self.unsafe or self.harms_friends)

    @property
    def merit(self) -> tuple[int, int]:
        return (self.count, self.hits) if self.is_advisable else (0, 0)

    def beats(self, other: "Hint") -> bool:
        if self.merit != other.merit or not self.is_advisable:
            return self.merit > other.merit
        return self.force * 100 > other.force * _CLEARLY_STRONGER


def is_positional(magic: Magic) -> bool:
    """Whether the caster's cell matters to an attack, beyond being in range of somebody."""
    return magic.hostile and not _hits_one(magic) and not isinstance(magic.shape, Tainted)


def _hits_one(magic: Magic) -> bool:
    shape = magic.shape
    is_plain = not (shape.delayed or magic.is_staged or magic.charge)
    return is_plain and shape.stops_at_a_body and shape.blast_radius is None


def is_best_from_here(now: Stance, magic: Magic, power: int) -> bool:
    """Whether a plain missile already does all that it could from any cell."""
    beside = (now.board.grid[cell] for cell in now.board.metric.neighbours(now.cell))
    if not _hits_one(magic) or any(ground.focuses for ground in beside):
        return False
    hint = hint_for(now, magic, power)
    return hint.count == 1 and not hint.force


def hint_for(stance: Stance, magic: Magic, power: int) -> Hint:
    """At the aim that spares friends, and then hits most."""
    cast = stance.board, stance.caster, magic, power
    is_blast = isinstance(magic.shape, Burst | Planted) and magic.aimed and not magic.is_staged
    aim, outcome = (is_blast and fullest_blast(*cast)) or best_plan(*cast)
    return hint_from_plan(stance, magic, power, aim, outcome)


def hint_from_plan(
    stance: Stance,
    magic: Magic,
    power: int,
    aim: Point | None,
    outcome: Plan,
    *,
    is_sure: bool = True,
    unsafe: bool = False,
) -> Hint:
    foes = outcome.foes_of(stance.caster)
    hits = sum(map(outcome.times_hit, foes))
    return Hint(stance, aim, outcome, len(foes), hits, magic, power, is_sure, unsafe)


def _weights(stance: Stance, magic: Magic, power: int, foes: list[Figure]) -> list[int]:
    """What each foe adds to a hint's force, before the strength of its cell."""
    if magic.glare:
        distance = stance.board.metric.distance
        return [chance_to_land(magic, power, foe, distance(stance.cell, foe.at)) for foe in foes]
    varies = isinstance(magic.shape, Homing) or (magic.damage and magic.damage.grows_with)
    if varies:
        return [sum(damage_range(magic, power, foe, stance.board, stance.cell)) for foe in foes]
    is_plain = _hits_one(magic) and not (
        stance.caster.grades or stance.board.grid[stance.cell].focuses
    )
    return [0 if is_plain else 1] * len(foes)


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
        self._stances: dict[tuple[Point, tuple[int, ...], int], Stance] = {}

    @cached_property
    def steps(self) -> list[Stance]:
        view = self.view
        return [self.after(cell) for cell in safe_steps(view) if not view.grid[cell].snare]

    @cached_property
    def staying(self) -> Stance:
        return self.after(self.view.hero.at)

    @property
    def waiting(self) -> Stance | None:
        """None if the hero should not stay."""
        here = self.view.hero.at
        return None if here in self.view.marked or self.view.hazard_at(here) else self.staying

    def after(self, cell: Point) -> Stance:
        """The likeliest stance after a step to `cell`. The hero's own cell means a wait."""
        return self._stance(cell, self._likeliest_waits, 50)

    def extremes(self, cell: Point) -> Iterator[Stance]:
        """The stances if every foe is as quick as it may be, and if every one is as slow."""
        yield self._stance(cell, [action.soonest for action in self._next_actions.values()], 100)
        yield self._stance(cell, [action.latest for action in self._next_actions.values()], 0)

    @cached_property
    def _next_actions(self) -> dict[int, NextAction]:
        return next_actions(self.view, self._previous)

    @cached_property
    def _likeliest_waits(self) -> list[int]:
        return [action.likeliest for action in self._next_actions.values()]

    @cached_property
    def _forecast(self) -> Forecast:
        return Forecast(self.view)

    def _stance(self, cell: Point, waits: list[int], pause_above: int) -> Stance:
        if (key := (cell, tuple(waits), pause_above)) not in self._stances:
            by_foe = dict(zip(self._next_actions, waits, strict=True))
            self._stances[key] = self._forecast.after(cell, by_foe, pause_above)
        return self._stances[key]


class Advice:
    """Every hint for one spell. `hints` has one for each step, and `steps` ranks those."""

    def __init__(self, now: Hint, hints: Sequence[Hint], waiting: Hint | None) -> None:
        self.now, self.hints, self.waiting = now, hints, waiting

    @cached_property
    def steps(self) -> list[Hint]:
        """The best first."""
        return sorted(self.hints, key=self.rank, reverse=True)

    def rank(self, hint: Hint) -> tuple[int, ...]:
        """Of equal steps, the one that lets the foes swing least is best."""
        return *hint.merit, hint.force, -len(hint.stance.attackers)

    @cached_property
    def better_steps(self) -> list[Hint]:
        """The best steps, if they beat casting now."""
        return [s for s in self.steps if s.beats(self.now) and not self.steps[0].beats(s)]

    @cached_property
    def better_wait(self) -> Hint | None:
        """Waiting, if it beats casting now and no step beats it."""
        wait = self.waiting
        if wait and wait.beats(self.now) and not any(step.beats(wait) for step in self.hints):
            return wait
        return None

    @property
    def best(self) -> Hint | None:
        """None if nothing beats casting now."""
        return next(iter(self.better_steps), self.better_wait)

    @property
    def choices(self) -> list[Hint]:
        """Every step and the wait, those that are advised first."""
        ranked = [*self.better_steps, self.better_wait, *self.steps, self.waiting]
        return [hint for hint in dict.fromkeys(ranked) if hint]


def advise(footwork: Footwork, magic: Magic, power: int, now: Hint | None = None) -> Advice:
    """`now` is the best cast from here, if the caller has already searched for it."""
    footwork.view.board.look_from(stance.cell for stance in footwork.steps)
    hints = [hint_for(stance, magic, power) for stance in footwork.steps]
    waiting = hint_for(footwork.waiting, magic, power) if footwork.waiting else None
    return Advice(now or hint_for(footwork.now, magic, power), hints, waiting)


def worst_case_count(footwork: Footwork, cell: Point, magic: Magic, power: int) -> int:
    """A hint's count if the foes turn out to move more, or less, than is likeliest."""
    return min(hint_for(stance, magic, power).count for stance in footwork.extremes(cell))
