"""The fuzzer passes each species' rule, and notices when one is broken."""

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.crawl.magic import aftermath, follow_through, strides
from crawl_py.crawl.rules.combat import odds
from crawl_py.crawl.scenes.script import CastSpell, Walk
from crawl_py.engine import walking
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Outfit, Run
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.scenefile import read_trial, scene_text

CONTENT = load_content()


def run_as(species):
    """It first walks off the stairs, on which no ground can be left."""
    arena = Arena("..m. .... .... @...", species=species)
    stride = CastSpell("crossfire", None, False, Point(1, -1))
    outfit = Outfit("crossfire", mp=1 if species == "djinni" else 9)
    return Run(arena, 20, (Walk(Point(0, -1)), stride), outfit)


def without(**parts):
    return lambda *args: evolve(aftermath.plan_aftermath(*args), **parts)


@pytest.mark.parametrize(
    ("species", "module", "name", "fault", "rule"),
    [
        ("minotaur", follow_through, "plan_aftermath", without(victims=()), "species"),
        ("gargoyle", follow_through, "plan_aftermath", without(leaves=None), "effect"),
        ("naga", walking, "_SIDEWINDING_SAVES", 4, "stride"),
        ("deep-elf", strides, "ALOOF_AUT", 2, "stride"),
        ("djinni", odds, "_HP_PER_MP", 2, "effect"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, species, module, name, fault, rule):
    assert judge(CONTENT, run_as(species)) is None
    monkeypatch.setattr(module, name, fault)
    assert judge(CONTENT, run_as(species)).rule == rule


def test_a_failures_scene_keeps_its_species(tmp_path):
    (path := tmp_path / "scene.toml").write_text(scene_text(run_as("naga")))
    assert read_trial(CONTENT, path) == run_as("naga")
