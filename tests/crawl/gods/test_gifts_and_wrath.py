"""Drawn gifts, spending piety, leaving a god, and the bot as a follower."""

import json

import pytest

from crawl_py.api import (
    AcceptGift,
    Answer,
    Game,
    Invoke,
    Move,
    Point,
    Renounce,
    Setup,
    Wait,
    Worship,
)
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.core.plain import to_json
from crawl_py.crawl import events as ev
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.worship import worship
from crawl_py.crawl.components import Character, Faith
from crawl_py.crawl.gods.piety import change_piety
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.events import Asked, Damaged, Refused, StatusBegan
from crawl_py.engine.saving import dump_world, load_world
from tests.crawl.gods.followers import follower
from tests.crawl.rules.items.kit import lay, only
from tests.stage import field, staged
from tests.ui.seat import Seat

GODS = load_content().gods
WARRIOR = {"spells": []}


def gain(game, piety):
    change_piety(game.world, game.hero, piety)
    return game.do(Wait(game.hero))


def leave(game):
    game.do(Renounce(game.hero))
    return game.do(Answer(game.hero, yes=True))


def test_gifts_are_drawn_two_at_a_time_by_the_seed_and_suit_their_taker():
    def offer(seed):
        return follower("lugonu", "@", piety=80, seed=seed, player=WARRIOR).view.faith.offers

    offers = [offer(seed) for seed in range(8)]
    assert offers[0] == offer(0)
    assert all(len(drawn) == 2 for (drawn,) in offers) and len(set(offers)) > 2
    assert {gift for (drawn,) in offers for gift in drawn} == {"blade", "askew", "doors"}


def test_a_gift_is_saved_is_put_off_by_spending_and_comes_only_once():
    game = follower("tessik", "@.", piety=60, player=WARRIOR)
    world = load_world(json.loads(to_json(dump_world(game.world))), game.world.rules)
    game = Game(game.setup, world, game.hero)
    assert set(*game.view.faith.offers) == {"boots", "bound"}
    gain(game, -1)
    assert only(game.do(AcceptGift(game.hero, "boots")), Refused)
    assert not only(gain(game, 1), ev.GiftsOffered)
    game.do(AcceptGift(game.hero, "boots"))
    assert only(game.do(AcceptGift(game.hero, "bound")), Refused)
    gain(game, -10), gain(game, 10)
    assert [item.kind for item in game.view.pack.items.values()] == ["pair-of-boots"]


def test_spending_suspends_a_gift_until_piety_is_back():
    game = follower("tessik", "@......", piety=60, player=WARRIOR)
    game.do(AcceptGift(game.hero, "bound"))
    assert only(game.do(Invoke(game.hero, "bound", Point(2, 0))), ev.BoonSuspended)
    assert only(game.do(Invoke(game.hero, "bound", Point(4, 0))), Refused)
    gain(game, 6)
    game.do(Invoke(game.hero, "bound", Point(4, 0)))
    assert game.view.hero.at == Point(4, 0)


def test_a_follower_from_an_old_save_is_not_given_its_gifts_again():
    game = staged("@.")
    game.world.entities.put(game.hero, Faith("trog", 79, {"trog": 120}))
    assert not only(gain(game, 50), ev.GiftsOffered)
    assert only(gain(game, 50), ev.GiftsOffered)  # That of 170, which it had not reached.


def test_a_gift_can_be_one_more_refinement():
    game = Game.new(Setup(background="conjurer", seed=1))
    game.world.entities.put(
        game.hero, Faith("tessik", 130, {"tessik": 130}, offers=(("insight",),))
    )
    assert only(game.do(AcceptGift(game.hero, "insight")), ev.RefinementsOffered)
    game.do(Bot().choose(game.view))
    assert len(game.view.refinements.taken) == 1 and not game.view.refinements.offer


def test_leaving_asks_first_and_then_ends_every_passive():
    game = follower("murrad", "@.")
    assert "punished 4 times" in only(game.do(Renounce(game.hero)), Asked)[0].question
    game.do(Answer(game.hero, yes=False))
    assert game.view.hero.grades
    leave(game)
    assert not (game.view.faith or game.view.hero.grades)
    lay(game, 0, 0, "altar-of-murrad")
    assert "wrath" in only(game.do(Worship(game.hero)), Refused)[0].reason
    assert not game.view.marked  # It waits for a fight.


@pytest.mark.parametrize("god", GODS)
@pytest.mark.parametrize("flees", [False, True])
def test_wrath_is_marked_never_kills_and_can_be_walked_out_of(god, flees):
    game = follower(god, field(11, a=(-1, -1)), player={"hp": 4})
    assert only(leave(game), ev.WrathMarked) and game.view.hero.at in game.view.marked
    steps, events = iter([Point(1, 1), Point(0, 1), Point(0, 1)]), []
    while game.view.marked:
        must_step = flees and game.view.hero.at in game.view.marked
        events += game.do(Move(game.hero, next(steps)) if must_step else Wait(game.hero))
    struck = {event.target.label for event in only(events, Damaged | StatusBegan)}
    assert struck == (set() if flees else {"@"}) and game.view.hero.hp > 0


def test_wrath_comes_four_times_and_only_as_experience_is_gained():
    game = follower("omun", field(7, a=(3, 0)))
    events = leave(game)
    for punishments in (1, 2, 3, 4, 4):
        events += [event for _ in range(5) for event in game.do(Wait(game.hero))]
        assert len(only(events, ev.WrathMarked)) == punishments
        xp = game.view.character.xp + 1600  # A third of level 10.
        game.world.entities.change(game.hero, Character, xp=xp)
    assert len(only(events, ev.WrathEnded)) == 1 and not game.view.wraths


def test_gifts_and_leaving_from_the_keyboard(home):
    game = follower("murrad", "@..", piety=60, player=WARRIOR)
    seat = Seat(home, lambda app: show_game(app, game))
    assert "Gift (a)" in seat.text
    assert "helmet" in seat.type("a", "G") and "pillars" in seat.text
    assert "Gift (a)" not in seat.type("a")
    assert "Murrad, with 60 of 200 piety." in game.morgue()
    assert "Leave Murrad" in seat.type("a", "X")
    assert "Wrath" in seat.type("Y")
    assert "Wrath of Murrad: 4 punishments left" in seat.type("^")
    assert "Left Murrad." in game.morgue()


def test_the_bot_walks_to_an_altar_that_suits_it():
    game = staged("@....")
    lay(game, 1, 0, "altar-of-trog")
    assert worship(game.view) is None
    lay(game, 3, 0, "altar-of-hraal")
    while command := worship(game.view):
        game.do(command)
    assert game.view.faith.god == "hraal"


MINE = """[mine]
description = "Mine."
altar = "fountain"
likes = "kills"
"""
BOON = 'boons = [{{ piety = 0, text = "So.", {} }}]'.format
WRATH = 'boons = []\nwrath = [{{ text = "So.", rows = {}, effects = [{}] }}]'.format


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BOON('grades = [{ marks = "xX" }]'), 5, "takes three of the marks"),
        (BOON('grades = [{ marks = "xXX", when = "full" }]'), 5, "needs zeal"),
        (
            BOON('storm = "fireball"') + '\nzeal = { label = "Z", grows_by = "acting", full = 2 }',
            5,
            "take no aim",
        ),
        (WRATH('["x"]', '{ kind = "damage", dice = 9 }'), 6, "must not kill"),
        (WRATH('["x.x"]', '{ kind = "torment" }'), 6, "needs a mark in the middle"),
    ],
)
def test_a_faulty_god_is_refused_with_its_line(tmp_path, text, line, cause):
    (tmp_path / "gods.toml").write_text(MINE + text)
    with pytest.raises(FileError, match=rf"gods.toml:{line}: .*{cause}"):
        load_content(tmp_path)
