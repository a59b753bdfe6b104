import numpy as np
import pytest

from crawl_py.geometry.shadowcasting import shadowcast
from crawl_py.geometry.sight import SIGHT, field_of_view
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.oracle.lines import sees, sees_wall


def oracle_view(transparent):
    glyphs = np.where(transparent, ".", "#")
    glyphs[len(glyphs) // 2, len(glyphs) // 2] = "@"
    arena = Arena(["".join(row) for row in glyphs])
    seen = np.zeros_like(transparent)
    for (x, y), glyph in arena.glyphs.items():
        seen[y, x] = sees_wall(arena, (x, y)) if glyph == "#" else sees(arena, arena.caster, (x, y))
    return seen


@pytest.mark.parametrize("walls", [0.03, 0.1, 0.2, 0.35, 0.6])
def test_tables_and_shadowcasting_both_see_what_the_oracle_sees(walls):
    rng = np.random.default_rng(1)
    for radius in [*range(SIGHT), *[SIGHT] * 20]:
        transparent = rng.random((2 * radius + 1, 2 * radius + 1)) > walls
        expected = oracle_view(transparent).tolist()
        assert field_of_view(transparent).tolist() == expected
        assert shadowcast(transparent).tolist() == expected


def test_each_window_of_a_stack_is_seen_as_the_oracle_sees_it():
    stack = np.random.default_rng(3).random((5, 2 * SIGHT + 1, 2 * SIGHT + 1)) > 0.2
    assert field_of_view(stack).tolist() == [oracle_view(each).tolist() for each in stack]


def test_a_wider_window_changes_nothing_near_its_centre():
    rng = np.random.default_rng(2)
    for _ in range(30):
        transparent = rng.random((25, 25)) > 0.12
        seen = field_of_view(transparent)
        for rim in range(1, 6):
            inner = np.s_[rim:-rim, rim:-rim]
            assert field_of_view(transparent[inner]).tolist() == seen[inner].tolist()


@pytest.mark.parametrize(
    ("pillar", "grazing", "is_seen"), [((9, 6), (18, 11), True), ((11, 7), (22, 13), False)]
)
def test_far_sight_rounds_as_in_the_games_recorded_under_tcod_21_2_2(pillar, grazing, is_seen):
    transparent = np.ones((51, 51), dtype=bool)
    transparent[25 + pillar[1], 25 + pillar[0]] = False
    assert field_of_view(transparent)[25 + grazing[1], 25 + grazing[0]] == is_seen
