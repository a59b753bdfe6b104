"""Strides: a step and an attack as one action. Previews and rules share these pure functions."""

from crawl_py.content.magic import Magic, Spell
from crawl_py.core.words import in_the_way, the
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.stride_steps import stride_steps, why_no_leap, why_not_a_stride
from crawl_py.crawl.magic.why_not import too_confused
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import can_stand, step_aut
from crawl_py.geometry.point import Point

STRIDE_DELAY = 4  # The aut that a cast adds to its step.
ALOOF_AUT = 3  # What an aloof hero saves with no foe beside it, and loses with one.
ECHO_HP = 3  # For each foe past the first, if the hero's echo heals.


def why_no_stride(board: Board, hero: Figure, step: Point, magic: Magic | None = None) -> str:
    """The reason to refuse a stride, from what the hero can see. Empty if there is none."""
    cell, traits = hero.at.plus(step), hero.stats.traits
    terrain = board.grid[cell]
    if step not in stride_steps(traits):
        return why_not_a_stride(traits, step)
    if magic and not magic.shape.anchored:
        return "Only a shape that is anchored on you can be cast with a step. Step, then cast."
    if "held" in traits:
        return "You cannot stride while you are held. Attack standing, or step to pull free."
    if "confused" in traits:
        return too_confused("stride")
    if step not in board.metric.steps and (reason := why_no_leap(board, hero, step)):
        return reason
    if not can_stand(traits, terrain):
        return f"{in_the_way(terrain.name)} Stride another way."
    if body := board.bodies().get(cell):
        return f"{in_the_way(body.name)} Stride another way."
    if terrain.trap:  # It might take the hero elsewhere before the cast.
        return f"You cannot stride onto {the(terrain.name)}. Stride another way."
    return ""


def after_step(board: Board, hero: Figure, step: Point) -> tuple[Board, Figure]:
    """The board and the hero once the step is taken. Nobody else has moved."""
    moved = hero.moved_to(hero.at.plus(step))
    return board.with_figures([moved if f.id == hero.id else f for f in board.figures]), moved


def cast_aut(board: Board, hero: Figure, spell: Spell, step: Point | None) -> int:
    """With a stride's `step`, or standing."""
    is_restless = "restless" in hero.stats.traits
    if step is None and not spell.shape.anchored:
        return TURN
    if step is None:
        return TURN + STRIDE_DELAY * is_restless + _aloofness(board, hero, hero.at)
    return max(1, _step_aut(board, hero, step) + (0 if is_restless else STRIDE_DELAY))


def _step_aut(board: Board, hero: Figure, step: Point) -> int:
    """With what the hero's new neighbours add to its attack."""
    cell = hero.at.plus(step)
    return step_aut(hero.stats.traits, board.grid[cell], step) + _aloofness(board, hero, cell)


def _aloofness(board: Board, hero: Figure, cell: Point) -> int:
    if "aloof" not in hero.stats.traits:
        return 0
    beside = (board.bodies().get(each) for each in board.metric.neighbours(cell))
    is_pressed = any(body and body.side != hero.side for body in beside)
    return ALOOF_AUT if is_pressed else -ALOOF_AUT


def technique_aut(board: Board, hero: Figure, step: Point) -> int:
    """A quarter longer than a blow, and longer by whatever slows the step."""
    stats = hero.stats
    step_delay = _step_aut(board, hero, step) - TURN
    blow = stats.delay if "restless" in stats.traits else -(-stats.delay * 5 // 4)
    return max(1, blow + step_delay)


def echo_of(board: Board, caster: Figure, spell: Spell, outcome: Plan) -> int:
    """The MP that an anchored cast returns: 1 for each foe past the first, but never all."""
    traits = caster.stats.traits
    if not _has_echo(spell) or "echo-heals" in traits:
        return 0
    each = 2 if "resonant" in traits else 1
    return min(each * _foes_past_the_first(board, caster, outcome), spell.level - 1)


def healing_echo_of(board: Board, hero: Figure, magic: Magic, outcome: Plan) -> int:
    """The HP that a cast or a technique returns, to a hero whose echo heals."""
    traits = hero.stats.traits
    if "echo-heals" not in traits or not _has_echo(magic):
        return 0
    each = 2 * ECHO_HP if "resonant" in traits else ECHO_HP
    return each * _foes_past_the_first(board, hero, outcome)


def _has_echo(magic: Magic) -> bool:
    """A charge has none, since nobody knows yet whom it will hit."""
    return magic.shape.anchored and not magic.charge


def _foes_past_the_first(board: Board, hero: Figure, outcome: Plan) -> int:
    return max(0, sum(not _is_harmless(board, foe) for foe in outcome.foes_of(hero)) - 1)


def _is_harmless(board: Board, foe: Figure) -> bool:
    for blow in foe.stats.blows:
        if blow.damage:
            return False
    kind = board.content.monsters.get(foe.kind)
    return not (kind and kind.spells)
