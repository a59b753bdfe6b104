"""Drawing any mode's terrain, with glyphs over it."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from tcod.console import Console

from crawl_py.content.places import Terrain
from crawl_py.content.terms import Colour
from crawl_py.core.records import frozen
from crawl_py.engine.grid import Grid, Palette
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask
from crawl_py.ui.paint import Words, words_of, write
from crawl_py.ui.theme import WORDS, Ink

CURSOR: Colour = "lightcyan"  # The background of the cell that the keys move.


@frozen
class Glyph:
    character: str
    fg: Ink
    bg: Ink = "black"


Overlay = Mapping[Point, Glyph]


@cache
def _tiles(palette: Palette, wall: Colour, floor: Colour, unicode: bool) -> Words:
    """Each terrain's tile as `tiles[2 * code + in_sight]`. Stairs stay bright when remembered."""

    def tile(kind: Terrain, in_sight: bool) -> tuple[int, int, int]:
        colour = kind.colour or (wall if kind.solid else floor)
        glyph = (unicode and kind.fancy_glyph) or kind.glyph
        fg = WORDS[colour if in_sight or kind.stairs or kind.notable else "darkgrey"]
        return ord(glyph), fg, WORDS["black"]

    rows = [[tile(kind, in_sight) for in_sight in (False, True)] for kind in palette.kinds]
    return np.array(rows, dtype=np.uint32).reshape(-1, 3)


def draw_terrain(
    console: Console,
    size: Point,
    grid: Grid,
    in_sight: Mask,
    centre: Point,
    glyphs: Overlay,
    unicode: bool,
    wall: Colour = "lightgrey",
    floor: Colour = "lightgrey",
) -> None:
    """Any mode's grid, with `glyphs` over it."""
    left, top = centre.x - size.x // 2, centre.y - size.y // 2
    x0, y0 = max(0, left), max(0, top)
    x1, y1 = min(grid.width, left + size.x), min(grid.height, top + size.y)
    if x0 < x1 and y0 < y1:
        numbers = 2 * grid.codes[y0:y1, x0:x1].astype(np.intp) + in_sight[y0:y1, x0:x1]
        tiles = _tiles(grid.palette, wall, floor, unicode).take(numbers, axis=0)
        words_of(console)[y0 - top : y1 - top, x0 - left : x1 - left] = tiles
    for cell, glyph in glyphs.items():
        x, y = cell.x - left, cell.y - top
        if 0 <= x < size.x and 0 <= y < size.y:
            write(console, x, y, glyph.character, glyph.fg, glyph.bg)
