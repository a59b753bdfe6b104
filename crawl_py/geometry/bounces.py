"""A bolt that reflects off walls as in a mirror.

The line is traced straight, as if the walls were windows onto mirrored rooms, and each of its steps
is folded back into the real one.
"""

from collections.abc import Callable, Iterator

from attrs import frozen

from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import line

BOUNCE_COST = 2


@frozen
class _Fold:
    """Where the line's own x and y axes now point."""

    x_axis: Point = Point(1, 0)
    y_axis: Point = Point(0, 1)

    def of(self, dx: int, dy: int) -> Point:
        (xx, xy), (yx, yy) = self.x_axis, self.y_axis
        return Point(xx * dx + yx * dy, xy * dx + yy * dy)

    def mirrored(self, normal: Point) -> "_Fold":
        """After a mirror that faces along `normal`, which is straight or diagonal."""
        size = normal.x**2 + normal.y**2

        def reflect(axis: Point) -> Point:
            return axis.plus(normal, -2 * (axis.x * normal.x + axis.y * normal.y) // size)

        return _Fold(reflect(self.x_axis), reflect(self.y_axis))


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
    cell, unfolded, fold, used, bounced = origin, origin, _Fold(), 0, False
    for options in line(origin, toward, length):
        last, unfolded = unfolded, options[0]
        step = fold.of(unfolded.x - last.x, unfolded.y - last.y)
        blocked = is_wall(ahead := cell.plus(step))
        if blocked and len(options) > 1:
            aside = cell.plus(fold.of(*options[1].minus(last)))
            if not is_wall(aside):
                ahead, unfolded, blocked = aside, options[1], False
        if not blocked:
            cell, used = ahead, used + 1
        elif reflects(ahead):
            normal, slide = _mirror(cell, step, straight, is_clear)
            fold, bounced = fold.mirrored(normal), True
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
