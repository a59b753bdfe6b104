"""What a cast would do, as marks on the map. None of them depends on colour."""

from collections.abc import Mapping
from itertools import pairwise

from crawl_py.content.combinations import Combination
from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL, STRONG, WEAK
from crawl_py.content.shapes import Bolt, Planted
from crawl_py.content.terms import Element
from crawl_py.crawl.assist.foe_forecast import Stance
from crawl_py.crawl.magic.combinations import combinations_in
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.messages.diagrams import ARRIVAL_GLYPH, PULL_GLYPH, STRENGTH_GLYPHS
from crawl_py.crawl.screens.map.animation import element_of
from crawl_py.crawl.screens.map.mapview import NEXT_MARK, mark_at
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.theme import Ink

_STRENGTH_INKS: Mapping[int, Ink] = {WEAK: "victim-weak", FULL: "victim", STRONG: "victim-hard"}
_SHAPE_INKS: Mapping[Element, Ink] = {
    "cold": "shape-cold",
    "electricity": "shape-electricity",
    "poison": "shape-poison",
}
_COMBINING = "}"


def foreseen_combinations(
    view: View, stance: Stance, magic: Magic, outcome: Plan
) -> dict[Point, Combination]:
    reach = stance.board.outlook(stance.cell).reach
    return combinations_in(view.content, view.grid, view.clouds, reach, outcome.by_stage(magic))


def plan_overlay(view: View, stance: Stance, magic: Magic, outcome: Plan) -> dict[Point, Glyph]:
    """Each covered cell is tinted, and shows its strength. Victims and coated walls stand out.

    A foe's marks are left in sight. One who is pulled is drawn where it lands, but nobody is drawn
    on a cell to which it is only expected to walk.
    """
    marks = {cell: STRENGTH_GLYPHS[outcome.strength_at(cell)] for cell in outcome.cells}
    marks |= dict.fromkeys(outcome.pulling, PULL_GLYPH)
    if isinstance(magic.shape, Bolt) and magic.shape.bounces:
        marks |= _strokes(stance.cell, outcome.flight)
    elif isinstance(magic.shape, Planted):
        marks |= dict.fromkeys(outcome.flight, ARRIVAL_GLYPH)
    else:
        marks = _strokes(stance.cell, outcome.flight) | marks
    covered, ground = outcome.cells, _SHAPE_INKS.get(element_of(magic), "shape")
    tinted = {mark: Glyph(mark, "victim-hard", ground) for mark in set(marks.values())}
    glyphs = {
        cell: tinted[mark] if cell in covered else Glyph(mark, magic.colour)
        for cell, mark in marks.items()
    }
    for cell in foreseen_combinations(view, stance, magic, outcome):
        glyphs[cell] = Glyph(_COMBINING, "white", ground)
    glyphs |= dict.fromkeys(outcome.arrivals, Glyph(ARRIVAL_GLYPH, "lightgreen"))
    for cell in view.marked_by_foes & glyphs.keys():
        glyphs[cell] = Glyph(mark_at(view, cell), "victim-hard", "mark")
    for cell in (cell for other in view.others for cell in other.next_marks):
        if cell in glyphs and cell not in view.marked_by_foes:
            glyphs[cell] = NEXT_MARK
    others, seen = {figure.at: figure.id for figure in view.others}, view.outlook.seen
    glyphs = {
        cell: glyph
        for cell, glyph in glyphs.items()
        if cell not in others and cell != stance.cell
        if cell in seen or view.grid[cell].id != "unseen"
    }
    glyphs |= {wall: Glyph(view.grid[wall].glyph, "black", magic.colour) for wall in outcome.walls}
    landings = {foe.id: cell for foe, cell in outcome.landings}
    pulled = [foe for foe, _ in outcome.landings if others.get(foe.at) == foe.id]
    glyphs |= {foe.at: Glyph(foe.glyph, "darkgrey") for foe in pulled}
    glyphs |= {landings[foe.id]: Glyph(foe.glyph, foe.colour) for foe in pulled}
    for victim in (*outcome.foes_of(stance.caster), *outcome.friends_of(stance.caster)):
        cell = landings.get(victim.id, victim.at)
        strength = outcome.strength_on(victim)
        glyph = Glyph(victim.glyph, "black", _STRENGTH_INKS[strength], STRENGTH_GLYPHS[strength])
        if victim.side == stance.caster.side:
            glyph = Glyph(victim.glyph, "black", "lightred", "!")
        elif cell in view.marked_by_foes:
            glyph = Glyph(victim.glyph, "mark", glyph.bg, mark_at(view, cell))
        elif victim.at == outcome.target:
            glyph = Glyph(victim.glyph, "black", "white", glyph.beside)
        if others.get(victim.at) == victim.id or victim.id == view.hero.id:
            glyphs[cell] = glyph
    return glyphs


def _strokes(origin: Point, flight: tuple[Point, ...]) -> dict[Point, str]:
    """A path drawn by its direction. A cell that it crosses two ways is a star."""
    strokes: dict[Point, str] = {}
    for last, cell in pairwise((origin, *flight)):
        dx, dy = cell.minus(last)
        if max(abs(dx), abs(dy)) > 1:  # Another wisp's route begins here.
            dx, dy = cell.minus(origin)
        if dx or dy:
            stroke = "|" if not dx else "-" if not dy else "\\" if dx * dy > 0 else "/"
            strokes[cell] = stroke if strokes.get(cell, stroke) == stroke else "*"
    return strokes
