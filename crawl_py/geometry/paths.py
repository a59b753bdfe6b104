"""Walking distances, through tcod's Dijkstra."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import tcod.path
from attrs import frozen
from numpy.typing import NDArray

from crawl_py.geometry.point import SQUARE, Metric, Point, squared_distance
from crawl_py.geometry.sight import Mask

# The cost of entering each cell, as `costs[y, x]`; 0 where it cannot be entered.
Costs = NDArray[np.int32]

UNREACHABLE = int(np.iinfo(np.int32).max)


@frozen(eq=False)
class DistanceMap:
    """How far each cell of a window is from the nearest goal."""

    values: NDArray[np.int32]
    corner: Point
    metric: Metric

    def at(self, cell: Point) -> int:
        x, y = cell.x - self.corner.x, cell.y - self.corner.y
        height, width = self.values.shape
        return self.values.item(y, x) if 0 <= x < width and 0 <= y < height else UNREACHABLE

    def reaches(self, cell: Point) -> bool:
        return self.at(cell) != UNREACHABLE

    @property
    def reached(self) -> Mask:
        mask: Mask = self.values != UNREACHABLE
        return mask

    def downhill(self, start: Point) -> list[Point]:
        """A shortest path from `start` to a goal, without `start`. Straight steps win ties."""
        path, cell = [], start
        while self.at(best := min(self.metric.neighbours(cell), key=self.at)) < self.at(cell):
            path.append(cell := best)
        return path

    def nearest(self, cells: Iterable[Point]) -> Point | None:
        best = min(cells, key=lambda cell: (self.at(cell), cell), default=None)
        return best if best is not None and self.reaches(best) else None

    def steps_closer(self, start: Point, goal: Point) -> list[Point]:
        """The neighbours of `start` that are nearer to the goal, best first."""
        (left, top), (height, width) = self.corner, self.values.shape
        here, value, ranked = self.at(start), self.values.item, []
        for cell in self.metric.neighbours(start):
            x, y = cell.x - left, cell.y - top
            if 0 <= x < width and 0 <= y < height and (distance := value(y, x)) < here:
                ranked.append((distance, squared_distance(cell, goal), cell))
        return [cell for _, _, cell in sorted(ranked)]


def distance_map(
    costs: Costs, goals: Iterable[Point], metric: Metric = SQUARE, corner: Point | None = None
) -> DistanceMap:
    """Distances over `costs`, which may be a window whose top left cell is `corner`."""
    corner = corner or Point(0, 0)
    graph_costs, search = _pathfinder(costs.shape, metric)
    graph_costs[...] = costs
    values = search.distance
    values.fill(UNREACHABLE)
    for goal in goals:
        values[goal.y - corner.y, goal.x - corner.x] = 0
    search.rebuild_frontier()
    search.resolve()
    return DistanceMap(values.copy(), corner, metric)


@lru_cache(maxsize=32)
def _pathfinder(shape: tuple[int, int], metric: Metric) -> tuple[Costs, tcod.path.Pathfinder]:
    """A search and the costs that it reads. Making one takes longer than a small search does.

    tcod's `dijkstra2d` needs none, but in 21.2 it leaks its queue on every call.
    """
    costs, graph = np.zeros(shape, dtype=np.int32), tcod.path.CustomGraph(shape)
    for step in metric.steps:
        graph.add_edge((step.y, step.x), cost=costs)
    return costs, tcod.path.Pathfinder(graph)


def window_around(centre: Point, radius: int) -> tuple[Point, tuple[slice, slice]]:
    """The top left cell and the array slices of a square, cut off at the map's rim."""
    left, top = max(0, centre.x - radius), max(0, centre.y - radius)
    return Point(left, top), (slice(top, centre.y + radius + 1), slice(left, centre.x + radius + 1))
