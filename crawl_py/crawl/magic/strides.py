"""Strides: a step and an attack as one action. Previews and rules share these pure functions."""

from attrs import evolve

from crawl_py.content.magic import Magic, Spell
from crawl_py.core.words import in_the_way, the
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import can_stand, step_aut
from crawl_py.geometry.point import Point

STRIDE_DELAY = 5  # The aut that a cast adds to its step.


def why_no_stride(board: Board, hero: Figure, step: Point, magic: Magic | None = None) -> str:
    """The reason to refuse a stride, from what the hero can see. Empty if there is none."""
    cell, traits = hero.at.plus(step), hero.stats.traits
    terrain = board.grid[cell]
    if step not in board.metric.steps:
        return "That is not a single step."
    if magic and not magic.shape.anchored:
        return "Only a shape that is anchored on you can be cast with a step."
    if "held" in traits:
        return "You cannot stride while you are held."
    if "confused" in traits:
        return "You are too confused to stride."
    if not can_stand(traits, terrain):
        return in_the_way(terrain.name)
    if body := board.bodies().get(cell):
        return in_the_way(body.name)
    if terrain.trap:  # It might take the hero elsewhere before the cast.
        return f"You cannot stride onto {the(terrain.name)}."
    return ""


def after_step(board: Board, hero: Figure, step: Point) -> tuple[Board, Figure]:
    """The board and the hero once the step is taken. Nobody else has moved."""
    moved = evolve(hero, at=hero.at.plus(step))
    figures = tuple([moved if figure.id == hero.id else figure for figure in board.figures])
    return evolve(board, figures=figures), moved


def stride_aut(board: Board, hero: Figure, step: Point) -> int:
    return step_aut(hero.stats.traits, board.grid[hero.at.plus(step)]) + STRIDE_DELAY


def technique_aut(board: Board, hero: Figure, step: Point) -> int:
    """A quarter longer than a blow, and longer by whatever slows the step."""
    step_delay = step_aut(hero.stats.traits, board.grid[hero.at.plus(step)]) - TURN
    return max(1, -(-hero.stats.delay * 5 // 4) + step_delay)


def echo_of(board: Board, caster: Figure, spell: Spell, outcome: Plan) -> int:
    """The MP that an anchored cast returns: 1 for each foe past the first, but never all.

    A charge has none, since nobody knows yet whom it will hit.
    """
    if not spell.shape.anchored or spell.charge:
        return 0
    foes = sum(not _is_harmless(board, foe) for foe in outcome.foes_of(caster))
    return max(0, min(foes - 1, spell.level - 1))


def _is_harmless(board: Board, foe: Figure) -> bool:
    kind = board.content.monsters.get(foe.kind)
    return not any(blow.damage for blow in foe.stats.blows) and not (kind and kind.spells)
