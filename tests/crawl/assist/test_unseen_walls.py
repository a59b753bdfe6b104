"""A stride's doubt is mostly settled without a second plan. It must agree with making one."""

from attrs import evolve

from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.stride_hints import spell_hint
from crawl_py.crawl.magic.plan import plan_at
from crawl_py.engine.grid import UNSEEN, Grid
from crawl_py.geometry.point import Point
from tests.crawl.assist.test_aim_search import CONTENT, cluttered
from tests.stage import staged

ANCHORED = [spell for spell in CONTENT.spells.values() if spell.shape.anchored and spell.hostile]


def walled_up(grid):
    codes = grid.codes.copy()
    codes[codes == UNSEEN] = grid.palette.code_of["rock"]
    return Grid(grid.palette, codes)


def test_a_stride_is_sure_just_when_walling_up_the_unseen_changes_nothing():
    doubted = set()
    for seed in range(6):
        view = cluttered(seed)
        options, grid = Options(view), walled_up(view.grid)
        for footing in options.strides:
            walled = evolve(footing.board, grid=grid)
            for spell in ANCHORED:
                hint, power = spell_hint(options, spell, footing), view.power(spell)
                shown = hint.outcome
                wary = plan_at(walled, footing.hero, spell, power, shown.target or hint.aim)
                is_same = (shown.victims, shown.landings) == (wary.victims, wary.landings)
                is_same &= not spell.shape.seekers or shown.flight == wary.flight
                is_sure = options.is_sure(footing, spell, power, hint.aim, shown)
                assert is_sure == is_same, (seed, footing.step, spell.id)
                if not is_sure:
                    doubted.add(spell.id)
    assert doubted >= {"hailstorm", "maelstrom", "volcano"}


def test_rays_that_hit_nobody_are_unsure_if_an_unseen_wall_could_turn_them():
    player = {"spells": ["starburst"], "refinements": ["rebounding-rays"]}
    view = staged("@.......\n........\n.......a", player=player).view

    def hint():
        options = Options(view)
        east = next(footing for footing in options.strides if footing.step == Point(1, 0))
        return spell_hint(options, view.content.spells["starburst"], east)

    assert hint().is_sure
    view.grid[Point(4, 0)] = "unseen"
    assert not hint().is_sure
