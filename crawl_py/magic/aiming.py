"""Choosing an aim."""

from collections.abc import Iterator
from math import gcd

from crawl_py.content.magic import Bolt, Burst, Cone, Magic, Planted
from crawl_py.engine.board import Board, Figure
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.shapes import disc
from crawl_py.magic.plan import Plan, plan, range_of


def aims(board: Board, caster: Figure, magic: Magic, power: int) -> Iterator[tuple[Point, Plan]]:
    """Each aim worth trying that hits a foe."""
    for aim in _candidates(board, caster, magic, range_of(caster, magic, power)):
        outcome = plan(board, caster, magic, power, aim)
        if outcome.foes_of(caster):
            yield aim, outcome


def _candidates(board: Board, caster: Figure, magic: Magic, length: int) -> list[Point]:
    """The foes; for an area, the cells around them; for a bounce, the walls as well."""
    shape, origin, distance = magic.shape, caster.at, board.metric.distance
    radius = shape.radius if isinstance(shape, Burst | Planted) else int(isinstance(shape, Cone))
    outlook = board.outlook(origin)
    foes = [cell for cell, body in board.bodies().items() if body.side != caster.side]
    around = {cell for foe in foes for cell in disc(foe, radius, board.metric)} & outlook.reach
    cells = sorted(cell for cell in around if distance(origin, cell) <= length)
    if not cells or not (isinstance(shape, Bolt) and shape.bounces):
        return cells
    walls = sorted(c for c in outlook.barriers if distance(origin, c) <= length - BOUNCE_COST)
    by_direction: dict[Point, Point] = {}
    for cell in cells + walls:
        dx, dy = cell.minus(origin)
        by_direction.setdefault(Point(dx // gcd(dx, dy), dy // gcd(dx, dy)), cell)
    return list(by_direction.values())


def best_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    """The aim that spares friends, then hits most often, then the nearest and most wounded."""
    if not magic.aimed or not magic.hostile:
        return None
    bodies = board.bodies()

    def rank(option: tuple[Point, Plan]) -> tuple[int, ...]:
        aim, outcome = option
        foes = outcome.foes_of(caster)
        return (
            len(outcome.friends_of(caster)),
            -sum(map(outcome.times_hit, foes)),
            board.metric.distance(caster.at, foes[0].at),
            foes[0].hp,
            aim not in bodies and squared_distance(aim, foes[0].at),
            squared_distance(caster.at, aim),
        )

    best = min(aims(board, caster, magic, power), key=rank, default=None)
    return best[0] if best else None


def best_plan(board: Board, caster: Figure, magic: Magic, power: int) -> tuple[Point | None, Plan]:
    aim = best_aim(board, caster, magic, power)
    return aim, plan(board, caster, magic, power, aim)
