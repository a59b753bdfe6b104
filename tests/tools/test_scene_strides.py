"""Strides and techniques in scenes."""

import json

import pytest

from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.commands import Cast, Technique
from crawl_py.crawl.scenes.reading import parse_scene
from crawl_py.crawl.scenes.script import line_for, line_of, parse_step
from crawl_py.geometry.point import Point
from crawl_py.tools.scene_runner import run_scene

SPELLS = """
[motes]
description = "x"
shape = { kind = "wisps", steps = 7 }
effects = [{ kind = "damage", dice = 10 }]

[tee]
description = "x"
level = 3
shape = { kind = "pattern", aim = "direction", rows = ["oXo", ".x.", ".@."] }
effects = [{ kind = "damage", dice = 10 }]
"""
TECHNIQUES = """
[polearms]
name = "Poke"
description = "x"
rows = ["X", ".", "@"]
diagonal = [".x", "@."]
"""
MAP = "....c\n.@..c\n....."


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    (folder / "spells.toml").write_text(SPELLS)
    (folder / "techniques.toml").write_text(TECHNIQUES)
    return load_content(folder)


def play(content, *script, player=""):
    text = f"script = {json.dumps(script)}\nmap = '''\n{MAP}'''\nlegend.c.monster = 'chaser'\n"
    return list(run_scene(content, parse_scene(content, "scene", f"{text}[player]\n{player}")))


def wounds(records):
    return [(r["at"], r["amount"]) for r in records if r.get("source") == "@" and "amount" in r]


@pytest.mark.parametrize("line", ["tee step e", "tee at 3,1 step e"])
def test_a_stride_is_aimed_from_the_new_cell(content, line):
    preview, *records = play(content, f"preview {line}", f"cast {line}")
    assert preview["cells"] == [[3, 1], [4, 0], [4, 1], [4, 2]]
    assert (preview["weak"], preview["strong"]) == ([[4, 0], [4, 2]], [[4, 1]])
    assert (preview["echo"], preview["aut"]) == (1, 14)
    assert sorted(wounds(records)) == [([4, 0], 5), ([4, 1], 15)]


def test_a_technique_needs_a_weapon(content):
    script = "preview technique e", "technique e"
    preview, *records = play(content, *script, player="weapon = 'spear'")
    assert (preview["technique"], preview["weak"], preview["aut"]) == ("polearms", [[4, 1]], 13)
    assert [cell for cell, _ in wounds(records)] == [[4, 1]]
    preview, refusal, _ = play(content, *script)
    reason = "You need a weapon for a technique. w wields one."
    assert preview["problem"] == refusal["reason"] == reason


def test_the_preview_of_a_stride_that_is_refused_says_why(content):
    preview, refusal, _ = play(content, "preview fireball step e", "cast fireball step e")
    assert "anchored" in preview["problem"]
    assert (preview["cells"], refusal["event"]) == ([], "refused")


@pytest.mark.parametrize(
    ("line", "player", "cause"),
    [
        ("cast tee step up", "", "unknown direction 'up'"),
        ("cast tee step e at 1,1", "", "unknown spell|expected"),
        ("technique", "", "unknown direction"),
        ("wait", "weapon = 'robe'", "unknown weapon 'robe'"),
    ],
)
def test_a_fault_is_named(content, line, player, cause):
    with pytest.raises(FileError, match=cause):
        play(content, line, player=player)


def test_lines_are_written_as_they_are_read(content):
    assert line_for(Cast(1, "tee", Point(3, 1), step=Point(1, -1))) == "cast tee at 3,1 step ne"
    assert line_for(Technique(1, Point(0, 1))) == "technique s"
    for line in ("preview technique nw", "preview tee step w", "cast tee at 0,0 step s"):
        assert line_of(parse_step(content, line)) == line


def test_a_wisp_whose_foe_is_dead_hits_no_other(content):
    text = """
        script = ["preview motes step e", "cast motes step e", "wait 2"]
        map = "@..w.m\\n......"
        legend = { w = { monster = "dummy", hp = 1 }, m = { monster = "dummy" } }
    """
    preview, *records = run_scene(content, parse_scene(content, "scene", text))
    assert preview["targets"] == ["w"]
    assert [cell for cell, _ in wounds(records)] == [[3, 0]]
