"""A portal's way in: it opens as the heroes reach its level, and closes in time, or behind them."""

from attrs import evolve

from crawl_py.content.ids import PLINTH
from crawl_py.content.portals import Portal
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.route.model import Gate
from crawl_py.crawl.rules.dungeon.portal_records import (
    OpenPortal,
    OpenPortals,
    PortalClosing,
    PortalOpened,
)
from crawl_py.crawl.rules.dungeon.stairs import close_stairs
from crawl_py.engine.components import TURN, Who, turns_until
from crawl_py.engine.features import Place
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import Point

_WARNINGS = (50, 20, 5)
_VAGUENESS = 8  # The side of the squares of a level, of which an omen tells only one.


def open_portals(world: World) -> tuple[OpenPortal, ...]:
    record = world.record(OpenPortals)
    return record.portals if record else ()


def confirm_leaving(world: World) -> None:
    level = world.level
    if (branch := world.content.branches[level.place.branch]).portal:
        # Explore passes over a prize that autopickup does not want.
        is_left = any(level.items.get(cell) for cell in level.grid.cells_with(PLINTH))
        loss = " without its prize" if is_left else ""
        world.confirm(f"Really leave {branch.title}{loss}? It will not open again.")


def _arrive(world: World, event: Travelled) -> None:
    for each in open_portals(world):
        if each.branch == event.to.branch:
            _close(world, each)
    for gate in route_in(world).gates_on(event.to) if event.first_visit else ():
        if portal := world.content.branches[gate.inner.branch].portal:
            _open(world, event.actor, gate, portal)


def _open(world: World, hero: Who, gate: Gate, portal: Portal) -> None:
    level, here = world.level, world.at(hero.id)
    way_in = next((cell for cell, link in level.links.items() if link.to == gate.inner), None)
    if way_in is None:  # A scene's level has none, and nor has one that `des try` builds.
        return
    ground = level.grid.where(lambda kind: can_stand((), kind) or kind.opens_to)
    steps = distance_map(ground.astype("int32"), [way_in])
    walk = steps.at(here) if steps.reaches(here) else level.grid.width
    near = Point(*(n - n % _VAGUENESS + _VAGUENESS // 2 for n in way_in))
    turns = 2 * walk + portal.spare_turns
    opened = OpenPortal(gate.inner.branch, level.place, near, world.time + turns * TURN, gate.prize)
    world.keep(OpenPortals((*open_portals(world), opened)))
    world.emit(PortalOpened(hero, opened.branch, near.minus(here), turns, gate.prize))


def _count_down(world: World) -> None:
    """Its time runs wherever the heroes are."""
    for portal in open_portals(world):
        left = max(0, turns_until(portal.closes_at, world.time))
        if not left:
            _close(world, portal)
        if not left or left in _WARNINGS:
            world.emit(PortalClosing(portal.branch, left))


def _close(world: World, portal: OpenPortal) -> None:
    route = route_in(world)
    world.keep(evolve(route, closed=(*route.closed, portal.branch)))
    world.keep(OpenPortals(tuple(other for other in open_portals(world) if other != portal)))
    level = world.elsewhere.get(portal.place, world.level)
    close_stairs(level, [Place(portal.branch, 1)], "arch")


PORTALS = Rulebook(
    each_turn=(_count_down,), reactions=((Travelled, _arrive),), saved_types=(OpenPortals,)
)
