"""The manual's recipes for an effect, a shape and a brain work, and a forgotten step is noticed."""

import inspect
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import attrs
import pytest

from crawl_py.content import magic, shapes
from crawl_py.content.loading import load_content
from crawl_py.core.words import tag_of
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.resolving import OWN_RULES
from crawl_py.geometry.point import Point
from tests.stage import field, staged

ROOT = Path(__file__).parents[2]
SPELL = """
[lullaby]
description = "Hush."
shape = { kind = "cross", range = 3 }
effects = [{ kind = "damage", dice = 1 }, { kind = "lull" }]
"""
SCENE = """
script = ["preview lullaby"]
map = '''
.a...
.@.b.
..c..
'''
[legend]
a = { monster = "dummy" }
b = { monster = "dummy" }
c = { monster = "dummy" }
"""
MONSTER = """
[giant]
description = "Large."
glyph = "C"
colour = "brown"
hd = 3
hp = 30
blows = [{ damage = 5 }]
brain = "stomper"
"""
FIGHT = """
script = ["wait 12"]
map = "...\\n.@a\\n..."
legend = { a = { monster = "giant" } }
"""


def classes_in(module, *bases):
    own = [c for c in vars(module).values() if inspect.isclass(c) and attrs.has(c)]
    return {kind for kind in own if kind.__module__ == module.__name__} - set(bases)


def test_every_shape_and_effect_is_in_its_union():
    assert classes_in(shapes, shapes.Ranged, shapes.Aimable) == set(get_args(shapes.Shape))
    assert classes_in(magic, magic.Placed, magic.Magic, magic.Spell) == set(get_args(magic.Effect))


def test_every_shape_and_effect_is_in_the_manual():
    rows = re.findall(r"^\| (.*?) \|", (ROOT / "docs/content.md").read_text(), re.MULTILINE)
    named = set(re.findall(r"`([\w-]+)`", " ".join(rows)))
    assert {tag_of(kind) for kind in get_args(shapes.Shape | magic.Effect)} - named == set()


def test_every_delayed_shape_has_a_rule():
    assert {kind for kind in get_args(shapes.Shape) if kind.delayed} <= OWN_RULES.keys()


def example_of(kind, spells):
    """A shape that a spell has, or for one that none has yet, one with any numbers."""
    if used := [spell.shape for spell in spells.values() if type(spell.shape) is kind]:
        return used[0]
    formula = spells["fireball"].shape.range
    required = [key for key in attrs.fields(kind) if key.default is attrs.NOTHING]
    return kind(**{key.name: 2 if key.type is int else formula for key in required})


@pytest.mark.parametrize("kind", get_args(shapes.Shape), ids=tag_of)
def test_a_shape_says_that_it_is_aimed_just_if_its_plan_heeds_the_aim(kind):
    spells, view = load_content().spells, staged(field(7)).view
    spell = attrs.evolve(spells["fireball"], shape=example_of(kind, spells))
    aims = (view.hero.at.plus(Point(dx, 0)) for dx in (-1, 1))
    west, east = (plan(view.board, view.hero, spell, 50, aim) for aim in aims)
    assert spell.shape.aimed == (west != east)


def apply_diff(root, diff):
    header, body = diff.split("\n", 1)
    path = root / header.removeprefix("--- ")
    for hunk in body.split("@@\n"):
        lines = hunk.splitlines()
        before = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("+"))
        assert path.read_text().count(before) == 1, f"{path.name} no longer has: {before}"
        after = "".join(f"{line[1:]}\n" for line in lines)
        path.write_text(path.read_text().replace(before, after))


def test_the_recipes_give_a_spell_and_a_monster_that_work(tmp_path):
    for folder in ("crawl_py", "vaults"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/extending.md").read_text()
    for diff in re.findall(r"```diff\n(--- .*?)```", page, re.DOTALL):
        apply_diff(tmp_path, diff)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/spells.toml").write_text(SPELL)
    (tmp_path / "scene.toml").write_text(SCENE)
    (tmp_path / "mine/monsters.toml").write_text(MONSTER)
    (tmp_path / "fight.toml").write_text(FIGHT)

    def run(line):
        command = [sys.executable, "-m", "crawl_py", *line.split(), "--content", "mine"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert json.loads(run("scene scene.toml").splitlines()[0])["targets"] == ["a", "b"]
    run("fuzz --spell lullaby --cases 20")
    events = map(json.loads, run("scene fight.toml").splitlines())
    struck = next(event for event in events if event["event"] == "marks-struck")
    assert (struck["manner"], struck["caught"]) == ("stomp", True)
    assert struck["cells"] == [[1, 0], [1, 1], [1, 2]]
