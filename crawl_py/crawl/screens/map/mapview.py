"""Drawing the map."""

from collections.abc import Mapping

from tcod.console import Console

from crawl_py.content.terms import Category
from crawl_py.crawl.assist import exclusions
from crawl_py.crawl.board import Figure
from crawl_py.crawl.messages.diagrams import STRENGTH_GLYPHS
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph, Overlay, draw_terrain

ITEM_GLYPHS: Mapping[Category, str] = {
    "weapon": ")",
    "armour": "[",
    "jewellery": '"',
    "missile": "(",
    "potion": "!",
    "scroll": "?",
    "wand": "/",
    "book": ":",
    "rune": "%",
    "gold": "$",
}
MARK_GLYPH = "x"


def draw_map(
    console: Console, size: Point, view: View, centre: Point, overlay: Overlay, unicode: bool
) -> None:
    """Fill `size` cells at the Console's top left."""
    branch, glyphs = view.content.branches[view.place.branch], {**things(view, unicode), **overlay}
    colours = branch.wall_colour, branch.floor_colour
    draw_terrain(console, size, view.grid, view.in_sight, centre, glyphs, unicode, *colours)


def things(view: View, unicode: bool) -> dict[Point, Glyph]:
    """What is drawn over the terrain, each kind over the one before."""
    content, glyphs = view.content, {}
    for cell, tint in view.tints.items():
        terrain = view.grid[cell]
        if not terrain.hazard:
            glyphs[cell] = Glyph((unicode and terrain.fancy_glyph) or terrain.glyph, tint)
    for cell in exclusions.excluded(view):
        if view.grid[cell].id == "floor":
            glyphs[cell] = Glyph("÷" if unicode else "-", "red")
    for cell in view.board.corpses:
        if view.grid[cell].id == "floor":
            glyphs[cell] = Glyph("†" if unicode else ",", "red")
    for cell, pile in view.items.items():
        kind = content.items[pile[0].kind]
        if not view.grid[cell].stairs:
            glyphs[cell] = Glyph(ITEM_GLYPHS[kind.category], kind.colour)
    for cell, cloud in view.clouds.items():
        glyphs[cell] = Glyph("§" if unicode else "{", content.clouds[cloud].colour)
    for zone in exclusions.on_this_level(view):
        under = glyphs.get(zone.centre) or Glyph(view.grid[zone.centre].glyph, "black")
        glyphs[zone.centre] = Glyph(under.character, "black", "magenta")
    marks = {
        cell: Glyph(STRENGTH_GLYPHS[strength], "white", "blue")
        for charge in view.charges
        for cell, strength in charge.strengths.items()
    }
    marks |= dict.fromkeys(view.marked_by_foes, Glyph(MARK_GLYPH, "white", "red"))
    glyphs |= marks
    heroes = [view.hero] if view.hero.at in view.grid else []  # None on a recalled level.
    for figure in (*sorted(view.board.figures, key=lambda f: f.tangible), *heroes):
        mark = marks.get(figure.at)
        glyphs[figure.at] = Glyph(figure.glyph, mark.fg, mark.bg) if mark else glyph_of(figure)
    return glyphs


def glyph_of(figure: Figure) -> Glyph:
    if "overreached" in figure.stats.traits:
        return Glyph(figure.glyph, "black", "yellow")
    return Glyph(figure.glyph, figure.colour)


def character_at(view: View, cell: Point, unicode: bool) -> str:
    terrain = view.grid[cell]
    if thing := things(view, unicode).get(cell):
        return thing.character
    return (unicode and terrain.fancy_glyph) or terrain.glyph if cell in view.grid else " "
