"""The key to a preview's marks, so that its picture can be read without the manual."""

from collections.abc import Sequence

from crawl_py.crawl.assist.step_hints import Advice, Hint
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.screens.map.boss_bar import GUARDED
from crawl_py.crawl.screens.map.mapview import MARK_GLYPH, NEXT_MARK
from crawl_py.crawl.screens.map.preview import GHOST, Legend
from crawl_py.crawl.screens.targeting import step_hints
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph


def legend(view: View, wounds: Sequence[Wound], advice: Advice | None, ghost: Point) -> Legend:
    """Only of the marks that are on the map. `ghost` is where the attack would be made from."""
    best = step_hints.best_of(advice) if advice else None
    cells = []
    if wounds:
        cells.append((Glyph(wounds[0].foe.glyph, "black", "victim"), "will be hit"))
    if view.marked_by_foes:
        cells.append((Glyph(MARK_GLYPH, "white", "mark"), "danger"))
    if any(other.next_marks for other in view.others):
        cells.append((NEXT_MARK, "danger next"))
    if any(foe.guard and foe.guard.facing for foe in view.foes):
        cells.append((GUARDED, "guarded"))
    steps = [_step(view, advice, best, ghost)] if advice and (best or advice.better_wait) else []
    if ghost != view.hero.at and not (best and best.cell == ghost):
        steps.insert(0, (Glyph(view.hero.glyph, "black", GHOST), "your step"))
    if advice:
        steps.append((Glyph("0-9", "white"), "foes hit" if steps[1:] else "foes hit from there"))
    return [cells, steps] if cells or steps else []


def _step(view: View, advice: Advice, best: Hint | None, ghost: Point) -> tuple[Glyph, str]:
    if best is None:
        return Glyph(view.hero.glyph, view.hero.colour), "best to wait"
    if best.cell == ghost != view.hero.at:
        return Glyph(view.hero.glyph, "black", GHOST), "best step"
    character = view.hero.glyph if best.cell == ghost else step_hints.digit(best).character
    return Glyph(character, "black", "best"), "best to stay" if best is advice.now else "best step"
