"""The bot's policies and new spells."""

import pytest
from attrs import evolve

from crawl_py.api import Game, Setup
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.crawl.bot.upkeep import Upkeep
from crawl_py.crawl.commands import Cast, Move, PickUp, Wait
from crawl_py.geometry.point import COMPASS
from tests.stage import CHASER, field, staged


def knowing(view, *spells):
    return evolve(view, book=evolve(view.book, memorised=dict(zip("abc", spells, strict=False))))


def choice(policy, spells, picture, **kwargs):
    view = staged(picture, player={"mp": 30, "hp": 100}, **kwargs).view
    return Bot(POLICIES[policy]).choose(knowing(view, *spells.split()))


def test_only_footwork_steps_to_where_the_lines_cross():
    picture = field(11, a=(1, -4), b=(4, -1), c=(-2, 2))
    assert choice("footwork", "starburst", picture).step == COMPASS["ne"]
    assert choice("standing", "starburst", picture).spell == "starburst"


@pytest.mark.parametrize(
    ("policy", "mp", "kind"), [("standing", 12, Wait), ("standing", 100, Cast), ("hasty", 12, Cast)]
)
def test_short_of_mp_standing_still_waits_for_foes_to_walk_into_the_shape(policy, mp, kind):
    picture = field(11, a=(4, 0), b=(-5, 0), c=(0, 5))
    tough = CHASER | {"hp": 100}
    game = staged(picture, player={"mp": mp, "hp": 100}, a=tough, b=tough, c=tough)
    game.do(Wait(game.hero))  # The bot never waits on turn 0. Now one foe is under the hail.
    assert sorted(game.view.distance(foe.at) for foe in game.view.foes) == [3, 4, 4]
    assert isinstance(Bot(POLICIES[policy]).choose(knowing(game.view, "hailstorm")), kind)


@pytest.mark.parametrize(
    "spell", ["summon-pack", "battlesphere", "confuse", "airstrike", "searing-ray", "pain"]
)
def test_the_bot_has_a_use_for(spell):
    command = choice("standing", spell, field(9, a=(3, 0)), a={"monster": "ogre"})
    assert isinstance(command, Cast) and command.spell == spell


def test_the_bot_does_not_drain_while_unhurt():
    assert isinstance(choice("footwork", "vampiric-draining", "@a"), Move)


def test_the_bot_does_not_repeat_a_command_that_took_no_time():
    view, bot = knowing(staged("@..a").view, "magic-dart"), Bot()
    assert isinstance(bot.choose(view), Cast) and not isinstance(bot.choose(view), Cast)


@pytest.mark.parametrize("discarded", [False, True])
def test_the_bot_picks_up_better_gear_unless_it_has_dropped_it(discarded):
    game = Game.new(Setup(background="fighter", seed=1))
    blade = evolve(game.view.content.item("scimitar plus:9"), discarded=discarded)
    view = evolve(game.view, items={game.view.hero.at: (blade,)})
    assert isinstance(Upkeep().chore(view), PickUp) != discarded
