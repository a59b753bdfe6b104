"""Where a level is, and what its cells can hold besides terrain and items."""

from attrs import frozen

from crawl_py.content.catalogue import Content
from crawl_py.engine.components import Who


@frozen(order=True)
class Place:
    branch: str
    depth: int

    def title(self, content: Content) -> str:
        return f"{content.branches[self.branch].name}:{self.depth}"

    def below_surface(self, content: Content) -> int:
        parent = content.branches[self.branch].parent
        if parent is None:
            return self.depth
        return self.depth + Place(parent, content.branches[parent].depth).below_surface(content)


@frozen
class Link:
    """Where stairs lead: to the link back with the same `slot`, or with no slot, anywhere."""

    to: Place | None
    slot: int | None = None


@frozen
class Cloud:
    kind: str
    until: int
    owner: Who | None = None


@frozen
class Patch:
    """Temporary terrain. The grid holds the patch; this holds what comes back."""

    under: str
    until: int
    owner: Who | None = None
