"""A copy plays on as its original would, and neither can touch the other."""

import pickle

import pytest

from crawl_py.api import Answer, Cast, Game, Setup, UserError, Wait, log_record
from crawl_py.core.rng import Rng
from tests.api.playing import BACKGROUNDS, any_command, fight
from tests.crawl.hellspider.arena import STURDY, Nest
from tests.plain_bot import plain_bot
from tests.stage import staged


def whole(game):
    return game.state(), game.story()


def assert_independent(game, twin, choose, turns, every):
    """`twin` is never copied. On the way, copies go astray, and `game` gives way to its copy."""
    rng, left_behind = Rng(0, "astray"), []
    for turn in range(turns):
        if twin.ending:
            break
        if turn % every == 0:
            stray, heir = game.copy(seed=turn), game.copy()
            for wanderer in (stray, game):
                for _ in range(4):
                    if not wanderer.ending:
                        wanderer.do(any_command(wanderer, rng))
            left_behind.append((game, whole(game)))
            game = heir
        command = choose(twin)
        assert list(map(log_record, game.do(command))) == list(map(log_record, twin.do(command)))
    assert whole(game) == whole(twin) and game.morgue() == twin.morgue()
    assert all(whole(old) == then for old, then in left_behind)


@pytest.mark.parametrize(("seed", "background"), list(enumerate(BACKGROUNDS)))
def test_in_fights(seed, background):
    rng, twins = Rng(seed), (fight(background, seed) for _ in range(2))
    assert_independent(*twins, lambda game: any_command(game, rng), turns=15, every=3)


def test_in_a_whole_game_over_several_levels():
    game, twin = (Game.new(Setup(background="fighter", seed=1)) for _ in range(2))
    for each in (game, twin):
        each.world.entities.put(each.hero, STURDY)
    bot = plain_bot()
    while len(twin.view.visited) < 2:
        command = bot.choose(twin.view)
        game.do(command), twin.do(command)
    assert_independent(game, twin, lambda game: bot.choose(game.view), turns=150, every=30)


def test_a_copy_may_go_back_to_a_level_without_changing_the_originals():
    nest, twin = Nest("adaptive"), Nest("adaptive")
    copy = Nest("adaptive")
    for each in (nest, twin):
        each.go_to(each.posts()[0])
        each.hurt_her(10_000)
        each.take("down")
    copy.game = nest.game.copy()
    copy.world = copy.game.world
    for way in ("up", "down"):
        copy.take(way)
        copy.wait(5)
    copy.go_to(copy.posts()[0])
    copy.hurt_her(10_000, "cold")
    assert copy.saga != nest.saga
    assert whole(nest.game) == whole(twin.game)


def test_in_a_fight_with_the_hellspider():
    nest, twin, bot = Nest("adaptive"), Nest("adaptive"), plain_bot()
    for each in (nest, twin):
        each.go_to(each.posts()[0])
    assert_independent(nest.game, twin.game, lambda game: bot.choose(game.view), turns=60, every=6)
    assert twin.game.chronicle.bouts[0].harm


def test_a_pending_question_is_answered_apart():
    game = staged("@a")
    game.do(Cast(game.hero, "fireball", game.view.foes[0].at))
    copy, before = game.copy(), whole(game)
    assert copy.view.question == game.view.question is not None and copy.options() == []
    events = copy.do(Answer(copy.hero, True))
    assert copy.view.hero.hp < game.view.hero.hp and whole(game) == before
    assert game.do(Answer(game.hero, True)) == events


def test_a_seed_rerolls_the_dice_and_nothing_else():
    game = staged("@a")

    def rolls(seed):
        copy = game.copy(seed)
        assert copy.state() | {"rng": ""} == game.state() | {"rng": ""}
        return [copy.do(Cast(copy.hero, "starburst")) + copy.do(Wait(copy.hero)) for _ in range(5)]

    assert rolls(1) == rolls(1) != rolls(2)


@pytest.mark.parametrize("seed", [-1, 2**70, "7", 1.5])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(UserError, match="seed"):
        staged("@").copy(seed)


def test_a_game_can_be_pickled_for_another_process():
    game = Game.new(Setup(seed=1))
    sent = pickle.loads(pickle.dumps(game))
    for each in (game, sent):
        each.do(Wait(each.hero))
    assert sent.turn == 1 and whole(sent) == whole(game)
