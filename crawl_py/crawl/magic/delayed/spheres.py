"""A familiar that adds a shot to each of its owner's attack spells."""

from attrs import evolve

from crawl_py.content.shapes import Bolt, Familiar, Homing, Planted
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board
from crawl_py.crawl.components import Conjured
from crawl_py.crawl.events import Flared
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed.carriers import casting_of, conjure
from crawl_py.crawl.magic.effects.applying import apply_area_effects, try_to_hit
from crawl_py.crawl.magic.effects.summoning import conjured_by
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes, sees, sides_seeing, who
from crawl_py.engine.events import Summoned
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

SPHERE = "battlesphere"
_SHOT = Bolt(Formula.parse(SIGHT))
_MOST_SHOTS = 20
_LONGEST_LIFE = 50


@frozen
class Sphere:
    shots: int
    target: int | None = None


def call_sphere(world: World, casting: Casting, shape: Familiar, outcome: Plan) -> None:
    """A second cast calls the sphere back, and adds to its shots."""
    caster, shots = casting.caster, shape.shots.roll(world.rng, casting.power)
    for old in conjured_by(world, caster, SPHERE):
        shots += world.entities.get(old, Sphere).shots
        world.level.remove(old)
    until = world.time + min(_LONGEST_LIFE, shape.turns.roll(world.rng, casting.power)) * TURN
    parts = Sphere(min(shots, _MOST_SHOTS)), Conjured(caster, until)
    sphere = conjure(world, casting, SPHERE, min(outcome.cells), *parts)
    world.emit(Summoned(who(world, caster), who(world, sphere)))


def take_aim(world: World, casting: Casting, outcome: Plan) -> None:
    """At the nearest foe in sight that a damaging spell has touched, and left alive."""
    magic, owner = casting.magic, casting.caster
    is_carried = isinstance(magic.shape, Homing | Planted)
    if world.entities.table(Sphere) and magic.hostile and magic.damage and not is_carried:
        alive = (victim.id for victim in outcome.victims if is_alive(world, victim.id))
        foes = (body for body in alive if are_foes(world, owner, body) and sees(world, owner, body))
        for sphere in conjured_by(world, owner, SPHERE):
            world.entities.change(sphere, Sphere, target=next(foes, None))


def orbit(world: World, sphere: int) -> int:
    state, owner = world.entities.get(sphere, Sphere), world.entities.get(sphere, Conjured).owner
    world.entities.put(sphere, Sphere(state.shots))
    board = true_board(world, owner).without_concealed()
    if world.at(sphere) not in board.outlook(world.at(owner)).reach:
        _rejoin(world, sphere, board, world.at(owner))
    nearby = _within_a_turn(world, sphere, board, world.at(owner))
    if state.target is not None and is_alive(world, state.target):
        for cell in nearby:
            if _has_a_clear_shot(world, sphere, board, cell, state.target):
                _go(world, sphere, cell)
                _shoot(world, sphere, state.target)
                return TURN
    _go(
        world,
        sphere,
        min(
            nearby,
            key=lambda cell: max(1, world.metric.distance(cell, world.at(owner))),
            default=world.at(sphere),
        ),
    )
    return TURN


def _rejoin(world: World, sphere: int, board: Board, owner_at: Point) -> None:
    free = board.outlook(owner_at).reach.intersection(world.metric.neighbours(owner_at))
    if options := free - board.bodies().keys():
        _go(
            world,
            sphere,
            min(options, key=lambda c: (world.metric.distance(c, world.at(sphere)), c)),
        )


def _within_a_turn(world: World, sphere: int, board: Board, owner_at: Point) -> list[Point]:
    """The free cells that it can fly to, nearest first. It passes nobody."""
    reach, bodies = board.outlook(owner_at).reach, board.bodies()
    cells = [world.at(sphere)]
    for _ in range(world.content.monsters[SPHERE].speed // TURN):
        around = (n for cell in cells for n in world.metric.neighbours(cell))
        cells = list(
            dict.fromkeys([*cells, *(n for n in around if n in reach and n not in bodies)])
        )
    return [cell for cell in cells if cell not in bodies and cell in reach]


def _has_a_clear_shot(world: World, sphere: int, board: Board, cell: Point, target: int) -> bool:
    shooter, casting = evolve(figure_of(world, sphere), at=cell), casting_of(world, sphere)
    shot = plan(board, shooter, evolve(casting.magic, shape=_SHOT), casting.power, world.at(target))
    return [victim.id for victim in shot.victims] == [target]


def _go(world: World, sphere: int, cell: Point) -> None:
    if cell != world.at(sphere):
        relocate(world, sphere, cell, "walk")


def _shoot(world: World, sphere: int, target: int) -> None:
    casting = casting_of(world, sphere)
    casting = evolve(casting, magic=evolve(casting.magic, shape=_SHOT))
    board, shooter = true_board(world, casting.caster), figure_of(world, sphere)
    shot = plan(board, shooter, casting.magic, casting.power, world.at(target))
    world.emit(
        Flared(casting.cause, "shot", shooter.at, shot.flight, sides_seeing(world, shot.flight))
    )
    for victim in shot.victims:
        try_to_hit(world, casting, victim)
        apply_area_effects(world, casting, frozenset({victim.at}))
    shots = world.entities.get(sphere, Sphere).shots - 1
    world.entities.put(sphere, Sphere(shots))
    if shots <= 0:
        fade(world, sphere)
