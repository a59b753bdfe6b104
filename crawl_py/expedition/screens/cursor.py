"""What aiming, moving and looking share: a cell that the keys move about."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from crawl_py.expedition.screens.display import Display
from crawl_py.geometry.point import Point
from crawl_py.ui.cursor import Cursor
from crawl_py.ui.keys import Key

CONFIRM = ("enter", "f", ".", " ")


class FloorCursor(Cursor):
    cycle_keys: ClassVar[Mapping[Key, int]] = {**Cursor.cycle_keys, "shift-tab": -1}

    def __init__(self, display: Display, cell: Point, stops: Sequence[Point]) -> None:
        self.display, self.cell, self._stops = display, cell, stops

    def can_reach(self, cell: Point) -> bool:
        return cell in self.display.board.grid

    def cell_at(self, x: int, y: int) -> Point | None:
        return self.display.cell_at(x, y)

    def stops(self) -> Sequence[Point]:
        return self._stops

    def steer(self, key: Key) -> None:
        if key == "escape":
            self.display.app.pop()
        else:
            super().steer(key)
