"""Most of a frame was in the last one, so a part is painted again only when it would differ."""

from collections.abc import Callable
from typing import Generic, TypeVar

from crawl_py.ui.console import Console, Words

R = TypeVar("R")


class KeptPicture(Generic[R]):
    """One part of the screen, as it was last painted."""

    def __init__(self) -> None:
        self._last: tuple[object, Words, R] | None = None

    def draw(
        self,
        console: Console,
        left: int,
        rows: range,
        sources: tuple[object, ...],
        paint: Callable[[], R],
    ) -> R:
        """`sources` are all that `paint` reads, as values that nothing changes in place.

        Its area is those rows, from `left` to the right edge. That must be blank, and `paint` must
        keep within it. Returns what `paint` does.
        """
        words, area = console.words, (slice(rows.start, rows.stop), slice(left, None))
        key = console.size, area, sources
        if self._last and self._last[0] == key:
            _, words[area], result = self._last
        else:
            result = paint()
            self._last = key, words[area].copy(), result
        return result
