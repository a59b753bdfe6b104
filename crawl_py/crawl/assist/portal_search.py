"""Exploring with a purpose: for a portal whose omen has told roughly where it is, or its prize."""

from collections.abc import Callable

from crawl_py.crawl.assist import routes
from crawl_py.crawl.rules.dungeon.portal_records import OpenPortal
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of

_UNKNOWN_WAY = 2  # The steps that each cell of unseen ground is expected to take.


def lookout_for(view: View, portal: OpenPortal) -> Point | None:
    return best_lookout(view, lambda cell: view.board.metric.distance(cell, portal.near))


def best_lookout(view: View, cells_left: Callable[[Point], int]) -> Point | None:
    """The known cell with more to see that promises the shortest whole way."""
    steps = routes.distances_from_hero(view)
    cells = (c for c in cells_of(routes.frontier(view)) if steps.reaches(c) and c != view.hero.at)
    return min(cells, key=lambda c: steps.at(c) + _UNKNOWN_WAY * cells_left(c), default=None)
