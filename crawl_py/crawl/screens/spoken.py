"""The main screen in words, for a screen reader."""

from collections.abc import Iterator, Sequence

from crawl_py.crawl.assist.routes import is_passable
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.screens.map import boss_bar
from crawl_py.crawl.screens.map.creature_list import condition
from crawl_py.crawl.screens.map.panel import status_labels
from crawl_py.crawl.screens.map.preview import GHOST, AttackPreview, middling
from crawl_py.crawl.view import View
from crawl_py.geometry.point import COMPASS, Point, bearing
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.app import LEAST_HEIGHT
from crawl_py.ui.console import Console
from crawl_py.ui.map_drawing import CURSOR, Overlay
from crawl_py.ui.paint import Line
from crawl_py.ui.spoken import DIRECTIONS, draw_facts

_NEAREST = 4


def draw(
    console: Console,
    view: View,
    prompt: Sequence[Line],
    overlay: Overlay,
    preview: AttackPreview,
    saga: Saga | None = None,
    noise: int = 0,
) -> None:
    """The top rows are left free for a lesson's panel."""
    cursors = [cell for cell, glyph in overlay.items() if glyph.bg in (CURSOR, GHOST)]
    her = boss_bar.hellspider_in(view)
    lines = [
        *_hero(view),
        *([f"Noise: loud, carrying {noise} cells"] if noise > SIGHT else []),
        *_creatures(view, preview),
        *([boss_bar.in_words(view, her, saga)] if her else []),
        *_ground(view),
        *(f"Cursor {bearing(view.hero.at, cell)}" for cell in cursors),
    ]
    draw_facts(console, lines, prompt, top=LEAST_HEIGHT)


def _hero(view: View) -> Iterator[str]:
    yield f"Place: {view.place.title(view.content)}"
    yield f"Health: {max(0, view.hero.hp)}/{view.hero.max_hp}"
    yield f"Magic: {view.mana.mp}/{view.mana.maximum}"
    yield f"Status: {', '.join(text for text, _ in status_labels(view)) or 'normal'}"
    if technique := technique_of(view.content, view.pack):
        yield f"Technique: {technique.name}, on v"


def _creatures(view: View, preview: AttackPreview) -> Iterator[str]:
    for figure in view.others:
        health = [f"{figure.hp}/{figure.max_hp} HP"] if figure.tangible else []
        where = f"{figure.name} {bearing(view.hero.at, figure.at)}"
        wound, threat = preview.wound_of(figure), (preview.threats or {}).get(figure.id)
        loss = [f"would lose about {middling(wound)}"] if wound and wound.most else []
        yield ", ".join([where, *health, *loss, *condition(view, figure), *filter(None, [threat])])
    if not view.others:
        yield "No creature in view"


def _ground(view: View) -> Iterator[str]:
    here = view.hero.at
    steps = {name: here.plus(COMPASS[way]) for way, name in DIRECTIONS.items()}
    ways = [name for name, cell in steps.items() if is_passable(view, cell)]
    yield f"Open: {'all round' if len(ways) == len(steps) else ', '.join(ways) or 'nowhere'}"
    cells = {"here": here, **steps}.items()
    if perils := [f"{peril} {name}" for name, cell in cells if (peril := _peril(view, cell))]:
        yield f"Beware: {', '.join(perils)}"
    seen = sorted(view.outlook.seen, key=lambda cell: (view.distance(cell), cell))
    sights = [f"{name} {bearing(here, cell)}" for cell in seen if (name := _sight(view, cell))]
    if sights:
        more = f"; {len(sights) - _NEAREST} more, Control X" if len(sights) > _NEAREST else ""
        yield f"Near: {'; '.join(sights[:_NEAREST])}{more}"


def _peril(view: View, cell: Point) -> str:
    terrain = view.grid[cell]
    if cell in view.marked:
        return "marked"
    if hazard := view.hazard_at(cell):
        return view.content.cause_name(hazard.cause)
    return terrain.name if terrain.trap or terrain.snare else ""


def _sight(view: View, cell: Point) -> str:
    terrain = view.grid[cell]
    if terrain.stairs or terrain.notable or terrain.opens_to:
        return terrain.name
    return view.content.item_name(view.items[cell][0]) if cell in view.items else ""
