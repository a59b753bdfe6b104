"""Placing the monsters, items and colours that vaults ask for."""

from collections.abc import Callable, Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.items import Item, ItemKind
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.engine.components import Asleep, Energy
from crawl_py.engine.gaits import can_occupy
from crawl_py.engine.level import Level
from crawl_py.engine.spawning import add_sleeper, free_cells_near
from crawl_py.geometry.point import Point
from crawl_py.levels.artefacts import make_artefact
from crawl_py.levels.legend import colour_named
from crawl_py.levels.loot import pile_of_gold, random_item
from crawl_py.levels.orders import ItemOrder, MonsterOrder, item_order, monster_order
from crawl_py.levels.playability import lack
from crawl_py.vaults.model import NOTHING
from crawl_py.vaults.tiles import Tile

_DRAWS = 200
_LARGEST_PILE = 20


@frozen
class Furnisher:
    content: Content
    level: Level
    rng: Rng
    new_id: Callable[[], int]

    def furnish(self, tiles: Mapping[Point, Tile]) -> None:
        leaders: list[tuple[Point, Monster, MonsterOrder]] = []
        for cell, tile in tiles.items():
            if tile.colour or "bloody" in tile.flags:
                self.level.tints[cell] = colour_named(tile.colour or "red")
            for spec in tile.items:
                self._add_item(cell, spec)
            if tile.monsters and (placed := self._add_first_possible(cell, tile.monsters)):
                leaders.append((cell, *placed))
        # Followers come last, so that none takes a cell that the map gives to another.
        for cell, leader, order in leaders:
            for follower in leader.band if order.band else ():
                kind = self.content.monsters[follower.monster]
                room = free_cells_near(self.level, cell, kind.traits)
                for _, spot in zip(range(follower.count.roll(self.rng)), room, strict=False):
                    self._add_monster(spot, kind, order.awake)

    def _add_first_possible(
        self, cell: Point, specs: tuple[str, ...]
    ) -> tuple[Monster, MonsterOrder] | None:
        for spec in specs:
            if lack(self.content, "monster", spec):
                continue
            order = monster_order(self.content, spec)
            kinds = [(order.kind, 1)] if order.kind else self._natives(order, cell)
            grid = self.level.grid
            if able := [(k, weight) for k, weight in kinds if can_occupy(grid, k.traits, cell)]:
                monster = order.applied(self.rng.weighted(able))
                self._add_monster(cell, monster, order.awake)
                # Monsters carry nothing, so gear lies at their feet.
                for gear in map(self.rng.weighted, order.gear):
                    if gear != NOTHING:
                        self._add_item(cell, gear)
                return monster, order
        return None

    def _natives(self, order: MonsterOrder, cell: Point) -> list[tuple[Monster, int]]:
        place = order.place or self.level.place
        spawns = self.content.branches[place.branch].monsters
        depth = {"0": place.depth, "9": place.depth + 5, "8": (place.depth + 2) * 2}[order.grade]
        depth = min(depth, max((spawn.last for spawn in spawns), default=0))
        at_home = [s for s in spawns if not s.habitat or s.habitat == self.level.grid[cell].id]
        natives = [spawn for spawn in at_home if spawn.first <= depth <= spawn.last] or at_home
        return [(self.content.monsters[spawn.monster], spawn.weight) for spawn in natives]

    def _add_monster(self, cell: Point, monster: Monster, awake: bool) -> None:
        entity = self.new_id()
        add_sleeper(self.level, entity, monster, cell, self.rng)
        if awake and monster.brain:
            self.level.entities.drop(entity, Asleep)
            self.level.entities.put(entity, Energy(ready_at=0))

    def _add_item(self, cell: Point, spec: str) -> None:
        order = item_order(self.content, spec)
        depth = self.level.place.below_surface(self.content) if order.level is None else order.level
        depth += order.deeper
        item = self._drawn(order, depth) if order.is_random else self._made(order, depth)
        kind = self.content.items[item.kind]
        if order.mundane:
            item = Item(item.kind, item.count)
        if order.artefact and kind.slot and not item.title:
            item = make_artefact(self.content, self.rng, item)
        if order.plus is not None and kind.enchantable:
            item = evolve(item, plus=order.plus)
        if order.brand and kind.weapon:
            item = evolve(item, brand=order.brand)
        item = evolve(item, discarded=order.no_pickup)
        if order.count and (kind.stacks or kind.category == "gold"):
            self.level.add_item(cell, evolve(item, count=order.count))
        else:
            for _ in range(min(order.count or 1, _LARGEST_PILE)):
                self.level.add_item(cell, item)

    def _drawn(self, order: ItemOrder, depth: int) -> Item:
        """`any ring` is narrower than a category, so it may take several draws."""
        category = order.kinds[0].category if order.kinds else None
        for _ in range(_DRAWS):
            item = random_item(self.content, self.rng, depth, category)
            if not order.kinds or self.content.items[item.kind] in order.kinds:
                return item
        return self._plain(self.rng.choice(order.kinds), depth)

    def _made(self, order: ItemOrder, depth: int) -> Item:
        (kind,) = order.kinds
        if order.deeper and kind.enchantable:
            return Item(kind.id, plus=self.rng.between(1, 2 + depth // 4))
        return self._plain(kind, depth)

    def _plain(self, kind: ItemKind, depth: int) -> Item:
        if kind.category == "gold":
            return pile_of_gold(self.rng, depth)
        return self.content.item(kind.id)
