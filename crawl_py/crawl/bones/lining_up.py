"""Where a ghost could stand, and how it could aim, to have its foe in one of its shapes."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.content.magic import Magic, Spell
from crawl_py.content.shapes import Caster, Wisps
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan_at
from crawl_py.crawl.magic.reach import plan_technique
from crawl_py.crawl.magic.strides import after_step
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.shapes import disc


@frozen
class Lineup:
    """An attack from `origin`: a plan for each stage, the cells to mark, and its foe's share."""

    origin: Point
    plans: tuple[Plan, ...]
    cells: Cells
    strength: int


def spell_lineups(
    board: Board, ghost: Figure, foe: Figure, spell: Spell, power: int, origin: Point
) -> Iterator[Lineup]:
    """Those that would affect the foe, and not the ghost."""
    board, ghost = after_step(board, ghost, origin.minus(ghost.at))
    for aim in _aims(board, spell, origin, foe.at):
        outcome = plan_at(board, ghost, spell, power, aim)
        if foe in outcome.foes_of(ghost) and ghost not in outcome.victims:
            stages = [(magic, _struck(magic, part)) for magic, part in outcome.by_stage(spell)]
            placed = (part for magic, part in stages if not isinstance(magic.shape, Caster))
            cells = frozenset(cell for part in placed for cell in part.cells) - {origin}
            plans = tuple(part for _, part in stages)
            yield Lineup(origin, plans, cells, outcome.strength_on(foe))


def _aims(board: Board, spell: Spell, origin: Point, foe: Point) -> list[Point]:
    """A blast is aimed off its foe as well, since there is no stepping out of its middle."""
    shape = spell.shape
    if shape.turns_to_face:
        return [origin.plus(step) for step in board.metric.steps]
    if shape.has_middle:
        return sorted(disc(foe, shape.blast_radius or 1, board.metric))
    return [foe]


def _struck(magic: Magic, part: Plan) -> Plan:
    """The cells of a plan for wisps are only those that they start from."""
    return evolve(part, cells=frozenset(part.flight)) if isinstance(magic.shape, Wisps) else part


def technique_lineups(
    board: Board, ghost: Figure, foe: Figure, technique: TechniqueKind, origin: Point
) -> Iterator[Lineup]:
    """As for a hero, it needs a step, and its picture turns with that."""
    if origin != ghost.at:
        step = origin.minus(ghost.at)
        outcome = plan_technique(*after_step(board, ghost, step), technique, step)
        if foe in outcome.victims:
            yield Lineup(origin, (outcome,), outcome.cells, outcome.strength_on(foe))
