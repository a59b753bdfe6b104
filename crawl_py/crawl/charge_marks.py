"""What a hero sees of the charged casts that are yet to fall."""

from collections.abc import Mapping

from crawl_py.content.gods import WRATH_CAUSE
from crawl_py.content.pictures import FULL, STRONG, WEAK
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.components import ChargedCast, WrathMarks
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.engine.components import turns_until
from crawl_py.geometry.point import Cells, Point


@frozen
class ChargeMarks:
    """`strengths` has each marked cell that is known. `unsafe` are those to keep off."""

    cause: str
    is_friendly: bool
    turns_left: int
    strengths: Mapping[Point, int]
    unsafe: Cells


def marks_of(
    board: Board, hero: Figure, caster: Figure, cast: ChargedCast, seen: Cells, time: int
) -> ChargeMarks:
    """Of another's cast, only the cells in sight are known. An ally's spares the hero."""
    strengths: dict[Point, int] = {}
    for stage in cast.stages:
        for cell in stage.cells if caster.id == hero.id else seen.intersection(stage.cells):
            strength = WEAK if cell in stage.weak else STRONG if cell in stage.strong else FULL
            strengths[cell] = max(strength, strengths.get(cell, 0))
    is_friendly = caster.side == hero.side
    unsafe = frozenset(() if is_friendly else strengths)
    if caster.id == hero.id:
        unsafe = cells_that_hurt(board, hero, cast)
    turns_left = turns_until(cast.falls_at, time)
    return ChargeMarks(cast.cause, is_friendly, turns_left, strengths, unsafe)


def marks_of_wrath(marks: WrathMarks, time: int) -> ChargeMarks:
    strengths, turns_left = dict.fromkeys(marks.cells, FULL), turns_until(marks.falls_at, time)
    return ChargeMarks(WRATH_CAUSE, False, turns_left, strengths, frozenset(marks.cells))


def cells_that_hurt(board: Board, caster: Figure, cast: ChargedCast) -> Cells:
    """Those on which the cast would affect its own caster."""
    stages = zip(board.content.magic(cast.cause).stages, cast.stages, strict=False)
    return frozenset(
        cell
        for magic, stage in stages
        if magic.hostile and can_affect(board, caster, magic, cast.power, caster)
        for cell in stage.cells
    )
