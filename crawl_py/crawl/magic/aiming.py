"""Choosing an aim."""

from collections.abc import Callable, Iterable

from crawl_py.content.magic import Magic
from crawl_py.content.pictures import NORTH, facing_toward
from crawl_py.content.shapes import Pattern
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.aim_estimates import prospects
from crawl_py.crawl.magic.facing_estimates import best_cases_of_facings
from crawl_py.crawl.magic.outcome import Plan, immune_foes
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.geometry.point import Point, squared_distance

Rank = tuple[int, ...]  # The less, the better. It begins with the friends hit, and minus the hits.
Judged = tuple[Rank, Plan]
# Aims by the most hits that they could make, from the top, each after its best possible rank.
Hopes = Iterable[tuple[int, list[tuple[Rank, Point]]]]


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
    if magic.aimed and magic.hostile and (found := _best_aimed(board, caster, magic, power)):
        return found
    needs_a_facing = magic.shape.turns_to_face and not magic.hostile
    facing = facing_aim(board, caster, magic) if needs_a_facing else None
    return facing, plan(board, caster, magic, power, facing)


def _search(hopes: Hopes, judge: Callable[[Point], Judged | None]) -> tuple[Point, Plan] | None:
    """Judges aims, the most hopeful first, until none that is left could win."""
    best: tuple[Rank, Point, Plan] | None = None
    for hits, aims in hopes:
        for hope, aim in sorted(aims):
            if best and best[0] <= hope:
                break
            if (judged := judge(aim)) and (best is None or judged[0] < best[0]):
                best = judged[0], aim, judged[1]
        if best and best[0][:2] <= (0, -hits):  # Those who are left hit less often.
            break
    return best[1:] if best else None


def _best_aimed(
    board: Board, caster: Figure, magic: Magic, power: int
) -> tuple[Point, Plan] | None:
    origin, bodies, reach = caster.at, board.bodies(), board.outlook(caster.at).reach

    def rank(aim: Point, friends: int, hits: int, first: Figure) -> Rank:
        return (
            friends,
            -hits,
            board.metric.distance(origin, first.at),
            first.hp,
            aim not in bodies and squared_distance(aim, first.at),
            squared_distance(origin, aim),
            aim not in reach,
            *aim,
        )

    def judge(aim: Point) -> Judged | None:
        outcome = plan(board, caster, magic, power, aim)
        if not (foes := outcome.foes_of(caster)):
            return None
        friends, hits = len(outcome.friends_of(caster)), sum(map(outcome.times_hit, foes))
        return rank(aim, friends, hits, foes[0]), outcome

    hopes = (
        (hits, [(rank(aim, 0, hits, foe), aim) for aim, foe in aims])
        for hits, aims in prospects(board, caster, magic, power)
    )
    return _search(hopes, judge)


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
    """By the same rule."""
    origin, places = caster.at, {facing: place for place, facing in enumerate(shape.pictures)}

    def rank(facing: Point, friends: int, strengths: list[int]) -> Rank:
        return friends, -len(strengths), -sum(strengths), places[facing]

    def judge(aim: Point) -> Judged | None:
        outcome = plan(board, caster, magic, power, aim)
        if not (strengths := [outcome.strength_on(foe) for foe in outcome.foes_of(caster)]):
            return None
        return rank(aim.minus(origin), len(outcome.friends_of(caster)), strengths), outcome

    hopes = (
        (hits, [(rank(facing, 0, strengths), origin.plus(facing)) for facing, strengths in ways])
        for hits, ways in best_cases_of_facings(board, caster, magic, shape, power)
    )
    return _search(hopes, judge)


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
