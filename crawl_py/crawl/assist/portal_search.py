"""Where to look for a portal whose omen has told roughly where it is."""

from crawl_py.crawl.assist import routes
from crawl_py.crawl.portals import OpenPortal
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of

_UNKNOWN_WAY = 2  # The steps that each cell of unseen ground is expected to take.


def next_lookout(view: View, portal: OpenPortal) -> Point | None:
    """The known cell with more to see that promises the shortest whole way."""
    steps, distance = routes.distances_from_hero(view), view.board.metric.distance
    cells = [cell for cell in cells_of(routes.frontier(view)) if steps.reaches(cell)]
    return min(
        (cell for cell in cells if cell != view.hero.at),
        key=lambda cell: steps.at(cell) + _UNKNOWN_WAY * distance(cell, portal.near),
        default=None,
    )
