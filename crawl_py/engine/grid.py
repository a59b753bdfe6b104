"""A map's terrain."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from crawl_py.content.catalogue import Content
from crawl_py.content.places import Terrain
from crawl_py.engine.sight import Outlook, SightCache
from crawl_py.geometry.paths import Costs
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask, cells_of

Codes = NDArray[np.uint8]

UNSEEN = 0


class Palette:
    """Numbers the kinds of terrain, so that a map is an array of bytes."""

    def __init__(self, terrain: Mapping[str, Terrain]) -> None:
        # The sort gives "unseen" the code UNSEEN, so that an array of zeros is a blank memory.
        self.kinds = tuple(sorted(terrain.values(), key=lambda kind: kind.id != "unseen"))
        self.ids = tuple(kind.id for kind in self.kinds)
        self.code_of = {name: code for code, name in enumerate(self.ids)}
        self.outside = terrain["rock"]
        self.solid = self.where(lambda kind: kind.solid)
        self.opaque = self.where(lambda kind: kind.opaque)
        self.notable = self.where(lambda kind: kind.notable)
        self.hazardous = frozenset(code for code, kind in enumerate(self.kinds) if kind.hazard)

    def where(self, test: Callable[[Terrain], object]) -> Mask:
        return np.array([bool(test(kind)) for kind in self.kinds])

    def costs(self, cost: Callable[[Terrain], int]) -> Costs:
        return np.array([cost(kind) for kind in self.kinds], dtype=np.int32)


@lru_cache(maxsize=8)  # Bounded, as are all caches by palette: a replay may bring its own.
def palette_of(content: Content) -> Palette:
    return Palette(content.terrain)


class Grid:
    def __init__(self, palette: Palette, codes: Codes) -> None:
        self.palette = palette
        self.codes = codes
        self.height, self.width = codes.shape
        self.revision = 0  # Lets others cache what they derive from the terrain.
        self.sight = SightCache(codes, palette.solid, palette.opaque)

    @classmethod
    def filled(cls, palette: Palette, width: int, height: int, terrain: str) -> Self:
        return cls(palette, np.full((height, width), palette.code_of[terrain], dtype=np.uint8))

    def copy(self) -> "Grid":
        grid = Grid(self.palette, self.codes.copy())
        grid.revision = self.revision
        return grid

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
            self.sight.clear()

    def where(self, test: Callable[[Terrain], object]) -> Mask:
        return self.palette.where(test).take(self.codes)

    def has_hazard_on(self, cells: Iterable[Point]) -> bool:
        """They must be on the map."""
        by_x_and_y = self.codes.T
        return not self.palette.hazardous.isdisjoint(map(by_x_and_y.item, cells))

    def cells_with(self, terrain: str) -> list[Point]:
        return cells_of(self.codes == self.palette.code_of[terrain])

    def outlook(self, origin: Point) -> Outlook:
        return self.sight.outlook(origin)
