"""Grades: the cells on which a god makes a follower's attacks stronger or weaker."""

from typing import assert_never

from crawl_py.content.gods import Grade, Where
from crawl_py.content.pictures import FULL, beyond
from crawl_py.geometry.point import SQUARE, Cells, Point

FAR = 4


def graded(
    grades: tuple[Grade, ...], walls: Cells, origin: Point, cell: Point, strength: int = FULL
) -> int:
    """`walls` are the solid cells that the attacker sees, so that a preview is a fact."""
    for grade in grades:
        if _is_such(grade.where, walls, origin, cell):
            strength = grade.strengths[strength]
    return strength


def _is_such(where: Where, walls: Cells, origin: Point, cell: Point) -> bool:
    if cell == origin:
        return False
    offset = cell.minus(origin)
    is_straight, is_diagonal = not (offset.x and offset.y), abs(offset.x) == abs(offset.y)
    match where:
        case "anywhere":
            return True
        case "straight":
            return is_straight
        case "diagonal":
            return is_diagonal
        case "askew":
            return not (is_straight or is_diagonal)
        case "beside":
            return SQUARE.distance(origin, cell) == 1
        case "far":
            return SQUARE.distance(origin, cell) >= FAR
        case "cornered":
            return beyond(cell, origin) in walls
        case "open":
            return walls.isdisjoint(SQUARE.neighbours(cell))
        case _:
            assert_never(where)
