"""Where a level is, and what its cells can hold besides terrain and items."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.terms import Category
from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.geometry.point import Point


@frozen(order=True, slots=True)
class Place:
    branch: str
    depth: int

    def title(self, content: Content) -> str:
        return f"{content.branches[self.branch].name}:{self.depth}"


@frozen(slots=True)
class Link:
    """Where stairs lead: to the link back with the same `slot`, or with no slot, anywhere."""

    to: Place | None
    slot: int | None = None
    landing: Point | None = None  # Where they come out, once the heroes have seen that.


@frozen(slots=True)
class Cloud:
    kind: str
    until: int
    owner: Who | None = None
    fuel: int = 0  # The turns that the cloud which it becomes will last.
    risked: tuple[int, ...] = ()  # Those of its owner's side whom it may hurt.


@frozen(slots=True)
class Patch:
    """Temporary terrain. The grid holds the patch; this holds what comes back."""

    under: str
    until: int
    owner: Who | None = None
    risked: tuple[int, ...] = ()  # As for a cloud.


@frozen(slots=True)
class Corpse:
    name: str
    until: int


@frozen(slots=True)
class Trade:
    """Each ware is of one of the `categories`, where None is any."""

    title: str
    categories: tuple[Category | None, ...]


@frozen(slots=True)
class Storefront:
    """A vault may say how many wares it has, or just which."""

    keeper: str
    trade: Trade
    count: int | None = None
    wares: tuple[Item, ...] | None = None
