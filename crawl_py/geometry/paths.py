"""Walking distances, through tcod's Dijkstra."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import tcod.path
from numpy.typing import NDArray

from crawl_py.geometry.point import SQUARE, Metric, Point
from crawl_py.geometry.sight import Mask

# The cost of entering each cell, as `costs[y, x]`; 0 where it cannot be entered.
Costs = NDArray[np.int32]

UNREACHABLE = int(np.iinfo(np.int32).max)


class DistanceMap:
    """How far each cell of a window is from the nearest goal."""

    def __init__(self, values: NDArray[np.int32], corner: Point, metric: Metric) -> None:
        self.values, self.metric = values, metric
        self._left, self._top = corner
        self._height, self._width = values.shape
        self._cells = values.data  # Gives one cell in half the time that the array does.

    def at(self, cell: tuple[int, int]) -> int:
        x, y = cell[0] - self._left, cell[1] - self._top
        return self._cells[y, x] if 0 <= x < self._width and 0 <= y < self._height else UNREACHABLE

    def reaches(self, cell: Point) -> bool:
        return self.at(cell) != UNREACHABLE

    @property
    def reached(self) -> Mask:
        mask: Mask = self.values != UNREACHABLE
        return mask

    def downhill(self, start: Point) -> list[Point]:
        """A shortest path from `start` to a goal, without `start`. Straight steps win ties."""
        path, cell, left = [], start, self.at(start)
        while left:
            x, y = cell
            around = [self.at((x + dx, y + dy)) for dx, dy in self.metric.steps]
            if min(around) >= left:
                break
            left = min(around)
            path.append(cell := cell.plus(self.metric.steps[around.index(left)]))
        return path

    def nearest(self, cells: Iterable[Point]) -> Point | None:
        best = min(cells, key=lambda cell: (self.at(cell), cell), default=None)
        return best if best is not None and self.reaches(best) else None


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
