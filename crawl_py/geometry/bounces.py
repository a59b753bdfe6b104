"""A bolt that reflects off walls as in a mirror.

The line is traced straight, as if the walls were windows onto mirrored rooms, and each of its steps
is folded back into the real one.
"""

from collections.abc import Callable, Container
from functools import cache, lru_cache
from typing import NamedTuple

from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import line_offsets

BOUNCE_COST = 2


class _Fold(NamedTuple):
    """Where the line's own x and y axes now point."""

    x_axis: Point
    y_axis: Point


_UNFOLDED = _Fold(Point(1, 0), Point(0, 1))


@lru_cache(maxsize=1024)
def _folded(toward: Point, length: int, fold: _Fold) -> tuple[tuple[Point, ...], ...]:
    """The `line_offsets`, as the real room has them."""
    (xx, xy), (yx, yy) = fold
    return tuple(
        tuple(Point(x * xx + y * yx, x * xy + y * yy) for x, y in options)
        for options in line_offsets(toward, length)
    )


@cache
def _mirrored(fold: _Fold, normal: Point) -> _Fold:
    """After a mirror that faces along `normal`, which is straight or diagonal."""
    x, y = normal

    def reflect(axis: Point) -> Point:
        return axis.plus(normal, -2 * (axis.x * x + axis.y * y) // (x * x + y * y))

    return _Fold(reflect(fold.x_axis), reflect(fold.y_axis))


def bouncing_ray(
    origin: Point,
    toward: Point,
    length: int,
    clear: Container[Point],
    is_wall: Callable[[Point], bool],
    reflects: Callable[[Point], bool],
) -> list[Point]:
    """The `clear` cells that it acts on, in order.

    A cell that is neither clear nor a wall is unknown. The bolt passes over it until it has
    bounced, and after that ends there. It never turns toward one.
    """
    heading = toward.minus(origin)
    line, fold, has_bounced = _folded(heading, length, _UNFOLDED), _UNFOLDED, False
    source = cell = origin  # `source` is where the bolt seems to have come from.
    cells, used = [], 0
    for along in range(len(line)):
        for offset in line[along]:
            if (ahead := source.plus(offset)) in clear or not is_wall(ahead):
                cell, used = ahead, used + 1
                break
        else:
            if not reflects(wall := source.plus(line[along][0])):
                break
            normal, slid = _mirror(cell, wall, clear, is_straight=0 in heading)
            cell, used = slid, used + BOUNCE_COST + (slid != cell)
            fold, has_bounced = _mirrored(fold, normal), True
            line = _folded(heading, length, fold)
            source = cell.minus(line[along][0])
        if used > length:
            break
        if cell in clear:
            cells.append(cell)
        elif has_bounced:
            break
    return cells


def _mirror(
    cell: Point, wall: Point, clear: Container[Point], *, is_straight: bool
) -> tuple[Point, Point]:
    """The way that the wall faces, and the bolt's next cell: a glancing one slides along it."""
    dx, dy = step = wall.minus(cell)
    if dx and dy:
        across, down = cell.plus_each(((dx, 0), (0, dy)))
        if (across in clear) == (down in clear):
            return step, cell
        return (Point(0, dy), across) if across in clear else (Point(dx, 0), down)
    for side in (Point(-dy, dx), Point(dy, -dx)) if is_straight else ():
        if cell.plus(side) in clear and wall.plus(side) in clear and cell.minus(side) not in clear:
            return step.minus(side), cell
    return step, cell
