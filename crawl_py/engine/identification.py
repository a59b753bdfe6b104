"""Potions and scrolls go by their looks until known.

Views and events carry the disguise as if it were the item's kind, so no screen or bot can leak.
"""

from collections.abc import Mapping
from functools import lru_cache

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.core.rng import Rng
from crawl_py.engine.components import Lore
from crawl_py.engine.creatures import who
from crawl_py.engine.events import Identified
from crawl_py.engine.world import World


@lru_cache(maxsize=8)
def disguises(content: Content, seed: int) -> Mapping[str, str]:
    """The look of each kind in this game. Kinds beyond the supply of looks go undisguised."""
    kinds, rng = sorted(content.items.values(), key=lambda kind: kind.id), Rng(seed, "disguises")
    dealt: dict[str, str] = {}
    for category in ("potion", "scroll"):
        looks = [kind.id for kind in kinds if kind.category == category and kind.is_disguise]
        real = [kind.id for kind in kinds if kind.category == category and not kind.is_disguise]
        dealt |= zip(real, rng.shuffled(looks), strict=False)
    return dealt


def is_unknown(world: World, hero: int, kind: str) -> bool:
    """A hero without Lore knows everything."""
    lore = world.entities.find(hero, Lore)
    return bool(lore and kind not in lore.known and kind in disguises(world.content, world.seed))


@lru_cache(maxsize=1024)
def _disguised(item: Item, look: str) -> Item:
    return evolve(item, kind=look)


def as_seen(world: World, hero: int, item: Item) -> Item:
    if not is_unknown(world, hero, item.kind):
        return item
    return _disguised(item, disguises(world.content, world.seed)[item.kind])


def identify(world: World, hero: int, kind: str) -> None:
    if is_unknown(world, hero, kind):
        world.entities.put(hero, Lore((*world.entities.get(hero, Lore).known, kind)))
        look = disguises(world.content, world.seed)[kind]
        world.emit(Identified(who(world, hero), look, kind))
