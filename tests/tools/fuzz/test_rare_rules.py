"""Faults in rules that an ordinary cast seldom gets to."""

import pytest
from attrs import evolve

from crawl_py.content.gods import Grade
from crawl_py.core.rng import Rng
from crawl_py.crawl.magic import chances, plan
from crawl_py.crawl.magic.effects import on_cells
from crawl_py.crawl.rules.dungeon import restless_ground
from crawl_py.geometry import rays
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Case
from crawl_py.tools.fuzz.drills import DRILLS, drill_run
from crawl_py.tools.fuzz.probes import with_probes
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.scenefile import read_trial
from tests.tools.fuzz.faults import DRAWN

LASSOS = """
seed = 0
script = ["cast probe-shove", "wait 1", "wait 1"]
map = '''
...
...
.kk
..@
'''

[player]
power = 0
god = "none"
on = ">"

[legend]
k = { monster = "bolas-spider", hp = 200 }
"""


def first_rule_broken(trials):
    found = (judge(with_probes(DRAWN), trial) for trial in trials)
    return next((violation.rule for violation in found if violation), None)


def test_an_orb_that_turns_too_far_is_caught_with_no_orb_cast(monkeypatch):
    trials = [Case(Arena("@"), "blink")]
    assert first_rule_broken(trials) is None
    monkeypatch.setattr(rays, "_TURN", Point(13, 5))
    assert first_rule_broken(trials) == "geometry"


def test_a_preview_that_ignores_a_guard_is_caught_though_no_letter_has_one(monkeypatch):
    monkeypatch.setattr(chances, "past_guard", lambda *_: 100)
    trials = (Case(Arena("m@e", seed=seed), "iron-shot") for seed in range(60))
    assert first_rule_broken(trials) == "promise"


def test_a_clinger_who_outlasts_its_wall_is_caught_by_a_drill(monkeypatch):
    drill = next(drill for drill in DRILLS if "probe-shove probe-bore" in drill.script)
    trials = [drill_run(Rng(0), with_probes(DRAWN), evolve(drill, glyphs="d"))]
    assert first_rule_broken(trials) is None
    monkeypatch.setattr(on_cells, "lose_grip", lambda *_: None)
    assert first_rule_broken(trials) == "effect"


@pytest.mark.parametrize(
    ("probe", "module", "rule"),
    [("probe-leys", plan, "is_focused"), ("probe-slabs", restless_ground, "gives_way_behind")],
)
def test_ground_that_does_nothing_is_caught_by_a_drill(monkeypatch, probe, module, rule):
    drill = next(drill for drill in DRILLS if probe in drill.script)
    trials = [drill_run(Rng(seed), with_probes(DRAWN), drill) for seed in range(4)]
    assert first_rule_broken(trials) is None
    monkeypatch.setattr(module, rule, lambda *_: False)
    assert first_rule_broken(trials)


def test_overkill_by_a_strong_torment_breaks_no_promise():
    """Half as much again, twice over, of half its HP is more than the foe has left."""
    strong_beside = (Grade(where="beside", marks="xXX"),)
    arenas = (Arena("@v", seed=seed, grades=strong_beside) for seed in range(10))
    assert first_rule_broken(Case(arena, "probe-undertow") for arena in arenas) is None


def test_a_lasso_may_only_renew_a_hold(tmp_path):
    """The second spider's lasso falls on one whom the first has just reeled in and webbed."""
    (path := tmp_path / "scene.toml").write_text(LASSOS)
    assert first_rule_broken([read_trial(with_probes(DRAWN), path)]) is None
