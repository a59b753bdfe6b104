"""The strides of a monster that casts an anchored spell. Its brain and previews share this."""

from crawl_py.content.magic import Spell
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.strides import after_step, why_no_stride
from crawl_py.geometry.point import Point


def cells_to_cast_from(
    board: Board, caster: Figure, spell: Spell, power: int, target: Point
) -> list[Point]:
    """Its own and those beside it, from which it hits the target and no friend: hardest first."""
    steps = [step for step in board.metric.steps if not why_no_stride(board, caster, step)]
    strengths = {}
    for there, moved in ((board, caster), *(after_step(board, caster, step) for step in steps)):
        outcome = plan(there, moved, spell, power, target)
        if target in outcome.cells and not outcome.touches_side(caster.side):
            strengths[moved.at] = outcome.strength_at(target)
    return sorted(strengths, key=lambda cell: -strengths[cell])
