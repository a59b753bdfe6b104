"""What wisps, orbs, prisms and spheres share: each is a creature that carries a spell."""

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board
from crawl_py.crawl.components import Conjured
from crawl_py.crawl.events import Flared
from crawl_py.crawl.magic import areas
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.applying import apply_area_effects, in_order, try_to_hit
from crawl_py.crawl.magic.pulling import in_pulling_order
from crawl_py.crawl.magic.victims import is_spared
from crawl_py.crawl.making_views import figure_of
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.crawl.rules.dungeon.spawning import spawn, stats_of
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import Blame, Identity, Who
from crawl_py.engine.creatures import effective_stats, side_of, sides_seeing, who
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point

_BLAST_NOISE = 10


@frozen
class Charge:
    cause: str
    power: int
    maker: Who
    risked: tuple[int, ...] = ()


def conjure(world: World, casting: Casting, kind: str, cell: Point, *components: object) -> int:
    """A carrier keeps its maker's pace, so that it first acts just as the cast ends."""
    caster = casting.caster
    stats = evolve(
        stats_of(world.content.monsters[kind]), speed=effective_stats(world, caster).speed
    )
    charge = Charge(casting.cause, casting.power, who(world, caster), casting.risked)
    parts = stats, charge, Conjured(caster), *components
    carrier = spawn(world, kind, cell, *parts, side=side_of(world, caster))
    world.entities.change(carrier, Identity, colour=casting.magic.colour)
    return carrier


def casting_from(world: World, charge: Charge, carrier: Who, origin: Point) -> Casting:
    """The maker is to blame, even when dead, and the carrier is named too."""
    blame = Blame(charge.maker, charge.cause, via=carrier)
    magic = content_of(world, charge.maker.id).magic(charge.cause)
    return Casting(charge.maker.id, magic, charge.power, blame, origin, risked=charge.risked)


def casting_of(world: World, carrier: int) -> Casting:
    return casting_from(
        world, world.entities.get(carrier, Charge), who(world, carrier), world.at(carrier)
    )


def blast_area(world: World, centre: Point, radius: int, seen_from: Point) -> Cells:
    board = Board(world.content, world.level.grid, world.metric, (), {})
    return areas.blast(board, seen_from, centre, radius)


def detonate(world: World, casting: Casting, radius: int, seen_from: Point | None = None) -> None:
    """Burst around the casting's origin, over what can be reached from there or `seen_from`."""
    level, centre = world.level, casting.origin
    cells = blast_area(world, centre, radius, seen_from or centre)
    world.emit(
        Flared(casting.cause, "blast", centre, (*sorted(cells),), sides_seeing(world, cells))
    )
    victims = [figure_of(world, level.bodies[cell]) for cell in sorted(cells & level.bodies.keys())]
    if casting.magic.pull or casting.magic.pushes:
        victims = [*in_order(casting.magic, tuple(in_pulling_order(victims, centre)))]
    for victim in victims:
        if not is_spared(victim, casting.magic, casting.side):
            try_to_hit(world, casting, victim)
    apply_area_effects(world, casting, cells)
    make_noise(world, centre, _BLAST_NOISE)
