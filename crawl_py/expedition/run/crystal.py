"""The crystal: lifting it, setting it down, its heat, and losing it."""

from attrs import evolve

from crawl_py.engine.components import Blame
from crawl_py.engine.events import Died
from crawl_py.engine.world import World
from crawl_py.expedition import heat
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.commands import Lift, SetDown
from crawl_py.expedition.components import Crystal, Member, Progress
from crawl_py.expedition.events import CrystalMoved
from crawl_py.expedition.records import CRYSTAL_LOST
from crawl_py.expedition.run import state
from crawl_py.expedition.run.marching import gather_at, walk_near
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.run.waves import announce_carry_waves
from crawl_py.expedition.tactics.components import Quarry
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.damage import lose_health
from crawl_py.expedition.tactics.party import set_alarm, spend_action
from crawl_py.expedition.tactics.spawning import free_cells_near, head_for, remove, spawn_ally
from crawl_py.expedition.tactics.terms import HEAT
from crawl_py.expedition.tactics.units import is_present, unit_of
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point


def place_crystal(world: World, near: Point) -> None:
    kind = evolve(catalogue().units["crystal"], health=state.floor_of(world).crystal)
    unit = spawn_ally(world, kind, free_cells_near(world, near, 1)[0])
    state.set_wear(world, unit, state.get_record(world, Crystal).wear)
    state.update_record(world, Crystal, unit=unit, bearer=None, wear=0)
    _draw_waves_to(world, unit)


def lift(world: World, view: View, order: Lift) -> None:
    unit = view.crystal.unit
    assert unit is not None
    world.entities.change(order.actor, Member, standing=None)
    if view.calm:
        walk_near(world, [order.actor], world.at(unit), near=1)
        gather_at(world, view_of(world), view.home, world.at(unit))
    else:
        spend_action(world, order.actor)
    wear, carried = state.wear_of(world, unit), view.crystal.carried or 0
    remove(world, unit)
    state.update_record(world, Crystal, unit=None, bearer=order.actor, wear=wear, carried=carried)
    reveal(world, order.actor)
    set_alarm(world, True)
    _draw_waves_to(world, order.actor)
    world.emit(CrystalMoved(state.roster_id(world, order.actor), "lifted"))
    if view.crystal.carried is None:
        announce_carry_waves(world, view.floor.most_waves, wait=1)


def set_down(world: World, view: View, order: SetDown) -> None:
    place_crystal(world, world.at(order.actor))
    world.emit(CrystalMoved(state.roster_id(world, order.actor), "set-down"))


def burn(world: World) -> None:
    """A hot crystal burns its bearer, or else itself."""
    crystal = state.get_record(world, Crystal)
    percent = heat.rounds_hot(crystal, state.get_record(world, Progress)) * heat.PERCENT_A_ROUND
    victim = crystal.bearer or crystal.unit
    if percent > 0 and victim and is_present(world, victim) and not world.ending:
        amount = -(-unit_of(world, victim).max_hp * percent // 100)
        lose_health(world, victim, amount, Blame(None, HEAT))


def on_death(world: World, death: Died) -> None:
    crystal, member = state.get_record(world, Crystal), death.remnant(Member)
    if death.target.id == crystal.unit:
        state.update_record(world, Progress, undoing=CRYSTAL_LOST)
        world.end("died")
    elif member and death.target.id == crystal.bearer:
        place_crystal(world, death.at)
        world.emit(CrystalMoved(member.hero, "dropped"))


def _draw_waves_to(world: World, quarry: int) -> None:
    for foe in world.entities.ids(Quarry):
        head_for(world, foe, quarry)
