"""Building modules, starting and stopping them, and researching better ones."""

from attrs import evolve

from crawl_py.engine.events import Died
from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.commands import Build, Research
from crawl_py.expedition.components import Find, Member, Module, Progress
from crawl_py.expedition.events import ModuleBuilt, Researched
from crawl_py.expedition.offers.floor import module_name, module_strength
from crawl_py.expedition.run import state
from crawl_py.expedition.run.marching import gather_at
from crawl_py.expedition.tactics.resolving import relocate
from crawl_py.expedition.tactics.spawning import make_room_near, remove, spawn_ally
from crawl_py.expedition.view import View

_STUDIES = 3  # That an artifact offers.


def build(world: World, view: View, order: Build) -> None:
    socket = view.empty_sockets(order.room, catalogue().modules[order.module].size)[0]
    world.emit(ModuleBuilt(order.module, view.rooms[order.room].name))
    start_up(world, state.add_entity(world, Module(kind=order.module, room=order.room, at=socket)))
    state.add_tally(world, "modules")


def start_up(world: World, entity: int) -> None:
    """Put a module on the board. A hero steps off its socket; any other unit displaces it."""
    data, module = catalogue(), world.entities.get(entity, Module)
    occupant = world.level.bodies.get(module.at)
    if occupant and world.entities.has(occupant, Member):
        relocate(world, occupant, (make_room_near(world, module.at),), "march")
    tier, kind = state.get_record(world, Progress).tiers[module.kind], data.units[module.kind]
    strength = module_strength(tier, state.floor_of(world))
    kind = evolve(kind, name=module_name(kind.id, tier), heals=kind.heals * strength // 100)
    cell = make_room_near(world, module.at)
    unit = spawn_ally(world, kind, cell, state.floor_of(world).health, strength)
    state.set_wear(world, unit, module.wear)
    world.entities.change(entity, Module, unit=unit, wear=0)


def shut_down(world: World, entity: int) -> None:
    if unit := world.entities.get(entity, Module).unit:
        world.entities.change(entity, Module, unit=None, wear=state.wear_of(world, unit))
        remove(world, unit)


def on_death(world: World, death: Died) -> None:
    for entity, module in state.all_of(world, Module).items():
        if module.unit == death.target.id:
            world.entities.remove(entity)


def stock_artifact(world: World, artifact: int) -> None:
    data, tiers = catalogue(), state.get_record(world, Progress).tiers
    topics = [module for module in data.modules if tiers.get(module, 0) < len(data.economy.tiers)]
    world.entities.change(artifact, Find, goods=tuple(world.rng.shuffled(topics)[:_STUDIES]))


def research(world: World, view: View, order: Research) -> None:
    """An artifact teaches one thing. Modules that are already built gain the new tier."""
    artifact, tier = view.finds[order.artifact], view.progress.tiers.get(order.module, 0) + 1
    gather_at(world, view, artifact.room, artifact.at)
    world.entities.remove(order.artifact)
    state.update_record(world, Progress, tiers={**view.progress.tiers, order.module: tier})
    world.emit(Researched(order.module, tier))
    state.add_tally(world, "research")
    for entity, module in view.modules.items():
        if module.kind == order.module and module.unit:
            shut_down(world, entity)
            start_up(world, entity)
