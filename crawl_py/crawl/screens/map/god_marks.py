"""The ground that a follower's god favours, and that under its storm, as marks on the map."""

from crawl_py.content.pictures import FULL
from crawl_py.crawl.assist.storms import storm_after
from crawl_py.crawl.rules.combat.grades import graded
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph

FAVOURED_GLYPH = "`"


def god_marks(view: View, cell: Point) -> dict[Point, Glyph]:
    """In a fight, on bare floor, for a hero who acts from `cell`."""
    if not (view.faith and view.foes):
        return {}
    altar = view.content.terrain[view.content.gods[view.faith.god].altar]
    colour, outlook, marks = altar.colour or "white", view.board.outlook(cell), {}
    # A grade that holds anywhere would only hide the floor. The panel tells of it.
    if grades := tuple(grade for grade in view.hero.grades if grade.where != "anywhere"):
        favoured = (c for c in outlook.reach if graded(grades, outlook.barriers, cell, c) > FULL)
        marks = dict.fromkeys(favoured, Glyph(FAVOURED_GLYPH, colour))
    if storm := storm_after(view, cell):
        marks |= dict.fromkeys(storm.outcome.cells, Glyph(FAVOURED_GLYPH, "white", "storm"))
    return {each: mark for each, mark in marks.items() if view.grid[each].id == "floor"}
