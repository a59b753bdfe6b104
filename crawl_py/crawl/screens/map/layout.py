"""Where the map, the panel and the log lie on the main screen."""

from functools import lru_cache

from crawl_py.core.records import frozen
from crawl_py.crawl.screens.map import boss_bar, panel, sidebar
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.app import LEAST_HEIGHT
from crawl_py.ui.console import Console
from crawl_py.ui.paint import write, write_rule
from crawl_py.ui.theme import WORDS
from crawl_py.ui.viewport import Viewport

_GAP = 4
_LOG_ROWS = 7
_LARGEST_MAP = Point(81, 71)
_RULED_FROM = Point(100, 28)  # A smaller screen has no room for lines between its parts.


def _odd(most: int) -> int:
    """The hero needs a middle cell."""
    return (most - 1) | 1


def log_rows(height: int) -> int:
    """The log gains two rows for every eight that the terminal has to spare."""
    return _LOG_ROWS + 2 * (max(0, height - LEAST_HEIGHT) // 8)


@frozen
class Layout:
    cells: Point  # Of the map.
    cell_width: int
    panel_x: int
    log_top: int
    map_columns: int  # With the gap beside it, as far as any line.

    @classmethod
    @lru_cache(maxsize=32)
    def of(cls, size: tuple[int, int], cell_width: int) -> "Layout":
        width, height = size
        room = width - panel.width_for(width) - _GAP - sidebar.column_width(width, height)
        columns = min(_LARGEST_MAP.x * cell_width, _odd(room))
        rule_rows = height >= _RULED_FROM.y
        rows = min(_LARGEST_MAP.y, _odd(height - log_rows(height) - rule_rows))
        cells = Point(_odd((columns + cell_width - 1) // cell_width), rows)
        free = columns + _GAP - (3 if width >= _RULED_FROM.x else 1)
        return cls(cells, cell_width, columns + _GAP, rows + rule_rows, free)

    def viewport(self, view: View) -> Viewport:
        """The hero is in the middle of what the Hellspider's bar leaves."""
        centre = view.hero.at
        if boss_bar.hellspider_in(view):
            centre = centre.minus(Point(0, boss_bar.ROWS // 2))
        return Viewport.around(centre, self.cells, self.cell_width)

    def draw_rules(self, console: Console) -> None:
        x, rows = self.panel_x - 2, self.cells.y
        width, _ = console.size
        is_wide = width >= _RULED_FROM.x
        if is_wide:
            console.words[:rows, x] = ord("│"), WORDS["frame"], WORDS["black"]
        if self.log_top > rows:
            write_rule(console, 0, rows, width)
            write(console, x, rows, "┴" if is_wide else "─", "frame")
