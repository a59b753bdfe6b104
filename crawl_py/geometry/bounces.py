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
_Pair = tuple[int, int]  # It equals a Point, and takes a tenth of the time to make.


class _Fold(NamedTuple):
    """Where the line's own x and y axes now point."""

    x_axis: Point
    y_axis: Point


_ZERO = Point(0, 0)
_UNFOLDED = _Fold(Point(1, 0), Point(0, 1))


@lru_cache(maxsize=1024)
def _folded(toward: Point, length: int, fold: _Fold) -> tuple[tuple[_Pair, ...], ...]:
    """The `line_offsets`, as the real room has them."""
    (xx, xy), (yx, yy) = fold
    return tuple(
        tuple((x * xx + y * yx, x * xy + y * yy) for x, y in options)
        for options in line_offsets(toward, length)
    )


@cache
def _mirrored(fold: _Fold, normal: _Pair) -> _Fold:
    """After a mirror that faces along `normal`, which is straight or diagonal."""
    x, y = normal

    def reflect(axis: Point) -> Point:
        return axis.plus(Point(x, y), -2 * (axis.x * x + axis.y * y) // (x * x + y * y))

    return _Fold(reflect(fold.x_axis), reflect(fold.y_axis))


def bouncing_ray(
    origin: Point,
    toward: Point,
    length: int,
    clear: Container[_Pair],
    is_wall: Callable[[Point], bool],
    reflects: Callable[[Point], bool],
) -> list[Point]:
    """The `clear` cells that it acts on, in order.

    A cell that is neither clear nor a wall is unknown. The bolt passes over it until it has
    bounced, and after that ends there. It never turns toward one.
    """
    heading = toward.minus(origin)
    line, fold, has_bounced = _folded(heading, length, _UNFOLDED), _UNFOLDED, False
    x, y = origin  # Where the bolt seems to have come from.
    cell: _Pair = origin
    cells, used = [], 0
    for along in range(len(line)):
        for dx, dy in line[along]:
            if (ahead := (x + dx, y + dy)) in clear or not is_wall(Point(*ahead)):
                cell, used = ahead, used + 1
                break
        else:
            dx, dy = line[along][0]
            if not reflects(wall := Point(x + dx, y + dy)):
                break
            normal, slid = _mirror(cell, wall, clear, is_straight=0 in heading)
            cell, used = slid, used + BOUNCE_COST + (slid != cell)
            fold, has_bounced = _mirrored(fold, normal), True
            line = _folded(heading, length, fold)
            dx, dy = line[along][0]
            x, y = cell[0] - dx, cell[1] - dy
        if used > length:
            break
        if cell in clear:
            cells.append(cell)
        elif has_bounced:
            break
    return _ZERO.plus_each(cells)


def _mirror(
    cell: _Pair, wall: Point, clear: Container[_Pair], *, is_straight: bool
) -> tuple[_Pair, _Pair]:
    """The way that the wall faces, and the bolt's next cell: a glancing one slides along it."""
    x, y = cell
    dx, dy = step = wall.x - x, wall.y - y
    if dx and dy:
        across, down = (x + dx, y), (x, y + dy)
        if (across in clear) == (down in clear):
            return step, cell
        return ((0, dy), across) if across in clear else ((dx, 0), down)
    for side_x, side_y in ((-dy, dx), (dy, -dx)) if is_straight else ():
        is_open = (x + side_x, y + side_y) in clear and (wall.x + side_x, wall.y + side_y) in clear
        if is_open and (x - side_x, y - side_y) not in clear:
            return (dx - side_x, dy - side_y), cell
    return step, cell
