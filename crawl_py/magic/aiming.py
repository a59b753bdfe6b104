"""Choosing an aim."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from math import gcd

from crawl_py.content.magic import Bolt, Burst, Cone, Homing, Magic, Planted
from crawl_py.engine.board import Board, Figure
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.rays import line_offsets
from crawl_py.geometry.shapes import cone_offsets, disc
from crawl_py.magic.plan import Plan, flight_of, is_spared, plan, range_of

Rank = tuple[int, ...]  # The less, the better.


def best_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    return best_plan(board, caster, magic, power)[0]


def best_plan(board: Board, caster: Figure, magic: Magic, power: int) -> tuple[Point | None, Plan]:
    """At the aim that spares friends, then hits most often, then the nearest and most wounded.

    Hints ask this of ten boards, so aims are planned in order of the best that they could rank,
    and only until none that is left could win.
    """
    best: tuple[Rank, Point, Plan] | None = None
    for hope, aim in _hopes(board, caster, magic, power):
        if best and best[0] <= hope:
            break
        outcome = plan(board, caster, magic, power, aim)
        if foes := outcome.foes_of(caster):
            friends, hits = len(outcome.victims) - len(foes), sum(map(outcome.times_hit, foes))
            rank = _rank(board, caster, aim, friends, hits, foes[0])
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
        aim not in board.outlook(caster.at).reach,
        *aim,
    )


def _hopes(board: Board, caster: Figure, magic: Magic, power: int) -> Iterator[tuple[Rank, Point]]:
    """Each aim that might hit a foe, after a rank that it cannot beat, the most hopeful first."""
    if not (magic.aimed and magic.hostile):
        return
    origin, distance, reach = caster.at, board.metric.distance, board.outlook(caster.at).reach
    foes = [body for body in board.bodies().values() if body.side != caster.side]
    prey = [foe for foe in foes if foe.at in reach and not is_spared(foe, magic, caster.side)]
    if not prey:
        return
    prey.sort(key=lambda foe: (distance(origin, foe.at), foe.id))  # As victims are.
    length, by_hits = range_of(caster, magic, power), defaultdict(list)
    met_by, index_of = _meeting(board, caster, magic, length, prey)
    for aim in _candidates(board, origin, magic, length, [foe.at for foe in foes]):
        if met := met_by(aim):
            by_hits[len(met)].append((met, aim))
    for hits in sorted(by_hits, reverse=True):
        yield from sorted(
            (_rank(board, caster, aim, 0, hits, prey[min(map(index_of, met))]), aim)
            for met, aim in by_hits[hits]
        )


def _meeting(
    board: Board, caster: Figure, magic: Magic, length: int, prey: list[Figure]
) -> tuple[Callable[[Point], Collection[Point]], Callable[[Point], int]]:
    """A quick guess at an aim's hits, and the index in `prey` of each. True ones are never better.

    For shapes that are alike from any origin, a hit is an offset rather than a cell.
    """
    origin, metric, shape = caster.at, board.metric, magic.shape
    flight = partial(flight_of, board, caster, magic, length)
    is_line = isinstance(shape, Bolt) and shape.pierces and not shape.bounces
    by_offset = is_line or isinstance(shape, Cone)
    indexes = {foe.at.minus(origin) if by_offset else foe.at: n for n, foe in enumerate(prey)}
    places = frozenset(indexes)
    likeliest = [min(prey, key=lambda foe: (metric.distance(origin, foe.at), foe.hp)).at]

    def met_by(aim: Point) -> Collection[Point]:
        match shape:
            case Cone():
                return cone_offsets(aim.minus(origin), length, metric) & places
            case Bolt(bounces=True):
                return [cell for cell in flight(aim) if cell in places]
            case Bolt(pierces=True):
                return places.intersection(chain(*line_offsets(aim.minus(origin), length)))
            case Bolt() | Homing():
                return likeliest
            case Burst():
                return disc((origin, *flight(aim))[-1], shape.radius, metric) & places
        return disc(aim, shape.radius if isinstance(shape, Planted) else 0, metric) & places

    return met_by, indexes.__getitem__


def _candidates(
    board: Board, origin: Point, magic: Magic, length: int, foes: list[Point]
) -> Iterable[Point]:
    """The foes; for an area, the cells around them; for a bounce, the walls as well."""
    shape, distance, outlook = magic.shape, board.metric.distance, board.outlook(origin)
    radius = shape.radius if isinstance(shape, Burst | Planted) else int(isinstance(shape, Cone))
    around = set(foes).union(*(disc(foe, radius, board.metric) for foe in foes if radius))
    cells = [cell for cell in around & outlook.reach if distance(origin, cell) <= length]
    if not cells or not (isinstance(shape, Bolt) and shape.bounces):
        return cells
    walls = [cell for cell in outlook.barriers if distance(origin, cell) <= length - BOUNCE_COST]
    by_direction: dict[tuple[int, int], Point] = {}
    for cell in sorted(cells) + sorted(walls):
        dx, dy = cell.x - origin.x, cell.y - origin.y
        by_direction.setdefault((dx // gcd(dx, dy), dy // gcd(dx, dy)), cell)
    return by_direction.values()
