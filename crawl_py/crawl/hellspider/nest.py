"""What is added to a new level of the Nest: webs, clearings, wands and books, and her court."""

from collections.abc import Callable

from crawl_py.content.catalogue import Content
from crawl_py.content.hellspider import COURT
from crawl_py.content.items import Item, ItemKind
from crawl_py.content.magic import Magic
from crawl_py.content.terms import NEST, Element
from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider.presets import Preset
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper, free_cells_near
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.engine.level import Level
from crawl_py.geometry.point import SQUARE, Point, squared_distance
from crawl_py.geometry.shapes import disc
from crawl_py.geometry.sight import SIGHT
from crawl_py.trackers.terms import ELEMENTS

WEBBED_STAIRS = "webbed-stairs"

_CLEARING = 20  # The square of its radius: nine cells across, without the corners.


def prepare_nest_level(
    content: Content, level: Level, preset: Preset, fights: int, rng: Rng, new_id: Callable[[], int]
) -> None:
    if preset.bars_the_way:
        _web_stairs(level)
    for stairs in staircases_down(level) if preset.appears != "hunting" else ():
        clear_ground(content, level, stairs)
    floor = rng.shuffled(cell for cell in open_cells(level) if level.grid[cell].id == "floor")
    if level.place.depth == fights:
        _add_court(content, level, floor, rng, new_id)
        return
    # The elements are shared out over the levels above the last, so every hero can vary theirs.
    for element in ELEMENTS[level.place.depth - 1 :: fights - 1]:
        for category in ("wand", "book"):
            kinds = (kind for kind in content.items.values() if kind.category == category)
            if floor and (
                offers := [kind for kind in kinds if _deals_element(content, kind, element)]
            ):
                kind = rng.choice(offers)
                charges = kind.charges.roll(rng) if kind.charges else 1
                level.add_item(floor.pop(), Item(kind.id, charges))


def staircases_down(level: Level) -> list[Point]:
    """Her posts. Hatches and shafts are not among them."""
    ways_down = (cell for cell in level.links if level.grid[cell].stairs == "down")
    return [cell for cell in ways_down if level.links[cell].slot is not None]


def _web_stairs(level: Level) -> None:
    for cell in [cell for cell in level.links if level.grid[cell].stairs == "down"]:
        if level.links[cell].slot is None:
            level.grid[cell] = "floor"
            del level.links[cell]
        else:
            level.grid[cell] = WEBBED_STAIRS


def clear_ground(content: Content, level: Level, post: Point) -> None:
    """Make room for footwork. Deep water stays, for her to cling over, as do sealed vaults."""
    grid, wall = level.grid, content.branches[NEST].wall
    for cell in disc(post, SIGHT) - level.no_teleports:
        is_inside = 0 < cell.x < grid.width - 1 and 0 < cell.y < grid.height - 1
        if is_inside and squared_distance(cell, post) <= _CLEARING:
            ground = grid[cell]
            if ground.id == wall or ground.snare or ground.water == "shallow":
                grid[cell] = "floor"


def _deals_element(content: Content, kind: ItemKind, element: Element) -> bool:
    magics: list[Magic | None] = [kind.use, *(content.spells[spell] for spell in kind.spells)]
    return any(magic and magic.damage and magic.damage.element == element for magic in magics)


def _add_court(
    content: Content, level: Level, floor: list[Point], rng: Rng, new_id: Callable[[], int]
) -> None:
    """Out of sight of the stairs, so that none of them greets an arrival."""
    spots = (c for c in floor if all(SQUARE.distance(c, way) > SIGHT + 2 for way in level.links))
    spots = (cell for cell in spots if cell not in level.no_monsters)
    for band, spot in zip(COURT, spots, strict=False):
        for kind, cell in zip(band, free_cells_near(level, spot), strict=False):
            add_sleeper(level, new_id(), content.monsters[kind], cell, rng)
