"""What has been seen on every level: landmarks, items and wares."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.content.places import Terrain
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of

_NOWHERE = Point(-1, -1)


@frozen
class Find:
    """The `item` on this cell, or with none, the terrain itself."""

    place: Place
    cell: Point
    terrain: Terrain
    item: Item | None = None
    for_sale: bool = False


def levels_seen(view: View) -> list[Place]:
    """Branch by branch, from the top down. A portal that has closed is left out."""
    places = (place for place in view.visited if not view.is_closed(place))
    return sorted(places, key=lambda p: (view.route.below_surface(Place(p.branch, 1)), p))


def levels_apart(view: View, place: Place) -> int:
    """How many flights of stairs lie between the hero and a level."""
    return len(set(view.route.way_up(view.place)) ^ set(view.route.way_up(place)))


def finds(view: View) -> Iterator[Find]:
    """The nearest level first, and on this one the nearest cell."""
    for place in sorted(levels_seen(view), key=lambda place: levels_apart(view, place)):
        chart = view.chart_of(place)
        landmarks = cells_of(chart.grid.where(lambda kind: kind.notable or kind.stairs))
        cells = sorted({*landmarks, *chart.items})
        for cell in sorted(cells, key=view.distance) if place == view.place else cells:
            terrain = chart.grid[cell]
            if terrain.notable or terrain.stairs:
                yield Find(place, cell, terrain)
            yield from (Find(place, cell, terrain, item) for item in chart.items.get(cell, ()))
            yield from (Find(place, cell, terrain, i, True) for i in chart.wares.get(cell, ()))


def shops(view: View) -> list[Find]:
    return [find for find in finds(view) if find.terrain.id == "shop" and not find.item]


def branches_found(view: View) -> set[str]:
    """Those whose way in has been seen."""
    return {into for place in view.visited for into in view.chart_of(place).entrances.values()}


def remembered_view(view: View, place: Place) -> View:
    """Another level in the form of a view, for drawing. Nobody is on it, not even the hero."""
    if place == view.place:
        return view
    chart = view.chart_of(place)
    return evolve(
        view,
        place=place,
        board=Board(view.content, chart.grid, view.board.metric, (), {}),
        in_sight=np.zeros(chart.grid.codes.shape, dtype=np.bool_),
        items=chart.items,
        clouds={},
        tints={},
        hero=evolve(view.hero, at=_NOWHERE),
    )
