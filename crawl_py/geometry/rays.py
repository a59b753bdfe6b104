"""Straight lines on the grid."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from crawl_py.geometry.point import Cells, Point

_TURN = Point(13, 4)  # A slope of about 17 degrees.


def line(origin: Point, toward: Point, length: int) -> Iterator[tuple[Point, ...]]:
    """Follow the exact line between two centres, and beyond, for `length` steps.

    Each step gives the cell that the line is in. Where it runs along the edge between two cells
    it gives both, the one nearer to the origin's own row or column first.
    """
    for offsets in line_offsets(toward.minus(origin), length):
        yield tuple([origin.plus(offset) for offset in offsets])


@lru_cache(maxsize=512)
def line_offsets(toward: tuple[int, int], length: int) -> tuple[tuple[Point, ...], ...]:
    """The `line` from (0, 0)."""
    dx, dy = toward
    major, minor = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    sign_x, sign_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    steps = []
    for along in range(1, length + 1) if major else ():
        # `along * minor / major`, to the nearest cell. No remainder means an exact tie.
        across, rest = divmod(2 * along * minor + major, 2 * major)
        offsets = (across,) if rest else (across - 1, across)
        if abs(dx) >= abs(dy):
            steps.append(tuple(Point(sign_x * along, sign_y * n) for n in offsets))
        else:
            steps.append(tuple(Point(sign_x * n, sign_y * along) for n in offsets))
    return tuple(steps)


@lru_cache(maxsize=512)
def swept_offsets(toward: Point, length: int) -> Cells:
    """Every cell that a `ray` from (0, 0) might take."""
    return frozenset(chain(*line_offsets(toward, length)))


def ray(origin: Point, toward: Point, length: int, is_open: Callable[[Point], bool]) -> list[Point]:
    """The cells of the line up to the first obstacle. At a tie it takes an open cell."""
    cells = []
    for offsets in line_offsets((toward.x - origin.x, toward.y - origin.y), length):
        for offset in offsets:
            if is_open(cell := origin.plus(offset)):
                cells.append(cell)
                break
        else:
            break
    return cells


def turned_toward(heading: Point, wanted: Point) -> Point:
    """`wanted` if it is within about 17 degrees of `heading`; or else `heading` turned that far."""
    along = heading.x * wanted.x + heading.y * wanted.y  # The dot and cross products.
    aside = heading.x * wanted.y - heading.y * wanted.x
    if along > 0 and abs(aside) * _TURN.x <= along * _TURN.y:
        return wanted
    sine = _TURN.y if aside >= 0 else -_TURN.y
    x, y = heading.x * _TURN.x - heading.y * sine, heading.y * _TURN.x + heading.x * sine
    longest = max(abs(x), abs(y))  # Scaled to 1000, so that repeated turns stay small and whole.
    return Point(*((abs(part) * 1000 // longest) * (1 if part > 0 else -1) for part in (x, y)))
