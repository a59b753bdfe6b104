"""A cell that the keys or the mouse move about the map, for aiming and looking."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from crawl_py.geometry.point import Point
from crawl_py.ui.app import Screen
from crawl_py.ui.keys import RUNS, STEPS, Key
from crawl_py.ui.options.keymap import Context

_LONG_STEP = 5  # Cells, for a shifted direction key.


class Cursor(Screen):
    cycle_keys: ClassVar[Mapping[Key, int]] = {"tab": 1, "+": 1, "=": 1, "-": -1}
    key_context: Context | None = "target"
    wheel_keys: tuple[Key, Key] | None = ("-", "+")
    cell: Point

    def can_reach(self, cell: Point) -> bool:
        raise NotImplementedError

    def stops(self) -> Sequence[Point]:
        """The cells that `cycle_keys` go round."""
        raise NotImplementedError

    def cell_at(self, x: int, y: int) -> Point | None:
        """The cell that is shown at this place on the screen."""
        return None

    def point_at(self, cell: Point) -> bool:
        """Returns whether that changed anything."""
        before, self.cell = self.cell, cell if self.can_reach(cell) else self.cell
        return self.cell != before

    def confirm(self) -> None:
        """What a click on the cursor does."""
        self.press("enter")

    def hover(self, x: int, y: int) -> bool:
        cell = self.cell_at(x, y)
        return cell is not None and self.point_at(cell)

    def click(self, x: int, y: int) -> None:
        """Only what has been previewed is confirmed. With no hover, that takes a second click."""
        if not self.hover(x, y) and self.cell_at(x, y) == self.cell:
            self.confirm()

    def steer(self, key: Key) -> None:
        if key in self.cycle_keys:
            self.cycle(self.stops(), self.cycle_keys[key])
        elif step := STEPS.get(key) or RUNS.get(key):
            for _ in range(1 if key in STEPS else _LONG_STEP):
                if self.can_reach(self.cell.plus(step)):
                    self.cell = self.cell.plus(step)

    def cycle(self, cells: Sequence[Point], way: int = 1) -> None:
        """Go to the next of `cells`, or the one before. From elsewhere, the first or the last."""
        if cells:
            index = cells.index(self.cell) + way if self.cell in cells else min(0, way)
            self.cell = cells[index % len(cells)]
