"""The Hellspider at the exit. The solo game's defence tracker counts her wounds, here by class."""

from collections import Counter

from attrs import evolve

from crawl_py.engine.components import TURN
from crawl_py.engine.events import Damaged, Died
from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Grudge, Progress, Room
from crawl_py.expedition.events import HellspiderBeaten, HellspiderMet, HellspiderReared
from crawl_py.expedition.run.state import add_tally, floor_of, get_record, update_record
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.components import Bonus, Intent
from crawl_py.expedition.tactics.foes import count_raised, fight, mark_raised
from crawl_py.expedition.tactics.spawning import free_cells_near, spawn_foe
from crawl_py.expedition.tactics.units import set_bonus, unit_of
from crawl_py.trackers.defence import TOP_PIPS, draw, observe, with_damage
from crawl_py.trackers.events import PowerGained


def arrive(world: World, room: Room) -> int:
    data, kind = catalogue(), floor_of(world).hellspider
    assert kind
    unit = spawn_foe(world, data.units[kind], free_cells_near(world, room.centre, 1)[0])
    wards = {
        calling: n * data.economy.ward for calling, n in get_record(world, Grudge).wards.items()
    }
    set_bonus(world, unit, "wards", Bonus(resists=wards))
    update_record(world, Grudge, unit=unit)
    world.emit(HellspiderMet(tuple(wards.items())))
    return unit


def take_turn(world: World, her: int) -> None:
    """She lays eggs every few rounds, and every few her attack is the web."""
    economy, beat = catalogue().economy, world.time // TURN
    nature = catalogue().units[unit_of(world, her).kind]
    if nature.raises and beat % nature.raises.every == 0:
        _lay(world, her, nature.raises.kind, nature.raises.limit)
    is_webbing = beat % economy.web_every == 0
    world.entities.put(
        her, evolve(nature, attack=economy.web, prefers="crowds") if is_webbing else nature
    )
    fight(world, her)
    if is_webbing and world.entities.has(her, Intent):
        world.emit(HellspiderReared())


def _lay(world: World, her: int, kind: str, limit: int) -> None:
    floor = floor_of(world)
    for cell in free_cells_near(world, world.at(her), max(0, limit - count_raised(world, her))):
        mark_raised(world, her, spawn_foe(world, kind, cell, floor.health, floor.power))


def on_damage(world: World, wound: Damaged) -> None:
    """A summon's blows count for its summoner. Modules and strangers count for nobody."""
    grudge, source = get_record(world, Grudge), wound.source
    if wound.target.id == grudge.unit and source and source.is_hero:
        learned = with_damage(grudge.defence, source.label, wound.amount)
        update_record(world, Grudge, defence=learned)


def on_death(world: World, death: Died) -> None:
    grudge = get_record(world, Grudge)
    if death.target.id != grudge.unit:
        return
    is_final = get_record(world, Progress).depth == len(catalogue().floors)
    defence, wards = grudge.defence, Counter(grudge.wards)
    for event in () if is_final else list(draw(defence, world.rng)):
        defence = observe(defence, event)
        if isinstance(event, PowerGained) and event.gain.cause in classes():
            wards[event.gain.cause] = min(TOP_PIPS, wards[event.gain.cause] + 1)
    world.keep(Grudge(defence=defence, wards=dict(sorted(wards.items()))))
    learned = sorted(wards - Counter(grudge.wards))
    world.emit(HellspiderBeaten(is_final, tuple(learned)))
    add_tally(world, "hellspider")
