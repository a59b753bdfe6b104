"""Which foes stop explore, when something stands between them and the hero."""

import pytest

from crawl_py.crawl.assist.activities import Explore, Rest
from crawl_py.crawl.assist.interruptions import reason_to_stop
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.events import SpellCast
from crawl_py.crawl.rules.dungeon.perception import reveal_level
from crawl_py.engine.creatures import who
from crawl_py.engine.events import Sighted
from tests.crawl.assist.test_assists import carry_out
from tests.stage import staged

SLEEPING_OGRE = {"monster": "ogre", "asleep": True}


def mapped(picture, **legend):
    game = staged(picture, **legend)
    reveal_level(game.world, game.view.hero.side)
    return game


def test_explore_stops_at_first_sight_of_a_sleeper_behind_glass_with_a_door():
    picture = """
        @.........=..a
        ..........+...
    """
    game = staged(picture, a=SLEEPING_OGRE)
    assert carry_out(game, Explore()) == ""
    assert game.view.distance(game.view.foes[0].at) == 7
    assert carry_out(game, Explore()).startswith("You cannot explore with an ogre in view.")


def test_it_stops_once_for_a_foe_whose_way_round_may_lie_through_unseen_ground():
    picture = """
        @........=...a
        .###########..
        ..............
    """
    game = staged(picture, a=SLEEPING_OGRE)
    game.world.level.put(game.hero, game.view.hero.at._replace(x=8))
    events = game.do(Wait(game.hero))
    assert reason_to_stop(game.view, events) and not reason_to_stop(game.view, ())


@pytest.mark.parametrize(
    ("between", "monster", "stops"),
    [("_", "bat", True), ("_", "ogre", False), ("~", "ogre", True), ("=", "bat", False)],
)
def test_the_way_round_is_judged_by_the_foe_s_own_means(between, monster, stops):
    game = mapped(f"@.=.a\n{'.' + between * 7}\n{'.' + between * 7}", a={"monster": monster})
    assert bool(reason_to_stop(game.view, ())) == stops


def test_a_trap_that_the_hero_would_not_cross_does_not_hold_a_foe_back():
    game = mapped("@.=.a\n##.##", a={"monster": "ogre"})
    grid, gap = game.world.level.grid, game.view.hero.at._replace(x=2, y=1)
    grid[gap] = "alarm-trap"
    reveal_level(game.world, game.view.hero.side)
    game.do(Wait(game.hero))
    assert carry_out(game, Rest()).startswith("You cannot rest with an ogre in view.")


@pytest.mark.parametrize(
    ("monster", "stops"), [("cyclops", True), ("blink-frog", True), ("ogre", False)]
)
def test_deep_water_is_no_shelter_from_what_throws_or_blinks(monster, stops):
    assert bool(reason_to_stop(mapped("@.__.a", a={"monster": monster}).view, ())) == stops


def test_a_foe_that_came_and_went_or_cast_from_hiding_is_a_reason_to_stop():
    game = staged("@" + "." * 12 + "a")
    foe = who(game.world, next(c for c in game.world.level.bodies.values() if c != game.hero))
    here = game.view.hero.at
    assert not reason_to_stop(game.view, ())
    assert reason_to_stop(game.view, [Sighted(game.view.hero.side, (foe,))])
    assert reason_to_stop(game.view, [SpellCast(foe, "slow", here, (here,), ())])
