"""The workshop, the fuzzer and the bot's report, with refinements."""

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.crawl.bot_games import Result
from crawl_py.crawl.bot_report import balance
from crawl_py.crawl.magic import areas
from crawl_py.crawl.setup import Setup
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Case
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.scenefile import read_trial, scene_text
from crawl_py.tools.fuzz.shrinking import shrink
from crawl_py.tools.workshop.arena import Bout

CONTENT = load_content()


def test_the_arena_tries_a_refined_spell_but_not_another_spells_refinement():
    bout = Bout(CONTENT, "starburst", Setup(seed=1), refinements=("dwarf-star",))
    assert bout.game().view.content.spells["starburst"].shape.reach(50) == 3
    with pytest.raises(UserError, match="starburst has no refinement 'still-eye'; it has"):
        evolve(bout, refinements=("still-eye",)).game()


def test_a_fault_in_a_refined_spell_is_shrunk_to_its_refinement(monkeypatch, tmp_path):
    case = Case(Arena("#m@..", refinements=("corona", "rebounding-rays", "saltire")), "starburst")
    assert judge(CONTENT, case) is None
    monkeypatch.setattr(areas, "ricochet", areas.beam)
    small, _ = shrink(case, judge(CONTENT, case), lambda trial: judge(CONTENT, trial))
    assert small.arena.refinements == ("rebounding-rays",)
    (path := tmp_path / "case.toml").write_text(scene_text(small))
    assert read_trial(CONTENT, path) == small


def test_the_report_counts_the_games_and_wins_of_each_refinement():
    lost = Result(0, "conjurer", "died", 1, "", 1, 0, "", 1, None, {}, (), refinements=("a", "b"))
    results = [lost, evolve(lost, outcome="won", refinements=("b",))]
    assert balance(results)["refinements"] == {
        "a": {"games": 1, "wins": 0},
        "b": {"games": 2, "wins": 1},
    }
