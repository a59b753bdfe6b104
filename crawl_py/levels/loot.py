"""Random items, and gold."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.core.rng import Rng


def random_item(content: Content, rng: Rng, depth: int, category: str | None = None) -> Item:
    """An item for a level `depth` below the surface. Deeper gear is better made."""
    kinds = [k for k in content.items.values() if k.weight and category in (None, k.category)]
    kind = rng.weighted((k, k.weight) for k in [k for k in kinds if k.depth <= depth] or kinds)
    if kind.charges:
        return Item(kind.id, kind.charges.roll(rng))
    if not kind.enchantable or kind.enhances:
        return Item(kind.id)
    plus = (
        rng.below(2 + depth // 3) if kind.slot in ("weapon", "body") else rng.below(1 + depth // 5)
    )
    branded = kind.weapon is not None and rng.chance(10 + 4 * depth)
    return Item(kind.id, plus=plus, brand=rng.choice(list(content.brands)) if branded else None)


def pile_of_gold(rng: Rng, depth: int) -> Item:
    return Item("gold", rng.between(5, 15 + 2 * depth))
