"""Laying rolled vaults on a level's terrain."""

from collections.abc import Iterator

import numpy as np
from attrs import field

from crawl_py.content.branches import Branch
from crawl_py.content.catalogue import Content
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels import legend
from crawl_py.crawl.levels.connection import walkable
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.sight import Mask, cells_of
from crawl_py.vaults.model import PINS
from crawl_py.vaults.rolling import Roll
from crawl_py.vaults.tiles import Tile

_RIM = 3
_GAP = 2
_TRIES = 60


@define(eq=False)
class Site:
    """A grid, and the vaults on it so far."""

    content: Content
    branch: Branch
    grid: Grid
    rng: Rng
    altars_left_out: tuple[str, ...] = ()
    tiles: dict[Point, Tile] = field(factory=dict)
    corners: dict[Roll, Point] = field(factory=dict)
    entries: list[Point] = field(factory=list)  # Each must have a way to it from outside.
    in_vault: Mask = field(init=False)
    _altars_left: list[str] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.in_vault = np.zeros(self.grid.codes.shape, dtype=np.bool_)
        altars = (each for each in legend.altars(self.content) if each not in self.altars_left_out)
        self._altars_left = self.rng.shuffled(altars)

    def place(self, rolled: Roll) -> bool:
        """Put a vault where its ORIENT says, if that is clear of the others."""
        width, height = rolled.size
        for left, top in self._corners_for(rolled):
            rows = slice(max(0, top - _GAP), top + height + _GAP)
            if not self.in_vault[rows, max(0, left - _GAP) : left + width + _GAP].any():
                self.stamp(rolled, Point(left, top))
                return True
        return False

    def stamp(self, rolled: Roll, corner: Point) -> None:
        self.corners[rolled] = corner
        code_of, (left, top) = self.grid.palette.code_of, corner
        tiles = {Point(left + x, top + y): tile for (x, y), tile in rolled.tiles.items()}
        features = [tile.feature for tile in tiles.values()]
        terrain = (legend.TERRAIN_GLYPHS.get(name) or self._terrain(name) for name in features)
        cells = [cell.y for cell in tiles], [cell.x for cell in tiles]
        self.grid.codes[cells] = [code_of[name] for name in terrain]
        self.in_vault[cells] = True
        self.tiles |= tiles
        self.entries += (entry.plus(corner) for entry in entries_of(rolled))

    def flagged(self, flag: str) -> Mask:
        mask = np.zeros_like(self.in_vault)
        for (x, y), tile in self.tiles.items():
            if flag in tile.flags:
                mask[y, x] = True
        return mask

    def _corners_for(self, rolled: Roll) -> Iterator[Point]:
        size, orient, rng = rolled.size, rolled.vault.orient, self.rng
        slack = Point(self.grid.width, self.grid.height).minus(size)
        if orient in ("encompass", "centre"):
            yield Point(slack.x // 2, slack.y // 2)
            return
        ground = cells_of(walkable(self.grid)) if orient is None else []
        pin = PINS.get(orient or "", Point(0, 0))
        for attempt in range(2 * _TRIES):
            # A minivault lies across open ground, unless the level is too crowded for that.
            if ground and attempt < _TRIES:
                wanted = rng.choice(ground).minus(Point(rng.below(size.x), rng.below(size.y)))
            else:
                wanted = Point(rng.below(slack.x + 1), rng.below(slack.y + 1))
            yield Point(_clamped(wanted.x, slack.x, pin.x), _clamped(wanted.y, slack.y, pin.y))

    def _terrain(self, feature: str) -> str:
        match name := legend.plain_feature(self.content, feature):
            case legend.TEMPLE_ALTAR:
                return self._altars_left.pop() if self._altars_left else "floor"
            case legend.ANY_ALTAR:
                return self.rng.choice(legend.altars(self.content))
            case legend.ANY_TRAP:
                return "web" if self.branch.webs else self.rng.choice(legend.traps(self.content))
        return legend.terrain_of(name)


def _clamped(wanted: int, slack: int, pin: int) -> int:
    """A position along one axis: at the end that `pin` names, or else clear of both."""
    rim = min(1 if pin else _RIM, slack // 2)
    return min(max(rim, wanted + pin * slack), slack - rim)


def entries_of(rolled: Roll) -> list[Point]:
    """Each @ and door on a vault's edge."""
    tiles = rolled.tiles
    return [
        cell
        for cell, tile in tiles.items()
        if tile.feature in ("@", "+", "=")
        if any(side not in tiles for side in DIAMOND.neighbours(cell))
    ]
