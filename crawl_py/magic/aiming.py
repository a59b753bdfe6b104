"""Choosing an aim."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from math import gcd

from crawl_py.content.magic import Bolt, Burst, Cone, Homing, Magic, Planted
from crawl_py.engine.board import Board, Figure
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.rays import line_offsets
from crawl_py.geometry.shapes import cone_offsets, disc
from crawl_py.magic.plan import Plan, flight_of, plan, range_of

Rank = tuple[int, ...]  # The less, the better.


def best_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    return best_plan(board, caster, magic, power)[0]


def best_plan(board: Board, caster: Figure, magic: Magic, power: int) -> tuple[Point | None, Plan]:
    """At the aim that spares friends, then hits most often, then the nearest and most wounded.

    Hints ask this of ten boards, so aims are planned in order of the best that they could rank,
    and only until none that is left could win.
    """
    best: tuple[Rank, Point, Plan] | None = None
    for hope, order, aim in _hopes(board, caster, magic, power):
        if best and best[0] < hope:
            break
        outcome = plan(board, caster, magic, power, aim)
        if foes := outcome.foes_of(caster):
            friends, hits = len(outcome.victims) - len(foes), sum(map(outcome.times_hit, foes))
            rank = (*_rank(board, caster, aim, friends, hits, foes[0]), order)
            best = (rank, aim, outcome) if best is None or rank < best[0] else best
    return best[1:] if best else (None, plan(board, caster, magic, power))


def _rank(board: Board, caster: Figure, aim: Point, friends: int, hits: int, first: Figure) -> Rank:
    return (
        friends,
        -hits,
        board.metric.distance(caster.at, first.at),
        first.hp,
        aim not in board.bodies() and squared_distance(aim, first.at),
        squared_distance(caster.at, aim),
    )


def _hopes(
    board: Board, caster: Figure, magic: Magic, power: int
) -> Iterator[tuple[Rank, int, Point]]:
    """Each aim that might hit a foe, after a rank that it cannot beat, the most hopeful first."""
    foes = [body for body in board.bodies().values() if body.side != caster.side]
    if not (foes and magic.aimed and magic.hostile):
        return
    foes.sort(key=lambda foe: (board.metric.distance(caster.at, foe.at), foe.id))  # As victims are.
    length, by_hits = range_of(caster, magic, power), defaultdict(list)
    met_by = _meeting(board, caster, magic, length, foes)
    for order, aim in enumerate(_candidates(board, caster, magic, length)):
        if met := met_by(aim):
            by_hits[len(met)].append((met, order, aim))
    for hits in sorted(by_hits, reverse=True):
        yield from sorted(
            (_rank(board, caster, aim, 0, hits, foes[min(met)]), order, aim)
            for met, order, aim in by_hits[hits]
        )


def _meeting(
    board: Board, caster: Figure, magic: Magic, length: int, foes: list[Figure]
) -> Callable[[Point], list[int]]:
    """A quick guess at an aim's hits, as indexes of `foes`. The true ones are never better."""
    origin, metric = caster.at, board.metric
    by_cell = {foe.at: index for index, foe in enumerate(foes)}
    flight = partial(flight_of, board, caster, magic, length)
    match shape := magic.shape:
        case Bolt(bounces=True):
            return lambda aim: _on(flight(aim), by_cell)
        case Bolt(pierces=False) | Homing():
            likeliest = min(foes, key=lambda foe: (metric.distance(origin, foe.at), foe.hp))
            return lambda aim: [by_cell[likeliest.at]]
        case Burst():
            return lambda aim: _on(disc((origin, *flight(aim))[-1], shape.radius, metric), by_cell)
    by_offset = {cell.minus(origin): index for cell, index in by_cell.items()}
    offsets = frozenset(by_offset)
    match shape:
        case Bolt():
            return lambda aim: _on(chain(*line_offsets(aim.minus(origin), length)), by_offset)
        case Cone():
            return lambda aim: _on(
                cone_offsets(aim.minus(origin), length, metric) & offsets, by_offset
            )
    radius = shape.radius if isinstance(shape, Planted) else 0
    return lambda aim: _on(disc(aim, radius, metric), by_cell)


def _on(cells: Iterable[Point], indexes: Mapping[Point, int]) -> list[int]:
    return [indexes[cell] for cell in cells if cell in indexes]


def _candidates(board: Board, caster: Figure, magic: Magic, length: int) -> list[Point]:
    """The foes; for an area, the cells around them; for a bounce, the walls as well."""
    shape, origin, distance = magic.shape, caster.at, board.metric.distance
    radius = shape.radius if isinstance(shape, Burst | Planted) else int(isinstance(shape, Cone))
    outlook = board.outlook(origin)
    foes = [cell for cell, body in board.bodies().items() if body.side != caster.side]
    around = set(foes).union(*(disc(foe, radius, board.metric) for foe in foes if radius))
    cells = sorted([cell for cell in around & outlook.reach if distance(origin, cell) <= length])
    if not cells or not (isinstance(shape, Bolt) and shape.bounces):
        return cells
    walls = sorted(c for c in outlook.barriers if distance(origin, c) <= length - BOUNCE_COST)
    by_direction: dict[tuple[int, int], Point] = {}
    for cell in cells + walls:
        dx, dy = cell.x - origin.x, cell.y - origin.y
        by_direction.setdefault((dx // gcd(dx, dy), dy // gcd(dx, dy)), cell)
    return list(by_direction.values())
