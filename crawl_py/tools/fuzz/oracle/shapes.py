"""The cells of each shape, cast by an arena's `@`. Each function asks of every cell in turn."""

from collections.abc import Collection
from itertools import product

from crawl_py.tools.fuzz.arena import METAL, Arena, Cell
from crawl_py.tools.fuzz.oracle.lines import (
    DIRECTIONS,
    SIGHT,
    crossed,
    distance,
    neighbours,
    reach,
    sees_wall,
)

UNDIGGABLE = METAL + "+="


def annulus(arena: Arena, inner: int, outer: int) -> frozenset[Cell]:
    return frozenset(c for c in reach(arena) if inner <= distance(arena.caster, c) <= outer)


def disc(arena: Arena, centre: Cell, radius: int) -> frozenset[Cell]:
    """A blast spreads from cell to open cell, and stays within the caster's reach."""
    return frozenset(walk(centre, reach(arena), radius))


def walk(start: Cell, through: Collection[Cell], most: int) -> dict[Cell, int]:
    """How many steps it is to each cell, up to `most`."""
    steps, edge = {start: 0}, [start]
    for taken in range(1, most + 1):
        edge = [n for cell in edge for n in neighbours(cell) if n in through and n not in steps]
        if not (edge := sorted(set(edge))):
            break
        steps |= dict.fromkeys(edge, taken)
    return steps


def ray(arena: Arena, aim: Cell, length: int) -> list[Cell]:
    """Toward `aim` and beyond, up to something solid. It passes over cells that are hidden."""
    cells = []
    for step in range(1, length + 1 if aim != arena.caster else 0):
        options = [cell for cell in crossed(arena.caster, aim, step) if arena.is_open(cell)]
        if not options:
            break
        cells.append(options[0])
    return [cell for cell in cells if cell in reach(arena)]


def star(arena: Arena, length: int) -> frozenset[Cell]:
    x, y = arena.caster
    return frozenset(c for dx, dy in DIRECTIONS for c in ray(arena, (x + dx, y + dy), length))


def is_in_cone(aim: Cell, cell: Cell) -> bool:
    """From 0,0: within an angle of the aim whose tangent is a half, so its cosine squared 4/5."""
    (ax, ay), (dx, dy) = aim, cell
    dot = dx * ax + dy * ay
    return dot > 0 and 5 * dot**2 >= 4 * (dx**2 + dy**2) * (ax**2 + ay**2)


def cone(arena: Arena, aim: Cell, length: int) -> frozenset[Cell]:
    x, y = arena.caster
    toward, near = (aim[0] - x, aim[1] - y), annulus(arena, 1, length)
    return frozenset(cell for cell in near if is_in_cone(toward, (cell[0] - x, cell[1] - y)))


def coated_walls(arena: Arena, radius: int) -> frozenset[Cell]:
    """The known walls that border the caster's reach. Glass and doors are not walls."""
    x, y = arena.caster
    square = product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1))
    return frozenset(
        wall
        for wall in square
        if arena.glyph(wall) in "#" + METAL
        and any(cell in reach(arena) for cell in neighbours(wall))
        and (wall not in arena.glyphs or sees_wall(arena, wall))
    )


def fringe(arena: Arena, radius: int) -> frozenset[Cell]:
    beside = {cell for wall in coated_walls(arena, radius) for cell in neighbours(wall)}
    return annulus(arena, 1, SIGHT) & beside


def tunnel(arena: Arena, aim: Cell, length: int, hard: Collection[Cell]) -> list[Cell]:
    """Through rock, up to the map's rim or to something in sight that cannot be dug."""
    cells = []
    for step in range(1, length + 1 if aim != arena.caster else 0):
        cell = crossed(arena.caster, aim, step)[0]
        if any(neighbour not in arena.glyphs for neighbour in neighbours(cell)):
            break
        if (cell in hard or arena.glyph(cell) in UNDIGGABLE) and sees_wall(arena, cell):
            break
        cells.append(cell)
    return cells
