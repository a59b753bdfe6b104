"""Mined and vaulted places, whose wide floors are cut for a branch's own ground."""

from itertools import pairwise

from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.layouts.carving import (
    Box,
    blank,
    blob,
    dot,
    elbow,
    inner,
    links,
    made_of,
    paint,
    partition,
    spaced_points,
    speckle,
    winding,
)
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import Point
from crawl_py.geometry.shapes import grown

_BLOCKS = 6
_NAVES = 5


def geodes(grid: Grid, rng: Rng) -> None:
    """Great bubbles in the rock, toothed with crystal. Clear spars stop spells but not sight."""
    centres = spaced_points(Box(15, 14, 50, 42), 7, 17, rng)
    hollows, passages = blank(grid), blank(grid)
    for centre in centres:
        hollows |= blob(grid, centre, rng.between(6, 9), rng.between(5, 7))
    for start, end in links(centres, 60, rng):
        passages |= winding(grid, [start, end], 3, rng)
    paint(grid, grown(hollows), "crystal")
    paint(grid, hollows | passages)
    paint(grid, speckle(hollows & ~inner(hollows) & ~grown(passages), 30, rng), "crystal")
    dot(grid, hollows, 12, "glass", rng)


def seams(grid: Grid, rng: Rng) -> None:
    """Four long slanting galleries with pit props, and the cross-cuts that join them."""
    workings, crossings = blank(grid), list[list[Point]]()
    for top in range(6, 43, 12):
        left, rise = rng.between(8, 14), rng.between(8, 14)
        stops = [Point(left + 17 * n, top + rise * n // 3 + rng.below(3)) for n in range(4)]
        workings |= winding(grid, stops, 5, rng)
        workings |= blob(grid, rng.choice(stops[1:3]).plus(Point(2, 2)), 7, 5)
        crossings.append(stops)
    for upper, lower in pairwise(crossings):
        for index in rng.shuffled(range(4))[:2]:
            workings |= winding(grid, [upper[index], lower[index]], 2, rng)
    paint(grid, workings)
    dot(grid, workings, 22, "crystal", rng)


def cellblocks(grid: Grid, rng: Rng) -> None:
    """Exercise yards, each with a row of cells along its north and south walls."""
    lots = rng.shuffled(partition(Box(10, 12, 60, 46), Point(17, 15), rng))[:_BLOCKS]
    yards = [Box(b.left + 1, b.top + 3, min(b.width - 3, 17), min(b.height - 6, 11)) for b in lots]
    for start, end in links([yard.centre for yard in yards], 70, rng):
        paint(grid, elbow(grid, start, end, 3))
    for yard in yards:
        paint(grid, yard.cells)
        for left in range(yard.left + 1, yard.left + yard.width - 2, 4):
            for top in (yard.top - 2, yard.top + yard.height):
                if rng.chance(60):
                    paint(grid, Box(left, top, 2, 2).cells)
        dot(grid, made_of(grid, "floor"), 1, "stone", rng)


def naves(grid: Grid, rng: Rng) -> None:
    """Halls in the shape of a cross, with a round apse and a few columns."""
    centres = spaced_points(Box(18, 15, 44, 40), _NAVES, 19, rng)
    for start, end in links(centres, 70, rng):
        paint(grid, elbow(grid, start, end, 3))
    for x, y in centres:
        half, way = rng.between(8, 10), rng.choice((-1, 1))
        paint(grid, Box(x - half, y - 4, 2 * half + 1, 9).cells)
        paint(grid, Box(x + 3 * way - 3, y - 7, 7, 15).cells)
        paint(grid, blob(grid, Point(x + half * way, y), 3, 4))
    for x, y in centres:
        for column in (Point(x + dx, y + dy) for dx in (-6, 6) for dy in (-2, 2)):
            if rng.chance(50):
                grid[column] = "metal"
