"""Stocking a level with monsters and items."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from attrs import evolve

from crawl_py.content.branches import Branch, Spawn
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Asleep
from crawl_py.crawl.levels.bands import followers_of, muster_band, natives, spawns_at
from crawl_py.crawl.levels.legend import traps
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper, free_cells_near
from crawl_py.crawl.rules.items.loot import pile_of_gold, random_item
from crawl_py.engine.components import Brain, Energy
from crawl_py.engine.level import Level
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import SIGHT, cells_of

_STRAY_DEPTHS = 2, 3
_BANDS_APART = 16


@frozen
class Stocker:
    content: Content
    level: Level
    below_surface: int
    rng: Rng
    new_id: Callable[[], int]

    def scatter(self, floor: list[Point], entrances: Iterable[Point]) -> None:
        """Spread the branch's traps, shops, items and monsters. No monster can see the stairs."""
        level, rng, branch = self.level, self.rng, self._branch
        depth = self.below_surface
        spots = rng.shuffled(self._add_fixtures(floor))
        # A small level may have fewer spots than a user's branch asks for.
        for _ in range(min(self._roll(branch.items), len(spots))):
            level.add_item(spots.pop(), random_item(self.content, rng, depth))
        for _ in range(min(self._roll(branch.gold), len(spots))):
            level.add_item(spots.pop(), pile_of_gold(rng, depth))
        for _ in range(min(branch.webs, len(spots))):
            level.grid[spots.pop()] = "web"
        stairs = list(entrances)
        homes: Iterator[Point] = (cell for cell in spots if _is_out_of_sight(cell, stairs))
        if branch.band:
            homes = self._apart(self._roomiest_first(homes))
        for home in islice(homes, self._roll(branch.groups) if branch.monsters else 0):
            is_stray = depth > 1 and self._happens(branch.stray_chance)
            native_to = level.place.depth + (rng.between(*_STRAY_DEPTHS) if is_stray else 0)
            spawns = spawns_at(branch, native_to, branch.monsters)
            spawn = rng.weighted((spawn, spawn.weight) for spawn in spawns)
            monster = self.content.monsters[spawn.monster]
            if spawn.habitat:
                self._add_in_habitat(spawn, floor, stairs)
            elif branch.band:  # It picks its own leader, from those who walk.
                pool, size = natives(self.content, branch, native_to), self._roll(branch.band)
                self._add_all(muster_band(self.content, pool, size, rng), home, stairs)
            elif is_stray and spawn.first > level.place.depth:
                self._add_band(evolve(monster, band=()), home, stairs)
            elif depth > 1 and _can_wander(monster) and self._happens(branch.wander_chance):
                self._add_wanderer(monster, home)
            else:
                self._add_band(monster, home, stairs)

    @property
    def _branch(self) -> Branch:
        return self.content.branches[self.level.place.branch]

    def _roll(self, count: Formula | None) -> int:
        return count.roll(self.rng, self.level.place.depth) if count else 0

    def _happens(self, chance: int) -> bool:
        return chance > 0 and self.rng.chance(chance)

    def _add_fixtures(self, floor: list[Point]) -> list[Point]:
        """Set traps and shops in the open, where there is a way round. Returns the floor left."""
        grid, rng, branch = self.level.grid, self.rng, self._branch
        fixtures = [rng.choice(traps(self.content)) for _ in range(self._roll(branch.traps))]
        if self.below_surface > 1 and rng.chance(branch.shop_chance):
            fixtures.append("shop")
        for fixture in fixtures:
            cramped = grown(grid.where(lambda kind: kind.id != "floor"))
            if roomy := [cell for cell in floor if not cramped[cell.y, cell.x]]:
                grid[rng.choice(roomy)] = fixture
        return [cell for cell in floor if grid[cell].id == "floor"]

    def _roomiest_first(self, homes: Iterable[Point]) -> Iterator[Point]:
        """A band lives where there is room to step round it."""
        near_wall = grown(self.level.grid.where(lambda kind: kind.solid))
        crampedness = (near_wall.astype(int) + grown(near_wall)).tolist()
        return iter(sorted(homes, key=lambda cell: crampedness[cell.y][cell.x]))

    def _apart(self, homes: Iterable[Point]) -> Iterator[Point]:
        """So that two bands seldom make one crowd."""
        taken, vault_monsters = list[Point](), list(self.level.bodies)
        for home in homes:
            is_clear = all(SQUARE.distance(home, cell) > SIGHT for cell in vault_monsters)
            if is_clear and all(SQUARE.distance(home, other) >= _BANDS_APART for other in taken):
                taken.append(home)
                yield home

    def _add_band(self, leader: Monster, home: Point, stairs: list[Point]) -> None:
        self._add_all([leader, *followers_of(self.content, leader, self.rng)], home, stairs)

    def _add_all(self, band: list[Monster], home: Point, stairs: list[Point]) -> None:
        room = (c for c in free_cells_near(self.level, home) if _is_out_of_sight(c, stairs))
        for monster, cell in zip(band, room, strict=False):
            self._add(monster, cell)

    def _add_wanderer(self, monster: Monster, home: Point) -> None:
        if home not in self.level.bodies:
            self._add(monster, home)
            entity = self.level.bodies[home]
            self.level.entities.drop(entity, Asleep)
            self.level.entities.put(entity, Brain("wanderer"), Energy(ready_at=0))

    def _add_in_habitat(self, spawn: Spawn, floor: list[Point], stairs: list[Point]) -> None:
        level, banks = self.level, set(floor)
        cells = [
            cell
            for cell in cells_of(level.grid.where(lambda kind: kind.id == spawn.habitat))
            if cell not in level.bodies and _is_out_of_sight(cell, stairs)
            if not banks.isdisjoint(SQUARE.neighbours(cell))
        ]
        if cells:
            self._add(self.content.monsters[spawn.monster], self.rng.choice(cells))

    def _add(self, monster: Monster, cell: Point) -> None:
        add_sleeper(self.level, self.new_id(), monster, cell, self.rng)


def _can_wander(monster: Monster) -> bool:
    rooted = monster.brain in (None, "idle", "ambusher") or "stationary" in monster.traits
    return not (rooted or monster.band)


def _is_out_of_sight(cell: Point, stairs: list[Point]) -> bool:
    return all(SQUARE.distance(cell, stair) > SIGHT + 1 for stair in stairs)
