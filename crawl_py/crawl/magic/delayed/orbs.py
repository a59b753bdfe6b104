"""A slow missile. It keeps to its line until its target moves, then turns a little each cell."""

from attrs import evolve

from crawl_py.content.shapes import Homing
from crawl_py.core.records import frozen
from crawl_py.crawl.events import Moved
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.chances import power_after_flight
from crawl_py.crawl.magic.delayed.carriers import casting_of, conjure, detonate
from crawl_py.crawl.magic.effects.applying import apply_area_effects, try_to_hit
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.refund import refund
from crawl_py.crawl.magic.victims import is_spared
from crawl_py.crawl.making_views import figure_of
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.engine.components import TURN, Position
from crawl_py.engine.creatures import has_trait, sees
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import line, turned_toward

ORB = "orb"
_LONGEST_FLIGHT = 30


@frozen
class Orb:
    """`course` is the cells ahead, good for as long as the target stays at `aimed_at`."""

    course: tuple[Point, ...]
    heading: Point
    target: int | None
    aimed_at: Point
    flown: int = 0


def launch_orb(world: World, casting: Casting, shape: Homing, outcome: Plan) -> None:
    end = outcome.flight[-1]
    target = next((victim.id for victim in outcome.victims if not victim.concealed), None)
    orb = Orb(outcome.flight, end.minus(casting.origin), target, end)
    _advance(world, conjure(world, casting, ORB, casting.origin, orb))


def fly(world: World, orb: int) -> int:
    for _ in range(world.content.monsters[ORB].speed // TURN):
        if world.entities.has(orb, Orb):
            _steer(world, orb)
            _advance(world, orb)
    return TURN


def _steer(world: World, orb: int) -> None:
    flight, here = world.entities.get(orb, Orb), world.at(orb)
    target = flight.target
    if target is None or not world.entities.has(target, Position) or not sees(world, orb, target):
        return
    if (there := world.at(target)) not in (flight.aimed_at, here):
        heading = turned_toward(flight.heading, there.minus(here))
        course = tuple(cells[0] for cells in line(here, here.plus(heading), _LONGEST_FLIGHT // 3))
        aimed_at = there if heading == there.minus(here) else here
        world.entities.put(orb, evolve(flight, course=course, heading=heading, aimed_at=aimed_at))


def _advance(world: World, orb: int) -> None:
    """It ends at a wall, and where its maker can no longer see it."""
    flight, grid = world.entities.get(orb, Orb), world.level.grid
    seen = grid.outlook(world.at(casting_of(world, orb).caster)).seen
    cell = flight.course[0] if flight.course and flight.flown < _LONGEST_FLIGHT else None
    if cell is None or grid[cell].solid or cell not in seen:
        fade(world, orb)
        return
    world.entities.put(orb, evolve(flight, course=flight.course[1:], flown=flight.flown + 1))
    relocate(world, orb, cell, "walk")


@needs(Orb)
def collide(world: World, event: Moved) -> None:
    """An orb bursts on whoever shares its cell. Two orbs that meet burst over nine."""
    here = [orb for orb in world.entities.ids(Orb) if world.at(orb) == event.to]
    body = world.level.bodies.get(event.to)
    if len(here) > 1:
        casting = casting_of(world, here[0])
        for orb in here:
            world.level.remove(orb)
        detonate(world, casting, 1)
    elif here and body and is_alive(world, body) and not has_trait(world, body, "intangible"):
        casting, victim = casting_of(world, here[0]), figure_of(world, body)
        if not (is_spared(victim, casting.magic, casting.side) or casting.protects(world, body)):
            flown = world.entities.get(here[0], Orb).flown
            power = power_after_flight(casting.power, flown)
            # It comes from the cell before, which gives a knockback its direction.
            origin = event.origin if event.actor.id == here[0] else world.at(casting.caster)
            casting = evolve(casting, power=power, origin=origin)
            world.level.remove(here[0])
            refund(world, casting, [victim] if try_to_hit(world, casting, victim) else [])
            apply_area_effects(world, casting, frozenset({victim.at}))
