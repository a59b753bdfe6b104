"""The fuzzer with gear in play: it passes the true rules, and catches each one that is broken."""

import pytest

from crawl_py.content import bends, catalogue
from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl.magic import spellcasting, strides
from crawl_py.crawl.scenes.script import CastSpell, UseTechnique
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Outfit, Run
from crawl_py.tools.fuzz.dressing import Dresser
from crawl_py.tools.fuzz.machine import explore
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.scenefile import read_trial, scene_text

LEAP = Run(
    Arena("@c...c", worn=("seven-league-boots",)),
    50,
    (CastSpell("starburst", None, False, Point(2, 0)),),
)
TURN = Run(
    Arena("..c. @... ..c.", worn=("skew-lens", "cloak ego:caltrops")),
    0,
    (UseTechnique(Point(1, 0), only_preview=False),),
    Outfit(weapon="mace"),
)
ECHO = Run(Arena("c.@.c", worn=("whispering-conch",)), 50, (CastSpell("starburst", None, False),))


@pytest.mark.parametrize(
    ("run", "module", "name", "broken", "rule"),
    [
        (LEAP, strides, "why_no_leap", lambda *_: "", "stride"),
        (TURN, bends, "eighth_turn", lambda cell: cell, "oracle"),
        (ECHO, spellcasting, "echo_of", lambda *_: 1, "echo"),
    ],
)
def test_a_broken_rule_of_gear_is_caught(monkeypatch, run, module, name, broken, rule):
    assert judge(load_content(), run) is None
    with monkeypatch.context() as patch:
        patch.setattr(module, name, broken)
        catalogue._bent.cache_clear()
        violation = judge(load_content(), run)
    catalogue._bent.cache_clear()
    assert violation.rule == rule


@pytest.mark.parametrize("run", [LEAP, TURN])
def test_a_scene_keeps_gear_and_leaps(tmp_path, run):
    (path := tmp_path / "scene.toml").write_text(scene_text(run))
    assert read_trial(load_content(), path) == run


def test_a_long_run_wears_gear():
    content, rng = load_content(), Rng(1)
    endings = explore(content, ["starburst"], rng, Dresser(content, rng, 100))
    assert {(bool(run.arena.worn), violation) for run, violation in endings} == {(True, None)}
