"""A stride's doubt is mostly settled without a second plan. It must agree with making one."""

from attrs import evolve

from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.stride_hints import spell_hint
from crawl_py.crawl.magic.plan import plan
from crawl_py.engine.grid import UNSEEN, Grid
from tests.crawl.assist.test_aim_search import CONTENT, cluttered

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
                shown, wary = hint.outcome, plan(walled, footing.hero, spell, power, hint.aim)
                is_same = (shown.victims, shown.landings) == (wary.victims, wary.landings)
                is_sure = options.is_sure(footing, spell, power, hint.aim, shown)
                assert is_sure == is_same, (seed, footing.step, spell.id)
                if not is_sure:
                    doubted.add(spell.id)
    assert doubted >= {"hailstorm", "maelstrom", "volcano"}
