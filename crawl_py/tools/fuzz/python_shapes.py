"""Fuzzing a shape that is a plain Python function, with no game behind it."""

from collections.abc import Callable, Iterable
from itertools import product

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.tools.fuzz.arena import STILL_CREATURES, Arena, Cell
from crawl_py.tools.fuzz.cases import Case, Trial, Violation, require_none, require_same
from crawl_py.tools.fuzz.checking import crashes_as_violations
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.tools.fuzz.oracle.lines import distance, reach, sees, sees_wall
from crawl_py.tools.fuzz.report import Failure
from crawl_py.tools.fuzz.shrinking import shrink
from crawl_py.tools.fuzz.staging import SYMMETRIES, turning
from crawl_py.tools.fuzz.strategies import random_aim, random_arena

Shape = Callable[..., Iterable[Cell]]  # Of an arena, and if it is aimed, of the aim too.


@frozen
class ShapeFailure(Failure):
    @property
    def action(self) -> str:
        aim = self.trial.aim if isinstance(self.trial, Case) else None
        return f"aimed at {cells_text([aim])}" if aim else "with no aim"


@frozen
class ShapeSearch:
    shape: Shape
    is_aimed: bool
    farthest: int
    is_symmetric: bool
    reference: Shape | None

    def first_failure(self, cases: int, seed: int) -> ShapeFailure | None:
        rng, name = Rng(seed, "shape"), getattr(self.shape, "__name__", "the shape")
        for _ in range(cases):
            arena = random_arena(rng, STILL_CREATURES)
            aim = random_aim(rng, arena.caster, list(arena.creatures)) if self.is_aimed else None
            if violation := self._judge(case := Case(arena, name, aim=aim)):
                return ShapeFailure(*shrink(case, violation, self._judge))
        return None

    def _judge(self, case: Trial) -> Violation | None:
        assert isinstance(case, Case)
        try:
            with crashes_as_violations():
                if case.aim != case.arena.caster:  # The game refuses that aim.
                    self._check(case.arena, case.aim)
        except Violation as violation:
            return violation
        return None

    def _check(self, arena: Arena, aim: Cell | None) -> None:
        cells = _cells(self.shape, arena, aim)
        require_same("purity", "asked again, it differs", cells, _cells(self.shape, arena, aim))
        require_none("walls", "it gets into or past a wall or glass, to", cells - reach(arena))
        beyond = (cell for cell in cells if distance(arena.caster, cell) > self.farthest)
        require_none("range", f"it should go no farther than {self.farthest}, but gets to", beyond)
        if self.reference:
            require_same("oracle", "its cells", _cells(self.reference, arena, aim), cells)
        what = "it changes with what the caster cannot see"
        require_same("leak", what, _cells(self.shape, _as_known(arena), aim), cells)
        width, height = len(arena.rows[0]), len(arena.rows)
        for name, flips in SYMMETRIES if self.is_symmetric else ():
            turn = turning(width, height, *flips)
            glyphs = {turn(cell): glyph for cell, glyph in arena.glyphs.items()}
            across, down = (height, width) if flips[2] else (width, height)
            rows = ["".join(glyphs[x, y] for x in range(across)) for y in range(down)]  # type: ignore[index]
            image = _cells(self.shape, Arena(rows), aim and turn(aim))
            back = (cell for cell in product(range(width), range(height)) if turn(cell) in image)
            require_same("symmetry", f"it differs when the map is {name}", cells, back)


def _cells(shape: Shape, arena: Arena, aim: Cell | None) -> set[Cell]:
    return {(x, y) for x, y in (shape(arena) if aim is None else shape(arena, aim))}


def _as_known(arena: Arena) -> Arena:
    """Without invisible foes, nor the creatures and walls that are out of sight."""
    hidden = [
        cell
        for cell, role in arena.creatures.items()
        if "invisible" in role.traits or not sees(arena, arena.caster, cell)
    ]
    walls = [cell for cell in arena.glyphs if not (arena.is_open(cell) or sees_wall(arena, cell))]
    bare = arena.repainted(dict.fromkeys(hidden + walls, "."))
    return bare if reach(bare) == reach(arena) else arena.repainted(dict.fromkeys(hidden, "."))
