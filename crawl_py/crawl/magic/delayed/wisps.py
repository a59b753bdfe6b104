"""Wisps in flight: each carries its spell to one foe."""

from attrs import evolve

from crawl_py.content.shapes import Wisps
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Conjured
from crawl_py.crawl.events import Moved
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed.carriers import casting_of, conjure
from crawl_py.crawl.magic.effects.applying import apply_area_effects, try_to_hit
from crawl_py.crawl.magic.homing import route_to_foe
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.refund import refund
from crawl_py.crawl.magic.victims import is_spared
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes, has_trait
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World

WISP = "wisp"


@frozen
class Wisp:
    steps: int


def release_wisps(world: World, casting: Casting, shape: Wisps, outcome: Plan) -> None:
    """They fly their whole course at once, so that they hit whom the preview showed.

    One whose foe has just been killed fades, since the preview showed it going for no other.
    """
    steps = shape.steps.typical(casting.power)
    for cell in sorted(outcome.cells):
        fly(world, conjure(world, casting, WISP, cell, Wisp(steps)))


def fly(world: World, wisp: int) -> int:
    """It is also the brain of a wisp that an older release saved in flight."""
    if not _meet(world, wisp):
        _fly(world, wisp, world.entities.get(wisp, Wisp).steps)
    if world.entities.has(wisp, Wisp):
        fade(world, wisp)
    return TURN


def _fly(world: World, wisp: int, steps: int) -> None:
    owner = world.entities.get(wisp, Conjured).owner
    board = true_board(world, owner).without_concealed()
    for cell in route_to_foe(board, figure_of(world, owner), world.at(wisp))[:steps]:
        relocate(world, wisp, cell, "walk")
        if not world.entities.has(wisp, Wisp):
            return


@needs(Wisp)
def walk_into_wisps(world: World, event: Moved) -> None:
    if world.entities.has(event.actor.id, Wisp):
        _meet(world, event.actor.id)
    elif not has_trait(world, event.actor.id, "intangible"):
        for wisp in world.entities.ids(Wisp):
            if world.entities.has(wisp, Wisp) and world.at(wisp) == event.to:
                _meet(world, wisp)


def _meet(world: World, wisp: int) -> bool:
    """If somebody shares the wisp's cell, it is spent: on a foe it burns. Returns whether so."""
    body = world.level.bodies.get(world.at(wisp))
    if body is None or not is_alive(world, body):
        return False
    casting, victim = casting_of(world, wisp), figure_of(world, body)
    in_sight = victim.at in world.level.grid.outlook(world.at(casting.caster)).seen
    if in_sight and are_foes(world, wisp, body) and not is_spared(victim, casting.magic):
        world.level.remove(wisp)
        casting = evolve(casting, origin=world.at(casting.caster))
        refund(world, casting, [victim] if try_to_hit(world, casting, victim) else [])
        apply_area_effects(world, casting, frozenset({victim.at}))
    else:
        fade(world, wisp)
    return True
