"""The Geode, the Oubliette, the Organ and the Lair's grass, as they are built."""

import pytest

from crawl_py.crawl.route.drawing import draw_route
from crawl_py.engine.features import Place
from tests.crawl.levels.survey import CONTENT, cells_with, items_of, level_at, monsters_of

PIPES = ("bass-pipe", "tenor-pipe", "treble-pipe")


def test_the_fork_is_the_lair_or_the_geode_and_each_side_branch_is_in_some_games():
    routes = [draw_route(CONTENT, seed, "dungeon", 5) for seed in range(12)]
    for route in routes:
        ways = {gate.inner.branch for gate in route.fork_on(Place("dungeon", 8))}
        assert ways == {"lair", "geode"}
        assert route.below(Place("geode", 3)) == Place("nest", 1)
    for side in ("cistern", "foundry", "oubliette", "organ"):
        assert 0 < sum(side in route.branches for route in routes) < len(routes)


@pytest.mark.parametrize(
    ("branch", "kinds"),
    [
        ("lair", ["tall-grass"]),
        ("geode", ["ley-stone"]),
        ("oubliette", ["tipping-slab"]),
        ("organ", PIPES),
    ],
)
def test_a_branch_has_its_own_ground_all_over(branch, kinds):
    grid = level_at(0, branch, 1).grid
    assert all(len(cells_with(grid, kind)) >= 30 for kind in kinds)


@pytest.mark.parametrize(
    ("branch", "keeper"), [("oubliette", "head-gaoler"), ("organ", "organist")]
)
def test_a_side_branch_ends_with_a_keeper_and_a_prize(branch, keeper):
    for seed in range(3):
        last = level_at(seed, branch, 2)
        assert keeper in monsters_of(last).values()
        assert sum(kind.id != "gold" for kind in items_of(last)) >= 6


@pytest.mark.parametrize("branch", ["geode", "oubliette", "organ"])
def test_those_who_are_met_together_differ_in_glyph(branch):
    branch = CONTENT.branches[branch]
    glyphs = [CONTENT.monsters[row.monster].glyph for row in (*branch.monsters, *branch.uniques)]
    assert len(set(glyphs)) == len(glyphs)


@pytest.mark.parametrize("key", ["glyph", "fancy_glyph"])
def test_the_pipes_can_be_told_apart_without_colour(key):
    pipes = (CONTENT.terrain[f"{voice}-pipe"] for voice in ("bass", "tenor", "treble"))
    assert len({getattr(pipe, key) for pipe in pipes}) == 3
