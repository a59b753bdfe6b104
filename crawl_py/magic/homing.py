"""How wisps find foes. They stay within their caster's reach, and cannot pass a friend."""

from functools import lru_cache

from crawl_py.engine.board import Board, Figure
from crawl_py.geometry.point import Point, squared_distance

_LOST = 10_000


@lru_cache(maxsize=2)
def _steps_to_foes(board: Board, origin: Point, side: str) -> dict[Point, tuple[int, Point]]:
    """For each cell from which a wisp can get to a foe: the steps, and the nearest foe's cell."""
    reach, bodies = board.outlook(origin).reach, board.bodies()
    queue = [cell for cell, body in bodies.items() if body.side != side and cell in reach]
    queue.sort(key=lambda cell: (squared_distance(cell, origin), bodies[cell].id))
    found = {cell: (0, cell) for cell in queue}
    for cell in queue:
        steps, foe = found[cell]
        for neighbour in board.metric.neighbours(cell):
            if neighbour in reach and neighbour not in found and neighbour not in bodies:
                found[neighbour] = (steps + 1, foe)
                queue.append(neighbour)
    return found


def perches(board: Board, caster: Figure) -> list[Point]:
    """The free cells beside the caster, those with the shortest way to a foe first."""
    reach, taken = board.outlook(caster.at).reach, {figure.at for figure in board.figures}
    found = _steps_to_foes(board, caster.at, caster.side)

    def rank(cell: Point) -> tuple[int, int]:
        steps, foe = found.get(cell, (_LOST, cell))
        return steps, squared_distance(cell, foe)

    free = (c for c in board.metric.neighbours(caster.at) if c in reach and c not in taken)
    return sorted(free, key=rank)


def route_to_foe(board: Board, caster: Figure, start: Point) -> list[Point]:
    """The cells from beside `start` to the nearest foe that can be reached; empty if none can."""
    found = _steps_to_foes(board, caster.at, caster.side)
    route: list[Point] = []
    cell = start
    while cell in found and found[cell][0]:
        steps, foe = found[cell]
        onward = (c for c in board.metric.neighbours(cell) if found.get(c) == (steps - 1, foe))
        route.append(cell := min(onward, key=lambda c: squared_distance(c, foe)))
    return route
