"""Distance, lines and sight, by exact fractions."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from crawl_py.tools.fuzz.arena import OPAQUE, SOLID, Arena, Cell

SIGHT = 7
HALF = Fraction(1, 2)
# Where neighbours tie, they are taken in this order.
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def as_the_crow_flies(a: Cell, b: Cell) -> int:
    """Squared. Of two cells that are as many steps away, it holds the straighter nearer."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]


def crossed(origin: Cell, toward: Cell, step: int) -> list[Cell]:
    """Where a line is after some steps: in one cell, or on the edge of two, the nearer first."""
    offsets = _crossed(toward[0] - origin[0], toward[1] - origin[1], step)
    return [(origin[0] + dx, origin[1] + dy) for dx, dy in offsets]


@lru_cache(maxsize=8192)
def _crossed(dx: int, dy: int, step: int) -> tuple[Cell, ...]:
    share = Fraction(step, distance((0, 0), (dx, dy)))

    def nearest(place: Fraction) -> list[int]:
        return sorted({math.floor(place + HALF), math.ceil(place - HALF)}, key=abs)

    return tuple((x, y) for x in nearest(dx * share) for y in nearest(dy * share))


def _is_clear(arena: Arena, origin: Cell, toward: Cell, obstacles: str, steps: int) -> bool:
    (x, y), glyph = origin, arena.glyphs.get
    for (ax, ay), (bx, by) in _on_the_way(toward[0] - x, toward[1] - y, steps):
        if glyph((x + ax, y + ay), "#") in obstacles and glyph((x + bx, y + by), "#") in obstacles:
            return False
    return True


@cache
def _on_the_way(dx: int, dy: int, steps: int) -> list[tuple[Cell, Cell]]:
    """The two cells that a line is between at each step before the last, or one cell twice."""
    return [(_crossed(dx, dy, step)[0], _crossed(dx, dy, step)[-1]) for step in range(1, steps)]


def sees(arena: Arena, origin: Cell, cell: Cell) -> bool:
    """For an open cell: the line between the centres has a transparent cell at every step."""
    steps = distance(origin, cell)
    return steps <= SIGHT and _is_clear(arena, origin, cell, OPAQUE, steps)


def reaches(arena: Arena, origin: Cell, cell: Cell) -> bool:
    """As `sees`, but glass is in the way too."""
    steps = distance(origin, cell)
    return steps <= SIGHT and arena.is_open(cell) and _is_clear(arena, origin, cell, SOLID, steps)


@lru_cache(maxsize=32)
def reach(arena: Arena) -> frozenset[Cell]:
    """All that the caster's magic may touch."""
    return frozenset(cell for cell in arena.glyphs if reaches(arena, arena.caster, cell))


def sees_wall(arena: Arena, wall: Cell) -> bool:
    """A wall is seen if a line gets to any part of it, even to its very edge.

    So is glass that an effect could strike. Behind other glass, only its centre counts.
    """
    (x, y), is_glass = arena.caster, arena.glyph(wall) == "="
    if is_glass and sees(arena, arena.caster, wall):
        return True
    steps, obstacles = distance(arena.caster, wall), SOLID if is_glass else OPAQUE
    return any(
        _is_clear(arena, arena.caster, (x + dx, y + dy), obstacles, steps)
        for dx, dy in _lines_through().get((wall[0] - x, wall[1] - y), ())
    )


@cache
def _lines_through() -> dict[Cell, list[Cell]]:
    """For each cell in sight of 0,0, the lines that meet it and touch some cell's edge on the way.

    No other line need be tried: one that gets through can be turned until it touches an edge.
    """
    span, lines = range(-2 * SIGHT, 2 * SIGHT + 1), defaultdict(list)
    for toward in product(span, span):
        length = distance((0, 0), toward)
        if length and length % 2 == 0 and math.gcd(*toward) <= 2:
            for step in range(1, SIGHT + 1):
                for cell in _crossed(*toward, step):
                    lines[cell].append(toward)
    return dict(lines)
