"""A game's levels, and how they join. `drawing.py` makes one, and the world keeps it."""

from collections.abc import Collection, Iterable

from attrs import evolve

from crawl_py.content.branches import Branch
from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.core.records import frozen
from crawl_py.core.words import to_id
from crawl_py.engine.features import Place
from crawl_py.vaults.model import DepthRange, Odds


@frozen
class Gate:
    """The way from a level to the top of another branch."""

    outer: Place
    inner: Place
    optional: bool
    fork: str | None = None  # Of the gates that share this name, a game can take only one.
    prize: Item | None = None  # It lies on the last level of the inner branch.


@frozen(cache_hash=True)
class Route:
    """The main line from the top down, then the side branches. The surface is above the first.

    A portal or a way of a fork that has `closed` keeps its places, since vaults are dealt in
    their order. What hangs from one way of a fork has a gate from each.
    """

    places: tuple[Place, ...]
    gates: tuple[Gate, ...] = ()
    closed: tuple[str, ...] = ()
    levels_skipped: int = 0  # Those above the start, in a game that begins part of the way down.
    altars_left_out: tuple[str, ...] = ()  # From its Temple, since their gods came after it began.

    @property
    def branches(self) -> list[str]:
        """All but those that have closed, or that a fork has cut off."""
        tops = (place for place in self.places if place.depth == 1)
        return [
            top.branch
            for top in tops
            if not any(place.branch in self.closed for place in self.way_up(top))
        ]

    def gate_into(self, branch: str) -> Gate | None:
        gates = (gate for gate in self.gates if gate.inner.branch == branch)
        return min(gates, key=lambda gate: gate.outer.branch in self.closed, default=None)

    def gates_on(self, place: Place) -> list[Gate]:
        return [gate for gate in self.gates if gate.outer == place]

    def above(self, place: Place) -> Place | None:
        if place.depth > 1:
            return Place(place.branch, place.depth - 1)
        gate = self.gate_into(place.branch)
        return gate.outer if gate else None

    def below(self, place: Place) -> Place | None:
        """The next level down, leaving side branches aside. At a fork, it is the first way."""
        if place.depth < self.last_depth(place.branch):
            return Place(place.branch, place.depth + 1)
        onward = (gate.inner for gate in self.gates_on(place) if not gate.optional)
        return next((inner for inner in onward if inner.branch not in self.closed), None)

    def way_up(self, place: Place) -> list[Place]:
        """This level, and each above it."""
        levels = [place]
        while above := self.above(levels[-1]):
            levels.append(above)
        return levels

    def below_surface(self, place: Place) -> int:
        return self.levels_skipped + len(self.way_up(place))

    def last_depth(self, branch: str) -> int:
        return max((place.depth for place in self.places if place.branch == branch), default=0)

    def fork_on(self, place: Place) -> list[Gate]:
        """The ways that are still to be chosen between."""
        return [gate for gate in self.gates_on(place) if self.rivals_of(gate)]

    def rivals_of(self, gate: Gate) -> list[Gate]:
        """The open gates that taking this one would close."""
        if gate.fork is None or gate.inner.branch in self.closed:
            return []
        others = (other for other in self.gates_on(gate.outer) if other != gate)
        return [g for g in others if g.fork == gate.fork and g.inner.branch not in self.closed]

    def taking(self, gate: Gate) -> "Route":
        rivals = (rival.inner.branch for rival in self.rivals_of(gate))
        return evolve(self, closed=(*self.closed, *rivals))

    def side_gates(self, content: Content, branch: str) -> list[Gate]:
        """Those into the drawn side branches that hang from a branch."""
        gates = (gate for gate in self.gates if gate.outer.branch == branch)
        return [gate for gate in gates if content.branches[gate.inner.branch].pool == "side"]

    def as_known(
        self, content: Content, visited: Collection[Place], found: Collection[str]
    ) -> "Route":
        """Without what the seed drew, unless its entrance is `found` or a fork has told of it."""
        ways = [gate for gate in self.gates if gate.fork and gate.outer in visited]
        told = {side for way in ways for side in self.side_gates(content, way.inner.branch)}
        seen = {*found, *(place.branch for place in visited)}
        gates = tuple(
            gate if gate in ways else evolve(gate, prize=None)
            for gate in self.gates
            if gate in told
            or gate.inner.branch in seen
            or content.branches[gate.inner.branch].is_fixed
        )
        known = {self.places[0].branch, *(gate.inner.branch for gate in gates)}
        return evolve(self, places=tuple(p for p in self.places if p.branch in known), gates=gates)

    def within(self, content: Content, place: Place, ranges: Iterable[DepthRange]) -> bool:
        """It takes one range that allows the place, and none that denies it."""
        matching = [span for span in ranges if self._matches(content, place, span)]
        return bool(matching) and not any(span.denies for span in matching)

    def odds_at(self, content: Content, place: Place, odds: tuple[Odds, ...]) -> int | None:
        """Bracketed ranges are tried in order, and the bare value last."""
        for entry in odds:
            if self.within(content, place, entry.ranges):
                return entry.value
        return next((entry.value for entry in reversed(odds) if not entry.ranges), None)

    def _matches(self, content: Content, place: Place, span: DepthRange) -> bool:
        if span.branch is None:
            depth = self.below_surface(place)
        elif span.branch in names_of(content.branches[place.branch]):
            depth = place.depth
        else:
            return False
        if span.first is None:
            return place.depth == self.last_depth(place.branch) - span.above_last
        return span.first <= depth and (span.last is None or depth <= span.last)


def names_of(branch: Branch) -> tuple[str, ...]:
    """All that a vault may call a branch."""
    return (branch.id, to_id(branch.name), *branch.aliases)
