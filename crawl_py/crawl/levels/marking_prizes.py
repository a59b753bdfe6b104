"""Marking the items on a vault's `one_prize` cells as rivals of each other."""

from attrs import evolve

from crawl_py.crawl.levels.placement import Site
from crawl_py.engine.level import Level
from crawl_py.geometry.point import Point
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
