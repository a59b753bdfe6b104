"""A charge that sits on a cell, where foes can get at it, and bursts after two turns."""

from attrs import evolve

from crawl_py.content.shapes import Planted
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Conjured
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed.carriers import (
    Charge,
    blast_area,
    casting_from,
    casting_of,
    conjure,
    detonate,
)
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near
from crawl_py.engine.components import TURN, Health
from crawl_py.engine.events import Died
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point

PRISM = "prism"


@frozen
class Prism:
    """Its blast covers just what the preview from `planted_from` showed.

    If somebody unseen stood on the chosen cell, it sits nearby, and bursts around `meant_for`.
    """

    radius: int
    planted_from: Point
    primed: bool = False
    meant_for: Point | None = None


def plant_prism(world: World, casting: Casting, shape: Planted, outcome: Plan) -> None:
    hp, chosen = max(1, 3 * casting.power // 10), outcome.flight[0]
    if cell := next(free_cells_near(world.level, chosen), None):
        prism = Prism(shape.radius, casting.origin, meant_for=None if cell == chosen else chosen)
        parts = prism, Health(hp, hp), Conjured(casting.caster, outlives=True)
        conjure(world, casting, PRISM, cell, *parts)


def blast_cells(world: World, carrier: int) -> Cells:
    prism = world.entities.get(carrier, Prism)
    centre = prism.meant_for or world.at(carrier)
    return blast_area(world, centre, prism.radius, prism.planted_from)


def tick(world: World, carrier: int) -> int:
    prism = world.entities.get(carrier, Prism)
    if prism.primed:
        casting = casting_of(world, carrier)
        world.level.remove(carrier)
        _burst(world, casting, prism, prism.radius)
    else:
        world.entities.change(carrier, Prism, primed=True)
    return TURN


def shatter(world: World, event: Died) -> None:
    """Broken after its first turn, it still bursts, but smaller and at two thirds of its power."""
    prism, charge = event.remnant(Prism), event.remnant(Charge)
    if prism and charge and prism.primed and event.manner == "wounds":
        casting = casting_from(
            world, evolve(charge, power=charge.power * 2 // 3), event.target, event.at
        )
        _burst(world, casting, prism, prism.radius - 1)


def _burst(world: World, casting: Casting, prism: Prism, radius: int) -> None:
    centred = evolve(casting, origin=prism.meant_for or casting.origin)
    detonate(world, centred, radius, prism.planted_from)
