"""The floor as a picture: its doors, finds and units, and the marks that a screen lays over it."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from attrs import evolve, field

from crawl_py.core.records import frozen
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Door
from crawl_py.expedition.floorplan import INTERIOR
from crawl_py.expedition.screens.siege_panel import FRONT, cells_under_siege, front_glyphs
from crawl_py.expedition.tables import FindKind
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Cells, Point
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.map_drawing import (
    CURSOR,
    Glyph,
    Overlay,
    Scenery,
    draw_layers,
    draw_terrain,
    laid_over,
)
from crawl_py.ui.paint import Line, write
from crawl_py.ui.theme import Ink
from crawl_py.ui.viewport import Viewport

FINDS: Mapping[FindKind, Glyph] = {
    "dust": Glyph("$", "yellow"),
    "chest": Glyph("(", "brown"),
    "key": Glyph('"', "yellow"),
    "switch": Glyph("/", "lightcyan"),
    "merchant": Glyph("|", "lightgreen"),
    "artifact": Glyph("?", "lightmagenta"),
    "rune": Glyph("~", "lightmagenta"),
    "exit": Glyph(">", "white"),
}
DOORS = {"": "+", "key": "X", "gate": "="}
SOCKET = Glyph("_", "brown")
_ATTACKED = ("threat", "mark")
_POWERED_WALL = Glyph("#", "lamp", "lamp-wall", beside="#")
_FANCY = {"crystal": "♦"}


@frozen(kw_only=True)
class Marks:
    """What a screen adds to the picture and the panel."""

    ground: Overlay = field(factory=dict)  # Only on bare floor.
    lit: Mapping[Point, Ink] = field(factory=dict)  # Whatever is there, inverted.
    labels: Mapping[Point, Line] = field(factory=dict)  # Text, centred on its cell.
    notes: Mapping[int, Line] = field(factory=dict)  # Beside a unit's health in the panel.
    tolls: Mapping[int, int] = field(factory=dict)  # The most that a preview takes from each unit.
    after: Board | None = None  # As a preview would leave it, for the attacks that would remain.
    cursor: Point | None = None
    focus: Point | None = None  # To be kept in view, like the cursor, if the map must scroll.
    ability: str = ""


NO_MARKS = Marks()


@frozen
class Picture:
    """`units` and `sight` are the view's own, unless a phase is being played back."""

    view: View
    units: Mapping[int, Unit]
    sight: Cells


def picture_of(view: View) -> Picture:
    return Picture(view, view.battle.board.units, view.battle.board.sight)


def door_glyph(door: Door) -> Glyph:
    return Glyph(DOORS[door.lock], "lightmagenta" if door.webbed else "yellow")


def unit_glyph(unit: Unit, unicode: bool) -> Glyph:
    character = (unicode and _FANCY.get(unit.kind)) or unit.glyph
    return Glyph(character, "darkgrey" if unit.hidden else unit.colour)


def _initials(picture: Picture, hero: int | None, has_colour: bool) -> dict[Point, Glyph]:
    """Initials for unselected heroes whom colour does not tell apart, if the letter is free."""
    units, data = picture.units.values(), catalogue()
    heroes = [unit for unit in units if unit.hero]
    colours, letters = Counter(u.colour for u in heroes), Counter(u.name[0] for u in heroes)
    letters.update(data.units[module.kind].glyph for module in picture.view.modules.values())
    letters.update(unit.glyph for unit in units)
    # No hero takes a letter that any kind of foe has, so that the two are never confused.
    letters.update(kind.glyph for kind in foe_kinds().values())
    letters.update(kind.glyph for kind in data.units.values() if kind.rank == "boss")
    return {
        unit.at: Glyph(unit.name[0], unit_glyph(unit, unicode=False).fg)
        for unit in heroes
        if unit.id != hero and letters[unit.name[0]] == 1
        if not has_colour or colours[unit.colour] > 1
    }


def _powered_rooms(view: View) -> dict[Point, Glyph]:
    """Only a powered room shows its sockets, and has its walls lit."""
    grid, glyphs = view.battle.board.grid, dict[Point, Glyph]()
    for room in (room for room in view.rooms.values() if room.powered):
        walls = (cell for cell in room.with_walls if grid[cell].glyph == "#")
        glyphs |= dict.fromkeys(walls, _POWERED_WALL)
        glyphs |= dict.fromkeys((room.major, *room.minors), SOCKET)
    return glyphs


def _things(picture: Picture, unicode: bool) -> dict[Point, Glyph]:
    view, glyphs = picture.view, dict[Point, Glyph]()
    for door in view.doors.values():
        glyphs |= dict.fromkeys(door.cells, door_glyph(door))
    for module in view.modules.values():
        if module.unit is None:
            glyphs[module.at] = Glyph(catalogue().units[module.kind].glyph, "darkgrey")
    glyphs |= {find.at: FINDS[find.kind] for find in view.finds.values() if find.kind in FINDS}
    glyphs |= {trace.at: Glyph(trace.glyph, "darkgrey") for trace in view.battle.traces}
    # A hero may stand in a magic wall.
    for unit in sorted(picture.units.values(), key=lambda unit: "wall" not in unit.nature.traits):
        glyphs |= dict.fromkeys(unit.cells, unit_glyph(unit, unicode))
    return glyphs


def _glyphs(picture: Picture, marks: Marks, hero: int | None, app: App) -> dict[Point, Glyph]:
    grid, unicode = picture.view.battle.board.grid, app.unicode
    glyphs = _powered_rooms(picture.view) | front_glyphs(picture.view) | dict(marks.ground)
    things = _things(picture, unicode) | _initials(picture, hero, app.has_colour)
    attacked = {cell for cell, glyph in marks.ground.items() if glyph.bg in _ATTACKED}
    glyphs = laid_over(glyphs, things)
    for unit in picture.units.values():
        for cell in attacked.intersection(unit.cells):  # Its tint must show in 16 colours too.
            ink: Ink = "white" if unit.hidden or unit.colour.endswith("red") else unit.colour
            glyphs[cell] = evolve(glyphs[cell], fg=ink, bg="mark", beside="!")
    lit: dict[Point, Ink] = {}
    if selected := picture.units.get(hero or 0):
        lit[selected.at] = selected.colour
    lit |= dict.fromkeys(cells_under_siege(picture.view), FRONT.fg)
    lit |= marks.lit
    if marks.cursor:
        lit[marks.cursor] = CURSOR
    for cell, colour in lit.items():
        plain = (unicode and grid[cell].fancy_glyph) or grid[cell].glyph
        glyphs[cell] = evolve(glyphs.get(cell, Glyph(plain, "black")), fg="black", bg=colour)
    return glyphs


def known_columns(view: View) -> range:
    """Those of the open rooms, with their walls."""
    lefts = [room.corner.x for room in view.rooms.values()]
    return range(min(lefts) - 1, max(lefts) + INTERIOR.x + 1)


def draw_picture(
    console: Console, picture: Picture, marks: Marks, hero: int | None, viewport: Viewport, app: App
) -> None:
    grid = picture.view.battle.board.grid
    in_sight = np.zeros(grid.codes.shape, dtype=np.bool_)
    in_sight[[cell.y for cell in picture.sight], [cell.x for cell in picture.sight]] = True
    scenery = Scenery(palette=picture.view.floor.palette)
    draw_terrain(console, viewport, grid, in_sight, app.unicode, scenery)
    draw_layers(console, viewport, [_glyphs(picture, marks, hero, app)])
    known, columns = known_columns(picture.view), viewport.size.x * viewport.cell_width
    if known.start < viewport.first.x:
        write(console, 0, 0, "<< more ", "heading")
    if known.stop > viewport.first.x + viewport.size.x:
        write(console, columns - len(" more >>"), 0, " more >>", "heading")
    for cell, (text, colour) in marks.labels.items():
        if place := viewport.screen_of(cell):
            x = max(0, min(place[0] - len(text) // 2, columns - len(text)))
            write(console, x, place[1], text, "black", colour)
