"""The aim of a blast for a step hint, which asks only how many foes can be hit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import repeat

from crawl_py.content.magic import Magic
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.areas import blast
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import flight_of, plan, range_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.geometry.offset_bits import bits_of, disc_bits
from crawl_py.geometry.point import Point


def fullest_blast(
    board: Board, caster: Figure, magic: Magic, power: int
) -> tuple[Point, Plan] | None:
    """Of a burst or a planted charge: the first of `_centres` to hit most foes, and no friend."""
    length, radius = range_of(caster, magic, power), magic.shape.blast_radius or 0
    bodies, affects = board.bodies(), partial(can_affect, board, caster, magic, power)
    best, most, beaten = None, 0, set[Point]()

    def middle_of(aim: Point) -> Point | None:
        """In a crowd, most missiles burst on somebody short of their aim."""
        if not magic.shape.flies:
            return None if aim in bodies else aim
        flight = flight_of(board, caster, magic, length, aim)
        return flight[-1] if flight else None

    def may_be_better(middle: Point) -> bool:
        caught = [bodies[c] for c in blast(board, caster.at, middle, radius) if c in bodies]
        foes = [body for body in caught if body.side != caster.side]
        if len(foes) <= most or any(affects(b) for b in caught if b.side == caster.side):
            return False
        return not most or sum(map(affects, foes)) > most

    for foes_near, aim in _centres(board, caster, radius, length):
        if most >= foes_near:
            break
        if (middle := middle_of(aim)) is None or middle in beaten:
            continue
        if not may_be_better(middle):
            beaten.add(middle)
            continue
        outcome = plan(board, caster, magic, power, aim)
        if len(foes := outcome.foes_of(caster)) > most and not outcome.friends_of(caster):
            best, most = (aim, outcome), len(foes)
    return best


def _centres(board: Board, caster: Figure, radius: int, length: int) -> Iterator[tuple[int, Point]]:
    """The cells in range for a blast, each after the number of foes around it, the most first.

    Of equals, a foe's own cell goes first, and then the nearest.
    """
    origin, metric, reach = caster.at, board.metric, board.outlook(caster.at).reach
    foes = {cell for cell, body in board.bodies().items() if body.side != caster.side}
    near = bits_of(metric.within(origin, length + radius, foes), origin)
    by_count = defaultdict(list)
    for centre, cells in disc_bits(radius, length, metric).items():
        by_count[(cells & near).bit_count()].append(centre)
    for count in sorted(by_count, reverse=True):
        centres = origin.plus_each(by_count[count])
        aims = [aim for aim in centres if aim in reach and metric.distance(origin, aim) > radius]
        yield from zip(repeat(count), sorted(aims, key=lambda aim: aim not in foes))
