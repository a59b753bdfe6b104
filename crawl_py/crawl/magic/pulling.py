"""Where a pull leaves its victims. The preview and the rule share this, and it rolls no dice."""

from collections.abc import Container, Iterable

from crawl_py.content.terms import Trait
from crawl_py.crawl.board import Board, Figure
from crawl_py.engine.grid import Grid
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.point import SQUARE, Cells, Point
from crawl_py.geometry.rays import ray

Landings = tuple[tuple[Figure, Point], ...]  # Each who moves, and where to.


def pulled_to(
    grid: Grid,
    reach: Cells,
    taken: Container[Point],
    traits: tuple[Trait, ...],
    start: Point,
    goal: Point,
    cells: int,
) -> Point:
    """It keeps within the magic's `reach`, so that no unseen cell has a say in the preview."""
    if "stationary" in traits:
        return start

    def is_free(cell: Point) -> bool:
        return cell in reach and cell not in taken and can_stand(traits, grid[cell])

    way = ray(start, goal, min(cells, SQUARE.distance(start, goal)), is_free)
    return way[-1] if way else start


def in_pulling_order(victims: Iterable[Figure], goal: Point) -> list[Figure]:
    """The nearest goes first, which clears the way for the rest."""
    return sorted(victims, key=lambda victim: (SQUARE.distance(goal, victim.at), victim.id))


def landings_of(
    board: Board, caster: Figure, pulled: Iterable[Figure], goal: Point, cells: int
) -> Landings:
    """`pulled` are in order. One who is hit twice is there twice."""
    reach, taken = board.outlook(caster.at).reach, set(board.bodies())
    moves: dict[int, tuple[Figure, Point]] = {}
    for foe in pulled:
        start = moves[foe.id][1] if foe.id in moves else foe.at
        end = pulled_to(board.grid, reach, taken, foe.stats.traits, start, goal, cells)
        if end != start:
            taken ^= {start, end}
            moves[foe.id] = foe, end
    return tuple(moves.values())
