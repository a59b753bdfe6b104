"""Where the map, the panel and the log lie, and which part of a floor too wide to fit is shown."""

from collections.abc import Iterable

from crawl_py.core.records import frozen
from crawl_py.expedition.floorplan import SIZE
from crawl_py.expedition.screens import panel
from crawl_py.geometry.point import Point
from crawl_py.ui.app import LEAST_HEIGHT, App
from crawl_py.ui.console import Console
from crawl_py.ui.paint import write, write_rule
from crawl_py.ui.viewport import Viewport, cell_width

_MOST_ROWS_BELOW_MAP = 7
_RULED_FROM = Point(100, 28)  # A smaller screen has no room for lines between its parts.
_WIDER_PANEL, _WIDER_FROM = 34, 110  # That still leaves three rooms of square cells.


@frozen
class Layout:
    cells: int  # Across the map.
    cell_width: int
    panel_left: int
    panel_height: int
    log_top: int

    @classmethod
    def of(cls, app: App) -> "Layout":
        width, height, span = app.console.width, app.console.height, cell_width(app)
        gap = 2 if width >= _RULED_FROM.x else 1
        beside = gap + (_WIDER_PANEL if width >= _WIDER_FROM else panel.WIDTH)
        cells = min(SIZE.x, (width - beside) // span)
        rows = SIZE.y + min(_MOST_ROWS_BELOW_MAP, (height - LEAST_HEIGHT) // 2)
        return cls(cells, span, cells * span + gap, rows, rows + (height >= _RULED_FROM.y))

    def viewport(self, left: int, spans: Iterable[range] = ()) -> Viewport:
        """Scrolled from the column `left` no farther than shows each span. The last counts most."""
        for span in spans:
            left = min(span.start, max(left, span.stop - self.cells))
        first = Point(max(0, min(left, SIZE.x - self.cells)), 0)
        return Viewport(first, Point(self.cells, SIZE.y), self.cell_width)

    def draw_rules(self, console: Console) -> None:
        x, is_wide = self.panel_left - 2, console.width >= _RULED_FROM.x
        for y in range(self.panel_height if is_wide else 0):
            write(console, x, y, "│", "frame")
        if self.log_top > self.panel_height:
            write_rule(console, 0, self.panel_height, console.width)
            write(console, x, self.panel_height, "┴" if is_wide else "─", "frame")
