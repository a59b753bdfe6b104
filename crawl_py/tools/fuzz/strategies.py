"""Hypothesis strategies for maps, creatures, power and aim."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar, get_args

from hypothesis import strategies as st

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Grade, Where
from crawl_py.content.refinements import Refinement
from crawl_py.core.rng import Rng
from crawl_py.tools.fuzz.arena import HERO, STILL_CREATURES, Arena, Cell
from crawl_py.tools.fuzz.cases import Case

T = TypeVar("T")

LARGEST = 17  # Wider than sight, from the middle.

TOP_POWER = 200
SEEDS = 256  # An arena's is one byte.

_OBSTACLES = "####==%+~_"
_STROKES = "###==%"
_HEADINGS = (*((1, 0), (0, 1), (-1, 0), (0, -1)) * 2, (1, 1), (1, -1), (-1, 1), (-1, -1))
_SIDES = (*range(1, 6), *sorted([*range(6, LARGEST + 1), *range(6, 14)]))
_CLUTTER = (0, 10, 25, 25, 50, 90)  # Of 256 cells.
_CROWDS = (0, 1, 2, 3, 5, 5, 8, 8, 12, 20)
_SPREADS = (1, 2, 3, 5, 8)  # Most creatures stand near the caster, where the shapes are.
_MOST_STROKES = 6
_MARKS = ("xXX", "oXX", "xxX", "oxx", "oox")
# Enough bytes for an arena: its settings, then 5 a stroke, 1 a cell and 3 a creature.
_ROLLS = 12 + 5 * _MOST_STROKES + LARGEST**2 + 3 * max(_CROWDS)

dice = st.binary(min_size=3, max_size=3)


def powers() -> st.SearchStrategy[int]:
    return st.integers(0, TOP_POWER)


def arenas(creatures: str = STILL_CREATURES) -> st.SearchStrategy[Arena]:
    """Open ground with walls across it, or corridors through rock; either may be cluttered."""
    # From many small draws, hypothesis makes mostly near copies of its last example. From one
    # long draw each arena is new, and still shrinks, since lower bytes make plainer choices.
    rolls = st.binary(min_size=_ROLLS, max_size=_ROLLS)
    return rolls.map(lambda drawn: _arena(iter(drawn), creatures))


def random_arena(rng: Rng, creatures: str) -> Arena:
    """One of `arenas`, without hypothesis."""
    return _arena((rng.below(256) for _ in range(_ROLLS)), creatures)


def _pick(rolls: Iterator[int], options: Sequence[T]) -> T:
    return options[next(rolls) * len(options) // 256]


def _arena(rolls: Iterator[int], creatures: str) -> Arena:
    columns, rows = range(_pick(rolls, _SIDES)), range(_pick(rolls, _SIDES))
    caster = _pick(rolls, columns), _pick(rolls, rows)
    vehumet, seed = _pick(rolls, (False, True)), next(rolls)
    is_rock, clutter = _pick(rolls, (False, False, False, True)), _pick(rolls, _CLUTTER)
    strokes, crowd = _pick(rolls, range(_MOST_STROKES + 1)), _pick(rolls, _CROWDS)
    glyphs = dict.fromkeys(product(columns, rows), "#" if is_rock else ".")

    corner = caster
    for _ in range(strokes):
        heading, length = _pick(rolls, _HEADINGS), _pick(rolls, range(2, LARGEST))
        if is_rock:
            corner = _stroke(glyphs, corner, heading, length, ".")
        else:
            start = _pick(rolls, columns), _pick(rolls, rows)
            _stroke(glyphs, start, heading, length, _pick(rolls, _STROKES))
    for cell, roll in zip(glyphs, rolls, strict=False):
        if roll >= 256 - clutter:
            glyphs[cell] = "." if is_rock else _OBSTACLES[roll % len(_OBSTACLES)]

    glyphs[caster] = HERO
    for _ in range(crowd if creatures else 0):
        around = _around(caster, _pick(rolls, _SPREADS))
        if room := [cell for cell in around if glyphs.get(cell) == "."]:
            glyphs[_pick(rolls, room)] = _pick(rolls, creatures)
    picture = ["".join(glyphs[x, y] for x in columns) for y in rows]
    return Arena(picture, vehumet, seed, grades=_grades(seed))


def _grades(seed: int) -> tuple[Grade, ...]:
    """One or two of a god's, for one seed in four."""
    rng = Rng(seed, "fuzz/grades")
    places = rng.shuffled(get_args(Where))[: rng.between(1, 2)] if seed % 4 == 3 else []
    return tuple(Grade(where=where, marks=rng.choice(_MARKS)) for where in places)


def _stroke(glyphs: dict[Cell, str], start: Cell, heading: Cell, length: int, glyph: str) -> Cell:
    """Paint a straight line as far as the rim, and return its last cell."""
    end = start
    for step in range(length):
        cell = start[0] + step * heading[0], start[1] + step * heading[1]
        if cell in glyphs:
            glyphs[end := cell] = glyph
    return end


def _around(centre: Cell, radius: int) -> list[Cell]:
    x, y = centre
    return list(product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1)))


def aims(arena: Arena) -> st.SearchStrategy[Cell]:
    """Creatures, the cells around them, and anywhere else: walls and off the map included."""
    return dice.map(lambda rolls: aim_from(rolls, arena.caster, list(arena.creatures)))


def random_aim(rng: Rng, caster: Cell, creatures: Sequence[Cell]) -> Cell:
    """One of `aims`, without hypothesis."""
    return aim_from(bytes(rng.below(256) for _ in range(3)), caster, creatures)


def aim_from(rolls: bytes, caster: Cell, creatures: Sequence[Cell]) -> Cell:
    """Of 8 aims, 3 are at a creature, 1 beside one, and 4 anywhere around the caster."""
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


def random_refinements(content: Content, rng: Rng) -> tuple[str, ...]:
    """A set that one hero could hold: each is tried for half the time."""
    taken: list[Refinement] = []
    for each in rng.shuffled(content.refinements.values()):
        if rng.chance(50) and not any(map(each.clashes_with, taken)):
            taken.append(each)
    return tuple(sorted(each.id for each in taken))
