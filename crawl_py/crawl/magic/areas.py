"""Shapes on a board. Each uses only what can be seen from its origin, so none can leak."""

from crawl_py.crawl.board import Board
from crawl_py.engine.grid import Grid
from crawl_py.geometry.bounces import bouncing_ray
from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.rays import line, ray
from crawl_py.geometry.shapes import annulus_mask, disc
from crawl_py.geometry.sight import cells_of, point_table


def beam(board: Board, origin: Point, toward: Point, length: int) -> list[Point]:
    """A line may clip the corner of a cell that is out of sight. It passes, and does nothing."""
    outlook, distance = board.outlook(origin), board.metric.distance
    reach, barriers = outlook.reach, outlook.barriers
    cells = ray(
        origin, toward, length, lambda c: c in reach or (c not in barriers and c in board.grid)
    )
    while cells and distance(origin, cells[-1]) > length:
        cells.pop()
    return [cell for cell in cells if cell in reach]


def ricochet(board: Board, origin: Point, toward: Point, length: int) -> list[Point]:
    """As `beam`, but bouncing. Once it has bounced, it ends where it leaves the caster's reach."""
    outlook, grid = board.outlook(origin), board.grid
    return bouncing_ray(
        origin,
        toward,
        length,
        clear=outlook.reach,
        is_wall=lambda cell: cell in outlook.barriers or cell not in grid,
        reflects=lambda cell: not grid[cell].earthed,
    )


def rebounds(board: Board, origin: Point, length: int) -> list[Point]:
    """Of a bouncing ray in every direction: each cell but the origin, once for each crossing."""
    rays = (ricochet(board, origin, origin.plus(step), length) for step in board.metric.steps)
    return sorted(cell for spoke in rays for cell in spoke if cell != origin)


def ring(board: Board, origin: Point, inner: int, outer: int) -> Cells:
    """The `annulus` in reach. To pick its cells from the map's own is quicker than to make them."""
    corner, window = window_around(origin, outer)
    points = point_table(board.grid.width, board.grid.height)[window]
    left, top = corner.x - origin.x + outer, corner.y - origin.y + outer
    height, width = points.shape
    mask = annulus_mask(inner, outer, board.metric)[top : top + height, left : left + width]
    return board.outlook(origin).reach.intersection(points[mask].tolist())


def blast(board: Board, origin: Point, centre: Point, radius: int) -> Cells:
    """A burst spreads from cell to open cell, so a wall shelters what is right behind it."""
    reach, cells = board.outlook(origin).reach, frozenset({centre})
    if (whole := disc(centre, radius, board.metric)) <= reach:
        return whole
    for _ in range(radius):
        cells |= beside(board, cells) & reach
    return cells


def in_line_of(board: Board, origin: Point, centre: Point) -> Cells:
    """The cells with a clear line from both. A wall that `origin` cannot see blocks nothing."""
    outlook, grid = board.outlook(origin), board.grid
    seen = Grid.filled(grid.palette, grid.width, grid.height, "floor")
    for cell in outlook.barriers:
        seen.codes[cell.y, cell.x] = grid.codes[cell.y, cell.x]
    return outlook.reach & seen.outlook(centre).reach


def beside(board: Board, cells: Cells) -> Cells:
    return board.metric.beside(cells)


def walls_near(board: Board, origin: Point, radius: int) -> Cells:
    """The walls within `radius` that border the caster's reach. Glass and doors are no walls."""
    outlook, grid = board.outlook(origin), board.grid
    return frozenset(
        cell
        for cell in disc(origin, radius, board.metric)
        if (cell in outlook.barriers or cell not in grid)
        and grid[cell].opaque
        and not grid[cell].opens_to
        and not outlook.reach.isdisjoint(board.metric.neighbours(cell))
    )


def chain(board: Board, origin: Point, conductors: Cells, hops: int) -> Cells:
    """The origin's neighbours, and the bodies so many hops on. A hop starts at a conductor."""
    reach, bodies = board.outlook(origin).reach - {origin}, board.bodies()
    cells = reach.intersection(board.metric.neighbours(origin))
    for _ in range(hops):
        cells |= beside(board, cells & conductors).intersection(reach, bodies)
    return cells


def fuel(board: Board, origin: Point) -> Cells:
    burns = board.fumes.union(cells_of(board.grid.where(lambda terrain: terrain.flammable)))
    return (board.outlook(origin).reach & burns) - {origin}


def tainted(board: Board, origin: Point) -> Cells:
    poisoned = {cell for cell, body in board.bodies().items() if body.poison and cell != origin}
    return fuel(board, origin) | (board.outlook(origin).reach & poisoned)


def tunnel(board: Board, origin: Point, toward: Point, length: int) -> list[Point]:
    """It keeps off the map's rim, and ends at a wall in sight that is too hard to dig."""
    barriers, grid, cells = board.outlook(origin).barriers, board.grid, []
    for cell, *_ in line(origin, toward, length):
        inside = 0 < cell.x < grid.width - 1 and 0 < cell.y < grid.height - 1
        if not inside or (cell in barriers and not grid[cell].diggable):
            break
        cells.append(cell)
    return cells
