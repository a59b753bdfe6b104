"""Where a push ends. It needs no world, so rules and previews share it."""

from collections.abc import Container

from crawl_py.content.terms import Trait
from crawl_py.engine.grid import Grid
from crawl_py.engine.walking import can_occupy
from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import line


def pushed_to(
    grid: Grid,
    taken: Container[Point],
    traits: tuple[Trait, ...],
    start: Point,
    origin: Point,
    cells: int,
) -> tuple[Point, Point | None]:
    """Where a push straight away from `origin` ends, and any cell that stops it."""
    end, away = start, start.plus(start.minus(origin))
    for options in line(start, away, 0 if "stationary" in traits else cells):
        ground = [cell for cell in options if can_occupy(grid, traits, cell)]
        onward = next((cell for cell in ground if cell not in taken), None)
        if onward is None:
            return end, (*ground, *options)[0]
        end = onward
    return end, None
