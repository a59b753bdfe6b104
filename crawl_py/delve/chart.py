"""The map of a dungeon: tiles of floor, with exits in the walls between them."""

from collections.abc import Iterator, Mapping
from typing import Literal

from crawl_py.core.records import frozen

WIDTH, HEIGHT = 40, 14

Cell = tuple[int, int]
Side = Literal["north", "east", "south", "west"]
STEPS: Mapping[Side, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@frozen
class Tile:
    x: int
    y: int
    width: int
    height: int
    water: bool = False

    @property
    def is_corridor(self) -> bool:
        return min(self.width, self.height) == 1

    @property
    def is_wide(self) -> bool:
        return not self.is_corridor and max(self.width, self.height) >= 4

    @property
    def middle(self) -> Cell:
        return self.x + (self.width - 1) // 2, self.y + (self.height - 1) // 2

    def cells(self, margin: int = 0) -> Iterator[Cell]:
        for y in range(self.y - margin, self.y + self.height + margin):
            for x in range(self.x - margin, self.x + self.width + margin):
                yield x, y


@frozen
class Exit:
    id: int
    tile: int  # Tiles are known by their place in the list.
    side: Side
    x: int
    y: int
    door: bool
    mark: str  # The digit that stands for it until it is explored.
    to: int | None = None

    @property
    def beyond(self) -> Cell:
        dx, dy = STEPS[self.side]
        return self.x + dx, self.y + dy


@frozen
class Chart:
    tiles: tuple[Tile, ...]
    exits: tuple[Exit, ...]
    here: int
    lair: int | None  # Where a final boss waits for a party that fled.

    def rows(self) -> list[str]:
        """Wall `#`, floor `.`, water `~`, door `'`, exit 1-9, way out `<`, boss `&`, party `@`."""
        glyphs = {cell: "#" for tile in self.tiles for cell in tile.cells(margin=1)}
        for tile in self.tiles:
            glyphs |= dict.fromkeys(tile.cells(), "~" if tile.water else ".")
        for way in self.exits:
            glyphs[way.x, way.y] = way.mark if way.to is None else "'" if way.door else "."
        glyphs[self.tiles[0].middle] = "<"
        if self.lair is not None:
            glyphs[self.tiles[self.lair].middle] = "&"
        glyphs[self.tiles[self.here].middle] = "@"
        return ["".join(glyphs.get((x, y), " ") for x in range(WIDTH)) for y in range(HEIGHT)]
