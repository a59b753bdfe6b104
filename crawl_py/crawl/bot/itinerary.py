"""Which level the bot makes for next: a side branch that it is ready for, or else further down."""

from attrs import field

from crawl_py.core.records import define
from crawl_py.crawl.route.model import Gate
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place

_FARTHEST_BACK = 2  # The levels that it will climb, for a branch that it was too weak for.
_PATIENCE = 30  # Turns with no way to a side branch, before it is given up.


@define
class Itinerary:
    way: Place | None = None  # Its choice at the fork.
    given_up: set[str] = field(factory=set)
    turns_blocked: int = 0

    def next_level(self, view: View) -> Place | None:
        """Asked once the level is explored. Travel finds the way back out of a side branch."""
        return self._detour(view) or self._onward(view)

    def note_journey(self, goal: Place, *, is_blocked: bool) -> None:
        self.turns_blocked = self.turns_blocked + 1 if is_blocked else 0
        if self.turns_blocked > _PATIENCE:
            self.given_up.add(goal.branch)
            self.way, self.turns_blocked = None, 0

    def _detour(self, view: View) -> Place | None:
        """The branch that it is in comes first."""
        gates = [gate for gate in view.route.gates if self._is_open_detour(view, gate)]
        gates.sort(key=lambda gate: gate.inner.branch != view.place.branch)
        levels = (_first_unvisited(view, gate.inner.branch) for gate in gates)
        return next(
            (level for level in levels if level and _is_ready_for(view, level.branch)), None
        )

    def _is_open_detour(self, view: View, gate: Gate) -> bool:
        shunned = (*self.given_up, *view.route.closed, *(each.branch for each in view.portals))
        if not gate.optional or gate.outer not in view.visited or gate.inner.branch in shunned:
            return False
        return gate.outer in view.route.way_up(view.place)[: _FARTHEST_BACK + 1]

    def _onward(self, view: View) -> Place | None:
        """The first level of the main line that it has not seen."""
        route = view.route
        place: Place | None = route.places[0]
        while place and place in view.visited:
            ways = [gate.inner for gate in route.fork_on(place) if not gate.optional]
            place = self._choose(view, ways) if ways else route.below(place)
        return place

    def _choose(self, view: View, ways: list[Place]) -> Place:
        """By the turn, which varies between games as a die would, and tells nothing of the seed."""
        if self.way not in ways:
            ways = [way for way in ways if way.branch not in self.given_up] or ways
            self.way = ways[view.turn % len(ways)]
        return self.way or ways[0]


def _first_unvisited(view: View, branch: str) -> Place | None:
    places = (place for place in view.route.places if place.branch == branch)
    return next((place for place in places if place not in view.visited), None)


def _is_ready_for(view: View, branch: str) -> bool:
    """Judged by its first level, so that a branch is never left half done."""
    usual = view.content.branches[branch].hero_level
    return usual is None or view.character.level >= usual.typical(1)
