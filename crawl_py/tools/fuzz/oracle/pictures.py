"""Drawn shapes. Each cell is turned back to find its mark, where the rules turn the marks."""

from collections.abc import Sequence

from crawl_py.tools.fuzz.arena import Arena, Cell
from crawl_py.tools.fuzz.oracle.lines import distance, reach, reaches, sees_wall

PERCENT = {"o": 50, "x": 100, "X": 150}
NORTH, NORTH_EAST = (0, -1), (1, -1)


def facing(origin: Cell, aim: Cell, has_diagonal: bool) -> Cell:
    """The nearest direction. The tangent of half an eighth of a turn is the root of 2, less 1."""
    dx, dy = aim[0] - origin[0], aim[1] - origin[1]
    signs = (dx // abs(dx) if dx else 0, dy // abs(dy) if dy else 0)
    if has_diagonal and (abs(dx) + abs(dy)) ** 2 > 2 * max(dx * dx, dy * dy):
        return signs
    return (0, signs[1]) if abs(dy) >= abs(dx) else (signs[0], 0)


def _read(rows: Sequence[str]) -> tuple[dict[Cell, str], Cell]:
    """Its glyphs, and the place that it turns on: the `@`, or else the middle."""
    glyphs = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    middle = len(rows[0]) // 2, len(rows) // 2
    return glyphs, next((place for place, glyph in glyphs.items() if glyph == "@"), middle)


def extent(rows: Sequence[str]) -> int:
    glyphs, pivot = _read(rows)
    return max(distance(pivot, place) for place, glyph in glyphs.items() if glyph in PERCENT)


def marks(
    arena: Arena, rows: Sequence[str], diagonal: Sequence[str], way: Cell, centre: Cell | None
) -> dict[Cell, int]:
    """The percentage on each cell. The picture faces `way`, from `centre` or else the caster."""
    rows, drawn = (diagonal, NORTH_EAST) if all(way) else (rows, NORTH)
    glyphs, pivot = _read(rows)
    # As complex numbers, so that a turn is a product. Their parts are all small integers.
    back, anchor = complex(*drawn) / complex(*way), complex(*(centre or arena.caster))
    found = {}
    for cell in reach(arena):
        place = (complex(*cell) - anchor) * back + complex(*pivot)
        if (glyph := glyphs.get((round(place.real), round(place.imag)), ".")) in PERCENT:
            found[cell] = PERCENT[glyph]
    if centre is None:
        return found
    hidden = (c for c in arena.glyphs if not arena.is_open(c) and not sees_wall(arena, c))
    as_seen = arena.repainted(dict.fromkeys(hidden, "."))
    return {cell: percent for cell, percent in found.items() if reaches(as_seen, centre, cell)}
