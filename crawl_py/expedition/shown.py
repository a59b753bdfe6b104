"""The figures on the screen that rules work out from the state.

A replay stores them, since a later release may work them out differently.
"""

from functools import lru_cache

import numpy as np
from attrs import asdict, evolve

from crawl_py.core.plain import Table
from crawl_py.core.records import define
from crawl_py.engine.saving import mask_from, mask_text
from crawl_py.engine.world import World
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.tactics.sight import assume_sight, known_board
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Cells
from crawl_py.geometry.sight import cells_of


@define
class UnitNumbers:
    speed: int
    vision: int
    power: int
    guard: int


@define
class Shown:
    sight: str
    units: Table[int, UnitNumbers]


def read_shown(world: World) -> Shown:
    board = known_board(world)
    units = {n: UnitNumbers(u.speed, u.vision, u.power, u.guard) for n, u in board.units.items()}
    return Shown(_sight_text(board.sight, world.level.grid.codes.shape), Table(units))


@lru_cache(maxsize=16)
def _sight_text(cells: Cells, shape: tuple[int, ...]) -> str:
    mask = np.zeros(shape, dtype=np.bool_)
    mask.flat[[y * shape[1] + x for x, y in cells]] = True
    return mask_text(mask)


def view_as_shown(world: World, shown: Shown) -> View:
    assume_sight(world, frozenset(cells_of(mask_from(shown.sight, world.level.grid.codes.shape))))
    view = view_of(world)
    board = view.battle.board
    units = {
        n: evolve(unit, **asdict(shown.units[n])) if n in shown.units else unit
        for n, unit in board.units.items()
    }
    return evolve(view, battle=evolve(view.battle, board=evolve(board, units=units)))
