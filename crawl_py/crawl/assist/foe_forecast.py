"""Where the foes in view will probably be after the hero's next step.

It uses only what a player could know: each kind's speed and habits, and the last turn's moves.
"""

import heapq
from collections.abc import Iterable, Mapping

from attrs import evolve

from crawl_py.content.brains import KEEPS_AWAY_AT, LONGEST_DETOUR
from crawl_py.content.tricks import Tricks
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.foe_movement import FoeMovement, FoePaths, is_mobile
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.rules.combat.guard import sidling_steps
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.rules.hero.boons import after_action, grades_of
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import NORMAL_SPEED, step_aut
from crawl_py.geometry.point import Point, squared_distance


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
    found = {foe.id: NextAction() for foe in view.foes}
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
        self._view, self._paths, kinds = view, FoePaths(view), view.content.monsters
        self._movers = {
            foe.id: FoeMovement(view, kinds[foe.kind], foe)
            for foe in view.foes
            if foe.kind in kinds and is_mobile(kinds[foe.kind], foe)
        }
        self._bodies = [figure for figure in view.board.figures if figure.tangible]
        self._moved: dict[tuple[int, Point], Figure] = {}

    def after(self, cell: Point, waits: Mapping[int, int], pause_above: int) -> Stance:
        """How things stand once the hero has stepped to `cell`, or waited on it, and foes moved.

        `waits` gives the aut before each foe's first action. A foe stops to aim or to cast
        wherever the percentage chance of that is above `pause_above`.
        """
        view, hero, movers = self._view, self._view.hero, self._movers
        step = cell.minus(hero.at)
        aut = step_aut(hero.stats.traits, view.grid[cell], step) if any(step) else TURN
        end = aut * NORMAL_SPEED // hero.stats.speed * 100
        simulation = _Simulation(self._paths, self._bodies, hero, cell, pause_above)
        if cell != hero.at and leaves_a_gap(view.grid, hero.at, hero.stats.traits):
            simulation.gaps.add(hero.at)
        # Each entry is the moment in hundredths of an aut, the foe, and its own aut spent so far.
        queue = sorted([(mover.moment(waits[i]), i, waits[i]) for i, mover in movers.items()])
        while queue and queue[0][0] <= end:
            _, i, spent = heapq.heappop(queue)
            mover = movers[i]
            if mover.tricks and spent == waits[i] and not simulation.mirror(mover):
                continue
            if (taken := simulation.move(mover)) and (due := mover.moment(spent + taken)) <= end:
                heapq.heappush(queue, (due, i, spent + taken))
        places = simulation.places
        figures = [self._placed(f, places.get(f.id, f.at)) for f in view.board.figures]
        board = view.board.with_figures(figures)
        caster = self._placed(hero, cell)
        if view.faith:
            faith = after_action(view.content, view.faith, hero.at, cell, is_fighting=True)
            caster = evolve(caster, grades=grades_of(view.content, faith))
        return Stance(board, caster, tuple(simulation.attackers))

    def _placed(self, figure: Figure, cell: Point) -> Figure:
        if figure.at == cell:
            return figure
        if (key := (figure.id, cell)) not in self._moved:
            self._moved[key] = figure.moved_to(cell)
        return self._moved[key]


class _Simulation:
    """Everyone's cells, as the foes move one at a time."""

    def __init__(
        self,
        paths: FoePaths,
        bodies: list[Figure],
        hero: Figure,
        hero_cell: Point,
        pause_above: int,
    ) -> None:
        self._paths, self._metric, self._pause_above, self._hero_cell = (
            paths,
            paths.metric,
            pause_above,
            hero_cell,
        )
        self.places = {body.id: body.at for body in bodies} | {hero.id: hero_cell}
        self.attackers: list[int] = []
        self.gaps: set[Point] = set()  # Where the ground has given way meanwhile.
        self._taken = set(self.places.values())
        self._targets = [self.places[body.id] for body in bodies if body.side == hero.side]

    def mirror(self, foe: FoeMovement) -> bool:
        """Before its first action, a foe may copy the hero's step. Returns whether it then acts."""
        moved = foe.mirroring(self._hero_cell)
        self._shift(foe, self.places[foe.id], moved.at)
        return "overbalanced" not in moved.statuses

    def move(self, foe: FoeMovement) -> int:
        """Give a foe one action. Returns the aut that it takes, or 0 if it will do no more."""
        here = self.places[foe.id]
        if foe.landings is not None:
            self._shift(foe, here, self._first_open(foe, here, foe.landings) or here)
            return 0
        goal = self._nearest_target(here)
        distance, cell = self._metric.distance(here, goal), None
        if distance > 1 and foe.pause_chance(distance) > self._pause_above:
            return 0
        if foe.tricks and not foe.flees and self._plays_trick(foe, foe.tricks, here, goal):
            return TURN
        if foe.flees or (foe.keeps_away and distance == KEEPS_AWAY_AT):
            cell = self._away(foe, here, goal)
        if cell is None and distance > 1 and not foe.flees:
            cell = self._toward(foe, here, goal)
        if cell is None:
            if distance == 1 and goal == self._hero_cell:
                self.attackers.append(foe.id)
            return TURN
        self._shift(foe, here, cell)
        if foe.skitters and not foe.flees:
            self._skitter_on(foe, cell, goal)
            return TURN
        return foe.aut_onto(cell)

    def _plays_trick(self, foe: FoeMovement, tricks: Tricks, here: Point, goal: Point) -> bool:
        """Whether it strikes from afar, or steps to where it can."""
        if foe.holds_ground(here, goal):
            self.attackers += [foe.id] if goal == self._hero_cell else []
            return True
        posts = [c for c in self._metric.neighbours(here) if goal.minus(c) in tricks.struck_offsets]
        posts.sort(key=lambda cell: squared_distance(cell, goal))
        if post := self._first_open(foe, here, posts):
            self._shift(foe, here, post)
        return post is not None

    def _skitter_on(self, foe: FoeMovement, here: Point, goal: Point) -> None:
        if self._metric.distance(here, goal) > 1:
            self._shift(foe, here, self._toward(foe, here, goal) or here)
        elif goal == self._hero_cell:
            self.attackers.append(foe.id)

    def _shift(self, foe: FoeMovement, here: Point, cell: Point) -> None:
        if here != self._hero_cell:
            self._taken.discard(here)
        if cell != here and foe.leaves_a_gap(here):
            self.gaps.add(here)
        self._taken.add(cell)
        self.places[foe.id] = cell

    def _nearest_target(self, here: Point) -> Point:
        if len(self._targets) == 1:
            return self._targets[0]
        return min(self._targets, key=lambda cell: self._metric.distance(here, cell), default=here)

    def _away(self, foe: FoeMovement, here: Point, danger: Point) -> Point | None:
        cells = sorted(self._metric.neighbours(here), key=lambda c: -squared_distance(c, danger))
        best, distance = self._first_open(foe, here, cells) or here, self._metric.distance
        return best if distance(best, danger) > distance(here, danger) else None

    def _toward(self, foe: FoeMovement, here: Point, goal: Point) -> Point | None:
        """Straight in if there is room, or else by a short way round the others."""
        if foe.sidles and (cell := self._first_open(foe, here, sidling_steps(here, goal))):
            return cell
        direct = self._paths.to(goal, foe.movement)
        cell = self._first_open(foe, here, direct.steps_closer(here))
        if cell or direct.at(here) > LONGEST_DETOUR or self._is_shut_out(here, goal):
            return cell
        blocked = self._blocked(foe) - {here}
        around = self._paths.avoiding(blocked, goal, foe.movement, LONGEST_DETOUR + 1)
        short = around.at(here) <= direct.at(here) + LONGEST_DETOUR
        return self._first_open(foe, here, around.steps_closer(here)) if short else None

    def _is_shut_out(self, here: Point, goal: Point) -> bool:
        return any(self._metric.is_hemmed_in(cell, self._taken) for cell in (here, goal))

    def _blocked(self, foe: FoeMovement) -> set[Point]:
        is_hindered = self.gaps and "flying" not in foe.movement
        return self._taken | self.gaps if is_hindered else self._taken

    def _first_open(self, foe: FoeMovement, here: Point, cells: Iterable[Point]) -> Point | None:
        blocked = self._blocked(foe)
        for cell in cells:
            if cell not in blocked and foe.would_step(here, cell):
                return cell
        return None
