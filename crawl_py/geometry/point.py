"""Cells, directions and the ways to measure between them."""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from crawl_py.core.records import frozen

_new = tuple.__new__  # Takes half the time of a NamedTuple's own constructor.


class Point(NamedTuple):
    x: int
    y: int

    def plus(self, step: "Point", times: int = 1) -> "Point":
        return _new(Point, (self.x + step.x * times, self.y + step.y * times))

    def minus(self, other: "Point") -> "Point":
        return _new(Point, (self.x - other.x, self.y - other.y))

    def plus_each(self, steps: Iterable[tuple[int, int]]) -> list["Point"]:
        """Lays a shape here, in half the time of a `plus` for each of its cells."""
        x, y = self.x, self.y
        return [_new(Point, (x + dx, y + dy)) for dx, dy in steps]


Cells = frozenset[Point]
NO_CELLS: Cells = frozenset()

COMPASS = {
    "n": Point(0, -1),
    "e": Point(1, 0),
    "s": Point(0, 1),
    "w": Point(-1, 0),
    "ne": Point(1, -1),
    "se": Point(1, 1),
    "sw": Point(-1, 1),
    "nw": Point(-1, -1),
}


@frozen(eq=False)
class Metric:
    """The steps that a mode allows, straight ones first, and the distance they add up to."""

    steps: tuple[Point, ...]
    distance: Callable[[Point, Point], int]

    def neighbours(self, cell: Point) -> list[Point]:
        return list(_around(self, cell))

    def within(self, origin: Point, length: int, cells: Iterable[Point]) -> list[Point]:
        distance = self.distance
        return [cell for cell in cells if distance(origin, cell) <= length]

    def beside(self, cells: Iterable[Point]) -> Cells:
        """The neighbours of any of these."""
        return NO_CELLS.union(*map(_around, repeat(self), cells))

    def between(self, one: Point, other: Point) -> list[Point]:
        """The cells that are beside both."""
        around_other = set(_around(self, other))
        return [cell for cell in _around(self, one) if cell in around_other]

    def is_beside(self, cell: Point, others: Container[Point]) -> bool:
        return any(map(others.__contains__, _around(self, cell)))

    def is_hemmed_in(self, cell: Point, taken: Container[Point]) -> bool:
        return all(map(taken.__contains__, _around(self, cell)))


@lru_cache(maxsize=1024)
def _around(metric: Metric, cell: Point) -> tuple[Point, ...]:
    return tuple(cell.plus_each(metric.steps))


def _kings_moves(a: Point, b: Point) -> int:
    across, down = abs(a.x - b.x), abs(a.y - b.y)
    return across if across > down else down  # Twice as quick as `max`.


SQUARE = Metric(tuple(COMPASS.values()), _kings_moves)
DIAMOND = Metric(SQUARE.steps[:4], lambda a, b: abs(a.x - b.x) + abs(a.y - b.y))


def squared_distance(a: Point, b: Point) -> int:
    """Breaks ties between cells that a metric holds equally far: the straighter one is nearer."""
    dx, dy = a.x - b.x, a.y - b.y
    return dx * dx + dy * dy


def bearing(origin: Point, cell: Point) -> str:
    """Where `cell` lies, as in `2 north 1 east`."""
    dx, dy = cell.minus(origin)
    vertical = f"{abs(dy)} {'north' if dy < 0 else 'south'}" if dy else ""
    horizontal = f"{abs(dx)} {'west' if dx < 0 else 'east'}" if dx else ""
    return f"{vertical} {horizontal}".strip() or "here"
