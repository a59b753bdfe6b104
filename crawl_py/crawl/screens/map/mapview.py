"""Drawing the map."""

from collections.abc import Mapping
from functools import lru_cache

from crawl_py.content.catalogue import Content
from crawl_py.content.terms import Category
from crawl_py.crawl.assist import exclusions
from crawl_py.crawl.assist.foe_tricks import struck_cells
from crawl_py.crawl.board import Figure
from crawl_py.crawl.messages.diagrams import STRENGTH_GLYPHS
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.trackers.terms import HELLSPIDER
from crawl_py.ui.console import Console
from crawl_py.ui.map_drawing import (
    Glyph,
    Overlay,
    Scenery,
    draw_layers,
    draw_terrain,
    plain_glyph,
    tint,
)
from crawl_py.ui.theme import WASHES
from crawl_py.ui.viewport import Viewport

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
MARK_GLYPH, LANDING_GLYPH = "x", "X"
NEXT_MARK = Glyph("+", "lightred", "threat")
GAP = Glyph(",", "lightgreen")  # A cell from which a hit gets past a guard or a shield.


def draw_map(
    console: Console,
    viewport: Viewport,
    view: View,
    overlay: Overlay,
    unicode: bool,
    underlay: Overlay | None = None,
) -> None:
    """Every thing is drawn over the `underlay`, and under the `overlay`."""
    scenery = _scenery_of(view.content, view.place.branch)
    draw_terrain(console, viewport, view.grid, view.in_sight, unicode, scenery)
    layers = underlay or {}, _washes(view) if view.clouds else {}, things(view, unicode), overlay
    draw_layers(console, viewport, layers)


@lru_cache(maxsize=32)
def _scenery_of(content: Content, branch_id: str) -> Scenery:
    branch = content.branches[branch_id]
    return Scenery(branch.wall_colour, branch.floor_colour, branch.palette)


def _washes(view: View) -> Overlay:
    """These show under whatever stands in them."""
    clouds = view.content.clouds
    return {cell: tint(WASHES[clouds[cloud].colour]) for cell, cloud in view.clouds.items()}


def things(view: View, unicode: bool) -> dict[Point, Glyph]:
    """What is drawn over the terrain, each kind over the one before."""
    glyphs = _on_the_ground(view, unicode)
    marks = _marks(view) if view.others or view.charges else {}
    for other in view.others:
        glyphs |= dict.fromkeys(other.next_marks, NEXT_MARK)
    glyphs |= marks
    figures = sorted(view.others, key=lambda figure: figure.tangible)
    if view.hero.at in view.grid:  # It is not on a recalled level.
        figures.append(view.hero)
    for figure in figures:
        if mark := marks.get(figure.at):
            glyphs[figure.at] = Glyph(figure.glyph, mark.fg, mark.bg)
        elif glyphs.get(figure.at) is NEXT_MARK:
            own = glyph_of(figure)
            glyphs[figure.at] = Glyph(own.character, own.fg, own.bg or NEXT_MARK.bg, "+")
        else:
            glyphs[figure.at] = glyph_of(figure)
    return glyphs


def _on_the_ground(view: View, unicode: bool) -> dict[Point, Glyph]:
    content, grid, glyphs = view.content, view.grid, {}
    zones = exclusions.on_this_level(view) if view.preferences.exclusions else []
    for cell, colour in view.tints.items():
        terrain = grid[cell]
        if not terrain.hazard:
            glyphs[cell] = plain_glyph((unicode and terrain.fancy_glyph) or terrain.glyph, colour)
    for cell in exclusions.excluded(view) if zones else ():
        if grid[cell].id == "floor":
            glyphs[cell] = plain_glyph("÷" if unicode else "-", "red")
    for cell in view.board.corpses:
        if grid[cell].id == "floor":
            glyphs[cell] = plain_glyph("†" if unicode else ",", "red")
    for foe in view.foes:
        glyphs |= _trick_cells(view, foe)
    for cell, pile in view.items.items():
        kind = content.items[pile[0].kind]
        if not grid[cell].stairs:
            glyphs[cell] = plain_glyph(ITEM_GLYPHS[kind.category], kind.colour)
    for cell, cloud in view.clouds.items():
        glyphs[cell] = plain_glyph("§" if unicode else "{", content.clouds[cloud].colour)
    for zone in zones:
        under = glyphs.get(zone.centre) or Glyph(grid[zone.centre].glyph, "black")
        glyphs[zone.centre] = Glyph(under.character, "black", "magenta")
    return glyphs


def _marks(view: View) -> dict[Point, Glyph]:
    """The cells on which a charge or a foe's attack is about to fall."""
    marks = {
        cell: Glyph(STRENGTH_GLYPHS[strength], "white", "charge")
        for charge in view.charges
        for cell, strength in charge.strengths.items()
    }
    marks |= {cell: Glyph(mark_at(view, cell), "white", "mark") for cell in view.marked_by_foes}
    return marks


def _trick_cells(view: View, foe: Figure) -> dict[Point, Glyph]:
    """The gaps in its shield, and the only cells that it can strike."""
    glyphs = dict.fromkeys(map(foe.at.plus, foe.shield.gaps), GAP) if foe.shield else {}
    glyphs |= dict.fromkeys(() if foe.asleep else struck_cells(view, foe), NEXT_MARK)
    seen = view.outlook.seen
    return {c: glyph for c, glyph in glyphs.items() if c in seen and view.grid[c].id == "floor"}


def mark_at(view: View, cell: Point) -> str:
    return LANDING_GLYPH if any(other.landing == cell for other in view.others) else MARK_GLYPH


def glyph_of(figure: Figure) -> Glyph:
    if "overreached" in figure.stats.traits:
        return Glyph(figure.glyph, "black", "yellow")
    if figure.kind == HELLSPIDER:  # Nobody else has a background.
        return Glyph(figure.glyph, "white", "magenta" if figure.tangible else None)
    return plain_glyph(figure.glyph, figure.colour)


def character_at(view: View, cell: Point, unicode: bool) -> str:
    terrain = view.grid[cell]
    if thing := things(view, unicode).get(cell):
        return thing.character
    return (unicode and terrain.fancy_glyph) or terrain.glyph if cell in view.grid else " "
