"""Potions and scrolls go by their looks until known.

Views and events carry the disguise as if it were the item's kind, so no screen or bot can leak.
"""

from collections.abc import Mapping
from functools import lru_cache

from attrs import evolve

from crawl_py.content.ids import ItemId
from crawl_py.content.items import Item
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Inventory, Lore
from crawl_py.crawl.events import Identified
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World

# Saves of format 1 hold no looks, and have them dealt again. So kinds that came later go last.
LATER_KINDS: tuple[ItemId, ...] = ("scroll-of-acquirement", "scroll-of-insight")


def deal_looks(world: World, hero: int) -> None:
    """Give a look to each kind that has none, at a game's start or when its content has grown.

    Kinds beyond the supply of looks go undisguised.
    """
    items, lore = world.content.items, world.entities.get(hero, Lore)
    kinds = sorted(items.values(), key=lambda kind: (kind.id in LATER_KINDS, kind.id))
    rng = Rng(world.seed, "disguises")
    dealt = {kind: look for kind, look in lore.looks if kind in items and look in items}
    for category in ("potion", "scroll"):
        looks = [kind.id for kind in kinds if kind.category == category and kind.is_disguise]
        real = [kind.id for kind in kinds if kind.category == category and not kind.is_disguise]
        free = [look for look in rng.shuffled(looks) if look not in dealt.values()]
        dealt |= zip([kind for kind in real if kind not in dealt], free, strict=False)
    world.entities.change(hero, Lore, looks=tuple(dealt.items()))


def looks_unknown_to(lore: Lore | None) -> Mapping[str, str]:
    return {kind: look for kind, look in lore.looks if kind not in lore.known} if lore else {}


def unknown_looks(world: World, hero: int) -> Mapping[str, str]:
    """The look of each kind that a hero does not know. One without Lore knows everything."""
    return world.entities.derived(hero, (Lore,), looks_unknown_to)


def is_unknown(world: World, hero: int, kind: str) -> bool:
    return kind in unknown_looks(world, hero)


@lru_cache(maxsize=1024)
def _disguised(item: Item, look: str) -> Item:
    return evolve(item, kind=look)


def as_seen(world: World, hero: int, item: Item) -> Item:
    return all_as_seen(unknown_looks(world, hero), (item,))[0]


def all_as_seen(looks: Mapping[str, str], items: tuple[Item, ...]) -> tuple[Item, ...]:
    """A prize shows what it is, as a ware does."""
    for item in items:
        if item.kind in looks:
            return tuple(
                _disguised(i, looks[i.kind]) if i.kind in looks and not i.prize else i
                for i in items
            )
    return items


def pack_as_seen(looks: Mapping[str, str], pack: Inventory) -> Inventory:
    unknown = {k: _disguised(i, looks[i.kind]) for k, i in pack.items.items() if i.kind in looks}
    return evolve(pack, items={**pack.items, **unknown}) if unknown else pack


def identify(world: World, hero: int, kind: str) -> None:
    if is_unknown(world, hero, kind):
        look, known = unknown_looks(world, hero)[kind], world.entities.get(hero, Lore).known
        world.entities.change(hero, Lore, known=(*known, kind))
        world.emit(Identified(who(world, hero), look, kind))
