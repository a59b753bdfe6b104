"""What the rules take from Python and from libraries has only one right answer."""

import hashlib
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from crawl_py.core.rng import Rng
from crawl_py.expedition.tactics.policy.positioning import Positioning
from crawl_py.expedition.tactics.policy.stakes import Stakes
from crawl_py.geometry.paths import UNREACHABLE, distance_map
from crawl_py.geometry.point import DIAMOND, SQUARE, Point
from tests.expedition.tactics.field import Field

# A point's hash is the same under every PYTHONHASHSEED, so it is changed by hand.
REHASH_POINTS = """
from crawl_py.geometry.point import Point
Point.__hash__ = lambda point: hash((point.y, point.x, 7))
"""
PLAY = "from tests.fingerprints import main; main()"


def test_no_game_rests_on_the_order_of_a_set():
    def games(prelude, hash_seed):
        command = [sys.executable, "-c", prelude + PLAY, "--games", "1", "--commands", "120"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2])
        return printed.splitlines()

    usual = games("", "1")
    assert len(usual) == 4
    assert games(REHASH_POINTS, "2") == usual


def test_a_stream_is_the_standard_mersenne_twister():
    """numpy has its own code for it, which it has frozen. Its key is the seed in 32-bit words."""
    digest = hashlib.sha256(b"7/level").digest()
    reference = np.random.RandomState(np.frombuffer(digest[::-1], dtype="<u4"))
    stream = Rng(7, "level")
    expected = [int(fraction * 2**53) for fraction in reference.random_sample(1000)]
    assert [stream.below(2**53) for _ in expected] == expected


def cheapest_ways(costs, goals, metric):
    """By improving on each cell's best until none can be."""
    best, is_settled = dict.fromkeys(goals, 0), False
    while not is_settled:
        is_settled = True
        for (x, y), (dx, dy) in product(list(best), metric.steps):
            cost = costs.get(cell := (x + dx, y + dy))
            if cost and best[x, y] + cost < best.get(cell, UNREACHABLE):
                best[cell], is_settled = best[x, y] + cost, False
    return best


@pytest.mark.parametrize("metric", [SQUARE, DIAMOND], ids=["square", "diamond"])
def test_tcod_gives_the_least_cost_of_every_cell(metric):
    rng, cells = Rng(1), [Point(x, y) for y in range(8) for x in range(11)]
    for _ in range(40):
        costs = {cell: rng.choice([0, 0, 1, 1, 1, 3, 20]) for cell in cells}
        goals = rng.shuffled(cells)[: rng.between(0, 3)]
        array = np.array(list(costs.values()), dtype=np.int32).reshape(8, 11)
        found = distance_map(array, goals, metric)
        reached = {cell: found.at(cell) for cell in cells if found.reaches(cell)}
        assert reached == cheapest_ways(costs, goals, metric)


def test_the_expedition_bot_adds_up_danger_from_left_to_right():
    """From Python 3.12 on, `sum` gives 0.6 here, which is one rounding step less."""
    field = Field("wizard", "@..")
    footing = Positioning(Stakes(field.view.board), field["@"], None)
    footing._threats = [(0, 0, 1, hurt) for hurt in (0.1, 0.2, 0.3)]
    assert footing.danger(Point(0, 0)) == (0.1 + 0.2) + 0.3
