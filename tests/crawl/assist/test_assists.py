import pytest

from crawl_py.api import Cast, Command, Game, Move, Point, Setup, Wait
from crawl_py.content.items import Item
from crawl_py.crawl.assist.activities import Explore, Rest, Run, Travel, TravelToLevel
from crawl_py.crawl.assist.autofight import autofight, autofire
from crawl_py.crawl.bot_games import SoloBotGame
from crawl_py.engine.components import Health
from crawl_py.engine.features import Place
from crawl_py.tools.bots.runner import play_out
from tests.stage import CHASER, staged

EAST = Point(1, 0)


def carry_out(game, activity, limit=3000):
    """Returns the reason for stopping."""
    events = []
    for _ in range(limit):
        order = activity.next(game.view, events)
        if not isinstance(order, Command):
            return order.reason
        events = game.do(order)
    raise AssertionError("it never stopped")


def emptied(seed):
    game = Game.new(Setup(seed=seed))
    for creature in list(game.world.level.bodies.values()):
        if creature != game.hero:
            game.world.level.remove(creature)
    game.do(Wait(game.hero))
    return game


@pytest.mark.parametrize("seed", range(4))
def test_explore_finds_every_staircase_and_takes_every_potion(seed):
    game = emptied(seed)
    assert any(carry_out(game, Explore()).startswith("Done exploring") for _ in range(60))
    level = game.world.level
    assert all(game.view.grid[cell].stairs for cell in level.links)
    assert not [item for pile in level.items.values() for item in pile if "potion" in item.kind]
    carry_out(game, TravelToLevel(Place("dungeon", 2)))
    assert game.view.place.depth == 2


def test_explore_gives_up_on_an_item_that_it_cannot_reach():
    game = staged("@..=.")
    game.world.level.add_item(Point(4, 0), Item("potion-of-curing"))
    game.do(Wait(game.hero))
    assert carry_out(game, Explore()) == "Done exploring, but for items that you cannot reach."


def test_explore_names_the_bog_that_bars_its_way():
    game = staged("..@..........")
    for command in (Cast(game.hero, "noxious-bog"), Move(game.hero, Point(-1, 0))):
        game.do(command)
    assert carry_out(game, Explore()).startswith("The noxious bog is in the way. Wait")


def test_explore_goes_on_past_a_foe_behind_glass():
    game = staged("a=@..........", a=CHASER)
    assert carry_out(game, Explore()) == "Done exploring."


def test_explore_and_rest_stop_for_a_foe():
    game = staged("@...........a")
    carry_out(game, Explore())
    assert game.view.hero.at == Point(5, 0)
    assert carry_out(game, Rest()).startswith("You cannot rest with a dummy in view.")


def test_rest_lasts_until_hp_is_full():
    game = emptied(0)
    game.world.entities.change(game.hero, Health, hp=1)
    game.do(Wait(game.hero))
    assert carry_out(game, Rest()) == "You are rested."
    assert game.view.hero.hp == game.view.hero.max_hp


def test_running_stops_at_a_side_passage_and_then_at_the_wall():
    game = staged("@........\n####.####")
    carry_out(game, Run(EAST))
    assert game.view.hero.at == Point(4, 0)
    carry_out(game, Run(EAST))
    assert game.view.hero.at == Point(8, 0)


def test_travel_says_when_there_is_no_way():
    assert carry_out(staged("@.=."), Travel(Point(3, 0))) == "You know no way there. o explores."


@pytest.mark.parametrize("pilot", [autofight, autofire])
def test_fighting_on_one_key_refuses_at_half_hp(pilot):
    game = staged("@a", player={"hp": 4}, a=CHASER)
    while isinstance(order := pilot(game.view, 50), Command):
        game.do(order)
    assert game.view.hero.hp == 2


@pytest.mark.parametrize(
    ("start", "background"), [("nest", "ice-elementalist"), ("dungeon", "hunter")]
)
def test_with_its_hp_kept_up_the_bot_brings_out_the_rune_from_each_start(start, background):
    """How often it wins unaided is a matter of balance, which `crawl-py bot` measures."""
    game = Game.new(Setup(seed=0, start=start, background=background, nest_depth=3))

    def do(command):
        game.world.entities.put(game.hero, Health(1000, 1000))
        return game.do(command)

    result = play_out(SoloBotGame(game, do=do))
    assert result.outcome == "won", result.fate
    assert game.view.has_rune
