"""The preview tells of a push or a pull into harm, and that is where the foe ends."""

from random import Random

import pytest

from crawl_py.api import Cast
from crawl_py.crawl.assist.pushes import magic_into_harm
from crawl_py.crawl.assist.step_hints import Footwork, hint_for
from crawl_py.crawl.assist.wounds import magic_wounds
from crawl_py.crawl.components import Threat
from crawl_py.crawl.events import Moved
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.geometry.point import Point
from tests.crawl.magic.workshop import seated, staged, trial

AROUND = {"kind": "annulus", "outer": 2}
ROW = {"kind": "pattern", "rows": ["@xxx"]}


def hit(element="physical", dice=10):
    return {"kind": "damage", "dice": dice, "element": element}


def push(cells=2):
    return {"kind": "knockback", "cells": cells, "collision": 0}


def preview(home, picture, spell, x, ground="floor", cloud=None, *, keys="za", **scene):
    """Its words, with that ground and cloud in column `x`; and the seat."""
    game = staged(picture, content=spell, **{"player": {"spells": ["trial"]}} | scene)
    game.world.level.grid[Point(x, 0)] = ground
    if cloud:
        lay_cloud(game.world, Point(x, 0), cloud, 50, None)
    game.world.level.memories.clear()
    game.begin()
    seat = seated(home, game)
    return seat.type(*keys), seat


@pytest.mark.parametrize(
    ("element", "ground", "cloud", "harm", "statuses", "is_hurt_more"),
    [
        ("physical", "floor", "flame", "the flame cloud", (), True),
        ("physical", "web", None, "the web", ("webbed",), False),
        ("physical", "caltrops", None, "the bed of caltrops", ("lamed",), True),
        ("physical", "shallow-water", None, None, (), False),
        ("fire", "shallow-water", None, "the cloud of steam", (), True),
        ("electricity", "shallow-water", None, "the sheet of sparks", (), True),
        ("cold", "shallow-water", None, "the shallow water", ("pinned",), False),
        ("cold", "floor", "flame", None, (), False),  # It quenches them.
    ],
)
def test_it_names_what_awaits_the_foe_once_the_cast_is_over(
    home, element, ground, cloud, harm, statuses, is_hurt_more
):
    spell = trial(ROW, hit(element), push())
    text, seat = preview(home, "@a...", spell, 3, ground, cloud, a={"hp": 100})
    assert f"pushes dummy into {harm}" in text if harm else "push" not in text
    seat.type("f")
    (foe,) = seat.game.view.foes
    assert (foe.at, foe.statuses, foe.hp < 90) == ((3, 0), statuses, is_hurt_more)


@pytest.mark.parametrize(
    ("picture", "cells", "legend", "words"),
    [
        ("@a...", "1+r(2)", {}, "may push dummy into the flame cloud"),
        ("@ab..", 2, {"b": {"hp": 10}}, "may push dummy into the flame cloud"),  # If b lives.
        ("@ab..", 2, {}, "pushes dummy into the flame cloud"),
        ("@ab..", 2, {"b": {"traits": ["stationary"]}}, None),
        ("@a...", 2, {"a": {"hp": 1}}, None),
        ("@a...", 2, {"a": {"resist": {"fire": 3}}}, None),
        ("@a...", 3, {}, None),
    ],
)
def test_it_promises_only_a_push_that_must_end_there(home, picture, cells, legend, words):
    spell = trial(AROUND, hit(dice="2d6"), push(cells))
    text, _ = preview(home, picture, spell, 3, cloud="flame", **legend)
    assert words in text if words else "push" not in text


def test_a_pull_into_the_casts_own_cloud_is_told_of(home):
    pull = {"kind": "pull", "cells": 2, "shape": {"kind": "annulus", "outer": 4}}
    spell = trial(AROUND, pull, {"kind": "fill", "cloud": "frost", "turns": 3})
    assert "pulls dummy into the freezing cloud" in preview(home, "@...a", spell, 1)[0]


def test_a_shove_into_a_web_is_told_of(home):
    player = {"weapon": "mace", "spells": []}
    text, seat = preview(home, "@.a...", trial(ROW, hit()), 4, "web", keys="vl", player=player)
    assert "into the web" in text
    seat.type("f")
    assert seat.game.view.foes[0].statuses == ("webbed",)


def test_a_push_onto_another_foes_marks_is_told_of(home):
    spell = trial({"kind": "pattern", "rows": ["x", "@"]}, hit(), push(1))
    game = staged("..\na.\n@b", content=spell, player={"spells": ["trial"]})
    marker = game.world.level.bodies[Point(1, 2)]
    game.world.entities.put(marker, Threat((Point(0, 0),), "sweep", 0))
    game.begin()
    assert "pushes dummy into the marked ground" in seated(home, game).type("za")


def test_in_any_crowd_those_who_land_in_flames_are_those_named():
    content, rng, named = trial({"kind": "annulus", "outer": 2}, hit(), push(2)), Random(0), 0
    for _ in range(20):
        cells = rng.choices(".a", [3, 1], k=81)
        cells[40] = "@"
        picture = "\n".join("".join(cells[row : row + 9]) for row in range(0, 81, 9))
        game, spell = staged(picture, content=content), content.spells["trial"]
        flames = {Point(rng.randrange(9), rng.randrange(9)) for _ in range(40)}
        for cell in flames:
            lay_cloud(game.world, cell, "flame", 9, None)
        game.begin()
        hint = hint_for(Footwork(game.view, None).now, spell, 50)
        shown = magic_into_harm(game.view, spell, 50, hint, magic_wounds(spell, 50, hint), {})
        moves = (e for e in game.do(Cast(game.hero, "trial", None, True)) if isinstance(e, Moved))
        assert {p.foe.id for p in shown} == {e.actor.id for e in moves if e.to in flames}
        named += len(shown)
    assert named > 20
