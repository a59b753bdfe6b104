"""Words on the screen that a click presses."""

from typing import NamedTuple

from crawl_py.ui.keys import Key


class Button(NamedTuple):
    """Part of one row. Its keys have their usual meanings, whatever the player has bound."""

    left: int
    top: int
    width: int
    keys: tuple[Key, ...]

    def holds(self, x: int, y: int) -> bool:
        return y == self.top and self.left <= x < self.left + self.width
