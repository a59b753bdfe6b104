"""Most of a frame was in the last one, so a part is painted again only when it would differ."""

from collections.abc import Callable
from typing import Generic, TypeVar

from crawl_py.ui.console import Console, Words

R = TypeVar("R")
Area = tuple[slice, slice]  # Rows and columns.


class KeptPicture(Generic[R]):
    """One part of the screen, as it was last painted."""

    def __init__(self) -> None:
        self._last: tuple[object, Words, R] | None = None

    def draw(
        self, console: Console, area: Area, sources: tuple[object, ...], paint: Callable[[], R]
    ) -> R:
        """`sources` are all that `paint` reads, as values that nothing changes in place.

        The area must be blank, and `paint` must keep within it. Returns what `paint` does.
        """
        words = console.words
        key = words.shape, area, sources
        if self._last and self._last[0] == key:
            _, words[area], result = self._last
        else:
            result = paint()
            self._last = key, words[area].copy(), result
        return result
