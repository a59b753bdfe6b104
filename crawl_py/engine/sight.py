"""The cache of sight: what can be seen and reached from a cell, kept by each `Grid`.

`geometry/sight.py` has the algorithm.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from crawl_py.core.records import frozen
from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import SIGHT, SPAN, Mask, field_of_view, point_table

_OUTLOOKS_KEPT = 24


@frozen(eq=False)
class Outlook:
    """The field of view from one cell.

    `seen` is every cell in sight, `reach` the open cells that an effect can get to, and `barriers`
    the solid cells in sight. Glass lets sight through, but no effect.
    """

    window: tuple[slice, slice]
    mask: Mask  # `seen`, within `window`, as are the arrays below.
    _clear: Mask
    _solid: Mask
    _points: NDArray[np.object_]  # Of the whole map.

    @cached_property
    def on_map(self) -> Mask:
        """`seen`, as an array of the map's shape. Views share it."""
        whole = np.zeros(self._points.shape, dtype=np.bool_)
        whole[self.window] = self.mask
        whole.flags.writeable = False
        return whole

    @cached_property
    def seen(self) -> Cells:
        return self._cells(self.mask)

    @cached_property
    def reach(self) -> Cells:
        return self._cells(self._clear & ~self._solid)

    @cached_property
    def barriers(self) -> Cells:
        return self._cells(self.mask & self._solid)

    def _cells(self, mask: Mask) -> Cells:
        return frozenset(self._points[self.window][mask].tolist())


class SightCache:
    """Many rules ask what one cell sees, many times a turn, so the latest answers are kept.

    `codes` is the map's own array. Its grid clears the cache when a wall or a door changes.
    """

    def __init__(self, codes: NDArray[np.uint8], solid: Mask, opaque: Mask) -> None:
        self._codes, self._solid, self._opaque = codes, solid, opaque
        self._outlooks: dict[Point, Outlook] = {}

    def outlook(self, origin: Point) -> Outlook:
        if (outlook := self._outlooks.get(origin)) is None:
            self.look_from([origin])
            outlook = self._outlooks[origin]
        return outlook

    def look_from(self, origins: Iterable[Point]) -> None:
        """Work out those that are not yet kept, all together."""
        if not (new := [origin for origin in origins if origin not in self._outlooks]):
            return
        self._outlooks.update(zip(new, self._look(new), strict=True))
        while len(self._outlooks) > _OUTLOOKS_KEPT:
            del self._outlooks[next(iter(self._outlooks))]

    def assume(self, origin: Point, window: tuple[slice, slice], seen: Mask) -> None:
        """Take this as what `origin` sees. A replay shows the sight that its game had."""
        solid = self._solid.take(self._codes[window])
        self._outlooks[origin] = Outlook(window, seen, seen, solid, self._points())

    def clear(self) -> None:
        self._outlooks.clear()

    def _look(self, origins: list[Point]) -> list[Outlook]:
        """The square around each origin is one layer of a stack. Off the map, all is blocked."""
        codes = np.zeros((len(origins), SPAN, SPAN), dtype=np.uint8)
        on_map, parts = np.zeros(codes.shape, dtype=np.bool_), []
        for layer, origin in enumerate(origins):
            corner, window = window_around(origin, SIGHT)
            height, width = (near := self._codes[window]).shape
            left, top = corner.x - origin.x + SIGHT, corner.y - origin.y + SIGHT
            part = layer, slice(top, top + height), slice(left, left + width)
            codes[part], on_map[part] = near, True
            parts.append((window, part))
        solid, opaque = self._solid.take(codes), self._opaque.take(codes)
        seen = clear = field_of_view(on_map & ~opaque)
        blocked = solid | opaque  # No effect gets past what hides its victims, such as grass.
        if blocked.tobytes() != opaque.tobytes():
            clear = field_of_view(on_map & ~blocked)
            seen = seen | (clear & solid)  # Glass shows wherever it can stop a line, as walls do.
        points = self._points()
        return [Outlook(window, seen[at], clear[at], solid[at], points) for window, at in parts]

    def _points(self) -> NDArray[np.object_]:
        height, width = self._codes.shape
        return point_table(width, height)
