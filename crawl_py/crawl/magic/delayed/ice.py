"""Magic that lives in terrain for a time: coated walls, and a ring that spreads."""

from attrs import evolve

from crawl_py.content.shapes import Fringe, Ring
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Figure
from crawl_py.crawl.events import Flared, Moved
from crawl_py.crawl.magic import areas
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.applying import (
    apply_area_effects,
    fill_only,
    in_order,
    try_to_hit,
)
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.refund import refund
from crawl_py.crawl.magic.victims import victims_in
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.hazards import lay_patch, lift_patches
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import sides_seeing
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.shapes import annulus

_MELTING_TURNS = 4


@frozen
class Ramparts:
    cause: str
    power: int
    walls: tuple[Point, ...]
    until: int
    risked: tuple[int, ...] = ()


@frozen
class Glacier:
    cause: str
    power: int
    radius: int
    cells: tuple[Point, ...]
    grows_at: int


def coat_walls(world: World, casting: Casting, shape: Fringe, outcome: Plan) -> None:
    """A caster has one set of ramparts, so a second cast thaws the first. They bite at once."""
    level = world.level
    if old := world.entities.find(casting.caster, Ramparts):
        lift_patches(level, old.walls, shape.terrain)
    turns, walls = max(1, shape.turns.roll(world.rng, casting.power)), tuple(sorted(outcome.walls))
    for wall in walls:
        if wall in level.grid:
            lay_patch(world, wall, shape.terrain, turns, casting.blame.source)
    until = world.time + turns * TURN
    ramparts = Ramparts(casting.cause, casting.power, walls, until, casting.risked)
    world.entities.put(casting.caster, ramparts)
    refund(world, casting, _strike(world, casting, outcome.cells))
    apply_area_effects(world, casting, outcome.cells, outcome)


@needs(Ramparts)
def chill_from_walls(world: World) -> None:
    for caster in world.entities.ids(Ramparts):
        ramparts = world.entities.get(caster, Ramparts)
        if is_alive(world, caster):
            casting, board = _resumed(world, caster, ramparts), true_board(world, caster)
            casting = evolve(casting, risked=ramparts.risked)
            near = areas.beside(board, frozenset(ramparts.walls)) - {casting.origin}
            _strike(world, casting, near & board.outlook(casting.origin).reach)
        if ramparts.until <= world.time:
            world.entities.drop(caster, Ramparts)


def raise_ring(world: World, casting: Casting, shape: Ring, outcome: Plan) -> None:
    """It first grows when the caster's next action ends."""
    refund(world, casting, _freeze(world, casting, shape, outcome.cells))
    cells = tuple(sorted(outcome.cells))
    glacier = Glacier(casting.cause, casting.power, 1, cells, world.time + 2 * TURN)
    world.entities.put(casting.caster, glacier)
    apply_area_effects(world, casting, outcome.cells, outcome)


@needs(Glacier)
def spread_rings(world: World) -> None:
    for caster in world.entities.ids(Glacier):
        glacier = world.entities.get(caster, Glacier)
        casting = _resumed(world, caster, glacier)
        shape, radius = casting.magic.shape, glacier.radius + 1
        if not isinstance(shape, Ring) or radius > shape.outer or not is_alive(world, caster):
            world.entities.drop(caster, Glacier)
        elif glacier.grows_at <= world.time:
            left = frozenset(glacier.cells)
            lift_patches(world.level, left, shape.terrain)
            reach = world.level.grid.outlook(casting.origin).reach
            cells = tuple(sorted(annulus(casting.origin, radius, radius, world.metric) & reach))
            world.emit(
                Flared(casting.cause, "advance", casting.origin, cells, sides_seeing(world, cells))
            )
            _freeze(world, casting, shape, frozenset(cells))
            fill_only(world, casting.at_strength(casting.magic.strength_at(radius - 1)), left)
            world.entities.put(caster, evolve(glacier, radius=radius, cells=cells))


@needs(Glacier, Ramparts)
def end_on_move(world: World, event: Moved) -> None:
    """A ring stops growing when its caster moves, and ramparts end when they leave the level."""
    world.entities.drop(event.actor.id, Glacier)
    if event.gait == "arrive":
        world.entities.drop(event.actor.id, Ramparts)


def _resumed(world: World, caster: int, lasting: Ramparts | Glacier) -> Casting:
    magic = content_of(world, caster).magic(lasting.cause)
    return Casting.by(world, caster, magic, lasting.cause, lasting.power)


def _strike(world: World, casting: Casting, cells: Cells) -> list[Figure]:
    board, caster = true_board(world, casting.caster), figure_of(world, casting.caster)
    victims = in_order(casting.magic, victims_in(board, caster, casting.magic, cells))
    return [victim for victim in victims if try_to_hit(world, casting, victim)]


def _freeze(world: World, casting: Casting, shape: Ring, cells: Cells) -> list[Figure]:
    """Whoever survives the ring's arrival leaves a hole in it."""
    struck = _strike(world, casting, cells)
    for cell in sorted(cells):
        body = world.level.bodies.get(cell)
        if body is None or not is_alive(world, body):
            lay_patch(world, cell, shape.terrain, _MELTING_TURNS, casting.blame.source)
    return struck
