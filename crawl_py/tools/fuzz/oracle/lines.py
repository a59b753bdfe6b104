"""Distance, lines and sight, by exact fractions."""

import math
from fractions import Fraction
from functools import cache, lru_cache

from crawl_py.tools.fuzz.arena import OPAQUE, SOLID, Arena, Cell

SIGHT = 7
HALF = Fraction(1, 2)
_FAN = 31
DIRECTIONS = tuple((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]


def crossed(origin: Cell, toward: Cell, step: int) -> list[Cell]:
    """Where a line is after some steps: in one cell, or on the edge of two, the nearer first."""
    offsets = _crossed(toward[0] - origin[0], toward[1] - origin[1], step)
    return [(origin[0] + dx, origin[1] + dy) for dx, dy in offsets]


@cache
def _crossed(dx: int, dy: int, step: int) -> tuple[Cell, ...]:
    share = Fraction(step, distance((0, 0), (dx, dy)))

    def nearest(place: Fraction) -> list[int]:
        return sorted({math.floor(place + HALF), math.ceil(place - HALF)}, key=abs)

    return tuple((x, y) for x in nearest(dx * share) for y in nearest(dy * share))


def _is_clear(arena: Arena, origin: Cell, cell: Cell, obstacles: str) -> bool:
    for step in range(1, distance(origin, cell)):
        options = crossed(origin, cell, step)
        if arena.glyph(options[0]) in obstacles and arena.glyph(options[-1]) in obstacles:
            return False
    return True


def sees(arena: Arena, origin: Cell, cell: Cell) -> bool:
    """For an open cell: the line between the centres has a transparent cell at every step."""
    return distance(origin, cell) <= SIGHT and _is_clear(arena, origin, cell, OPAQUE)


def reaches(arena: Arena, origin: Cell, cell: Cell) -> bool:
    """As `sees`, but glass is in the way too."""
    near = distance(origin, cell) <= SIGHT
    return near and arena.is_open(cell) and _is_clear(arena, origin, cell, SOLID)


@lru_cache(maxsize=4)
def reach(arena: Arena) -> frozenset[Cell]:
    """All that the caster's magic may touch."""
    return frozenset(cell for cell in arena.glyphs if reaches(arena, arena.caster, cell))


def sees_wall(arena: Arena, wall: Cell) -> bool:
    """A wall is seen if any part of it is: a line need not get to its centre.

    So is glass that an effect could strike. Behind other glass, only its centre counts.
    """
    (x, y), is_glass = arena.caster, arena.glyph(wall) == "="
    if is_glass and sees(arena, arena.caster, wall):
        return True
    obstacles = SOLID if is_glass else OPAQUE
    return distance(arena.caster, wall) <= SIGHT and any(
        not any(arena.glyph((x + dx, y + dy)) in obstacles for dx, dy in way)
        for way in _ways_to(wall[0] - x, wall[1] - y)
    )


@cache
def _ways_to(dx: int, dy: int) -> frozenset[tuple[Cell, ...]]:
    """The cells passed by each line of a fan fine enough to find every gap."""
    steps = distance((0, 0), (dx, dy))
    ways = set()
    for aside in range(-_FAN // 2 + 1, _FAN // 2 + 1):
        for x, y in ((dx * _FAN + aside, dy * _FAN), (dx * _FAN, dy * _FAN + aside)):
            if distance((0, 0), (x, y)) == steps * _FAN:
                ways.add(tuple(_crossed(x, y, step)[0] for step in range(1, steps)))
    return frozenset(ways)
