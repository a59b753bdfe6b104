"""Walking a level with none of the builder's own code."""

from functools import cache
from itertools import count

from crawl_py.content.loading import load_content
from crawl_py.crawl.levels.builder import build_level
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.engine.components import Identity
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point

CONTENT = load_content()
ROUTE = whole_route(CONTENT)


@cache
def level_at(seed, branch, depth, route=ROUTE):
    return build_level(CONTENT, seed, route, Place(branch, depth), count(1).__next__)


def around(cell, radius=1):
    span = range(-radius, radius + 1)
    return [Point(cell.x + dx, cell.y + dy) for dx in span for dy in span]


def cells_with(grid, *ids):
    rows, columns = grid.where(lambda kind: kind.id in ids).nonzero()
    return {Point(int(x), int(y)) for x, y in zip(columns, rows, strict=True)}


def is_safe_footing(kind):
    return not kind.id.endswith("-trap") and (
        kind.opens_to or not (kind.solid or kind.water == "deep")
    )


def safe_walk(grid, start):
    """Every cell that can be walked to without springing a trap. Webs only delay."""
    footing = cells_with(grid, *(kind.id for kind in grid.palette.kinds if is_safe_footing(kind)))
    found, queue = {start}, [start]
    for x, y in queue:
        for cell in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            if cell in footing and cell not in found:
                found.add(cell)
                queue.append(cell)
    return found


def out_of_reach(level):
    """What a careful walker from the stairs cannot stand on or, if it is a monster, beside."""
    grid = level.grid
    walk = safe_walk(grid, min(level.links))
    notable = cells_with(grid, *(kind.id for kind in grid.palette.kinds if kind.notable))
    return [
        *((cell, grid[cell].id) for cell in notable - walk),
        *((cell, pile) for cell, pile in level.items.items() if cell not in walk),
        *(
            (cell, kind)
            for cell, kind in monsters_of(level).items()
            if walk.isdisjoint(around(cell))
        ),
    ]


def monsters_of(level):
    return {cell: level.entities.get(body, Identity).kind for cell, body in level.bodies.items()}


def items_of(level):
    return [CONTENT.items[item.kind] for pile in level.items.values() for item in pile]
