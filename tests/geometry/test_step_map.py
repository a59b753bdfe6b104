"""Steps counted with bits must agree with tcod's search."""

import numpy as np
import pytest

from crawl_py.core.rng import Rng
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import DIAMOND, SQUARE, Point, squared_distance
from crawl_py.geometry.step_map import StepMap


@pytest.mark.parametrize("metric", [SQUARE, DIAMOND], ids=["square", "diamond"])
def test_distances_and_steps_are_those_of_a_search(metric):
    for seed in range(30):
        rng, width, height, corner = Rng(seed), 1 + seed % 9, 1 + seed % 7, Point(seed % 3, 2)
        is_open = np.array([[rng.chance(65) for _ in range(width)] for _ in range(height)])
        goal = corner.plus(Point(rng.choice(range(width)), rng.choice(range(height))))
        counted = StepMap(is_open, corner, goal, metric)
        searched = distance_map(is_open.astype(np.int32), [goal], metric, corner)
        offsets = [Point(x, y) for x in range(-2, width + 2) for y in range(-2, height + 2)]
        for cell in rng.shuffled(corner.plus_each(offsets)):
            assert counted.at(cell) == searched.at(cell), (seed, cell)
            closer = [c for c in metric.neighbours(cell) if searched.at(c) < searched.at(cell)]
            closer.sort(key=lambda c: (searched.at(c), squared_distance(c, goal), c))
            assert list(counted.steps_closer(cell)) == closer, (seed, cell)
