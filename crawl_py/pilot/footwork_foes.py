"""Where the foes in view will probably be after the hero's next step.

This is a player's reckoning: it knows each kind's speed and habits, and what the last turn showed.
"""

import heapq
from collections.abc import Mapping
from functools import cache, lru_cache

from attrs import evolve

from crawl_py.content.terms import Trait
from crawl_py.core.records import frozen
from crawl_py.engine.board import Board, Figure
from crawl_py.engine.components import TURN
from crawl_py.engine.gaits import NORMAL_SPEED, can_occupy, can_stand, step_aut
from crawl_py.engine.grid import Palette
from crawl_py.engine.odds import is_harmed_by
from crawl_py.engine.view import View
from crawl_py.geometry.paths import Costs, DistanceMap, distance_map, window_around
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.sight import SIGHT
from crawl_py.pilot.footwork_habits import is_mobile, landings, pause_chance

_GAITS: tuple[Trait, ...] = ("flying", "swims")
_DETOUR = 4
_SHY_DISTANCE = 2

MovedFigures = dict[tuple[int, Point], Figure]  # By id and new cell.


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
class Tempo:
    """The aut, at a foe's own pace, until it next acts: from `soonest` to `latest`."""

    soonest: int = 1
    latest: int = TURN

    @property
    def likeliest(self) -> int:
        return (self.soonest + self.latest + 1) // 2


def tempos(view: View, previous: View | None) -> dict[int, Tempo]:
    """A foe half as fast again moves one cell and two by turns, so its last stride tells."""
    found = {foe.id: Tempo() for foe in view.foes}
    if previous is None or previous.place != view.place:
        return found
    earlier = {foe.id: foe for foe in previous.foes}
    for foe in view.foes:
        if was := earlier.get(foe.id):
            cells = view.board.metric.distance(was.at, foe.at)
            owed = cells * TURN - (view.time - previous.time) * foe.stats.speed // NORMAL_SPEED
            if was.asleep and not cells:
                found[foe.id] = Tempo(TURN, TURN)
            elif cells and abs(owed) < TURN and view.distance(foe.at) > 1:
                found[foe.id] = Tempo(max(0, owed) + 1, TURN + min(0, owed))
    return found


def stance_after(
    view: View, cell: Point, waits: Mapping[int, int], doubt: int, moved: MovedFigures
) -> Stance:
    """How things stand once the hero has stepped to `cell`, or waited on it, and foes have moved.

    `waits` gives the aut before each foe's first action. A foe stops to aim or to cast wherever
    the percentage chance of that is above `doubt`. `moved` is shared by a view's stances.
    """
    hero = view.hero
    aut = TURN if cell == hero.at else step_aut(hero.stats.traits, view.grid[cell])
    aut = aut * NORMAL_SPEED // hero.stats.speed
    crowd = _Crowd(view, cell, doubt)
    kinds = view.content.monsters
    movers = {f.id: f for f in view.foes if f.kind in kinds and is_mobile(kinds[f.kind], f)}
    # Each entry is the moment in hundredths of an aut, the foe, and its own aut spent so far.
    queue = sorted((_moment(foe, waits[i]), i, waits[i]) for i, foe in movers.items())
    while queue and queue[0][0] <= aut * 100:
        _, i, spent = heapq.heappop(queue)
        if taken := crowd.move(movers[i]):
            heapq.heappush(queue, (_moment(movers[i], spent + taken), i, spent + taken))
    figures = tuple([_placed(f, crowd.places.get(f.id, f.at), moved) for f in view.board.figures])
    caster = _placed(hero, cell, moved)
    return Stance(evolve(view.board, figures=figures), caster, tuple(crowd.attackers))


def _placed(figure: Figure, cell: Point, moved: MovedFigures) -> Figure:
    if figure.at != cell and (figure.id, cell) not in moved:
        moved[figure.id, cell] = evolve(figure, at=cell)
    return moved.get((figure.id, cell), figure)


def _moment(foe: Figure, spent: int) -> int:
    return spent * 100 * NORMAL_SPEED // foe.stats.speed


@lru_cache(maxsize=256)
def _gaits(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(gait for gait in _GAITS if gait in traits)


@cache
def _costs_by_code(palette: Palette, gaits: tuple[Trait, ...]) -> Costs:
    return palette.costs(lambda terrain: can_stand(gaits, terrain))


class _Crowd:
    """Everyone's cells, as the foes move one at a time."""

    def __init__(self, view: View, hero_cell: Point, doubt: int) -> None:
        self.view, self.metric, self.doubt = view, view.board.metric, doubt
        bodies = [figure for figure in view.board.figures if figure.tangible]
        self.places = {body.id: body.at for body in bodies} | {view.hero.id: hero_cell}
        self.quarry = [self.places[body.id] for body in bodies if body.side == view.hero.side]
        self.attackers: list[int] = []
        self._maps: dict[tuple[Point, tuple[Trait, ...]], DistanceMap] = {}
        self._maps_by_ground: dict[tuple[Point, int, bytes], DistanceMap] = {}

    def move(self, foe: Figure) -> int:
        """Give a foe one action. Returns the aut that it takes, or 0 if it will do no more."""
        here, traits = self.places[foe.id], foe.stats.traits
        if foe.marks:
            self.places[foe.id] = next((c for c in landings(foe) if self._is_open(foe, c)), here)
            return 0
        goal = self._nearest_quarry(here)
        distance, cell = self.metric.distance(here, goal), None
        if (
            distance > 1
            and pause_chance(self.view.content.monsters[foe.kind], distance) > self.doubt
        ):
            return 0
        if "fleeing" in traits or ("keeps-away" in traits and distance == _SHY_DISTANCE):
            cell = self._away(foe, goal)
        if cell is None and distance > 1 and "fleeing" not in traits:
            cell = self._toward(foe, goal)
        if cell is None:
            if distance == 1 and goal == self.places[self.view.hero.id]:
                self.attackers.append(foe.id)
            return TURN
        self.places[foe.id] = cell
        return step_aut(traits, self.view.grid[cell])

    def _nearest_quarry(self, here: Point) -> Point:
        if len(self.quarry) == 1:
            return self.quarry[0]
        return min(self.quarry, key=lambda cell: self.metric.distance(here, cell), default=here)

    def _away(self, foe: Figure, danger: Point) -> Point | None:
        here, distance = self.places[foe.id], self.metric.distance
        options = (cell for cell in self.metric.neighbours(here) if self._is_open(foe, cell))
        best = max(options, key=lambda cell: squared_distance(cell, danger), default=here)
        return best if distance(best, danger) > distance(here, danger) else None

    def _toward(self, foe: Figure, goal: Point) -> Point | None:
        """Straight in if there is room, or else by a short way round the others."""
        here, gaits = self.places[foe.id], _gaits(foe.stats.traits)
        if (goal, gaits) not in self._maps:
            self._maps[goal, gaits] = self._map(goal, gaits, SIGHT + 2, [])
        direct = self._maps[goal, gaits]
        cell = self._downhill(foe, direct, goal)
        if cell or direct.at(here) > _DETOUR:
            return cell
        around = self._map(goal, gaits, _DETOUR + 1, [c for c in self.places.values() if c != here])
        short = around.at(here) <= direct.at(here) + _DETOUR
        return self._downhill(foe, around, goal) if short else None

    def _downhill(self, foe: Figure, distances: DistanceMap, goal: Point) -> Point | None:
        for cell in distances.steps_closer(self.places[foe.id], goal):
            if self._is_open(foe, cell):
                return cell
        return None

    def _map(
        self, goal: Point, gaits: tuple[Trait, ...], radius: int, blocked: list[Point]
    ) -> DistanceMap:
        grid = self.view.grid
        corner, window = window_around(goal, radius)
        costs = _costs_by_code(grid.palette, gaits).take(grid.codes[window])
        for cell in blocked:
            if max(abs(cell.x - goal.x), abs(cell.y - goal.y)) <= radius:
                costs[cell.y - corner.y, cell.x - corner.x] = 0
        # On dry land, those who fly or swim go the same ways as those who walk.
        if (key := (goal, radius, costs.tobytes())) not in self._maps_by_ground:
            self._maps_by_ground[key] = distance_map(costs, [goal], self.metric, corner)
        return self._maps_by_ground[key]

    def _is_open(self, foe: Figure, cell: Point) -> bool:
        view = self.view
        if cell in view.clouds and self.places[foe.id] not in view.clouds:
            hazard = view.content.clouds[view.clouds[cell]].hazard
            if hazard and is_harmed_by(foe.stats, hazard):
                return False
        return cell not in self.places.values() and can_occupy(view.grid, foe.stats.traits, cell)
