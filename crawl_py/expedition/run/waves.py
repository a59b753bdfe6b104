"""Waves: the sieges that unrest brings, and those of the carry. Each is announced first."""

from collections.abc import Iterable

from attrs import evolve

from crawl_py.engine.events import Died
from crawl_py.engine.world import World
from crawl_py.expedition import siege
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.commands import MeetSiege
from crawl_py.expedition.components import Breach, Crystal, Member, Room, Siege
from crawl_py.expedition.events import BurrowClosed, SiegeBegan, SiegeGathered, WaveLoosed
from crawl_py.expedition.floorplan import roll_foes
from crawl_py.expedition.run.marching import walk_near
from crawl_py.expedition.run.state import (
    add_entity,
    all_of,
    floor_of,
    get_record,
    siege_of,
    update_record,
)
from crawl_py.expedition.run.vision import update_watched_cells
from crawl_py.expedition.tactics.components import Quarry
from crawl_py.expedition.tactics.party import set_alarm
from crawl_py.expedition.tactics.spawning import free_cells_near, remove, spawn_foe
from crawl_py.expedition.tactics.units import is_present
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point

_SWELLS_EVERY = 4  # Rounds of the carry for each point that its waves grow by.
_MOST_WAVE_FOES = 24  # No wave rises while this many are making for the crystal.


def spawn_band(
    world: World,
    kinds: Iterable[str],
    cells: Iterable[Point],
    quarry: int | None = None,
    strength: int = 100,
) -> list[int]:
    floor = floor_of(world)
    health, power = floor.health * strength // 100, floor.power * strength // 100
    pairs = zip(kinds, cells, strict=False)
    return [spawn_foe(world, kind, cell, health, power, quarry) for kind, cell in pairs]


def add_unrest(world: World, amount: int) -> None:
    before = siege_of(world)
    world.keep(evolve(before, unrest=min(Siege.FULL, before.unrest + amount)))
    if before.unrest < Siege.FULL <= before.unrest + amount:
        world.emit(SiegeGathered())


def meet_siege(world: World, view: View, order: MeetSiege) -> None:
    """Heroes at a post begin there, and the others by the crystal. All posts end."""
    fronts = siege.fronts(view)
    assert view.crystal_at
    for hero, member in view.members.items():
        walk_near(world, [hero], member.standing.to if member.standing else view.crystal_at, near=2)
        world.entities.change(hero, Member, standing=None)
    world.emit(SiegeBegan(tuple(view.rooms[front.room].name for front in fronts)))
    world.keep(Siege(count=view.siege.count + 1))
    set_alarm(world, True)
    for front in fronts:
        at, burrow = front.at, None
        if front.door is None:
            at = free_cells_near(world, at, 1)[0]
            burrow = spawn_foe(world, catalogue().units["burrow"], at, view.floor.health)
        band, waves = siege.band_of(view, front), siege.waves_of(view, front)
        breach = Breach(room=front.room, at=at, band=band, waves=waves, unit=burrow)
        _loose_wave(world, add_entity(world, breach))
    update_watched_cells(world)


def pass_round(world: World) -> None:
    """Loose the waves that are due. Once the crystal has been lifted, another is always coming."""
    breaches, carried = all_of(world, Breach), get_record(world, Crystal).carried
    for entity, breach in breaches.items():
        if breach.wait > 1:
            world.entities.change(entity, Breach, wait=breach.wait - 1)
        else:
            _loose_wave(world, entity)
    if carried is not None:
        update_record(world, Crystal, carried=carried + 1)
        if not world.entities.table(Breach):
            announce_carry_waves(world, 1, floor_of(world).carry_pace, carried // _SWELLS_EVERY)
    elif not breaches:
        add_unrest(world, catalogue().economy.round_unrest)


def announce_carry_waves(world: World, waves: int, wait: int, swell: int = 0) -> None:
    """From dark rooms. If there is none, half a wave comes from the farthest room."""
    heroes = [world.at(hero) for hero in all_of(world, Member)]
    rooms = {n: room for n, room in all_of(world, Room).items() if room.opened}
    dark = [n for n, r in rooms.items() if not r.powered and not any(map(r.holds, heroes))]
    far = max(rooms, key=lambda n: min(DIAMOND.distance(rooms[n].centre, at) for at in heroes))
    budget = (floor_of(world).wave + swell) // (1 if dark else 2)
    for room in world.rng.shuffled(dark)[:waves] or [far]:
        band = roll_foes(floor_of(world), budget, world.rng)
        add_entity(world, Breach(room=room, at=rooms[room].centre, band=band, wait=wait))


def _loose_wave(world: World, entity: int) -> None:
    breach, crystal = world.entities.get(entity, Breach), get_record(world, Crystal)
    room, economy = world.entities.get(breach.room, Room), catalogue().economy
    start = min(room.cells, key=lambda cell: DIAMOND.distance(cell, breach.at))
    if len(world.entities.table(Quarry)) < _MOST_WAVE_FOES:
        world.emit(WaveLoosed(room.name))
        cells = free_cells_near(world, start, len(breach.band))
        strength = 100 + economy.siege_growth * breach.sent
        spawn_band(world, breach.band, cells, crystal.bearer or crystal.unit, strength)
    world.entities.change(entity, Breach, sent=breach.sent + 1, wait=economy.siege_pace)
    if breach.sent + 1 == breach.waves:
        _close(world, entity)


def on_death(world: World, death: Died) -> None:
    for entity, breach in all_of(world, Breach).items():
        if breach.unit == death.target.id:
            _close(world, entity)


def _close(world: World, entity: int) -> None:
    breach = world.entities.get(entity, Breach)
    world.entities.remove(entity)
    if breach.unit:
        world.emit(BurrowClosed(world.entities.get(breach.room, Room).name))
        if is_present(world, breach.unit):
            remove(world, breach.unit)
    if not world.entities.table(Breach) and get_record(world, Crystal).carried is None:
        set_alarm(world, False)
