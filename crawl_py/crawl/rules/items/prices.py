"""What shops ask."""

from collections.abc import Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.terms import Category

# For one of a kind of ordinary rarity: for a wand, one charge.
_BASE: Mapping[Category, int] = {
    "weapon": 30,
    "armour": 30,
    "jewellery": 140,
    "missile": 2,
    "potion": 60,
    "scroll": 60,
    "wand": 24,
    "book": 140,
}
_PER_PLUS, _BRAND, _FIXED_ARTEFACT = 30, 70, 250
_ORDINARY_WEIGHT = 20


def price(content: Content, item: Item) -> int:
    """Unless they set a `price`, deep kinds cost more, and so do rare potions and scrolls."""
    kind = content.items[item.kind]
    each = _BASE.get(kind.category, 100) * (9 + kind.depth) // 10
    if kind.category in ("potion", "scroll"):
        each = each * 2 * _ORDINARY_WEIGHT // (_ORDINARY_WEIGHT + kind.weight)
    each += _FIXED_ARTEFACT * bool(kind.artefact)
    extras = _PER_PLUS * item.plus + _BRAND * (bool(item.brand) + len(item.properties))
    return max(1, each if kind.price is None else kind.price) * item.count + extras
