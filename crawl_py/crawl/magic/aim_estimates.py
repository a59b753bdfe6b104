"""Quick guesses at what each aim would hit. A true plan never hits more, or any nearer foe."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from math import gcd, inf

import numpy as np

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import CLOCKWISE
from crawl_py.content.shapes import Cone, Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import MOST_HITS
from crawl_py.crawl.magic.plan import flight_of, range_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import swept_offsets
from crawl_py.geometry.shapes import cones_holding, disc

# A number of hits, and the aims that might make so many, each with the nearest foe of those.
Prospects = Iterator[tuple[int, Iterable[tuple[Point, Figure]]]]
Guess = Callable[[Point], list[int]]  # An aim's hits, as indexes of the prey.


def prospects(board: Board, caster: Figure, magic: Magic, power: int) -> Prospects:
    """The most hits first."""
    length = range_of(caster, magic, power)
    origin, distance, reach = caster.at, board.metric.distance, board.outlook(caster.at).reach
    foes = {cell: body for cell, body in board.bodies().items() if body.side != caster.side}
    farthest = _farthest_hit(magic, length)
    near = [(distance(origin, cell), foe.id, foe) for cell, foe in foes.items() if cell in reach]
    prey = [
        foe
        for away, _, foe in sorted(near)  # As victims are.
        if away <= farthest and can_affect(board, caster, magic, power, foe)
    ]
    if not prey:
        return
    if magic.is_staged:  # No one shape tells whom it might hit, so every aim will be planned.
        aims = _candidates(board, origin, magic, length, foes)
        yield MOST_HITS * len(prey), [(aim, prey[0]) for aim in aims]
        return
    if isinstance(magic.shape, Cone):
        yield from _of_cones(board, origin, length, foes, prey)
        return
    guess, by_hits = _guess(board, caster, magic, length, prey), defaultdict(list)
    for aim in _candidates(board, origin, magic, length, foes):
        if met := guess(aim):
            by_hits[len(met)].append((aim, prey[min(met)]))
    yield from sorted(by_hits.items(), reverse=True)


def _farthest_hit(magic: Magic, length: int) -> float:
    shape = magic.shape
    is_known = shape.flies or shape.turns_to_face or shape.blast_radius is not None
    return length + (shape.blast_radius or 0) if is_known and not magic.is_staged else inf


def _of_cones(
    board: Board, origin: Point, length: int, foes: Mapping[Point, Figure], prey: list[Figure]
) -> Prospects:
    """Aimed at a foe, or beside one. There are too many such aims to guess one by one."""
    metric, reach = board.metric, board.outlook(origin).reach
    offsets, holds = cones_holding([foe.at.minus(origin) for foe in prey], length, metric)
    counts, firsts, taken = holds.sum(axis=0), holds.argmax(axis=0).tolist(), set(foes)
    for hits in range(counts.max(initial=0), 0, -1):
        found = np.flatnonzero(counts == hits).tolist()
        aims = [(origin.plus(offsets[n]), prey[firsts[n]]) for n in found]
        aims = [(aim, foe) for aim, foe in aims if aim in reach]
        yield hits, [(a, foe) for a, foe in aims if not disc(a, 1, metric).isdisjoint(taken)]


def _guess(board: Board, caster: Figure, magic: Magic, length: int, prey: list[Figure]) -> Guess:
    origin, metric = caster.at, board.metric
    by_cell = {foe.at: index for index, foe in enumerate(prey)}
    flight = partial(flight_of, board, caster, magic, length)
    shape = magic.shape
    if shape.ricochets:
        return _of_bounces(board, origin, length, prey, lambda aim: _on(flight(aim), by_cell))
    if isinstance(shape, Pattern):

        def drawn_on(aim: Point) -> list[int]:
            return _on(map(aim.plus, shape.facing(aim.minus(origin))), by_cell)

        return drawn_on
    if shape.blast_radius is not None:
        near: defaultdict[Point, list[int]] = defaultdict(list)
        for index, foe in enumerate(prey):
            for cell in disc(foe.at, shape.blast_radius, metric):
                near[cell].append(index)
        return (lambda aim: near[(origin, *flight(aim))[-1]]) if shape.flies else near.__getitem__
    if shape.stops_at_a_body:
        likeliest = min(prey, key=lambda foe: (metric.distance(origin, foe.at), foe.hp))
        return lambda aim: [by_cell[likeliest.at]]
    if shape.flies:
        return _along_line(origin, length, prey)
    # Nothing is known of this shape, so every aim might hit everyone, and each will be planned.
    return lambda aim: list(range(len(prey)))


def _along_line(origin: Point, length: int, prey: list[Figure]) -> Guess:
    by_offset = _by_offset(origin, prey)
    return lambda aim: _on(swept_offsets(aim.minus(origin), length), by_offset)


def _of_bounces(
    board: Board, origin: Point, length: int, prey: list[Figure], traced: Guess
) -> Guess:
    """A bolt is only `traced` if it may meet a wall while it still has the range to bounce."""
    run = length + 1 - BOUNCE_COST
    if not all(origin.plus(step, run) in board.grid for step in board.metric.steps[:4]):
        return traced
    (x, y), by_offset = origin, _by_offset(origin, prey)
    walls = {(wall.x - x, wall.y - y) for wall in board.outlook(origin).barriers}

    def guess(aim: Point) -> list[int]:
        offset = aim.minus(origin)
        if walls.isdisjoint(swept_offsets(offset, run)):
            return _on(swept_offsets(offset, length), by_offset)
        return traced(aim)

    return guess


def _by_offset(origin: Point, prey: list[Figure]) -> dict[Point, int]:
    return {foe.at.minus(origin): index for index, foe in enumerate(prey)}


def _on(cells: Iterable[Point], indexes: Mapping[Point, int]) -> list[int]:
    return [indexes[cell] for cell in cells if cell in indexes]


def _candidates(
    board: Board, origin: Point, magic: Magic, length: int, foes: Iterable[Point]
) -> Iterable[Point]:
    """The foes; for a blast, the cells around them; for a bounce, walls too; or else any cell."""
    shape, distance, outlook = magic.shape, board.metric.distance, board.outlook(origin)
    if shape.turns_to_face:
        return map(origin.plus, shape.pictures if isinstance(shape, Pattern) else CLOCKWISE)
    if shape.blast_radius is None and not shape.flies:
        return [cell for cell in outlook.reach if 0 < distance(origin, cell) <= length]
    radius = max(stage.shape.blast_radius or 0 for stage in magic.stages)
    around = set(foes).union(*(disc(foe, radius, board.metric) for foe in foes if radius))
    cells = [cell for cell in around & outlook.reach if distance(origin, cell) <= length]
    if not cells or not shape.ricochets:
        return cells
    walls = [cell for cell in outlook.barriers if distance(origin, cell) <= length - BOUNCE_COST]
    by_direction: dict[tuple[int, int], Point] = {}
    for cell in sorted(cells) + sorted(walls):
        if distance(origin, cell) < shape.min_range:
            continue  # It would be refused, and take the place of a farther aim that way.
        dx, dy = cell.x - origin.x, cell.y - origin.y
        by_direction.setdefault((dx // gcd(dx, dy), dy // gcd(dx, dy)), cell)
    return by_direction.values()
