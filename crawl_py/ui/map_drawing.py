"""Drawing any mode's terrain, with layers of glyphs and tints over it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import numpy as np
from attrs import evolve

from crawl_py.content.places import MapColours, Terrain
from crawl_py.content.terms import Colour
from crawl_py.core.records import frozen
from crawl_py.engine.grid import Grid, Palette
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask
from crawl_py.ui.console import Console, Words
from crawl_py.ui.paint import BLANK_INK
from crawl_py.ui.theme import RGB, WASHES, WORDS, Ink, Rgb, rgb_of, shade
from crawl_py.ui.viewport import Viewport

CURSOR: Ink = "ghost"  # The background of the cell that the keys move.
_WALL = "#"


@frozen
class Glyph:
    """What has no `bg`, or no `character`, leaves that of the layer below.

    `beside` is for the second column of a square cell, so nothing may depend on it.
    """

    character: str
    fg: Ink
    bg: Ink | None = None
    beside: str = " "


# Making a glyph takes longer than drawing it, and each frame needs much the same ones.
plain_glyph = cache(Glyph)


@cache
def tint(bg: Ink) -> Glyph:
    return Glyph("", "white", bg)


Overlay = Mapping[Point, Glyph]


def laid_over(under: Overlay, over: Overlay) -> dict[Point, Glyph]:
    """Both as one layer, in which the tints of `under` still show."""
    both = {**under, **over}
    for cell in under.keys() & over.keys():
        both[cell] = evolve(over[cell], bg=over[cell].bg or under[cell].bg)
    return both


@frozen(cache_hash=True)  # It is a key of `_tiles` in every frame.
class Scenery:
    """The colours of terrain that has none of its own. Sixteen colours show just the first two."""

    wall: Colour = "lightgrey"
    floor: Colour = "lightgrey"
    palette: MapColours | None = None


_PLAIN = Scenery()


def _mixed(rgb: Rgb, other: Colour, percent: int) -> Rgb:
    red, green, blue = (a + (b - a) * percent // 100 for a, b in zip(rgb, RGB[other], strict=True))
    return red, green, blue


def _wall_rgb(kind: Terrain, scenery: Scenery) -> Rgb:
    """Grey stone is a paler kind of the branch's rock. Other walls are their colour, muted."""
    if scenery.palette and kind.colour in (None, "lightgrey"):
        return _mixed(rgb_of(scenery.palette.wall), "white", 25 if kind.colour else 0)
    return _mixed(RGB[kind.colour or scenery.wall], "darkgrey", 55)


def _wall_inks(kind: Terrain, scenery: Scenery, in_sight: bool, unicode: bool) -> tuple[int, int]:
    """A wall is solid by being drawn in its own background. Fewer colours then show its glyph."""
    if not in_sight:
        hidden = shade(RGB["memory-wall"], "darkgrey")
        return hidden if unicode else WORDS["memory"], WORDS["memory-wall"]
    colour, rgb = kind.colour or scenery.wall, _wall_rgb(kind, scenery)
    return shade(rgb if unicode else _mixed(rgb, "black", 40), colour), shade(rgb, "black")


def _ground_inks(kind: Terrain, scenery: Scenery, in_sight: bool) -> tuple[int, int]:
    """Stairs stay bright when remembered."""
    colour, palette = (
        kind.colour or (scenery.wall if kind.solid else scenery.floor),
        scenery.palette,
    )
    if not in_sight or kind.id == "unseen":
        return WORDS[colour if kind.stairs or kind.notable else "memory"], WORDS["black"]
    is_plain = not (kind.colour or kind.solid)
    fg = shade(rgb_of(palette.dots), colour) if palette and is_plain else WORDS[colour]
    if kind.water:
        return fg, WORDS["black" if kind.molten else WASHES[colour]]
    return fg, shade(rgb_of(palette.floor), "black") if palette else WORDS["pane"]


@lru_cache(maxsize=64)
def _tiles(palette: Palette, scenery: Scenery, unicode: bool, cell_width: int) -> Words:
    """Each terrain's columns, as `tiles[2 * code + in_sight]`."""

    def tile(kind: Terrain, in_sight: bool) -> list[tuple[int, int, int]]:
        glyph = (unicode and kind.fancy_glyph) or kind.glyph
        if kind.solid and glyph == _WALL:
            return [(ord(glyph), *_wall_inks(kind, scenery, in_sight, unicode))] * cell_width
        fg, bg = _ground_inks(kind, scenery, in_sight)
        columns = (glyph, glyph if glyph in "░▒▓" else " ")[:cell_width]
        return [(ord(each), BLANK_INK if each == " " else fg, bg) for each in columns]

    rows = [tile(kind, in_sight) for kind in palette.kinds for in_sight in (False, True)]
    return np.array(rows, dtype=np.uint32)


def draw_terrain(
    console: Console,
    viewport: Viewport,
    grid: Grid,
    in_sight: Mask,
    unicode: bool,
    scenery: Scenery = _PLAIN,
) -> None:
    (left, top), size, span = viewport.first, viewport.size, viewport.cell_width
    x0, y0 = max(0, left), max(0, top)
    x1, y1 = min(grid.width, left + size.x), min(grid.height, top + size.y)
    if x0 < x1 and y0 < y1:
        # Sums of arrays that differ in type take numpy twice as long.
        codes = grid.codes[y0:y1, x0:x1].astype(np.intp)
        numbers = codes + codes + in_sight[y0:y1, x0:x1].astype(np.intp)
        tiles = _tiles(grid.palette, scenery, unicode, span).take(numbers, axis=0)
        columns = slice((x0 - left) * span, (x1 - left) * span)
        console.words[y0 - top : y1 - top, columns] = tiles.reshape(y1 - y0, -1, 3)


def draw_layers(console: Console, viewport: Viewport, layers: Iterable[Overlay]) -> None:
    """Each over the one before."""
    words, (width, _) = console.flat_words, console.size
    for layer in layers:
        for cell, glyph in layer.items():
            if not (place := viewport.screen_of(cell)):
                continue
            at = 3 * (place[1] * width + place[0])
            for character in (glyph.character, glyph.beside)[: viewport.cell_width]:
                if glyph.character:
                    words[at], words[at + 1] = ord(character), WORDS[glyph.fg]
                if glyph.bg:
                    words[at + 2] = WORDS[glyph.bg]
                at += 3
