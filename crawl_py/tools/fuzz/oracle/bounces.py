"""A bouncing bolt, as a point with a velocity that walls turn."""

import math
from fractions import Fraction

from crawl_py.tools.fuzz.arena import METAL, Arena, Cell
from crawl_py.tools.fuzz.oracle.lines import HALF, distance, reach, sees_wall

BOUNCE_COST = 2

_Vector = tuple[Fraction, Fraction]


def bouncing_ray(arena: Arena, aim: Cell, length: int) -> list[Cell]:
    """Each cell acted on, in order. Once it has bounced, it ends where it leaves reach."""
    cell, steps = arena.caster, distance(arena.caster, aim)
    if not steps:
        return []
    velocity = Fraction(aim[0] - cell[0], steps), Fraction(aim[1] - cell[1], steps)
    offset = Fraction(0), Fraction(0)  # From the centre of the cell that it is in.
    path: list[Cell] = []
    left, bounced = length, False
    while left > 0:
        ideal = offset[0] + velocity[0], offset[1] + velocity[1]
        options = [
            (dx, dy)
            for dx in _nearest(ideal[0], velocity[0])
            for dy in _nearest(ideal[1], velocity[1])
        ]
        step = next((s for s in options if not _is_mirror(arena, _plus(cell, s))), options[0])
        ahead, offset = _plus(cell, step), (ideal[0] - step[0], ideal[1] - step[1])
        if not _is_mirror(arena, ahead):
            cell, left = ahead, left - 1
        elif arena.glyph(ahead) == METAL:
            break
        else:
            face, slide = _face(arena, cell, step, is_straight=0 in velocity)
            velocity, offset = _mirrored(velocity, face), _mirrored(offset, face)
            cell, bounced = _plus(cell, slide), True
            left -= BOUNCE_COST + (slide != (0, 0))
        if left < 0 or (bounced and cell not in reach(arena)):
            break
        if cell in reach(arena):
            path.append(cell)
    return path


def _plus(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _nearest(place: Fraction, speed: Fraction) -> list[int]:
    """On the edge between two cells, the one that lags behind comes first."""
    return sorted({math.floor(place + HALF), math.ceil(place - HALF)}, reverse=speed < 0)


def _is_mirror(arena: Arena, cell: Cell) -> bool:
    """Only a wall that the caster knows of, or the preview would give the others away."""
    return not arena.is_open(cell) and (cell not in arena.glyphs or sees_wall(arena, cell))


def _face(arena: Arena, cell: Cell, step: Cell, is_straight: bool) -> tuple[str, Cell]:
    """The mirror, drawn as it looks on the map, and the step that the bolt takes along it."""

    def is_clear(dx: int, dy: int) -> bool:
        return _plus(cell, (dx, dy)) in reach(arena)

    dx, dy = step
    if dx and dy:
        if is_clear(dx, 0) and not is_clear(0, dy):
            return "-", (dx, 0)
        if is_clear(0, dy) and not is_clear(dx, 0):
            return "|", (0, dy)
        return "/" if dx == dy else "\\", (0, 0)
    for side in (-1, 1) if is_straight else ():
        x, y = (0, side) if dx else (side, 0)
        if is_clear(x, y) and is_clear(x + dx, y + dy) and not is_clear(-x, -y):
            return "\\" if dx + dy == side else "/", (0, 0)
    return "|" if dx else "-", (0, 0)


def _mirrored(vector: _Vector, face: str) -> _Vector:
    x, y = vector
    return {"|": (-x, y), "-": (x, -y), "\\": (y, x), "/": (-y, -x)}[face]
