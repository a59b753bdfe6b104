"""Shops. Each stocks itself when first entered, from a stream of its own."""

from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import Buy
from crawl_py.crawl.components import Purse
from crawl_py.crawl.drawing_routes import route_in
from crawl_py.crawl.events import Bought, Moved
from crawl_py.crawl.levels.loot import random_item
from crawl_py.crawl.rules.items.identification import identify
from crawl_py.crawl.rules.items.inventory import take
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shop_signs import SHELF, SHOP, storefront
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import who
from crawl_py.engine.world import Rulebook, World

_DEEPER = 4


def stock_shop(world: World, event: Moved) -> None:
    level, cell = world.level, event.to
    if event.actor.is_hero and level.grid[cell].id == SHOP and cell not in level.shops:
        rng = Rng(world.seed, f"shop/{level.place.branch}/{level.place.depth}/{cell.x}/{cell.y}")
        depth = route_in(world).below_surface(level.place) + _DEEPER
        shop = storefront(world.seed, level.place, level.storefronts, cell)
        wares = shop.wares
        if wares is None:
            wares = tuple(
                random_item(world.content, rng, depth, rng.choice(shop.trade.categories))
                for _ in range(shop.count or rng.between(*SHELF))
            )
        level.shops[cell] = tuple(sorted(wares, key=lambda item: (item.kind, item.plus)))


def buy(world: World, command: Buy) -> int:
    """What does not fit in the pack is left at the buyer's feet."""
    hero, cell = command.actor, world.at(command.actor)
    wares = list(world.level.shops.get(cell, ()))
    if not 0 <= command.index < len(wares):
        raise Refusal("That is not for sale here.")
    item, gold = wares.pop(command.index), (world.entities.find(hero, Purse) or Purse()).gold
    if (cost := price(world.content, item)) > gold:
        raise Refusal(f"That costs {cost} gold, and you have {gold}.")
    world.entities.put(hero, Purse(gold - cost))
    world.level.shops[cell] = tuple(wares)
    world.emit(Bought(who(world, hero), item, cost))
    identify(world, hero, item.kind)
    world.level.add_item(cell, item)
    take(world, hero, item)
    return TURN // 2


SHOPS = Rulebook(handlers={Buy: buy}, reactions=((Moved, stock_shop),))
