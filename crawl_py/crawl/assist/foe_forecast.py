"""Where the foes in view will probably be after the hero's next step.

It uses only what a player could know: each kind's speed and habits, and the last turn's moves.
"""

from bisect import insort
from collections.abc import Iterable, Mapping
from functools import partial

from attrs import evolve

from crawl_py.content.brains import KEEPS_AWAY_AT, LONGEST_DETOUR
from crawl_py.content.tricks import Tricks
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.foe_movement import FoeMovement, FoePaths, is_mobile, loose_ground
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.rules.combat.guard import sidling_steps
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.rules.hero.boons import after_action, grades_of
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import NORMAL_SPEED, step_aut
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.spots import Spot, cell_of, difference_of, lengths_in, spot_of

_PACE = 100 * NORMAL_SPEED  # Divided by a foe's speed, it turns its own aut into hundredths.
# When it is, in hundredths of an aut; the foe's id; its own aut so far; and the foe.
_Action = tuple[int, int, int, FoeMovement]


@frozen
class Stance:
    """The caster on some cell, with everyone else where they will be by then.

    `attackers` has a foe's id for each swing that it takes at the caster meanwhile.
    """

    board: Board
    caster: Figure
    attackers: tuple[int, ...] = ()

    @property
    def cell(self) -> Point:
        return self.caster.at


@frozen
class NextAction:
    """The aut, at a foe's own pace, until it next acts: from `soonest` to `latest`."""

    soonest: int = 1
    latest: int = TURN

    @property
    def likeliest(self) -> int:
        return (self.soonest + self.latest + 1) // 2


def next_actions(view: View, previous: View | None) -> dict[int, NextAction]:
    """When each foe acts next, judged by its last move: at speed 15, two cells follow one."""
    found = dict.fromkeys([foe.id for foe in view.foes], NextAction())
    if previous is None or previous.place != view.place:
        return found
    earlier = {foe.id: foe for foe in previous.foes}
    for foe in view.foes:
        if was := earlier.get(foe.id):
            cells = view.board.metric.distance(was.at, foe.at)
            # The aut by which its steps have run ahead of the time that passed, at its own speed.
            ahead = cells * TURN - (view.time - previous.time) * foe.stats.speed // NORMAL_SPEED
            if was.asleep and not cells:
                found[foe.id] = NextAction(TURN, TURN)
            elif cells and abs(ahead) < TURN and view.distance(foe.at) > 1:
                found[foe.id] = NextAction(max(0, ahead) + 1, TURN + min(0, ahead))
    return found


class Forecast:
    """The foes of one view. Whatever is worked out for one stance is kept for the rest."""

    def __init__(self, view: View) -> None:
        self.view, self.paths, kinds = view, FoePaths(view), view.content.monsters
        self._movers = [
            FoeMovement(view, kinds[foe.kind], foe)
            for foe in view.foes
            if foe.kind in kinds and is_mobile(kinds[foe.kind], foe)
        ]
        self._figures = {figure.id: figure for figure in view.board.figures}
        bodies = [figure for figure in view.board.figures if figure.tangible]
        self.places = {body.id: spot_of(body.at) for body in bodies}
        self.friends = [body.id for body in bodies if body.side == view.hero.side]
        self.clouds = {spot_of(cell): cloud for cell, cloud in view.clouds.items()}
        self.loose_ground = loose_ground(view.grid)
        self.risky = self.loose_ground | self.clouds.keys()
        self._first_actions: dict[tuple[tuple[int, int], ...], list[_Action]] = {}
        self.steps = [difference_of(step) for step in view.board.metric.steps]

    def after(self, cell: Point, waits: Mapping[int, int], pause_above: int) -> Stance:
        """How things stand once the hero has stepped to `cell`, or waited on it, and foes moved.

        `waits` gives the aut before each foe's first action. A foe stops to aim or to cast
        wherever the percentage chance of that is above `pause_above`.
        """
        view, hero = self.view, self.view.hero
        step = cell.minus(hero.at)
        aut = step_aut(hero.stats.traits, view.grid[cell], step) if any(step) else TURN
        simulation = _Simulation(self, cell, pause_above)
        simulation.run(self._in_order(waits), waits, aut * NORMAL_SPEED // hero.stats.speed * 100)
        places, caster = simulation.places, hero.moved_to(cell) if any(step) else hero
        moved = {foe.id: foe.at(places[foe.id]) for foe in self._movers} | {hero.id: caster}
        board = view.board.with_figures((self._figures | moved).values())
        if view.faith:
            faith = after_action(view.content, view.faith, hero.at, cell, is_fighting=True)
            caster = evolve(caster, grades=grades_of(view.content, faith))
        return Stance(board, caster, tuple(simulation.attackers))

    def _in_order(self, waits: Mapping[int, int]) -> list[_Action]:
        """Each foe's first action."""
        if (key := tuple(waits.items())) not in self._first_actions:
            self._first_actions[key] = sorted(
                [(waits[f.id] * _PACE // f.speed, f.id, waits[f.id], f) for f in self._movers]
            )
        return self._first_actions[key]


class _Simulation:
    """Everyone's spots, as the foes move one at a time."""

    def __init__(self, forecast: Forecast, hero_cell: Point, pause_above: int) -> None:
        hero, self._paths, self._metric = forecast.view.hero, forecast.paths, forecast.paths.metric
        self._hero, self._pause_above = spot_of(hero_cell), pause_above
        self._length, self._steps = lengths_in(self._metric), forecast.steps
        self.places = forecast.places | {hero.id: self._hero}
        self.attackers: list[int] = []
        self._taken = set(self.places.values())
        self._is_taken, self._risky = self._taken.__contains__, forecast.risky
        self._targets = [self.places[friend] for friend in forecast.friends]
        self._only_target = self._targets[0] if len(self._targets) == 1 else None
        self._clouds, self._loose_ground = forecast.clouds, forecast.loose_ground
        self._gaps: set[Spot] = set()  # Where the ground has given way meanwhile.
        if hero_cell != hero.at and leaves_a_gap(forecast.view.grid, hero.at, hero.stats.traits):
            self._gaps.add(spot_of(hero.at))

    def run(self, first_actions: list[_Action], waits: Mapping[int, int], end: int) -> None:
        """Until `end`, in hundredths of an aut."""
        queue = [action for action in first_actions if action[0] <= end]
        while queue:
            _, i, spent, foe = queue.pop(0)
            if foe.tricks and spent == waits[i] and not self._mirror(foe):
                continue
            if (aut := self._move(foe)) and (due := (spent + aut) * _PACE // foe.speed) <= end:
                insort(queue, (due, i, spent + aut, foe))

    def _mirror(self, foe: FoeMovement) -> bool:
        """Before its first action, a foe may copy the hero's step. Returns whether it then acts."""
        moved = foe.mirroring(cell_of(self._hero))
        self._shift(foe, self.places[foe.id], spot_of(moved.at))
        return "overbalanced" not in moved.statuses

    def _move(self, foe: FoeMovement) -> int:
        """Give a foe one action. Returns the aut that it takes, or 0 if it will do no more."""
        here = self.places[foe.id]
        if foe.landings is not None:
            self._shift(foe, here, self._first_open(foe, here, foe.landings) or here)
            return 0
        goal = self._only_target or self._nearest_target(here)
        distance, onto = self._length(goal - here), None
        if foe.may_pause and distance > 1 and foe.pause_chance(distance) > self._pause_above:
            return 0
        if foe.tricks and not foe.flees and self._plays_trick(foe, foe.tricks, here, goal):
            return TURN
        if foe.flees or (foe.keeps_away and distance == KEEPS_AWAY_AT):
            onto = self._away(foe, here, goal)
        if onto is None and distance > 1 and not foe.flees:
            onto = self._toward(foe, here, goal)
        if onto is None:
            if distance == 1 and goal == self._hero:
                self.attackers.append(foe.id)
            return TURN
        self._shift(foe, here, onto)
        if foe.skitters and not foe.flees:
            self._skitter_on(foe, onto, goal)
            return TURN
        return foe.aut_onto(onto)

    def _plays_trick(self, foe: FoeMovement, tricks: Tricks, here: Spot, goal: Spot) -> bool:
        """Whether it strikes from afar, or steps to where it can."""
        start, target = cell_of(here), cell_of(goal)
        if foe.holds_ground(start, target):
            self.attackers += [foe.id] if goal == self._hero else []
            return True
        around = self._metric.neighbours(start)
        posts = [cell for cell in around if target.minus(cell) in tricks.struck_offsets]
        posts.sort(key=lambda cell: squared_distance(cell, target))
        if post := self._first_open(foe, here, posts):
            self._shift(foe, here, post)
        return post is not None

    def _skitter_on(self, foe: FoeMovement, here: Spot, goal: Spot) -> None:
        if self._length(goal - here) > 1:
            self._shift(foe, here, self._toward(foe, here, goal) or here)
        elif goal == self._hero:
            self.attackers.append(foe.id)

    def _shift(self, foe: FoeMovement, here: Spot, onto: Spot) -> None:
        if here != self._hero:
            self._taken.discard(here)
        if here in self._loose_ground and onto != here and foe.leaves_a_gap(here):
            self._gaps.add(here)
        self._taken.add(onto)
        self.places[foe.id] = onto

    def _nearest_target(self, here: Spot) -> Spot:
        return min(self._targets, key=lambda target: self._length(target - here), default=here)

    def _away(self, foe: FoeMovement, here: Spot, danger: Spot) -> Spot | None:
        around, feared = self._metric.neighbours(cell_of(here)), cell_of(danger)
        around.sort(key=lambda cell: -squared_distance(cell, feared))
        best = self._first_open(foe, here, around) or here
        return best if self._length(danger - best) > self._length(danger - here) else None

    def _toward(self, foe: FoeMovement, here: Spot, goal: Spot) -> Spot | None:
        """Straight in if there is room, or else by a short way round the others."""
        if foe.sidles:
            aside = sidling_steps(cell_of(here), cell_of(goal))
            if onto := self._first_open(foe, here, aside):
                return onto
        direct = self._paths.to(goal, foe.movement)
        onto = direct.step_closer(here, self._is_taken)
        if onto in self._risky:  # Most steps meet nothing but bodies, and are spared the full test.
            onto = direct.step_closer(here, partial(self._is_barred, foe, here))
        if onto or direct.at(here) > LONGEST_DETOUR or any(map(self._is_hemmed_in, (here, goal))):
            return onto
        blocked = self._blocked(foe) - {here}
        around = self._paths.avoiding(blocked, goal, foe.movement, LONGEST_DETOUR + 1)
        is_short = around.at(here) <= direct.at(here) + LONGEST_DETOUR
        return around.step_closer(here, partial(self._is_barred, foe, here)) if is_short else None

    def _is_hemmed_in(self, spot: Spot) -> bool:
        return self._taken.issuperset([spot + step for step in self._steps])

    def _blocked(self, foe: FoeMovement) -> set[Spot]:
        falls = self._gaps and "flying" not in foe.movement
        return self._taken | self._gaps if falls else self._taken

    def _first_open(self, foe: FoeMovement, here: Spot, cells: Iterable[Point]) -> Spot | None:
        spots = map(spot_of, filter(foe.fits, cells))
        return next((spot for spot in spots if not self._is_barred(foe, here, spot)), None)

    def _is_barred(self, foe: FoeMovement, here: Spot, spot: Spot) -> bool:
        """From a spot that it can stand on. It keeps out of harmful clouds, unless it is in one."""
        if spot in self._blocked(foe):
            return True
        return spot in self._clouds and here not in self._clouds and foe.shuns(self._clouds[spot])
