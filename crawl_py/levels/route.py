"""The order of a game's levels."""

from collections.abc import Mapping

from attrs import frozen

from crawl_py.content.catalogue import Content
from crawl_py.engine.features import Place
from crawl_py.vaults.model import DepthRange


@frozen
class Route:
    """Every level from the top down. The surface is above the first."""

    places: tuple[Place, ...]

    def above(self, place: Place) -> Place | None:
        index = self.places.index(place)
        return self.places[index - 1] if index else None

    def below(self, place: Place) -> Place | None:
        return next(iter(self.places[self.places.index(place) + 1 :]), None)

    def last_depth(self, branch: str) -> int:
        return max(place.depth for place in self.places if place.branch == branch)

    def within(self, content: Content, place: Place, ranges: tuple[DepthRange, ...]) -> bool:
        """It takes one range that allows the place, and none that denies it."""
        matching = [span for span in ranges if self._matches(content, place, span)]
        return bool(matching) and not any(span.denies for span in matching)

    def _matches(self, content: Content, place: Place, span: DepthRange) -> bool:
        if span.branch is None:
            depth, last = place.below_surface(content), self.places[-1].below_surface(content)
        elif span.branch in (place.branch, *content.branches[place.branch].aliases):
            depth, last = place.depth, self.last_depth(place.branch)
        else:
            return False
        return (span.first or last) <= depth <= (span.last or last)


def route_from(content: Content, start: str, depths: Mapping[str, int]) -> Route:
    """The branch `start` and all that lies below it. `depths` overrides some branches' own."""
    branches = [start]
    for parent in branches:
        branches += [branch.id for branch in content.branches.values() if branch.parent == parent]
    last = {branch: depths.get(branch, content.branches[branch].depth) for branch in branches}
    return Route(tuple(Place(b, depth) for b in branches for depth in range(1, last[b] + 1)))
