"""Placing the monsters, items and colours that vaults ask for."""

from collections.abc import Callable, Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.items import Item, ItemKind
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Asleep
from crawl_py.crawl.levels.legend import colour_named, is_shop_spec
from crawl_py.crawl.levels.playability import why_unsupported
from crawl_py.crawl.levels.shop_specs import ShopSpec, parse_shop_spec
from crawl_py.crawl.levels.vault_specs import (
    ItemSpec,
    MonsterSpec,
    parse_item_spec,
    parse_monster_spec,
    takes_ego,
    takes_quantity,
)
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper, free_cells_near
from crawl_py.crawl.rules.items.loot import make_artefact, pile_of_gold, random_item, with_ego
from crawl_py.crawl.rules.items.shop_signs import SHELF, SHOP, random_storefront
from crawl_py.engine.components import Energy
from crawl_py.engine.features import Storefront
from crawl_py.engine.level import Level
from crawl_py.engine.walking import can_occupy
from crawl_py.geometry.point import Point
from crawl_py.vaults.model import NOTHING
from crawl_py.vaults.tiles import Tile

_DRAWS = 200
_CROWDED = 500  # On a level with so many monsters, each band would search far for room.
_EARLY_DUNGEON = 8  # To this depth, no random monster is from more than twice as deep.


@frozen
class Furnisher:
    content: Content
    level: Level
    below_surface: int
    rng: Rng
    new_id: Callable[[], int]

    def furnish(self, tiles: Mapping[Point, Tile]) -> None:
        leaders: list[tuple[Point, Monster, MonsterSpec]] = []
        for cell, tile in tiles.items():
            if tile.colour or "bloody" in tile.flags:
                self.level.tints[cell] = colour_named(tile.colour or "red")
            for text in tile.items:
                self.level.add_item(cell, self._item(text))
            if self.level.grid[cell].id == SHOP and is_shop_spec(self.content, tile.feature):
                self._add_shop(cell, parse_shop_spec(self.content, tile.feature))
            if tile.monsters and (placed := self._add_first_possible(cell, tile)):
                leaders.append((cell, *placed))
        # Followers come last, so that none takes a cell that the map gives to another.
        for cell, leader, spec in leaders:
            for follower in leader.band if spec.band and len(self.level.bodies) < _CROWDED else ():
                kind = self.content.monsters[follower.monster]
                room = free_cells_near(self.level, cell, kind.traits)
                for _, spot in zip(range(follower.count.roll(self.rng)), room, strict=False):
                    self._add_monster(spot, kind, spec.awake)

    def _add_shop(self, cell: Point, spec: ShopSpec) -> None:
        if spec == parse_shop_spec(self.content, SHOP):
            return  # The seed decides it all, as for a shop outside any vault.
        usual, wares = random_storefront(self.rng), None
        trade = spec.trade or usual.trade
        if spec.wares:
            texts = [text for text, _ in spec.wares[: spec.count]]
            if not spec.use_all:
                count = spec.count or self.rng.between(*SHELF)
                texts = [self.rng.weighted(spec.wares) for _ in range(count)]
            wares = tuple(self._item(text) for text in texts if text != NOTHING)
        trade = evolve(trade, title=spec.title(trade))
        shop = Storefront(spec.keeper or usual.keeper, trade, spec.count, wares)
        self.level.storefronts[cell] = shop

    def _add_first_possible(self, cell: Point, tile: Tile) -> tuple[Monster, MonsterSpec] | None:
        for text in tile.monsters:
            if why_unsupported(self.content, "monster", text):
                continue
            spec = parse_monster_spec(self.content, text)
            spec = evolve(spec, awake=True) if "generate_awake" in tile.flags else spec
            kinds = [(spec.kind, 1)] if spec.kind else self._local_monsters(spec, cell)
            grid = self.level.grid
            if able := [(k, weight) for k, weight in kinds if can_occupy(grid, k.traits, cell)]:
                monster = spec.applied(self.rng.weighted(able))
                self._add_monster(cell, monster, spec.awake)
                # Monsters carry nothing, so gear lies at their feet.
                for gear in map(self.rng.weighted, spec.gear):
                    if gear != NOTHING:
                        self.level.add_item(cell, self._item(gear))
                return monster, spec
        return None

    def _local_monsters(self, spec: MonsterSpec, cell: Point) -> list[tuple[Monster, int]]:
        place = spec.place or self.level.place
        spawns = self.content.branches[place.branch].monsters
        # As in DCSS, the glyph 9 is a monster from a little deeper, and 8 from much deeper.
        depth = {"0": place.depth, "9": place.depth + 5, "8": (place.depth + 2) * 2}[spec.grade]
        if place.branch == "dungeon" and place.depth <= _EARLY_DUNGEON:
            depth = min(depth, 2 * place.depth)
        depth = min(depth, max((spawn.last for spawn in spawns), default=0))
        at_home = [s for s in spawns if not s.habitat or s.habitat == self.level.grid[cell].id]
        local = [spawn for spawn in at_home if spawn.first <= depth <= spawn.last] or at_home
        return [(self.content.monsters[spawn.monster], spawn.weight) for spawn in local]

    def _add_monster(self, cell: Point, monster: Monster, awake: bool) -> None:
        entity = self.new_id()
        add_sleeper(self.level, entity, monster, cell, self.rng)
        if awake and monster.brain:
            self.level.entities.drop(entity, Asleep)
            self.level.entities.put(entity, Energy(ready_at=0))

    def _item(self, text: str) -> Item:
        spec = parse_item_spec(self.content, text)
        depth = self.below_surface if spec.level is None else spec.level
        depth += spec.deeper
        if spec.kinds and spec.kinds[0].artefact:  # On arrival, a repeat gives way to another.
            shallow = [kind for kind in spec.kinds if kind.depth <= depth]
            return self.content.item(self.rng.choice(shallow or spec.kinds).id)
        item = self._random_item(spec, depth) if spec.is_random else self._named_item(spec, depth)
        kind = self.content.items[item.kind]
        if spec.mundane:
            item = Item(item.kind, item.count)
        if spec.artefact and kind.slot and not item.title:
            item = make_artefact(self.content, self.rng, item)
        if spec.plus is not None and kind.enchantable:
            item = evolve(item, plus=spec.plus)
        if spec.brand and takes_ego(self.content, kind, spec.brand):
            item = with_ego(self.content, item, spec.brand)
        if spec.count and takes_quantity(kind):
            item = evolve(item, count=spec.count)
        if spec.charges and kind.category == "wand":
            item = evolve(item, count=spec.charges)
        return item

    def _random_item(self, spec: ItemSpec, depth: int) -> Item:
        """`any ring` is narrower than a category, so it may take several draws."""
        categories = {kind.category for kind in spec.kinds}
        category = spec.kinds[0].category if len(categories) == 1 else None
        wanted = {kind.id for kind in spec.kinds}
        for _ in range(_DRAWS):
            item = random_item(self.content, self.rng, depth, category)
            if not wanted or item.kind in wanted:
                return item
        return self._plain(self.rng.choice(spec.kinds), depth)

    def _named_item(self, spec: ItemSpec, depth: int) -> Item:
        (kind,) = spec.kinds
        if spec.deeper and kind.enchantable:
            return Item(kind.id, plus=self.rng.between(1, 2 + depth // 4))
        return self._plain(kind, depth)

    def _plain(self, kind: ItemKind, depth: int) -> Item:
        if kind.category == "gold":
            return pile_of_gold(self.rng, depth)
        return self.content.item(kind.id)
