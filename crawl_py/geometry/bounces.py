"""A bolt that reflects off walls as in a mirror.

The line is traced straight, as if the walls were windows onto mirrored rooms, and each of its steps
is folded back into the real one.
"""

from collections.abc import Callable, Iterator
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


@lru_cache(maxsize=2048)
def _step(fold: _Fold, start: Point, end: Point) -> Point:
    """A step of the straight line, as the real room has it."""
    return Point(0, 0).plus(fold.x_axis, end.x - start.x).plus(fold.y_axis, end.y - start.y)


@cache
def _mirrored(fold: _Fold, normal: Point) -> _Fold:
    """After a mirror that faces along `normal`, which is straight or diagonal."""
    size = normal.x**2 + normal.y**2

    def reflect(axis: Point) -> Point:
        return axis.plus(normal, -2 * (axis.x * normal.x + axis.y * normal.y) // size)

    return _Fold(reflect(fold.x_axis), reflect(fold.y_axis))


def bouncing_ray(
    origin: Point,
    toward: Point,
    length: int,
    is_wall: Callable[[Point], bool],
    is_clear: Callable[[Point], bool],
    reflects: Callable[[Point], bool],
) -> Iterator[tuple[Point, bool]]:
    """Each cell acted on, in order, and whether the bolt had bounced by then.

    A cell that is neither a wall nor clear is unknown: the bolt may enter it, but never turns
    toward it.
    """
    straight = origin.x == toward.x or origin.y == toward.y
    cell, unfolded, fold, used, bounced = origin, Point(0, 0), _UNFOLDED, 0, False
    for options in line_offsets(toward.minus(origin), length):
        last, unfolded = unfolded, options[0]
        step = _step(fold, last, unfolded)
        blocked = is_wall(ahead := cell.plus(step))
        if blocked and len(options) > 1:
            aside = cell.plus(_step(fold, last, options[1]))
            if not is_wall(aside):
                ahead, unfolded, blocked = aside, options[1], False
        if not blocked:
            cell, used = ahead, used + 1
        elif reflects(ahead):
            normal, slide = _mirror(cell, step, straight, is_clear)
            fold, bounced = _mirrored(fold, normal), True
            cell, used = cell.plus(slide), used + BOUNCE_COST + any(slide)
        else:
            return
        if used > length:
            return
        yield cell, bounced


def _mirror(
    cell: Point, step: Point, straight: bool, is_clear: Callable[[Point], bool]
) -> tuple[Point, Point]:
    """The way that the wall faces, and the step that a glancing bolt takes along it."""
    stay = Point(0, 0)
    if step.x and step.y:
        across, down = Point(step.x, 0), Point(0, step.y)
        if is_clear(cell.plus(across)) == is_clear(cell.plus(down)):
            return step, stay
        return (down, across) if is_clear(cell.plus(across)) else (across, down)
    for side in (Point(-step.y, step.x), Point(step.y, -step.x)) if straight else ():
        is_open = is_clear(cell.plus(side)) and is_clear(cell.plus(side).plus(step))
        if is_open and not is_clear(cell.plus(side, -1)):
            return step.minus(side), stay
    return step, stay
