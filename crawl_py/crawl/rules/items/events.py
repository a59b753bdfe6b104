"""The events of acquirement, prizes and the shopping list."""

from crawl_py.content.items import Item
from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.engine.features import Place


@frozen
class AcquirementOffered(Event):
    actor: Who
    items: tuple[Item, ...]


@frozen
class Acquired(Event):
    actor: Who
    item: Item


@frozen
class PrizesFound(Event):
    """Only one of them can be taken."""

    side: str
    items: tuple[Item, ...]


@frozen
class PrizesVanished(Event):
    actor: Who
    items: tuple[Item, ...]


@frozen
class WareAffordable(Event):
    """Gold just picked up has brought something on the shopping list within reach."""

    actor: Who
    item: Item
    cost: int
    place: Place
