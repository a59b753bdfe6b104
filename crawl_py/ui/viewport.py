"""Which cell of a map is at which place on the screen."""

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.geometry.point import Point
from crawl_py.ui.app import App

_SQUARE_FROM = 100  # Columns.


def cell_width(app: App) -> int:
    """Two columns make a cell about square, so that a diagonal looks like one."""
    wish, (width, _) = app.options.square_cells, app.console.size
    return 2 if (width >= _SQUARE_FROM if wish is None else wish) else 1


def switch_cells(app: App) -> None:
    app.options = evolve(app.options, square_cells=cell_width(app) == 1)


@frozen
class Viewport:
    """`size` cells of a map, from the cell `first`, drawn from the screen's top left."""

    first: Point
    size: Point
    cell_width: int = 1

    @classmethod
    def around(cls, centre: Point, size: Point, cell_width: int = 1) -> "Viewport":
        return cls(Point(centre.x - size.x // 2, centre.y - size.y // 2), size, cell_width)

    def screen_of(self, cell: Point) -> tuple[int, int] | None:
        """The cell's first column and its row, if it is shown."""
        x, y = cell.x - self.first.x, cell.y - self.first.y
        return (x * self.cell_width, y) if 0 <= x < self.size.x and 0 <= y < self.size.y else None

    def cell_at(self, column: int, row: int) -> Point | None:
        """The cell that is shown there, if any. It may lie beyond the level's edge."""
        cell = Point(self.first.x + column // self.cell_width, self.first.y + row)
        return cell if self.screen_of(cell) else None
