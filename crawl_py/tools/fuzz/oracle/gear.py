"""What gear does to strides and to pictures, as docs/artefacts.md words it."""

from collections.abc import Collection, Sequence
from itertools import product
from math import atan2

from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle.lines import SIGHT, crossed, distance
from crawl_py.tools.fuzz.oracle.pictures import facing
from crawl_py.tools.fuzz.oracle.state import State

Marks = dict[Cell, str]

_HERO = 0, 0
_BY_STRENGTH = "oxX"
_REGRADINGS = {"inverted": "Xxo", "levelled": "xxX", "sharpened": "oXX", "blunted": "oxx"}


def has_the_stride(state: State, step: Cell) -> bool:
    """Whether the hero's gait allows it. What is on the cell where it ends is another matter."""
    hero = state.creatures[state.hero]
    traits, (short, long) = hero.traits, sorted(map(abs, step))
    if "strideless" in traits or ("diagonal-striding" in traits and short != long):
        return False
    if long == 1:
        return {"knight-striding", "hopping"}.isdisjoint(traits)
    end = hero.at[0] + step[0], hero.at[1] + step[1]
    between = crossed(hero.at, end, 1)
    if end not in state.reach(hero.at) or not any(state.can_stand(traits, c) for c in between):
        return False
    if short == 1:
        return "knight-striding" in traits
    body = state.bodies.get(between[0])
    return ("vaulting" if body and state.sees(hero, body) else "long-striding") in traits


def marks_of(rows: Sequence[str]) -> Marks:
    """By their offsets from the `@`."""
    glyphs = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    left, top = next((place for place, glyph in glyphs.items() if glyph == "@"), _HERO)
    return {(x - left, y - top): glyph for (x, y), glyph in glyphs.items() if glyph in _BY_STRENGTH}


def reshaped(marks: Marks, ahead: Cell, names: Collection[str]) -> Marks:
    """Each mark is followed by itself, and only at the end does the strongest on a cell win."""
    found = list(marks.items())
    if "trailing" in names:
        behind = (((x - ahead[0], y - ahead[1]), mark) for (x, y), mark in found[:])
        found += [(cell, mark) for cell, mark in behind if 0 < distance(_HERO, cell) <= SIGHT]
    if "reversed" in names:
        found = [((-x, -y), mark) for (x, y), mark in found]
    if "twinned" in names:
        found += [((-x, -y), "o") for (x, y), _ in found]
    if "turned" in names:
        found = [(turned(cell), mark) for cell, mark in found]
    if "outward" in names:
        found = [(_beyond(cell), mark) for cell, mark in found]
    if "fringed" in names:
        found += [(_beyond(cell), "o") for cell, _ in found]
    found.sort(key=lambda pair: _BY_STRENGTH.index(pair[1]))
    return {cell: regraded(mark, names) for cell, mark in found}


def regraded(marks: str, names: Collection[str]) -> str:
    for name, becomes in _REGRADINGS.items():
        marks = marks.translate(str.maketrans(_BY_STRENGTH, becomes)) if name in names else marks
    return marks


def turned(cell: Cell) -> Cell:
    """Of the cells that are as far off, in clockwise order, the one an eighth of them on."""
    far = distance(_HERO, cell)
    square = product(range(-far, far + 1), repeat=2)
    ring = [(x, y) for x, y in square if distance(_HERO, (x, y)) == far]
    ring.sort(key=lambda place: atan2(place[1], place[0]))
    return ring[(ring.index(cell) + len(ring) // 8) % len(ring)]


def _beyond(cell: Cell) -> Cell:
    dx, dy = facing(_HERO, cell, True)
    return (cell[0] + dx, cell[1] + dy) if distance(_HERO, cell) < SIGHT else cell
