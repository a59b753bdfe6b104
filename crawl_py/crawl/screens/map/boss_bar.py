"""The Hellspider on the main screen: her bar over the map, and her guard and aura on the ground."""

from collections.abc import Callable, Iterator

from crawl_py.content.guard import guard_picture
from crawl_py.content.terms import Element
from crawl_py.core.columns import head, width_of
from crawl_py.core.percentages import whole_percent
from crawl_py.crawl.board import Figure
from crawl_py.crawl.hellspider.fight_stats import TETHER_RADIUS, aura_radius
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.messages.hellspider import CAUSES
from crawl_py.crawl.messages.ledger import likeliest_lessons
from crawl_py.crawl.screens.map.mapview import GAP
from crawl_py.crawl.screens.map.preview import AttackPreview
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.shapes import disc
from crawl_py.trackers.terms import HELLSPIDER
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.map_drawing import Glyph, tint
from crawl_py.ui.paint import Line, write, write_bar, write_spans

ROWS = 2
GUARDED = Glyph(";", "lightmagenta")
_AURA_GLYPH = "'"  # Without colour.
_RESISTS: dict[Element, str] = {
    "fire": "rF", "cold": "rC", "poison": "rP", "negative": "rN", "electricity": "rE",
}  # fmt: skip


def hellspider_in(view: View) -> Figure | None:
    for other in view.others:
        if other.kind == HELLSPIDER:
            return other
    return None


def draw(
    console: Console, width: int, her: Figure, saga: Saga | None, preview: AttackPreview
) -> None:
    """Over the map's top rows. The bar has her health, and what the `preview` would take."""
    for y in range(ROWS):
        write(console, 0, y, " " * width)
    stage = f"  fight {saga.fight} of {saga.fights}" if saga and not saga.is_roaming else ""
    if "exposed" in her.statuses:  # The panel may have no room to say so.
        stage = "  EXPOSED"
    title = head(f" Hellspider {max(0, her.hp)}/{her.max_hp}{stage}", width)
    write_bar(console, 0, 0, width, preview.health_parts(her, width, "boss"), title)
    rows = _second_rows(her, saga)
    fitting = (row for row in rows if sum(width_of(text) for text, _ in row) <= width)
    write_spans(console, 0, 1, next(fitting, [(head(_resists(her), width), "lightcyan")]))


def _second_rows(her: Figure, saga: Saga | None) -> Iterator[list[Line]]:
    """Her resistances and her likeliest lessons, in ever fewer words."""
    lessons, resists = likeliest_lessons(saga) if saga else {}, _resists(her)

    def learning(lead: str, joint: str, name: Callable[[str], str]) -> Line:
        odds = (f"{name(counter)} {whole_percent(share)}%" for counter, share in lessons.items())
        return lead + joint.join(odds) if lessons else "", "yellow"

    in_full: Line = f"resists {resists or 'nothing'}", "lightcyan"
    for name in (_named, _short):
        yield [in_full, learning("  learning ", ", ", name), ("  E ledger", "darkgrey")]
    bare: Line = f"{resists} " if resists else "", "lightcyan"
    for name in (_named, _short):
        yield [bare, learning("next ", " ", name)]
    yield [bare, (f"next {','.join(map(_short, lessons))}" if lessons else "", "yellow")]


def _named(counter: str) -> str:
    return CAUSES[counter].removeprefix("your ").removeprefix("plain ")


def _short(counter: str) -> str:
    short = {"plain": "force", "electricity": "elec", "toe-to-toe": "melee", "conjurations": "orbs"}
    return short.get(counter) or CAUSES[counter].split()[-1]


def _resists(her: Figure) -> str:
    pips = her.stats.resist
    return " ".join(name + "+" * pips[e] for e, name in _RESISTS.items() if pips.get(e, 0) > 0)


def in_words(view: View, her: Figure, saga: Saga | None) -> str:
    """The bar's second row and her guard, for a screen reader."""
    percent = _guard_cells(her).get(view.hero.at, 100)
    guard = "guards" if percent < 100 else "is open to" if percent > 100 else "does not guard"
    row = "".join(text for text, _ in next(_second_rows(her, saga))[:2])
    return f"She {guard} your cell, {row}"


def ground_glyphs(view: View, her: Figure, saga: Saga | None, app: App) -> dict[Point, Glyph]:
    """In sight: her aura's tint, and on bare floor the cells that she guards or is open to."""
    is_guardian = saga and saga.preset.appears == "guarding"
    radius = max(aura_radius(saga) if saga else 0, TETHER_RADIUS if is_guardian else 0)
    grid, seen, floor = view.grid, view.outlook.seen, view.content.terrain["floor"]
    dot = ((app.unicode and floor.fancy_glyph) or floor.glyph) if app.has_colour else _AURA_GLYPH
    on_floor, on_other_ground = Glyph(dot, "magenta", "aura"), tint("aura")
    glyphs = {
        cell: on_floor if grid[cell].id == "floor" else on_other_ground
        for cell in (seen.intersection(disc(her.at, radius)) if radius else ())
        if not (grid[cell].solid or grid[cell].water)
    }
    for cell, percent in _guard_cells(her).items():
        if cell in seen and grid[cell].id == "floor":
            glyph = GUARDED if percent < 100 else GAP
            glyphs[cell] = Glyph(glyph.character, glyph.fg, "aura" if cell in glyphs else None)
    return glyphs


def _guard_cells(her: Figure) -> dict[Point, int]:
    if her.guard is None or her.guard.facing is None:
        return {}
    picture = guard_picture(her.guard.facing, her.guard.answers)
    return {her.at.plus(offset): percent for offset, percent in picture.items()}
