"""A fork in the route: telling of its ways, and closing those that are not taken."""

from crawl_py.core.words import listed
from crawl_py.crawl.events import Moved, Travelled
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.route.events import ForkReached, WaysClosed, WayShown
from crawl_py.crawl.route.model import Gate, Route
from crawl_py.crawl.rules.dungeon.stairs import close_stairs
from crawl_py.engine.features import Link, Place
from crawl_py.engine.world import Rulebook, World

_CLOSED = "fallen-stairs"


def _way(world: World, origin: Place, to: Place | None) -> Gate | None:
    if to is None or to.branch == origin.branch:  # Most stairs are no gate.
        return None
    return next((gate for gate in route_in(world).fork_on(origin) if gate.inner == to), None)


def confirm_way(world: World, link: Link) -> None:
    if gate := _way(world, world.level.place, link.to):
        branches, rivals = world.content.branches, route_in(world).rivals_of(gate)
        lost = listed([branches[rival.inner.branch].title for rival in rivals])
        world.confirm(f"Really take {branches[gate.inner.branch].title}, and give up {lost}?")


def _announce_fork(world: World, event: Travelled) -> None:
    if event.first_visit and (ways := route_in(world).fork_on(event.to)):
        world.emit(ForkReached(event.actor, tuple(gate.inner.branch for gate in ways)))


def _show_way(world: World, event: Moved) -> None:
    link = world.level.links.get(event.to) if event.actor.is_hero else None
    if link and (gate := _way(world, world.level.place, link.to)):
        sides = route_in(world).side_gates(world.content, gate.inner.branch)
        world.emit(WayShown(event.actor, gate, tuple(sides)))


def _close_other_ways(world: World, event: Travelled) -> None:
    if gate := _way(world, event.origin, event.to):
        route = route_in(world)
        rivals = [rival.inner for rival in route.rivals_of(gate)]
        world.keep(route.taking(gate))
        close_stairs(world.elsewhere[event.origin], rivals, _CLOSED)
        world.emit(WaysClosed(event.actor, tuple(rival.branch for rival in rivals)))


FORKS = Rulebook(
    reactions=((Travelled, _announce_fork), (Travelled, _close_other_ways), (Moved, _show_way)),
    saved_types=(Route,),
)
