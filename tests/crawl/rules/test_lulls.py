"""The rules that shorten a game's dead time: deep rest, a cleared level, and the way home."""

import pytest

from crawl_py.api import Game, Setup, TakeStairs, Wait
from crawl_py.crawl.assist.routes import frontier
from crawl_py.crawl.components import Hunting, Mana, Poison
from crawl_py.crawl.events import Ambushed, LevelCleared
from crawl_py.crawl.rules.combat.damage import apply_damage
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.engine.components import Blame, Brain
from crawl_py.engine.features import Link, Place
from crawl_py.trackers.events import FightEnded
from tests.crawl.rules.items.kit import give, only
from tests.crawl.screens.exploration import clear


@pytest.mark.parametrize(("upset", "mp"), [("", 25), ("seen", 5), ("hunted", 5), ("poison", 5)])
def test_rest_is_five_times_as_quick_but_only_in_peace(upset, mp):
    game = Game.new(Setup())
    world, hero = game.world, game.hero
    clear(world, hero)
    world.entities.change(hero, Mana, mp=0, maximum=100, regeneration=100)
    near = list(free_cells_near(world.level, world.at(hero)))
    if upset == "seen":
        spawn(world, "dummy", near[0])
    elif upset == "hunted":
        spawn(world, "dummy", near[-1], Hunting(world.at(hero), world.time))
    elif upset == "poison":
        world.entities.put(hero, Poison(100, Blame(None, "poison")))
    for _ in range(5):
        game.do(Wait(hero))
    assert game.view.mp == mp


def test_only_the_last_foes_death_shows_the_whole_level_and_its_items():
    game = Game.new(Setup())
    world = game.world
    *others, last = world.entities.ids(Brain)
    for foes, is_cleared in ((others, False), ([last], True)):
        for foe in foes:
            apply_damage(world, foe, Blame(None, "melee"), 1000)
        assert len(only(game.do(Wait(game.hero)), LevelCleared)) == is_cleared
        assert frontier(game.view).any() != is_cleared
        assert (game.view.items.keys() == world.level.items.keys()) == is_cleared


@pytest.mark.parametrize(("slain", "landing"), [(True, ("dungeon", 1)), (False, ("nest", 4))])
def test_the_rune_hauls_you_to_the_top_unless_she_lives_to_give_chase(slain, landing):
    game = Game.new(Setup(hellspider="guardian"))
    world = game.world
    travel(world, game.hero, Link(Place("nest", 5)))
    clear(world, game.hero)
    if slain:
        world.emit(FightEnded(5, final=True, manner="killed"))
    stairs = next(cell for cell in world.level.links if world.level.grid[cell].id == "stairs-up")
    relocate(world, game.hero, stairs, "teleport")
    game.begin()
    give(game, "gossamer rune")
    ambushes = only(game.do(TakeStairs(game.hero, "up")), Ambushed)
    assert (game.view.place, len(ambushes)) == (Place(*landing), slain)
