"""Reading and changing the run's records."""

from typing import Any, TypeVar

from attrs import evolve

from crawl_py.engine.components import Health
from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Member, Progress, Room, Siege, Stores
from crawl_py.expedition.events import FeatDone
from crawl_py.expedition.setup import Unlocks
from crawl_py.expedition.tables import FloorKind, Tally
from crawl_py.geometry.point import Point

R = TypeVar("R")


def get_record(world: World, kind: type[R]) -> R:
    record: R = world.records[kind]
    return record


def update_record(world: World, kind: type, /, **changes: Any) -> None:
    world.keep(evolve(world.records[kind], **changes))


def all_of(world: World, kind: type[R]) -> dict[int, R]:
    """In id order, and safe to hold while the world changes."""
    return dict(sorted(world.entities.table(kind).items()))


def add_entity(world: World, component: object) -> int:
    entity = world.new_id()
    world.entities.put(entity, component)
    return entity


def floor_of(world: World) -> FloorKind:
    return catalogue().floors[get_record(world, Progress).depth - 1]


def siege_of(world: World) -> Siege:
    """A game that an older release began has no such record."""
    return world.record(Siege) or Siege()


def roster_id(world: World, hero: int) -> str:
    return world.entities.get(hero, Member).hero


def room_at(world: World, cell: Point) -> int | None:
    return next((n for n, r in all_of(world, Room).items() if r.opened and r.holds(cell)), None)


def free_cells(world: World, room: Room) -> list[Point]:
    level = world.level
    return [c for c in room.cells if c not in level.bodies and level.grid[c].id == "floor"]


def add_to_pack(world: World, *gear: str) -> None:
    update_record(world, Progress, pack=(*get_record(world, Progress).pack, *gear))


def gain(world: World, gains: Stores, times: int = 1) -> None:
    world.keep(get_record(world, Stores).plus(gains, times))


def add_tally(world: World, name: Tally) -> None:
    raise_tally(world, name, get_record(world, Progress).tallies.get(name, 0) + 1)


def raise_tally(world: World, name: Tally, count: int) -> None:
    """Tallies never fall. A feat is done as soon as its own is high enough."""
    progress = get_record(world, Progress)
    tallies = {**progress.tallies, name: max(count, progress.tallies.get(name, 0))}
    done = tuple(
        feat.id
        for feat in catalogue().feats.values()
        if feat.tally == name and feat.count <= count and feat.id not in progress.unlocks.feats
    )
    update_record(world, Progress, tallies=tallies, unlocks=progress.unlocks | Unlocks(feats=done))
    for feat in done:
        world.emit(FeatDone(feat))


def wear_of(world: World, unit: int | None) -> int:
    """The health that a module or the crystal has lost. It keeps this while off the board."""
    health = world.entities.find(unit or 0, Health)
    return health.maximum - health.hp if health else 0


def set_wear(world: World, unit: int, wear: int) -> None:
    health = world.entities.get(unit, Health)
    world.entities.put(unit, Health(max(1, health.maximum - wear), health.maximum))
