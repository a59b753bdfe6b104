"""Where shots fly, what blasts cover, and where the pushed and the pulled end up."""

from functools import lru_cache

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.ground import Ground, distance
from crawl_py.geometry.point import DIAMOND, SQUARE, Point
from crawl_py.geometry.rays import line
from crawl_py.geometry.shapes import disc

Path = tuple[Point, ...]


@lru_cache(maxsize=8192)
def line_between(origin: Point, aim: Point) -> tuple[Path, ...]:
    return tuple(line(origin, aim, SQUARE.distance(origin, aim)))


def is_clear(ground: Ground, origin: Point, aim: Point) -> bool:
    """Whether no wall lies on the line."""
    cells = ground.open
    return all(step[0] in cells or step[-1] in cells for step in line_between(origin, aim))


def clear_line(board: Board, side: str, origin: Point, aim: Point) -> Path | None:
    """The line to `aim`, unless a wall or a known unit of the other side stands before it."""
    path = []
    for options in line_between(origin, aim):
        for cell in options:
            if cell in board.ground.open and (cell == aim or not _blocks(board, cell, side)):
                path.append(cell)
                break
        else:
            return None
    return tuple(path)


def _blocks(board: Board, cell: Point, side: str) -> bool:
    unit = board.bodies.get(cell)
    if unit is None or unit.id in board.unseen:
        return False
    return unit.side != side or "frozen" in unit.conditions


def arrow_flight(board: Board, archer: Unit, aim: Point, victims: int) -> tuple[Path, list[Unit]]:
    """An arrow flies on through the dark, and stops at a wall, at ice or in its last victim."""
    grid, path, struck = board.grid, [], []
    for options in line_between(archer.at, aim):
        free = [cell for cell in options if cell in board.ground.open or not grid[cell].solid]
        if not free:
            break
        # Where it may take either of two cells, a plain arrow slips past a foe.
        cell = min(free, key=lambda cell: _blocks(board, cell, archer.side) == (victims == 1))
        path.append(cell)
        unit = board.bodies.get(cell)
        if unit and unit.side != archer.side:
            struck.append(unit)
            if len(struck) == victims or "frozen" in unit.conditions:
                break
    return tuple(path), struck


def area(ground: Ground, centre: Point, radius: int, square: bool = False) -> Path:
    """The open cells of a diamond or square that no wall hides from its centre, in order."""
    cells = _shape(centre, radius, square)
    if radius < 2:
        return tuple(cell for cell in cells if cell in ground.open)
    return tuple(cell for cell in cells if cell in ground.open and is_clear(ground, centre, cell))


@lru_cache(maxsize=2048)
def _shape(centre: Point, radius: int, square: bool) -> Path:
    return tuple(sorted(disc(centre, radius, SQUARE if square else DIAMOND)))


def push_path(board: Board, origin: Point, unit: Unit, cells: int) -> Path:
    """Straight along the row or column that leads most directly away. On a diagonal, the row."""
    if unit.is_fixed or unit.at == origin:
        return ()
    step, path = steps_along(unit.at.minus(origin))[0], [unit.at]
    while len(path) <= cells and board.has_room(onward := path[-1].plus(step), unit.flies):
        path.append(onward)
    return tuple(path[1:])


def pull_path(board: Board, toward: Point, unit: Unit, cells: int) -> Path:
    """Each step closes the wider gap, or failing that the other, until neither can be closed.

    A foe is not led round a hazard that lies across the wider gap, but up to it.
    """
    path = [unit.at]
    while len(path) <= cells and not unit.is_fixed:
        onward = [path[-1].plus(step) for step in steps_along(toward.minus(path[-1]))]
        cell = next((cell for cell in onward if board.has_room(cell, unit.flies)), None)
        if cell is None or is_hazard(board, unit, onward[0]):
            break
        path.append(cell)
    return tuple(path[1:])


def is_hazard(board: Board, unit: Unit, cell: Point) -> bool:
    """Whether a unit would crash there: into a chasm, or a module. Only foes do."""
    if unit.side != FOES:
        return False
    if body := board.bodies.get(cell):
        return "wired" in body.nature.traits
    return cell in board.ground.open and cell not in board.ground.footing(unit.flies)


def pull_landing(board: Board, toward: Point, unit: Unit, cells: int) -> Path:
    """The last free cell in sight that a pull would pass if nothing stood in its way."""
    cell, landing = unit.at, None
    for _ in range(0 if unit.is_fixed else min(cells, distance(unit.at, toward) - 1)):
        cell = cell.plus(steps_along(toward.minus(cell))[0])
        if board.has_room(cell, unit.flies) and cell in board.sight:
            landing = cell
    return (landing,) if landing else ()


def steps_along(offset: Point) -> list[Point]:
    """The steps that shorten an offset, that along its longer side first."""
    dx, dy = offset
    across = [Point(1 if dx > 0 else -1, 0)] if dx else []
    down = [Point(0, 1 if dy > 0 else -1)] if dy else []
    return across + down if abs(dx) >= abs(dy) else down + across


def direct_paths(origin: Point, goal: Point) -> list[Path]:
    """Every shortest walk between two cells of open ground. Those that turn latest come first."""
    steps = steps_along(goal.minus(origin))

    def onward(cell: Point) -> list[Path]:
        nearer = [c for c in map(cell.plus, steps) if distance(c, goal) < distance(cell, goal)]
        return [(first, *rest) for first in nearer for rest in onward(first)] or [()]

    return onward(origin)
