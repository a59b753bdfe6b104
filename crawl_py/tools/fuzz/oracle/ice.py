"""Ramparts, which bite from the walls each turn, and a glacier, which spreads ring by ring."""

from attrs import evolve

from crawl_py.content.magic import Fill
from crawl_py.content.shapes import Fringe, Ring
from crawl_py.core.records import define
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes, deeds
from crawl_py.tools.fuzz.oracle.area_effects import affect_area, fill, on_cells
from crawl_py.tools.fuzz.oracle.effects import refund, strike
from crawl_py.tools.fuzz.oracle.lines import distance, neighbours
from crawl_py.tools.fuzz.oracle.spells import Forecast, over, percent_by_distance
from crawl_py.tools.fuzz.oracle.state import TURN, Casting, Creature, State

_MELTING_TURNS = 4


@define
class Ramparts:
    casting: Casting
    walls: frozenset[Cell]
    until: int


@define
class Glacier:
    """Past its first ring, it passes round every friend."""

    casting: Casting
    shape: Ring
    cells: frozenset[Cell]
    grows_at: int
    radius: int = 1


def coat_walls(state: State, casting: Casting, shape: Fringe, expected: Forecast) -> None:
    if old := state.all(Ramparts).get(casting.caster):
        changes.lift_patches(state, old.walls, shape.terrain)
    turns = max(1, state.luck.roll(shape.turns, casting.power))
    for wall in filter(state.is_on_map, expected.walls):
        changes.lay_patch(state, wall, shape.terrain, turns, casting.blame.source)
    state.all(Ramparts)[casting.caster] = Ramparts(
        casting, expected.walls, state.time + turns * TURN
    )
    refund(state, casting, strike(state, casting, expected))
    affect_area(state, casting, expected)


def bite_from_walls(state: State) -> None:
    """Only within the caster's reach, from wherever it now stands."""
    for caster, ramparts in sorted(state.all(Ramparts).items()):
        if state.is_alive(caster):
            origin = state.creatures[caster].at
            beside = {cell for wall in ramparts.walls for cell in neighbours(wall)} - {origin}
            _strike(state, ramparts.casting, state.reach(origin) & beside)
        if ramparts.until <= state.time:
            del state.all(Ramparts)[caster]


def raise_ring(state: State, casting: Casting, shape: Ring, expected: Forecast) -> None:
    refund(state, casting, _freeze(state, casting, shape, expected.cells))
    later = evolve(casting, risked=frozenset())
    state.all(Glacier)[casting.caster] = Glacier(
        later, shape, expected.cells, state.time + 2 * TURN
    )
    affect_area(state, casting, expected)


def spread_rings(state: State) -> None:
    for caster, glacier in sorted(state.all(Glacier).items()):
        if glacier.radius == glacier.shape.outer or not state.is_alive(caster):
            del state.all(Glacier)[caster]
        elif glacier.grows_at <= state.time:
            changes.lift_patches(state, glacier.cells, glacier.shape.terrain)
            origin, glacier.radius = state.creatures[caster].at, glacier.radius + 1
            cells = sorted(c for c in state.reach(origin) if distance(origin, c) == glacier.radius)
            state.deeds.append(deeds.flared(glacier.casting.blame.cause, "advance", origin, cells))
            left, glacier.cells, magic = glacier.cells, frozenset(cells), glacier.casting.magic
            _freeze(state, glacier.casting, glacier.shape, glacier.cells)
            behind = evolve(glacier.casting, percent=percent_by_distance(magic, glacier.radius - 1))
            for effect in magic.effects:
                if isinstance(effect, Fill):
                    fill(state, behind, effect, on_cells(left))


def _strike(state: State, casting: Casting, cells: frozenset[Cell]) -> list[Creature]:
    caster = state.creatures[casting.caster]
    expected = over(state.situation(caster), casting.magic, cells)
    return strike(state, evolve(casting, origin=caster.at), expected)


def _freeze(state: State, casting: Casting, shape: Ring, cells: frozenset[Cell]) -> list[Creature]:
    """Whoever survives leaves a hole."""
    struck = _strike(state, casting, cells)
    for cell in cells:
        if cell not in state.bodies or not state.is_alive(state.bodies[cell].id):
            changes.lay_patch(state, cell, shape.terrain, _MELTING_TURNS, casting.blame.source)
    return struck
