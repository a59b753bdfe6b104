"""Changing a hero's standing orders, which takes no time."""

from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.crawl.commands import SetExclusions, SetPickups, SetWaypoints
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.events import WaypointsChanged
from crawl_py.crawl.rules.hero.preferences import Preferences
from crawl_py.crawl.rules.items.identification import as_seen, pack_as_seen, unknown_looks
from crawl_py.engine.commands import Refusal
from crawl_py.engine.creatures import who
from crawl_py.engine.features import Place
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.point import Point


def preferences_of(world: World, hero: int) -> Preferences:
    return world.entities.find(hero, Preferences) or Preferences()


def picks_up(world: World, hero: int, item: Item) -> bool:
    """Asked of the pack and the item as they are seen, just as explore asks it."""
    seen = pack_as_seen(unknown_looks(world, hero), world.entities.get(hero, Inventory))
    return preferences_of(world, hero).pickups.want(world.content, seen, as_seen(world, hero, item))


def _set_pickups(world: World, command: SetPickups) -> int:
    old = preferences_of(world, command.actor)
    world.entities.put(command.actor, evolve(old, pickups=command.pickups))
    return 0


def _check_known(world: World, place: Place, cell: Point) -> None:
    level = world.level if place == world.level.place else world.elsewhere.get(place)
    if level is None or cell not in level.grid:
        raise Refusal("You know of no such place. Choose one on the map (X).")


def _set_exclusions(world: World, command: SetExclusions) -> int:
    for zone in command.exclusions:
        _check_known(world, zone.place, zone.centre)
    old = preferences_of(world, command.actor)
    if tuple(sorted(command.exclusions)) == old.exclusions:
        raise Refusal("No exclusion is changed. On the map (X), e sets one.")
    world.entities.put(command.actor, evolve(old, exclusions=tuple(sorted(command.exclusions))))
    return 0


def _set_waypoints(world: World, command: SetWaypoints) -> int:
    old, new = preferences_of(world, command.actor), tuple(sorted(command.waypoints))
    numbers = {point.number for point in new}
    if len(numbers) < len(new) or not numbers.issubset(range(10)):
        raise Refusal("Each waypoint needs a digit of its own. Choose another.")
    for point in new:
        _check_known(world, point.place, point.cell)
    if new == old.waypoints:
        raise Refusal("No waypoint is changed. Ctrl-W sets one.")
    world.entities.put(command.actor, evolve(old, waypoints=new))
    added = tuple(point.number for point in new if point not in old.waypoints)
    deleted = tuple(point.number for point in old.waypoints if point.number not in numbers)
    world.emit(WaypointsChanged(who(world, command.actor), added, deleted))
    return 0


PREFERENCES = Rulebook(
    handlers={
        SetPickups: _set_pickups,
        SetExclusions: _set_exclusions,
        SetWaypoints: _set_waypoints,
    },
    saved_types=(Preferences,),
)
