"""Stocking a level with monsters and items."""

from collections.abc import Callable, Iterable

from attrs import frozen

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.core.rng import Rng
from crawl_py.core.words import to_id
from crawl_py.engine.level import Level
from crawl_py.engine.spawning import add_sleeper, free_cells_near
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.levels.legend import RANDOM_ITEMS, RANDOM_MONSTERS, item_category
from crawl_py.levels.loot import random_item
from crawl_py.vaults.rolling import Tile


@frozen
class Stocker:
    content: Content
    level: Level
    rng: Rng
    new_id: Callable[[], int]

    def furnish(self, cell: Point, tile: Tile) -> None:
        """Place what a vault asks for on one cell."""
        if tile.monster in RANDOM_MONSTERS:
            self._add(self._random_monster(RANDOM_MONSTERS[tile.monster]), cell)
        elif tile.monster:
            self._add(self.content.monsters[to_id(tile.monster)], cell)
        for spec in tile.items:
            if spec in RANDOM_ITEMS or item_category(spec):
                self._add_item(cell, RANDOM_ITEMS.get(spec, 0), item_category(spec))
            else:
                self.level.add_item(cell, self.content.item(spec))

    def scatter(self, floor: list[Point], entrances: Iterable[Point]) -> None:
        """Spread the branch's own webs, items and monsters. None of those greets an arrival."""
        level, rng = self.level, self.rng
        branch, depth = self.content.branches[level.place.branch], level.place.depth
        spots = rng.shuffled(floor)
        for _ in range(branch.items.roll(rng, depth)):
            self._add_item(spots.pop(), 0, None)
        for _ in range(branch.webs):
            level.grid[spots.pop()] = "web"
        doors = list(entrances)
        dens = [cell for cell in spots if all(SQUARE.distance(cell, d) > SIGHT + 1 for d in doors)]
        for den in dens[: branch.groups.roll(rng, depth)]:
            leader = self._random_monster(0)
            band = [(f.monster, f.count.roll(rng)) for f in leader.band]
            followers = [self.content.monsters[kind] for kind, count in band for _ in range(count)]
            for monster, cell in zip(
                [leader, *followers], free_cells_near(level, den), strict=False
            ):
                self._add(monster, cell)

    def _random_monster(self, deeper: int) -> Monster:
        place = self.level.place
        spawns = self.content.branches[place.branch].monsters
        depth = min(place.depth + deeper, max(spawn.last for spawn in spawns))
        native = ((s.monster, s.weight) for s in spawns if s.first <= depth <= s.last)
        return self.content.monsters[self.rng.weighted(native)]

    def _add(self, monster: Monster, cell: Point) -> None:
        add_sleeper(self.level, self.new_id(), monster, cell, self.rng)

    def _add_item(self, cell: Point, deeper: int, category: str | None) -> None:
        depth = self.level.place.below_surface(self.content) + deeper
        self.level.add_item(cell, random_item(self.content, self.rng, depth, category))
