"""What aiming, looking and the level map share: a cell that the keys move about."""

from crawl_py.crawl.screens.map.mapview import character_at
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.cursor import Cursor
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import CURSOR, Glyph


class CursorScreen(Cursor):
    """It stays within `radius` of the hero, if one is given."""

    def __init__(self, play: Play, cell: Point, radius: int | None) -> None:
        self.play, self.cell, self.radius = play, cell, radius

    @property
    def view(self) -> View:
        return self.play.view

    def can_reach(self, cell: Point) -> bool:
        return cell in self.view.grid and self.is_within_radius(cell)

    def cell_at(self, x: int, y: int) -> Point | None:
        return self.play.cell_at(x, y)

    def is_within_radius(self, cell: Point) -> bool:
        return not self.radius or self.view.distance(cell) <= self.radius

    def steer(self, key: Key) -> None:
        """< and > also cycle the stairs in view."""
        view = self.view
        if key in ("<", ">"):
            way = "up" if key == "<" else "down"
            stairs = (cell for cell in sorted(view.outlook.seen) if view.grid[cell].stairs == way)
            self.cycle(sorted(stairs, key=view.distance))
        else:
            super().steer(key)

    def stops(self) -> list[Point]:
        return [figure.at for figure in self.view.others]

    def cursor(self, beneath: Glyph | None = None) -> dict[Point, Glyph]:
        view, unicode = self.view, self.play.app.unicode
        character = beneath.character if beneath else character_at(view, self.cell, unicode)
        return {self.cell: Glyph(character, "black", CURSOR)}
