"""An arena in the real engine, staged once and copied for each cast."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.plain import to_json
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.components import Talent
from crawl_py.crawl.game import Game
from crawl_py.crawl.scenes.staging import stage
from crawl_py.crawl.view import View
from crawl_py.engine.grid import Grid
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena, Cell
from crawl_py.tools.fuzz.cases import Case, Trial, scene_of
from crawl_py.tools.fuzz.oracle.lines import sees_wall
from crawl_py.tools.fuzz.strategies import SEEDS
from crawl_py.tools.fuzz.variety import Variety

_CELLS_SWAPPED = 2  # How many hidden cells gain or lose a foe in the twin.


def game_for(content: Content, trial: Trial) -> Game:
    game = stage(content, scene_of(trial))
    game.begin()
    return game


@frozen
class Reflection:
    """The board under one of the grid's symmetries, which `turn` applies to a cell."""

    name: str
    turn: Callable[[Cell], Point]
    board: Board
    caster: Figure
    mirrors: bool
    swaps_axes: bool


class StagedArena:
    def __init__(self, content: Content, arena: Arena) -> None:
        self.content = content
        self.game = self._staged(arena)
        # Gear may lengthen spells just as Vehumet does.
        self.arena = evolve(arena, vehumet="far-casting" in self.game.view.hero.stats.traits)
        if arena.seed >= SEEDS // 2:  # Rules must not tell a loaded game from a new one.
            world = self.game.world
            loaded = load_world(json.loads(to_json(dump_world(world))), world.rules)
            self.game = Game(self.game.setup, loaded, self.game.hero)

    def _staged(self, arena: Arena) -> Game:
        return game_for(self.content, Case(arena, ""))

    def fresh_world(self, power: int) -> World:
        """Just what staging the arena again would give, for a fraction of the time."""
        world = self.game.world.copy()
        world.entities.change(self.game.hero, Talent, fixed_power=power)
        return world

    @cached_property
    def varied(self) -> Variety:
        return Variety(self.arena, self.game.world.copy(), self.game.hero)

    @cached_property
    def twin(self) -> View:
        """The view of an arena that differs in all that the caster cannot know, and in no more."""
        arena, view = self.arena, self.game.view
        unseen = [cell for cell in arena.glyphs if cell not in view.outlook.seen]
        invisible = [cell for cell, role in arena.creatures.items() if "invisible" in role.traits]
        swapped = {
            cell: "m" if arena.glyph(cell) == "." else "." for cell in unseen[:_CELLS_SWAPPED]
        }
        emptied = {
            cell: "." for cell in unseen if cell in arena.creatures or not arena.is_open(cell)
        }
        # A wall shows where a floor would not, if any corner of it is in the light.
        walled = {c: "#" for c in unseen if c not in emptied and not sees_wall(arena, c)}
        vanished = dict.fromkeys(invisible, ".")
        if not unseen and not invisible:
            return view
        twin = self._staged(arena.repainted(walled | emptied | swapped | vanished)).view
        if twin.outlook.seen == view.outlook.seen:
            return twin
        return self._staged(arena.repainted(vanished)).view

    @cached_property
    def reflections(self) -> list[Reflection]:
        return list(self._reflect())

    def _reflect(self) -> Iterator[Reflection]:
        view, grid = self.game.view, self.game.world.level.grid
        for name, flips in SYMMETRIES:
            turn, turned = transformed(grid, *flips)
            figures = tuple(evolve(figure, at=turn(figure.at)) for figure in view.board.figures)
            board = Board(view.content, turned, view.board.metric, figures, {})
            caster = next(f for f in figures if f.id == view.hero.id)
            yield Reflection(name, turn, board, caster, sum(flips) % 2 == 1, flips[2])


def turning(
    width: int, height: int, flip_x: bool, flip_y: bool, swap: bool
) -> Callable[[Cell], Point]:
    """Where each cell of a map goes, under one of a square's symmetries."""

    def turn(cell: Cell) -> Point:
        x = width - 1 - cell[0] if flip_x else cell[0]
        y = height - 1 - cell[1] if flip_y else cell[1]
        return Point(y, x) if swap else Point(x, y)

    return turn


def transformed(
    grid: Grid, flip_x: bool, flip_y: bool, swap: bool
) -> tuple[Callable[[Cell], Point], Grid]:
    """Under one of a square's symmetries: where each cell goes, and the new grid."""
    turn = turning(grid.width, grid.height, flip_x, flip_y, swap)
    codes = grid.codes[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
    return turn, Grid(grid.palette, np.array(codes.T if swap else codes))


SYMMETRIES = (
    ("mirrored left to right", (True, False, False)),
    ("mirrored top to bottom", (False, True, False)),
    ("turned half way round", (True, True, False)),
    ("mirrored along the falling diagonal", (False, False, True)),
    ("turned a quarter to the left", (True, False, True)),
    ("turned a quarter to the right", (False, True, True)),
    ("mirrored along the rising diagonal", (True, True, True)),
)
