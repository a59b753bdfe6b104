"""Choosing an aim."""

from collections.abc import Iterator

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import NORTH, facing_toward
from crawl_py.content.shapes import Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.aim_estimates import prospects
from crawl_py.crawl.magic.facing_estimates import best_case_by_facing
from crawl_py.crawl.magic.outcome import Plan, immune_foes
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.geometry.point import Point, squared_distance

Rank = tuple[int, ...]  # The less, the better.


def best_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    return best_plan(board, caster, magic, power)[0]


def best_plan(board: Board, caster: Figure, magic: Magic, power: int) -> tuple[Point | None, Plan]:
    """At the aim that spares friends, then hits most often, then the nearest and most wounded.

    Hints ask this of ten boards, so aims are planned in order of the best that they could rank,
    and only until none that is left could win.
    """
    if isinstance(magic.shape, Pattern) and magic.shape.turns_to_face:
        aim = None
        if not magic.is_staged:
            aim = _best_facing(board, caster, magic, magic.shape, power)
        elif found := _best_staged_facing(board, caster, magic, magic.shape, power):
            return found
        if aim is None and not magic.hostile:
            aim = facing_aim(board, caster, magic)
        return aim, plan(board, caster, magic, power, aim)
    best: tuple[Rank, Point, Plan] | None = None
    for hope, aim in _aims_by_best_case(board, caster, magic, power):
        if best and best[0] <= hope:
            break
        outcome = plan(board, caster, magic, power, aim)
        if foes := outcome.foes_of(caster):
            friends, hits = len(outcome.friends_of(caster)), sum(map(outcome.times_hit, foes))
            rank = _rank(board, caster, aim, friends, hits, foes[0])
            best = (rank, aim, outcome) if best is None or rank < best[0] else best
    if best:
        return best[1:]
    needs_a_facing = magic.shape.turns_to_face and not magic.hostile
    facing = facing_aim(board, caster, magic) if needs_a_facing else None
    return facing, plan(board, caster, magic, power, facing)


def _best_facing(
    board: Board, caster: Figure, magic: Magic, shape: Pattern, power: int
) -> Point | None:
    """The one that spares friends, then hits most foes, then hits hardest, then is first."""
    reach, origin = board.outlook(caster.at).reach, caster.at
    near = [
        (cell.minus(origin), body.side == caster.side)
        for cell, body in board.bodies().items()
        if cell in reach and 0 < board.metric.distance(origin, cell) <= shape.extent
        if can_affect(board, caster, magic, power, body)
    ]
    best: tuple[Rank, Point] | None = None
    for facing, picture in shape.pictures.items():
        hits = [
            picture[offset] for offset, is_friend in near if offset in picture and not is_friend
        ]
        if hits:
            friends = sum(is_friend and offset in picture for offset, is_friend in near)
            rank = friends if magic.hostile else 0, -len(hits), -sum(hits)
            best = (rank, facing) if best is None or rank < best[0] else best
    return origin.plus(best[1]) if best else None


def _best_staged_facing(
    board: Board, caster: Figure, magic: Magic, shape: Pattern, power: int
) -> tuple[Point, Plan] | None:
    """By the same rule. Ways are planned, the most hopeful first, until none could win."""
    best_cases = best_case_by_facing(board, caster, magic, shape, power).items()
    hopes = [
        ((0, -len(strengths), -sum(strengths), place), place, facing)
        for place, (facing, strengths) in enumerate(best_cases)
        if strengths
    ]
    best: tuple[Rank, Point, Plan] | None = None
    for hope, place, facing in sorted(hopes):
        if best and best[0] < hope:
            break
        outcome = plan(board, caster, magic, power, aim := caster.at.plus(facing))
        if foes := outcome.foes_of(caster):
            strength = sum(map(outcome.strength_on, foes))
            rank = len(outcome.friends_of(caster)), -len(foes), -strength, place
            best = (rank, aim, outcome) if best is None or rank < best[0] else best
    return best[1:] if best else None


def facing_aim(board: Board, caster: Figure, magic: Magic) -> Point:
    """For a shape that turns but would hit nobody: toward the nearest foe, or else north."""
    foes = (cell for cell, body in board.bodies().items() if body.side != caster.side)
    nearest = min(foes, key=lambda cell: (squared_distance(cell, caster.at), cell), default=None)
    diagonals = not isinstance(magic.shape, Pattern) or bool(magic.shape.diagonal)
    offset = nearest.minus(caster.at) if nearest else NORTH
    return caster.at.plus(facing_toward(offset, diagonals=diagonals))


def best_or_futile_plan(
    board: Board, caster: Figure, magic: Magic, power: int
) -> tuple[Point | None, Plan]:
    """With nobody to hurt, at the nearest immune foe, so that the player can be told why."""
    best = best_plan(board, caster, magic, power)
    if best[0] is not None or not (magic.aimed and magic.hostile):
        return best
    foes = (body for body in board.bodies().values() if body.side != caster.side)
    immune = [foe for foe in foes if not can_affect(board, caster, magic, power, foe)]
    for foe in sorted(immune, key=lambda foe: (board.metric.distance(caster.at, foe.at), foe.id)):
        outcome = plan(board, caster, magic, power, foe.at)
        if immune_foes(board, caster, magic, outcome):
            return foe.at, outcome
    return best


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


def _aims_by_best_case(
    board: Board, caster: Figure, magic: Magic, power: int
) -> Iterator[tuple[Rank, Point]]:
    """Each aim that might hit a foe, after a rank that it cannot beat, the most hopeful first."""
    if magic.aimed and magic.hostile:
        for hits, aims in prospects(board, caster, magic, power):
            yield from sorted((_rank(board, caster, aim, 0, hits, foe), aim) for aim, foe in aims)
