"""Choosing an aim, and forecasting what a cast would do."""

from collections.abc import Iterator

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Burst, Magic, Spot, Wisps
from crawl_py.engine.board import Board, Figure
from crawl_py.engine.odds import CERTAIN, evasion, hex_chance, spell_chance
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.shapes import disc
from crawl_py.magic.plan import Plan, plan, range_of


def aims(board: Board, caster: Figure, magic: Magic, power: int) -> Iterator[tuple[Point, Plan]]:
    """Each aim worth trying that hits a foe: the foes themselves, and for a burst, around them."""
    radius = magic.shape.radius if isinstance(magic.shape, Burst) else 0
    length, reach = range_of(caster, magic, power), board.outlook(caster.at).reach
    foes = [cell for cell, body in board.bodies().items() if body.side != caster.side]
    around = {cell for foe in foes for cell in disc(foe, radius, board.metric)} & reach
    for aim in sorted(around):
        if board.metric.distance(caster.at, aim) <= length:
            outcome = plan(board, caster, magic, power, aim)
            if outcome.foes_of(caster):
                yield aim, outcome


def best_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    """The aim that spares friends, then hits most foes, then the nearest and most wounded."""
    if not magic.aimed or isinstance(magic.shape, Spot):
        return None
    bodies = board.bodies()

    def rank(option: tuple[Point, Plan]) -> tuple[int, ...]:
        aim, outcome = option
        foes = outcome.foes_of(caster)
        return (
            len(outcome.friends_of(caster)),
            -len(foes),
            board.metric.distance(caster.at, foes[0].at),
            foes[0].hp,
            aim not in bodies,
            squared_distance(caster.at, aim),
        )

    best = min(aims(board, caster, magic, power), key=rank, default=None)
    return best[0] if best else None


def best_plan(board: Board, caster: Figure, magic: Magic, power: int) -> tuple[Point | None, Plan]:
    aim = best_aim(board, caster, magic, power)
    return aim, plan(board, caster, magic, power, aim)


def chance_to_land(magic: Magic, power: int, victim: Figure) -> int:
    """The chance of getting past both EV and MR."""
    return chance_to_hit(magic, power, victim) * chance_to_hex(magic, power, victim) // CERTAIN


def chance_to_hit(magic: Magic, power: int, victim: Figure) -> int:
    if magic.hit is None:
        return CERTAIN
    hit = magic.hit.typical(power) // (2 if victim.concealed else 1)
    return spell_chance(hit, evasion(victim.stats, victim.asleep), victim.stats.heroic)


def chance_to_hex(magic: Magic, power: int, victim: Figure) -> int:
    return CERTAIN if magic.hex is None else hex_chance(magic.hex.typical(power), victim.stats.mr)


def expected_damage(content: Content, magic: Magic, power: int, victim: Figure) -> int:
    """A fair guess at one cast's damage to one victim, in hundredths of a point."""
    damage, stats = magic.damage, victim.stats
    if damage is None:
        return 0
    low, high = damage.dice.bounds(power)
    ac = {"full": stats.ac, "half": stats.ac // 2, "triple": stats.ac * 3, "none": 0}[damage.armour]
    through = max(50 * (low + high - ac), 50 * high * high // (high + 3 * ac + 1) // 2)
    scale = content.resistances[stats.resist_scale]
    left = scale.percent(damage.element, stats.resist.get(damage.element, 0))
    through = through * (10_000 + damage.share * (left - 100)) // 10_000
    times = magic.shape.count if isinstance(magic.shape, Wisps) else 1
    return times * through * chance_to_land(magic, power, victim) // CERTAIN
