"""A preview promises nothing that an earlier part of the same cast can undo."""

import pytest

from crawl_py.api import Cast
from crawl_py.crawl.assist.step_hints import Footwork, hint_for
from crawl_py.crawl.assist.wounds import magic_wounds
from crawl_py.crawl.events import Thwarted
from crawl_py.engine.components import Health
from crawl_py.geometry.point import Point
from tests.crawl.magic.workshop import seated, staged, trial
from tests.stage import INVISIBLE


def drained(picture, missing, **keys):
    """Each foe's least, most and chance to die, when a drain of 10 falls on foes with 4 HP."""
    content = trial({"kind": "annulus", "outer": 1}, {"kind": "drain", "dice": 10}, **keys)
    game = staged(picture, content=content, a={"hp": 4})
    game.world.entities.change(game.hero, Health, hp=1000 - missing)
    game.begin()
    spell = content.spells["trial"]
    wounds = magic_wounds(spell, 50, hint_for(Footwork(game.view, None).now, spell, 50))
    return [(wound.least, wound.most, wound.kill > 0) for wound in wounds]


def test_a_lone_drain_takes_just_what_its_caster_is_missing():
    assert drained("@a", missing=3) == [(3, 3, False)]
    assert drained("@a", missing=4) == [(4, 4, True)]


def test_no_kill_rests_on_a_drain_that_another_may_forestall():
    assert drained("a@a", missing=4) == [(0, 4, False)] * 2


def test_a_price_in_hp_leaves_more_to_drain():
    assert drained("@a", missing=1, hp_cost=5) == [(1, 4, False)]


@pytest.mark.parametrize(("hp", "is_promised"), [(10, True), (11, False)])
def test_a_wisp_that_throws_its_foe_promises_nothing_for_the_next(home, hp, is_promised):
    push = {"kind": "knockback", "cells": 3, "collision": 0}
    content = trial({"kind": "wisps", "steps": 2}, {"kind": "damage", "dice": 10}, push)
    picture = "........\n@..a....\n........"
    seat = seated(
        home, staged(picture, content=content, player={"spells": ["trial"]}, a={"hp": hp})
    )
    assert ("kills" in seat.type("za")) == is_promised
    seat.type("f")
    assert bool(seat.game.view.foes) != is_promised


def test_an_unseen_foe_that_is_pulled_into_the_way_is_told_of():
    player = {"spells": ["fireball"], "refinements": ["hungry-fireball"]}
    game = staged("..i#..\n@...ma", player=player, i=INVISIBLE)
    events = game.do(Cast(game.hero, "fireball", Point(4, 1)))
    assert any(isinstance(event, Thwarted) for event in events)
