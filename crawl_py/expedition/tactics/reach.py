"""Where a unit can move this phase."""

from collections.abc import Mapping

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.intents import shown_attacks
from crawl_py.expedition.tactics.lines import Path
from crawl_py.geometry.point import DIAMOND, Point, squared_distance
from crawl_py.geometry.shapes import disc


def flood(board: Board, unit: Unit, steps: int, goal: Point | None = None) -> dict[Point, int]:
    """The steps to each cell that a unit can walk to or through, nearest first.

    The party pass through each other, and when hidden through foes. Foes pass through nobody.
    """
    footing = board.ground.footing(unit.flies)
    if unit.side == FOES:
        barred = set(board.bodies)
    else:
        barred = {
            cell
            for cell, other in board.bodies.items()
            if other.side == FOES and (not unit.hidden or "frozen" in other.conditions)
        }
    found, rim = {unit.at: 0}, [unit.at]
    for taken in range(1, steps + 1):
        inner, rim = rim, []
        for cell in inner:
            for onward in around(cell):
                if onward not in found and onward in footing and onward not in barred:
                    found[onward] = taken
                    rim.append(onward)
        if not rim or goal in found:
            break
    return found


def reachable(board: Board, unit: int) -> dict[Point, int]:
    """The steps to each cell where a unit could end its move, its own included."""
    mover = board.units[unit]
    steps = board.steps_of(mover)
    if "teleports" in mover.nature.traits:
        cells = disc(mover.at, steps, DIAMOND) & board.sight & board.ground.floor
        found = {cell: distance(mover.at, cell) for cell in sorted(cells)}
    else:
        found = flood(board, mover, steps)
    for cell in board.bodies:
        found.pop(cell, None)
    found[mover.at] = 0
    return found


def route(board: Board, unit: int, cell: Point, steps: int | None = None) -> Path:
    """The cells of a move to `cell`, or none if it cannot be made in the steps left or given."""
    mover = board.units[unit]
    if not board.has_room(cell, mover.flies):
        return ()
    left = board.steps_of(mover)
    if steps is None and "teleports" in mover.nature.traits:
        return (cell,) if cell in board.sight and distance(mover.at, cell) <= left else ()
    return path_to(flood(board, mover, left if steps is None else steps, cell), cell)


def path_to(found: Mapping[Point, int], cell: Point) -> Path:
    """A way back through a flood, kept near the straight line."""
    start, path = next(iter(found)), []
    for left in reversed(range(found.get(cell, 0))):
        path.append(cell)
        back = [other for other in around(cell) if found.get(other) == left]
        cell = back[0] if len(back) == 1 else min(back, key=lambda c: squared_distance(c, start))
    return tuple(reversed(path))


def stride_toward(board: Board, hero: int, goal: Point) -> Point:
    """The cell in reach that is nearest the goal and under no shown attack, if there is one."""
    way = board.ground.distances(goal, board.units[hero].flies)
    steps = reachable(board, hero)
    marked = {cell for shown in shown_attacks(board) for cell in shown.cells}
    return min(steps, key=lambda cell: (cell in marked, way.at(cell), steps[cell]))
