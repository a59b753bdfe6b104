"""Steps counted with bits must agree with tcod's search."""

import numpy as np
import pytest

from crawl_py.core.rng import Rng
from crawl_py.geometry.paths import distance_map, window_around
from crawl_py.geometry.point import DIAMOND, SQUARE, Point, squared_distance
from crawl_py.geometry.spots import cell_of, lengths_in, spot_of
from crawl_py.geometry.step_map import StepMap


@pytest.mark.parametrize("metric", [SQUARE, DIAMOND], ids=["square", "diamond"])
def test_distances_and_steps_are_those_of_a_search(metric):
    for seed in range(30):
        rng, width, height = Rng(seed), (1 + seed % 9, 26)[seed % 10 == 9], 1 + seed % 7
        is_open = np.array([[rng.chance(65) for _ in range(width)] for _ in range(height)])
        goal, radius = Point(rng.below(width), rng.below(height)), (1, 2, 4, 200)[seed % 4]
        corner, window = window_around(goal, radius)
        cells = rng.shuffled([Point(x, y) for x in range(width) for y in range(height)])
        blocked = cells[: seed % 3]
        counted = StepMap(is_open[window], goal, radius, metric, map(spot_of, blocked))
        for x, y in blocked:
            is_open[y, x] = False
        searched = distance_map(is_open[window].astype(np.int32), [goal], metric, corner)
        for cell in cells:
            for each in (cell, *metric.neighbours(cell)):
                assert counted.at(spot_of(each)) == searched.at(each), (seed, each)
            closer = [c for c in metric.neighbours(cell) if searched.at(c) < searched.at(cell)]
            closer.sort(key=lambda c: (searched.at(c), squared_distance(c, goal), c))
            offered = []
            while spot := counted.step_closer(spot_of(cell), offered.__contains__):
                offered.append(spot)
            assert [*map(cell_of, offered)] == closer, (seed, cell)


def test_spots_keep_their_cells_and_distances_on_the_largest_map():
    cells = [Point(x, y) for x in (0, 1, 199) for y in (0, 1, 199)]
    assert all(spot_of(cell) and cell_of(spot_of(cell)) == cell for cell in cells)
    for one in cells:
        for other in cells:
            apart = abs(one.x - other.x) + abs(one.y - other.y)
            assert lengths_in(DIAMOND)(spot_of(one) - spot_of(other)) == apart
