"""Quick guesses at what each aim would hit. A true plan never hits more, or any nearer foe."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from math import gcd
from typing import TypeVar

import numpy as np

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import CLOCKWISE
from crawl_py.content.shapes import Cone, Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import MOST_HITS
from crawl_py.crawl.magic.plan import flight_of, range_of
from crawl_py.crawl.magic.victims import affected_among
from crawl_py.geometry.bounces import BOUNCE_COST
from crawl_py.geometry.offset_bits import bits_of, cells_in, disc_bits, line_bits
from crawl_py.geometry.point import SQUARE, Cells, Point
from crawl_py.geometry.rays import swept_offsets
from crawl_py.geometry.shapes import cones_holding, disc
from crawl_py.geometry.sight import SIGHT

_ZERO = Point(0, 0)
T = TypeVar("T")
# A number of hits, and the aims that might make so many, each with the nearest foe of those.
Prospects = Iterable[tuple[int, list[tuple[Point, Figure]]]]
Limits = list[tuple[int, Point]]  # Each aim, after a number of hits that it cannot exceed.
Guess = Callable[[Point], tuple[int, T] | None]  # An aim's hits, if any, and what else ranks it.


def most_hits_first(limits: Limits, guess: Guess[T]) -> Iterator[tuple[int, list[tuple[Point, T]]]]:
    """Aims with their guesses, grouped by the number of hits in those.

    No guess is made until the groups have come down to the aim's limit, so a caller who stops
    early is spared most of them.
    """
    waiting, guessed = defaultdict(list), defaultdict(list)
    for limit, aim in limits:
        waiting[limit].append(aim)
    for hits in range(max(waiting, default=0), 0, -1):
        for aim in waiting[hits]:
            if found := guess(aim):
                guessed[found[0]].append((aim, found[1]))
        if guessed[hits]:
            yield hits, guessed[hits]


def prospects(board: Board, caster: Figure, magic: Magic, power: int) -> Prospects:
    """The most hits first."""
    estimate = _Estimate(board, caster, magic, power)
    if not (prey := estimate.prey.values()):
        return []
    if magic.is_staged:  # No one shape tells whom it might hit, so every aim will be planned.
        nearest = min(prey, key=estimate.nearness)
        return [(MOST_HITS * len(prey), [(aim, nearest) for aim in estimate.aims()])]
    if isinstance(magic.shape, Cone):
        return estimate.of_cones()
    return most_hits_first(*estimate.limits_and_guess())


class _Estimate:
    """`prey` are the foes whom the magic could hit and affect, by their cells."""

    def __init__(self, board: Board, caster: Figure, magic: Magic, power: int) -> None:
        self._board, self._caster, self._magic, shape = board, caster, magic, magic.shape
        self._origin, self._metric = caster.at, board.metric
        self._outlook = board.outlook(caster.at)
        self._length, side = range_of(caster, magic, power), caster.side
        foes = self._foes = {c: body for c, body in board.bodies().items() if body.side != side}
        is_known = shape.flies or shape.turns_to_face or shape.blast_radius is not None
        is_limited = is_known and not magic.is_staged
        farthest = self._length + (shape.blast_radius or 0) if is_limited else SIGHT
        near = [foes[c] for c in self._within(farthest, self._outlook.reach.intersection(foes))]
        self.prey = {foe.at: foe for foe in affected_among(board, caster, magic, power, near)}

    def nearness(self, foe: Figure) -> tuple[int, int]:
        """As victims are sorted."""
        return self._metric.distance(self._origin, foe.at), foe.id

    def aims(self) -> list[Point]:
        """The foes; for a blast, the cells around them; for a bounce, walls too; or else any."""
        shape, origin, length = self._magic.shape, self._origin, self._length
        reach = self._outlook.reach
        if shape.turns_to_face:
            return origin.plus_each(shape.pictures if isinstance(shape, Pattern) else CLOCKWISE)
        if shape.blast_radius is None and not shape.flies:
            return self._within(length, reach - {origin})
        if radius := max([stage.shape.blast_radius or 0 for stage in self._magic.stages]):
            foes = bits_of(self._metric.within(origin, length + radius, self._foes), origin)
            discs = disc_bits(radius, length, self._metric).items()
            around = origin.plus_each([centre for centre, cells in discs if cells & foes])
            cells = [cell for cell in around if cell in reach]
        else:
            cells = self._within(length, reach.intersection(self._foes))
        if not cells or not shape.ricochets:
            return cells
        aims = sorted(cells) + sorted(self._within(length - BOUNCE_COST, self._outlook.barriers))
        if shape.min_range > 1:  # A nearer aim would be refused, and hide a farther one that way.
            aims = [aim for aim in aims if self._metric.distance(origin, aim) >= shape.min_range]
        return _first_in_each_direction(origin, aims)

    def of_cones(self) -> Prospects:
        """Aimed at a foe, or beside one. There are too many such aims to guess one by one."""
        origin, metric, foes, reach = self._origin, self._metric, self._foes, self._outlook.reach
        prey = sorted(self.prey.values(), key=self.nearness)
        offsets, holds = cones_holding([foe.at.minus(origin) for foe in prey], self._length, metric)
        counts, firsts = holds.sum(axis=0), holds.argmax(axis=0).tolist()
        for hits in range(counts.max(initial=0), 0, -1):
            found = np.flatnonzero(counts == hits).tolist()
            aims = [(origin.plus(offsets[n]), prey[firsts[n]]) for n in found]
            aims = [(aim, foe) for aim, foe in aims if aim in reach]
            yield hits, [(a, foe) for a, foe in aims if a in foes or metric.is_beside(a, foes)]

    def limits_and_guess(self) -> tuple[Limits, Guess[Figure]]:
        shape, origin, prey = self._magic.shape, self._origin, self.prey
        if shape.blast_radius == 0 and not shape.flies:
            return [(1, cell) for cell in prey], lambda aim: (1, prey[aim])
        if shape.blast_radius is not None:
            return self._of_blasts(shape.blast_radius)
        if shape.flies and not shape.stops_at_a_body:
            return self._of_piercing_bolts()
        limits = [(len(prey), aim) for aim in self.aims()]
        if isinstance(shape, Pattern):
            return limits, lambda aim: self._on(aim.plus_each(shape.facing(aim.minus(origin))))
        if shape.stops_at_a_body:
            likeliest = min(prey.values(), key=lambda foe: (self.nearness(foe)[0], foe.hp))
            return limits, lambda aim: (1, likeliest)
        # Nothing is known of this shape, so every aim might hit everyone, and each will be planned.
        return limits, lambda aim: self._on(prey)

    def _of_blasts(self, radius: int) -> tuple[Limits, Guess[Figure]]:
        """A missile may burst short of its aim, so its limit is the best cell on its way."""
        origin, flies, aims = self._origin, self._magic.shape.flies, self.aims()
        discs, prey = disc_bits(radius, self._length, self._metric), bits_of(self.prey, origin)

        def guess(aim: Point) -> tuple[int, Figure] | None:
            middle = (origin, *self._flight(aim))[-1] if flies else aim
            return self._on(cells_in(discs[middle.minus(origin)] & prey, origin))

        offsets = [aim.minus(origin) for aim in aims]
        counts = {offset: (discs[offset] & prey).bit_count() for offset in offsets}
        if not flies:
            return [*zip(counts.values(), aims, strict=True)], guess
        ways = (swept_offsets(offset, SQUARE.distance(_ZERO, offset)) for offset in offsets)
        limits = [max(map(counts.get, way, repeat(0)), default=0) for way in ways]
        return [*zip(limits, aims, strict=True)], guess

    def _of_piercing_bolts(self) -> tuple[Limits, Guess[Figure]]:
        """Only a bounce needs to be flown. Until it is, each cell after it may hold a foe."""
        origin, length, bounces = self._origin, self._length, self._magic.shape.ricochets
        prey, walls = bits_of(self.prey, origin), bits_of(self._walls(), origin) if bounces else 0
        (x, y), run, limits, straight = origin, length + 1 - BOUNCE_COST, [], {}
        for aim in self.aims():
            line, steps = line_bits(aim.x - x, aim.y - y, length)
            if line & walls and (flown := _steps_to_a_wall(steps, walls)) < run:
                # A bounce strikes its last cell again, unless it spends range to slide off that.
                last = steps[flown - 1] if flown else bits_of([_ZERO])
                after = run - flown - (0 if last & prey else 1)
                limits.append(((sum(steps[:flown]) & prey).bit_count() + after, aim))
            else:
                hits = (line & prey).bit_count()
                limits.append((hits, aim))
                straight[aim] = hits, steps

        def guess(aim: Point) -> tuple[int, Figure] | None:
            if aim not in straight:
                return self._on(self._flight(aim))
            hits, steps = straight[aim]
            first = cells_in(next(cells & prey for cells in steps if cells & prey), origin)
            return hits, self._nearest([self.prey[cell] for cell in first])

        return limits, guess

    def _walls(self) -> Cells:
        """The edge of the map turns a bolt as a wall does."""
        (x, y), grid, walls = self._origin, self._board.grid, self._outlook.barriers
        if SIGHT <= x < grid.width - SIGHT and SIGHT <= y < grid.height - SIGHT:
            return walls
        return walls.union([cell for cell in disc(self._origin, SIGHT) if cell not in grid])

    def _flight(self, aim: Point) -> list[Point]:
        return flight_of(self._board, self._caster, self._magic, self._length, aim)

    def _on(self, cells: Iterable[Point]) -> tuple[int, Figure] | None:
        """How many of them hold prey, and the nearest of those."""
        met = [self.prey[cell] for cell in cells if cell in self.prey]
        return (len(met), self._nearest(met)) if met else None

    def _nearest(self, foes: list[Figure]) -> Figure:
        return min(foes, key=self.nearness) if len(foes) > 1 else foes[0]

    def _within(self, length: int, in_sight: Iterable[Point]) -> list[Point]:
        if length >= SIGHT:
            return [*in_sight]
        return self._metric.within(self._origin, length, in_sight)


def _steps_to_a_wall(steps: tuple[int, ...], walls: int) -> int:
    """A line between two cells gets past unless both are walls."""
    for flown, cells in enumerate(steps):
        if cells & walls == cells:
            return flown
    return len(steps)


def _first_in_each_direction(origin: Point, aims: list[Point]) -> list[Point]:
    (x, y), by_direction = origin, dict[tuple[int, int], Point]()
    for aim in aims:
        dx, dy = aim.x - x, aim.y - y
        if steps := gcd(dx, dy):
            by_direction.setdefault((dx // steps, dy // steps), aim)
    return [*by_direction.values()]
