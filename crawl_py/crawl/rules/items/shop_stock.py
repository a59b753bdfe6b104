"""What a shop sells, unless its vault lists its wares."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.terms import Category
from crawl_py.core.rng import Rng
from crawl_py.crawl.rules.items.loot import make_artefact, random_item
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shop_signs import SHELF
from crawl_py.engine.features import Storefront

_SHOWPIECES = 2
_GEAR: tuple[Category, ...] = ("weapon", "armour", "jewellery")
_TRIES = 3


def random_stock(content: Content, rng: Rng, depth: int, shop: Storefront) -> list[Item]:
    """Ordinary wares of its trade, and if that has any, showpieces to save up for."""
    count, categories = shop.count or rng.between(*SHELF), shop.trade.categories
    wares = rng.shuffled(_showpieces(content, rng, depth, categories))[: min(_SHOWPIECES, count)]
    for _ in range(count * _TRIES):  # A book shop may run out of titles.
        if len(wares) == count:
            break
        ware = _ordinary_ware(content, rng, depth, rng.choice(categories))
        if content.items[ware.kind].category != "book" or ware not in wares:
            wares.append(ware)
    return wares


def _showpieces(
    content: Content, rng: Rng, depth: int, categories: tuple[Category | None, ...]
) -> list[Item]:
    """Of what it sells: a fixed artefact, random ones, and each kind that is a `showpiece`."""

    def is_sold(category: Category) -> bool:
        return None in categories or category in categories

    kinds = [kind for kind in content.items.values() if is_sold(kind.category)]
    fixed = rng.shuffled(kind for kind in kinds if kind.artefact and kind.depth <= depth)[:1]
    gear = (random_item(content, rng, depth, category) for category in filter(is_sold, _GEAR))
    return [
        *(item if item.title else make_artefact(content, rng, item) for item in gear),
        *(content.item(kind.id) for kind in kinds if kind.showpiece or kind in fixed),
    ]


def _ordinary_ware(content: Content, rng: Rng, depth: int, category: Category | None) -> Item:
    """Gear is the dearest of a few, since plain gear lies about for nothing."""
    draws = [random_item(content, rng, depth, category) for _ in range(_TRIES)]
    first = next((item for item in draws if content.items[item.kind].price != 0), draws[0])
    if (drawn := content.items[first.kind].category) not in _GEAR:
        return first
    rivals = [random_item(content, rng, depth, drawn) for _ in range(_TRIES - 1)]
    return max([first, *rivals], key=lambda item: (not item.title, price(content, item)))
