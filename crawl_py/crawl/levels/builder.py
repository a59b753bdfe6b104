"""Building one level from the seed alone: layout, vaults, tunnels, stairs, monsters and items."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.choosing_vaults import LevelVaults, vaults_for
from crawl_py.crawl.levels.connection import Reserved, connect
from crawl_py.crawl.levels.furnishing import Furnisher
from crawl_py.crawl.levels.layouts import LAYOUTS
from crawl_py.crawl.levels.layouts.sowing import sow_ground
from crawl_py.crawl.levels.library import library_of
from crawl_py.crawl.levels.placement import Site
from crawl_py.crawl.levels.placing_prizes import lay_branch_prize, mark_prizes
from crawl_py.crawl.levels.placing_stairs import NoRoom, add_stairs
from crawl_py.crawl.levels.playability import names_in
from crawl_py.crawl.levels.population import Stocker
from crawl_py.crawl.levels.vault_specs import parse_item_spec
from crawl_py.crawl.route.model import Route
from crawl_py.engine.features import Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask, cells_of
from crawl_py.vaults.rolling import LEVEL, Roll

_TRIES = 4
_LEAST_TO_STOCK = 150


@frozen(eq=False)
class Built:
    """A level, and the top left corner of each vault on it."""

    level: Level
    corners: Mapping[Roll, Point]


def build_level(
    content: Content, seed: int, route: Route, place: Place, new_id: Callable[[], int]
) -> Level:
    vaults = vaults_for(content, seed, route, place)
    return build_with(content, seed, route, place, new_id, vaults).level


def build_with(
    content: Content,
    seed: int,
    route: Route,
    place: Place,
    new_id: Callable[[], int],
    vaults: LevelVaults,
    *,
    stocked: bool = True,
) -> Built:
    """A level that cannot hold its vaults and its stairs is tried again, then with fewer vaults."""
    rng = Rng(seed, f"level/{place.branch}/{place.depth}")
    fewer = (LevelVaults(vaults.required[:n]) for n in range(len(vaults.required), -1, -1))
    for attempt in (smaller for smaller in (vaults, *fewer) for _ in range(_TRIES)):
        with suppress(NoRoom):
            site = _lay_out(content, seed, route, place, attempt, rng)
            return _finish(site, route, place, new_id, stocked)
    raise RuntimeError(f"no layout of {place.title(content)} has room for its stairs")


def _lay_out(
    content: Content, seed: int, route: Route, place: Place, vaults: LevelVaults, rng: Rng
) -> Site:
    branch, rolls = content.branches[place.branch], (*vaults.required, *vaults.optional)
    grid = Grid.filled(palette_of(content), *LEVEL, "rock")
    if not any(rolled.vault.orient == "encompass" for rolled in rolls):
        LAYOUTS[rng.choice(branch.layouts)](grid, rng)
        sow_ground(grid, branch, Rng(seed, f"ground/{place.branch}/{place.depth}"))
    site = Site(content, branch, grid, rng, route.altars_left_out)
    # A vault with an ORIENT has the least choice of spots, so it goes first.
    for rolled in sorted(rolls, key=lambda rolled: rolled.vault.orient is None):
        if not site.place(rolled) and rolled in vaults.required:
            raise NoRoom
    return site


def _finish(
    site: Site, route: Route, place: Place, new_id: Callable[[], int], stocked: bool
) -> Built:
    content, grid = site.content, site.grid
    opaque, shut = site.flagged("opaque"), site.flagged("no_exits")
    reached = connect(grid, Reserved(site.in_vault, opaque, shut, site.entries))
    free = reached & grid.where(lambda kind: kind.id == "floor")
    for (x, y), tile in site.tiles.items():
        if tile.monsters or tile.items:
            free[y, x] = False
    level = Level(place, grid)
    add_stairs(site, level, route, reached, free)
    for x, y in level.links:
        free[y, x] = False
    runes = _runes_due(content, route, place)
    if runes and not free.any():
        raise NoRoom

    # A map may run up to the level's rim, which is always wall.
    inland = {c: t for c, t in site.tiles.items() if not (grid[c].solid and _on_rim(c))}
    depth = route.below_surface(place)
    Furnisher(content, level, depth, site.rng, new_id).furnish(inland)
    mark_prizes(site, level)
    for cell, link in level.links.items():
        level.tints.pop(cell, None)  # Stairs are told apart by their colours.
        if link.to is None and cell in level.bodies:  # The game begins here.
            level.remove(level.bodies[cell])
    for rune in runes:
        _ensure_rune(level, rune, reached, free)
    if stocked:
        _stock(site, level, depth, free, new_id)
    lay_branch_prize(route, level, free)
    rock = (grid.codes == grid.palette.code_of["rock"]) & ~site.flagged("no_wall_fixup")
    grid.codes[rock] = grid.palette.code_of[site.branch.wall]
    level.no_teleports = frozenset(cells_of(reached & site.flagged("no_tele_into")))
    level.no_monsters = frozenset(cells_of(reached & site.flagged("no_monster_gen")))
    return Built(level, site.corners)


def _on_rim(cell: Point) -> bool:
    return not (0 < cell.x < LEVEL.x - 1 and 0 < cell.y < LEVEL.y - 1)


@lru_cache(maxsize=128)
def _runes_due(content: Content, route: Route, place: Place) -> list[str]:
    """If any vault that names a level holds a rune, the level always has it."""
    vaults = (v for v in library_of(content).playable if route.within(content, place, v.places))
    names = (name for vault in vaults for name in names_in(vault, "item"))
    orders = (parse_item_spec(content, name) for name in names)
    return sorted({kind.id for order in orders for kind in order.kinds if kind.category == "rune"})


def _ensure_rune(level: Level, rune: str, reached: Mask, free: Mask) -> None:
    """One that is missing, or out of reach, lies as far from the stairs as can be."""
    cells = [cell for cell, pile in level.items.items() if any(i.kind == rune for i in pile)]
    if any(reached[y, x] for x, y in cells):
        return
    for cell in cells:
        level.set_items(cell, tuple(item for item in level.items[cell] if item.kind != rune))
    distances = distance_map(reached.astype("int32"), level.links)
    level.add_item(max(cells_of(free), key=distances.at), Item(rune))


def _stock(site: Site, level: Level, depth: int, free: Mask, new_id: Callable[[], int]) -> None:
    """Scatter the branch's own things, then take back any that a vault forbids where it fell."""
    grid = level.grid
    no_monsters, no_items = site.flagged("no_monster_gen"), site.flagged("no_item_gen")
    allowed = free & ~(no_monsters & no_items)
    floor = [cell for cell in cells_of(allowed) if cell not in level.bodies]
    if len(floor) < _LEAST_TO_STOCK:
        return
    bodies, items, terrain = set(level.bodies), set(level.items), grid.codes.copy()
    entrances = [cell for cell in level.links if grid[cell].stairs == "up"]
    Stocker(site.content, level, depth, site.rng, new_id).scatter(floor, entrances)
    for cell in sorted(level.bodies.keys() - bodies):
        if no_monsters[cell.y, cell.x]:
            level.remove(level.bodies[cell])
    for cell in level.items.keys() - items:
        if no_items[cell.y, cell.x]:
            level.set_items(cell, ())
    trapped = site.flagged("no_trap_gen") & grid.where(lambda kind: kind.trap or kind.snare)
    grid.codes[trapped] = terrain[trapped]
