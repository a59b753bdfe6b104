"""What a hero's elements should do to the ground and the clouds that they fall on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from crawl_py.content import magic as kinds
from crawl_py.content.combinations import Combination
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes
from crawl_py.tools.fuzz.oracle.plans import Stage
from crawl_py.tools.fuzz.oracle.shapes import walk
from crawl_py.tools.fuzz.oracle.spells import CARRIED
from crawl_py.tools.fuzz.oracle.state import Casting, State


def foreseen(state: State, origin: Cell, stages: Sequence[Stage]) -> dict[Cell, Combination]:
    """On one cell an earlier stage comes first, and then an earlier entry of the table."""
    due: dict[Cell, Combination] = {}
    for stage in stages:
        effects = stage.magic.effects
        if isinstance(stage.magic.shape, CARRIED) or any(
            getattr(e, "only_fuel", 0) for e in effects
        ):
            continue
        for each in state.content.combinations.values():
            if not any(isinstance(e, kinds.Damage) and e.element == each.element for e in effects):
                continue
            starts = [cell for cell in stage.expected.cells if _fits(state, each, cell)]
            onward = {c for c in (state.reach(origin) if starts else ()) if _fits(state, each, c)}
            for cell in (cell for start in starts for cell in walk(start, onward, each.spreads)):
                due.setdefault(cell, each)
    return due


def _fits(state: State, combination: Combination, cell: Cell) -> bool:
    if combination.clouds:
        return cell in state.clouds and state.clouds[cell].kind in combination.clouds
    return state.terrain(cell).id in combination.terrain


@contextmanager
def around_stages(state: State, casting: Casting, stages: Sequence[Stage]) -> Iterator[None]:
    """They are chosen before the first stage, and happen after the last."""
    due = foreseen(state, casting.origin, stages) if casting.caster == state.hero else {}
    yield
    source = casting.blame.source
    for cell, each in sorted(due.items()):
        becomes = each.becomes if _fits(state, each, cell) else None
        if becomes and cell in state.patches:
            changes.lift_patches(state, [cell])
        elif becomes:
            state.set_terrain(cell, becomes)
        if each.clouds and _fits(state, each, cell):
            del state.clouds[cell]
        if each.leaves:
            turns = state.luck.roll(each.leaves.turns, casting.power)
            changes.lay_cloud(state, cell, each.leaves.cloud, turns, source, frozenset())
        body = state.bodies.get(cell)
        if (
            each.inflicts
            and body
            and source
            and body.side != source.side
            and state.is_alive(body.id)
        ):
            changes.inflict(state, body, each.inflicts, casting.power, source)
