"""A level's prizes: the rival items on a vault's `one_prize` cells, and a branch's own."""

from attrs import evolve

from crawl_py.content.ids import PLINTH
from crawl_py.crawl.levels.connection import walkable
from crawl_py.crawl.levels.placement import Site
from crawl_py.crawl.route.model import Route
from crawl_py.engine.level import Level
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask, cells_of
from crawl_py.vaults.rolling import Roll

ONE_PRIZE = "one_prize"


def prize_cells(rolled: Roll) -> list[Point]:
    return [cell for cell, tile in rolled.tiles.items() if ONE_PRIZE in tile.flags and tile.items]


def mark_prizes(site: Site, level: Level) -> None:
    """Each vault is a choice of its own. A rune is never a prize, since it could then be lost."""
    kinds = site.content.items
    for number, (rolled, corner) in enumerate(site.corners.items(), 1):
        cells = prize_cells(rolled)
        for cell in map(corner.plus, cells if len(cells) > 1 else ()):
            pile = (
                item if kinds[item.kind].category == "rune" else evolve(item, prize=number)
                for item in level.items.get(cell, ())
            )
            level.set_items(cell, tuple(pile))


def lay_branch_prize(route: Route, level: Level, free: Mask) -> None:
    """On a plinth, or else beside the way on. In a dead end, as far in as can be."""
    place, gate = level.place, route.gate_into(level.place.branch)
    if not (gate and gate.prize and place.depth == route.last_depth(place.branch)):
        return
    onward = [
        cell for cell, link in level.links.items() if link.to and link.to == route.below(place)
    ]
    distances = distance_map(walkable(level.grid).astype("int32"), onward or level.links)
    floor = cells_of(free & level.grid.where(lambda kind: kind.id == "floor")) or [*level.links]
    plinths = level.grid.cells_with(PLINTH)
    level.add_item((min if onward else max)(plinths or floor, key=distances.at), gate.prize)
