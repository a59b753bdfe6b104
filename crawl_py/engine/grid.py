"""A map's terrain, and what can be seen and reached from a cell of it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Self

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from crawl_py.content.catalogue import Content
from crawl_py.content.places import Terrain
from crawl_py.geometry.paths import Costs, window_around
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import SIGHT, SPAN, Mask, field_of_view, point_table

Codes = NDArray[np.uint8]

UNSEEN = 0
_OUTLOOKS_KEPT = 24


class Palette:
    """Numbers the kinds of terrain, so that a map is an array of bytes."""

    def __init__(self, terrain: Mapping[str, Terrain]) -> None:
        self.kinds = tuple(sorted(terrain.values(), key=lambda kind: kind.id != "unseen"))
        self.code_of = {kind.id: code for code, kind in enumerate(self.kinds)}
        self.outside = terrain["rock"]
        self.solid = self.where(lambda kind: kind.solid)
        self.opaque = self.where(lambda kind: kind.opaque)
        self.notable = self.where(lambda kind: kind.notable)
        self.hazardous = self.where(lambda kind: kind.hazard)

    def where(self, test: Callable[[Terrain], object]) -> Mask:
        return np.array([bool(test(kind)) for kind in self.kinds])

    def costs(self, cost: Callable[[Terrain], int]) -> Costs:
        return np.array([cost(kind) for kind in self.kinds], dtype=np.int32)


@cache
def palette_of(content: Content) -> Palette:
    return Palette(content.terrain)


@frozen(eq=False)
class Outlook:
    """From one cell: all that is `seen`, the open cells in `reach` of an effect, the `barriers`."""

    seen: Cells
    reach: Cells
    barriers: Cells
    window: tuple[slice, slice]
    mask: Mask  # `seen`, within `window`.


class Grid:
    def __init__(self, palette: Palette, codes: Codes) -> None:
        self.palette = palette
        self.codes = codes
        self.height, self.width = codes.shape
        self.revision = 0  # Lets others cache what they derive from the terrain.
        self._outlooks: dict[Point, Outlook] = {}

    @classmethod
    def filled(cls, palette: Palette, width: int, height: int, terrain: str) -> Self:
        return cls(palette, np.full((height, width), palette.code_of[terrain], dtype=np.uint8))

    def __contains__(self, cell: Point) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def __getitem__(self, cell: Point) -> Terrain:
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.palette.kinds[self.codes.item(y, x)]
        return self.palette.outside

    def __setitem__(self, cell: Point, terrain: str) -> None:
        before = self[cell]
        self.codes[cell.y, cell.x] = self.palette.code_of[terrain]
        self.revision += 1
        if (before.solid, before.opaque) != (self[cell].solid, self[cell].opaque):
            self._outlooks.clear()

    def where(self, test: Callable[[Terrain], object]) -> Mask:
        return self.palette.where(test)[self.codes]

    def outlook(self, origin: Point) -> Outlook:
        if origin not in self._outlooks:
            if len(self._outlooks) >= _OUTLOOKS_KEPT:
                self._outlooks.clear()
            self._outlooks[origin] = self._look(origin)
        return self._outlooks[origin]

    def _look(self, origin: Point) -> Outlook:
        corner, window = window_around(origin, SIGHT)
        codes = self.codes[window]
        left, top = corner.x - origin.x + SIGHT, corner.y - origin.y + SIGHT
        on_map = slice(top, top + codes.shape[0]), slice(left, left + codes.shape[1])

        def visible(blocked: Mask) -> Mask:
            transparent = np.zeros((SPAN, SPAN), dtype=np.bool_)
            transparent[on_map] = ~blocked
            return field_of_view(transparent)[on_map]

        solid, opaque = self.palette.solid[codes], self.palette.opaque[codes]
        seen = visible(opaque)
        clear = seen if np.array_equal(solid, opaque) else visible(solid)
        seen = seen | (clear & solid)  # Glass shows wherever it can stop a line, as a wall does.
        points = point_table(self.width, self.height)[window]
        return Outlook(
            seen=frozenset(points[seen].tolist()),
            reach=frozenset(points[clear & ~solid].tolist()),
            barriers=frozenset(points[seen & solid].tolist()),
            window=window,
            mask=seen,
        )
