"""Laying a branch's own ground over a layout. The foot of every wall stays plain floor."""

from collections.abc import Iterator
from itertools import cycle

from crawl_py.content.branches import Branch, Ground
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.layouts.carving import blank, blob, inner, made_of, speckle
from crawl_py.engine.grid import Grid
from crawl_py.geometry.sight import Mask, cells_of


def sow_ground(grid: Grid, branch: Branch, rng: Rng) -> None:
    if not branch.ground:
        return
    clear = inner(made_of(grid, "floor"))
    for ground in branch.ground:
        area = clear & made_of(grid, "floor")
        for cells, terrain in zip(_plots(grid, ground, area, rng), cycle(ground.terrain)):
            grid.codes[cells] = grid.palette.code_of[terrain]


def _plots(grid: Grid, ground: Ground, area: Mask, rng: Rng) -> Iterator[Mask]:
    match ground.lies_in:
        case "dots":
            for _ in ground.terrain:
                yield speckle(area, max(1, ground.share // len(ground.terrain)), rng)
        case "rows":
            for y in range(grid.height):
                if y * ground.share // 100 < (y + 1) * ground.share // 100:
                    row = blank(grid)
                    row[y] = area[y]
                    yield row
        case "drifts":
            bare, wanted = area.copy(), area.sum() * (100 - ground.share) // 100
            centres = iter(rng.shuffled(cells_of(area)))
            while bare.sum() > wanted:
                drift = blob(grid, next(centres), rng.between(1, 2), rng.between(1, 2)) & bare
                bare &= ~drift
                yield drift
