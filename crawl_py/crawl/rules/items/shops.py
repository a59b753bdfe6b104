"""Shops, and the shopping list. A shop is stocked when first entered, from a stream of its own."""

from crawl_py.content.items import Item
from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import Buy, SetShoppingList
from crawl_py.crawl.components import Purse
from crawl_py.crawl.events import Bought, GoldTaken, Moved, Travelled
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.rules.items.artefacts import claim_each
from crawl_py.crawl.rules.items.events import WareAffordable
from crawl_py.crawl.rules.items.inventory import hand_over
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shelves import Shelf, Shopping
from crawl_py.crawl.rules.items.shop_signs import SHOP, storefront
from crawl_py.crawl.rules.items.shop_stock import random_stock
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
        if (wares := shop.wares) is None:
            wares = claim_each(world, random_stock(world.content, rng, depth, shop))
        level.shops[cell] = tuple(sorted(wares, key=lambda item: (item.kind, item.plus)))


def buy(world: World, command: Buy) -> int:
    """All that is asked for, or nothing."""
    hero, level, cell = command.actor, world.level, world.at(command.actor)
    shopping, gold = _shopping_of(world, hero), (world.entities.find(hero, Purse) or Purse()).gold
    stock = list(shopping.shelves(level.place, cell, level.shops.get(cell, ())).items())
    indices = {command.index, *command.others}
    if not indices.issubset(range(len(stock))):
        raise Refusal("That is not for sale here. > in a shop lists its wares.")
    chosen = dict(stock[index] for index in sorted(indices))
    if (cost := sum(price(world.content, item) for item in chosen.values())) > gold:
        raise Refusal(f"That costs {cost} gold, and you have {gold}. Come back with more.")
    listed = tuple(shelf for shelf in shopping.listed if shelf not in chosen)
    world.entities.put(hero, Purse(gold - cost), Shopping(listed, (*shopping.emptied, *chosen)))
    level.shops[cell] = tuple(item for shelf, item in stock if shelf not in chosen)
    for item in chosen.values():
        world.emit(Bought(who(world, hero), item, price(world.content, item)))
        hand_over(world, hero, item)
    return TURN // 2


def set_shopping_list(world: World, command: SetShoppingList) -> int:
    old, listed = _shopping_of(world, command.actor), tuple(sorted(set(command.shelves)))
    if not all(_ware_on(world, old, shelf) for shelf in listed):
        raise Refusal("You know of no such ware. Ctrl-F finds those that you have seen.")
    if listed == old.listed:
        raise Refusal("The shopping list is unchanged. $ shows it.")
    world.entities.put(command.actor, Shopping(listed, old.emptied))
    return 0


def tell_of_affordable_wares(world: World, event: GoldTaken) -> None:
    shopping = _shopping_of(world, event.actor.id)
    for shelf in shopping.listed:
        if item := _ware_on(world, shopping, shelf):
            cost = price(world.content, item)
            if event.total - event.amount < cost <= event.total:
                world.emit(WareAffordable(event.actor, item, cost, shelf.place))


def unlist_wares_of_a_closed_portal(world: World, event: Travelled) -> None:
    shopping = _shopping_of(world, event.actor.id)
    if shopping.listed and world.content.branches[event.origin.branch].portal:
        listed = tuple(shelf for shelf in shopping.listed if shelf.place != event.origin)
        world.entities.put(event.actor.id, Shopping(listed, shopping.emptied))


def _shopping_of(world: World, hero: int) -> Shopping:
    return world.entities.find(hero, Shopping) or Shopping()


def _ware_on(world: World, shopping: Shopping, shelf: Shelf) -> Item | None:
    level = world.level if shelf.place == world.level.place else world.elsewhere.get(shelf.place)
    wares = level.shops.get(shelf.cell, ()) if level else ()
    return shopping.shelves(shelf.place, shelf.cell, wares).get(shelf)


SHOPS = Rulebook(
    handlers={Buy: buy, SetShoppingList: set_shopping_list},
    reactions=(
        (Moved, stock_shop),
        (GoldTaken, tell_of_affordable_wares),
        (Travelled, unlist_wares_of_a_closed_portal),
    ),
    saved_types=(Shopping,),
)
