"""Wisps in flight: each carries its spell to one foe."""

from attrs import evolve, frozen

from crawl_py.engine.components import TURN, Conjured, Identity
from crawl_py.engine.creatures import are_foes, current, has_trait, side_of
from crawl_py.engine.damage import is_alive
from crawl_py.engine.death import fade
from crawl_py.engine.events import Moved
from crawl_py.engine.movement import relocate
from crawl_py.engine.spawning import spawn, stats_of
from crawl_py.engine.viewing import figure_of, true_board
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells
from crawl_py.magic.effects import Working, touch
from crawl_py.magic.homing import route_to_foe
from crawl_py.magic.refund import refund

WISP = "wisp"


@frozen
class Wisp:
    spell: str
    power: int
    steps: int


def release_wisps(world: World, working: Working, cells: Cells, steps: int) -> None:
    """Wisps keep their caster's pace, so that they first fly just as the cast ends."""
    caster, kind = working.caster, world.content.monsters[WISP]
    stats = evolve(stats_of(kind), speed=current(world, caster).speed)
    for cell in sorted(cells):
        parts = stats, Conjured(caster), Wisp(working.cause, working.power, steps)
        wisp = spawn(world, WISP, cell, *parts, side=side_of(world, caster))
        world.entities.change(wisp, Identity, colour=working.magic.colour)
        _meet(world, wisp)


def fly(world: World, wisp: int) -> int:
    owner = world.entities.get(wisp, Conjured).owner
    board = true_board(world, owner).without_concealed()
    route = route_to_foe(board, figure_of(world, owner), world.at(wisp))
    steps = world.entities.get(wisp, Wisp).steps
    flown = route[: min(steps, world.content.monsters[WISP].speed // TURN)]
    for cell in flown:
        relocate(world, wisp, cell, "walk")
        if _meet(world, wisp):
            return TURN
    if flown and len(flown) < steps:
        world.entities.change(wisp, Wisp, steps=steps - len(flown))
    else:
        fade(world, wisp)
    return TURN


def walk_into_wisps(world: World, event: Moved) -> None:
    if world.entities.table(Wisp) and not has_trait(world, event.actor.id, "intangible"):
        for wisp in world.entities.ids(Wisp):
            if world.at(wisp) == event.to:
                _meet(world, wisp)


def _meet(world: World, wisp: int) -> bool:
    """If somebody shares the wisp's cell, it is spent: on a foe it burns. Returns whether so."""
    body = world.level.bodies.get(world.at(wisp))
    if body is None or not is_alive(world, body):
        return False
    owner, charge = world.entities.get(wisp, Conjured).owner, world.entities.get(wisp, Wisp)
    spell = world.content.spells[charge.spell]
    if (
        are_foes(world, wisp, body)
        and world.at(body) in world.level.grid.outlook(world.at(owner)).seen
    ):
        world.level.remove(wisp)
        victim = figure_of(world, body)
        if touch(world, Working(owner, spell, spell.id, charge.power), victim):
            refund(world, owner, spell, [victim])
    else:
        fade(world, wisp)
    return True
