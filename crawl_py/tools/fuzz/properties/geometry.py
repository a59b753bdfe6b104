"""Properties of the geometry that casts use too seldom, or too indirectly, to show a fault."""

import numpy as np

from crawl_py.core.rng import Rng
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.rays import turned_toward
from crawl_py.geometry.shapes import cones_holding, grown
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Violation, require_same
from crawl_py.tools.fuzz.oracle.carriers import turned
from crawl_py.tools.fuzz.oracle.lines import SIGHT, distance, neighbours
from crawl_py.tools.fuzz.oracle.shapes import is_in_cone

_RULE = "geometry"
_TURNS = 12


def check_geometry(arena: Arena) -> None:
    rng = Rng(arena.seed, "geometry")
    _check_turns(rng)
    _check_cones(rng)
    _check_growth(arena)


def _offset(rng: Rng) -> Point:
    offset = Point(rng.between(-SIGHT, SIGHT), rng.between(-SIGHT, SIGHT))
    return offset if any(offset) else _offset(rng)


def _check_turns(rng: Rng) -> None:
    """An orb's. Some follow on from the last, and some start afresh."""
    heading = _offset(rng)
    for _ in range(_TURNS):
        wanted = _offset(rng)
        due, found = turned(complex(*heading), complex(*wanted)), turned_toward(heading, wanted)
        if due != complex(*found):
            message = (
                f"{(*heading,)} should turn toward {(*wanted,)} as far as {due}, not {(*found,)}"
            )
            raise Violation(_RULE, message)
        heading = rng.choice((found, _offset(rng)))


def _check_cones(rng: Rng) -> None:
    """The table from which the cursor picks a cone's first aim."""
    length, cell = rng.between(1, SIGHT), _offset(rng)
    aims, holds = cones_holding([cell], length, SQUARE)
    span, is_near = range(-length, length + 1), distance((0, 0), cell) <= length
    due = [(x, y) for x in span for y in span if is_near and is_in_cone((x, y), cell)]
    found = [aims[index] for index in np.flatnonzero(holds[0])]
    require_same(_RULE, f"the aims whose cone of {length} holds {(*cell,)}", due, found)


def _check_growth(arena: Arena) -> None:
    mask = np.array([[glyph != "." for glyph in row] for row in arena.rows])
    marked = [cell for cell, glyph in arena.glyphs.items() if glyph != "."]
    due = arena.glyphs.keys() & {*marked}.union(*map(neighbours, marked))
    if due != (found := {(x, y) for y, x in np.argwhere(grown(mask)).tolist()}):
        raise Violation(_RULE, "the cells on or beside anything but floor differ", due, found)
