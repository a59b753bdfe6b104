"""Quick guesses at what each aim would hit. A true plan never hits more, or any nearer foe."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from math import gcd

import numpy as np

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import CLOCKWISE
from crawl_py.content.shapes import Cone, Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import MOST_HITS
from crawl_py.crawl.magic.plan import flight_of, range_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.point import SQUARE, Cells, Point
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
    prey = [
        f for f in foes.values() if f.at in reach and can_affect(board, caster, magic, power, f)
    ]
    prey.sort(key=lambda foe: (distance(origin, foe.at), foe.id))  # As victims are.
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


def most_hit_by_facing(
    board: Board, caster: Figure, magic: Magic, shape: Pattern, power: int
) -> dict[Point, int]:
    """Of staged magic that turns: the foes under each picture, or who may be pulled under it."""
    reach, bodies = board.outlook(caster.at).reach, board.bodies()
    foes = {c.minus(caster.at) for c in reach.intersection(bodies) if bodies[c].side != caster.side}
    pulls = [stage.pull for stage in magic.stages if stage.pull]
    striking = [stage for stage in magic.stages if stage.hostile and not stage.only_pulls]
    # A missile that hits twice pulls twice, and a pull to a middle may go any way.
    is_bounded = not any(stage.shape.ricochets or stage.shape.seekers for stage in magic.stages)
    is_bounded &= all(pull.toward == "caster" for pull in pulls)
    if not (is_bounded and striking and all(stage.shape == shape for stage in striking)):
        return dict.fromkeys(shape.pictures, len(board.figures))
    pulled = sum(pull.cells.typical(power) for pull in pulls)
    return {way: len(foes & _drawn_from(frozenset(p), pulled)) for way, p in shape.pictures.items()}


@lru_cache(maxsize=64)
def _drawn_from(offsets: Cells, pulled: int) -> Cells:
    """The offsets from which a pull of so many cells toward (0, 0) may end on one of these."""
    caster = Point(0, 0)
    return offsets.union(
        start
        for end in offsets
        for start in disc(end, pulled)
        if SQUARE.distance(caster, start) > SQUARE.distance(caster, end)
    )


def _of_cones(
    board: Board, origin: Point, length: int, foes: Mapping[Point, Figure], prey: list[Figure]
) -> Prospects:
    """Aimed at a foe, or beside one. There are too many such aims to guess one by one."""
    metric, reach = board.metric, board.outlook(origin).reach
    offsets, holds = cones_holding([foe.at.minus(origin) for foe in prey], length, metric)
    counts, firsts = holds.sum(axis=0), holds.argmax(axis=0)
    for hits in range(counts.max(initial=0), 0, -1):
        aims = [(origin.plus(offsets[n]), prey[firsts[n]]) for n in np.flatnonzero(counts == hits)]
        aims = [(aim, foe) for aim, foe in aims if aim in reach]
        yield hits, [(a, foe) for a, foe in aims if not disc(a, 1, metric).isdisjoint(foes)]


def _guess(board: Board, caster: Figure, magic: Magic, length: int, prey: list[Figure]) -> Guess:
    origin, metric = caster.at, board.metric
    by_cell = {foe.at: index for index, foe in enumerate(prey)}
    flight = partial(flight_of, board, caster, magic, length)
    shape = magic.shape
    if shape.ricochets:
        may_bounce = _bounce_test(board, origin, length)
        straight = _along_line(origin, length, prey)
        return lambda aim: _on(flight(aim), by_cell) if may_bounce(aim) else straight(aim)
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
    by_offset = {foe.at.minus(origin): index for index, foe in enumerate(prey)}
    return lambda aim: _on(swept_offsets(aim.minus(origin), length), by_offset)


def _bounce_test(board: Board, origin: Point, length: int) -> Callable[[Point], bool]:
    """False where a bolt meets no wall while it still has the range to bounce."""
    run = length + 1 - BOUNCE_COST
    if not all(origin.plus(step, run) in board.grid for step in board.metric.steps[:4]):
        return lambda aim: True
    walls = {cell.minus(origin) for cell in board.outlook(origin).barriers}
    return lambda aim: not walls.isdisjoint(swept_offsets(aim.minus(origin), run))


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
