"""A player's standing orders: what to pick up unasked, and where to travel or not."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.terms import Category
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.rules.items.pack_slots import has_room
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point


@frozen
class Pickups:
    """`always` and `never` are kinds as the hero sees them, so that they give no disguise away."""

    enabled: bool = True
    categories: tuple[Category, ...] | None = None  # None is all but weapons and armour.
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()

    def want(self, content: Content, pack: Inventory, item: Item) -> bool:
        kind = content.items[item.kind]
        is_chosen = kind.category == "rune" or self._chooses(content, pack, item)
        is_asked_for = self.enabled and "=g" in item.inscription
        if item.prize or not (is_asked_for or (is_chosen and not item.discarded)):
            return False
        return has_room(content, pack, item)

    def _chooses(self, content: Content, pack: Inventory, item: Item) -> bool:
        kind = content.items[item.kind]
        if not self.enabled or item.kind in self.never:
            return False
        if self.categories is None and (not kind.enchantable or _is_special(content, pack, item)):
            return True
        return item.kind in self.always or kind.category in (self.categories or ())


def _is_special(content: Content, pack: Inventory, item: Item) -> bool:
    """An artefact, or the first helmet, cloak, gloves or boots."""
    slot = content.items[item.kind].slot
    is_first = all(content.items[held.kind].slot != slot for held in pack.items.values())
    return bool(item.title) or (is_first and slot in ("head", "cloak", "hands", "feet"))


@frozen(order=True)
class Exclusion:
    """One cell, or if `wide`, all that is in sight of it."""

    place: Place
    centre: Point
    wide: bool = True


@frozen(order=True)
class Waypoint:
    number: int  # From 0 to 9.
    place: Place
    cell: Point


@frozen
class Preferences:
    pickups: Pickups = Pickups()
    exclusions: tuple[Exclusion, ...] = ()
    waypoints: tuple[Waypoint, ...] = ()
