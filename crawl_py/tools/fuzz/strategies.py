"""Hypothesis strategies for maps, creatures, power and aim."""

from collections.abc import Sequence
from itertools import product

from hypothesis import strategies as st

from crawl_py.tools.fuzz.arena import HERO, STILL_CREATURES, Arena, Cell
from crawl_py.tools.fuzz.cases import Case

LARGEST = 17  # Wider than sight, from the middle.

TOP_POWER = 200

_OBSTACLES = "####==%+~_"
_STROKES = "###==%"
_HEADINGS = ((1, 0), (0, 1), (1, 1), (1, -1))
_SIDES = (*range(1, LARGEST + 1), *range(6, LARGEST + 1), *range(8, 14))
_CLUTTER = (0, 10, 25, 25, 50, 90)  # Of 256 cells.

# A draw costs as much as a check does, so each of these is one draw, and is decoded below.
_sides = st.sampled_from(_SIDES)
_strokes = st.lists(st.binary(min_size=5, max_size=5), max_size=5)
_crowds = st.sampled_from((1, 0, 2, 3, 5, 5, 8, 8, 12, 20)).flatmap(
    lambda n: st.binary(min_size=3 * n, max_size=3 * n)
)
dice = st.binary(min_size=3, max_size=3)


def powers() -> st.SearchStrategy[int]:
    return st.integers(0, TOP_POWER)


@st.composite
def arenas(draw: st.DrawFn, creatures: str = STILL_CREATURES) -> Arena:
    """Open ground with walls across it, or corridors through rock; either may be cluttered."""
    width, height = draw(_sides), draw(_sides)
    cells = list(product(range(width), range(height)))
    is_rock = draw(st.integers(0, 3)) == 3
    glyphs = dict.fromkeys(cells, "#" if is_rock else ".")
    caster = draw(st.integers(0, width - 1)), draw(st.integers(0, height - 1))

    corner = caster
    for x, y, heading, length, material in draw(_strokes):
        if is_rock:
            corner = _stroke(glyphs, corner, heading, length, ".", sign=-1 if x % 2 else 1)
        else:
            glyph = _STROKES[material % len(_STROKES)]
            _stroke(glyphs, (x % width, y % height), heading, length, glyph)
    if clutter := draw(st.sampled_from(_CLUTTER)):
        noise = draw(st.binary(min_size=len(cells), max_size=len(cells)))
        for cell, byte in zip(cells, noise, strict=True):
            if byte >= 256 - clutter:
                glyphs[cell] = "." if is_rock else _OBSTACLES[byte % len(_OBSTACLES)]

    glyphs[caster] = HERO
    crowd = draw(_crowds) if creatures else b""
    for role, spread, pick in zip(crowd[::3], crowd[1::3], crowd[2::3], strict=True):
        # Most stand near the caster, where the shapes are.
        radius = (1, 3, 5, 8)[spread % 4]
        if room := [cell for cell in _around(caster, radius) if glyphs.get(cell) == "."]:
            glyphs[room[pick % len(room)]] = creatures[role % len(creatures)]
    rows = ["".join(glyphs[x, y] for x in range(width)) for y in range(height)]
    return Arena(rows, vehumet=draw(st.booleans()), seed=draw(st.integers(0, 999)))


def _stroke(
    glyphs: dict[Cell, str], start: Cell, heading: int, length: int, glyph: str, sign: int = 1
) -> Cell:
    """Paint a straight line as far as the rim, and return its last cell."""
    dx, dy = _HEADINGS[heading % len(_HEADINGS)]
    end = start
    for step in range(2 + length % LARGEST):
        cell = start[0] + sign * step * dx, start[1] + sign * step * dy
        if cell in glyphs:
            glyphs[end := cell] = glyph
    return end


def _around(centre: Cell, radius: int) -> list[Cell]:
    x, y = centre
    return list(product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1)))


def aims(arena: Arena) -> st.SearchStrategy[Cell]:
    """Creatures, the cells around them, and anywhere else: walls and off the map included."""
    return dice.map(lambda rolls: aim_from(rolls, arena.caster, list(arena.creatures)))


def aim_from(rolls: bytes, caster: Cell, creatures: Sequence[Cell]) -> Cell:
    manner, first, second = rolls
    if creatures and manner % 8 < 4:
        centre, radius = creatures[manner // 8 % len(creatures)], int(manner % 8 == 3)
    else:
        centre, radius = caster, (2, 3, 4, 8)[manner % 4]
    dx, dy = ((byte + radius) % (2 * radius + 1) - radius for byte in (first, second))
    return centre[0] + dx, centre[1] + dy


@st.composite
def cases(draw: st.DrawFn, spell: str, *others: str) -> Case:
    """A cast of one of the spells, given by id."""
    arena = draw(arenas())
    return Case(arena, draw(st.sampled_from((spell, *others))), draw(powers()), draw(aims(arena)))
