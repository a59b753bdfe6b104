"""Orders to allies, and the noise bar, as they are at the keyboard."""

import pytest

from crawl_py.api import Game, OrderAllies, Point, Wait
from crawl_py.crawl.components import Orders
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.engine.components import Identity
from crawl_py.engine.events import Refused
from crawl_py.engine.statuses import give_status
from tests.stage import INVISIBLE, staged
from tests.ui.seat import in_scene

OGRE = {"monster": "ogre", "ally": True}
TOUGH = {"hp": 900}


def figure(game, label):
    world = game.world
    return next(n for n, i in world.entities.table(Identity).items() if i.label == label)


def at(seat, label):
    return seat.game.world.at(figure(seat.game, label))


def hurt(seat):
    return "".join(sorted(foe.label for foe in seat.game.view.foes if foe.hp < foe.max_hp))


def test_ta_sends_an_ally_past_the_nearer_foe(home):
    seat = in_scene(home, "b......\n@a....c\n.......", a=OGRE, b=TOUGH, c=TOUGH)
    text = seat.type("ta+f")
    assert "You order your allies to attack the" in text and "ally, attacking" in text
    seat.type(*"s" * 12)
    assert hurt(seat) == "c"


def test_an_ally_fights_what_blocks_the_way_to_its_target(home):
    seat = in_scene(home, "@ab.c", a=OGRE, b=TOUGH, c=TOUGH)
    seat.type("ta+f", *"s" * 8)
    assert hurt(seat) == "b"


def test_the_order_to_attack_ends_with_its_target(home):
    seat = in_scene(home, "@a.b", a=OGRE, b={"hp": 1})
    assert "attacking" not in seat.type("ta.", *"s" * 8)
    assert not seat.game.view.foes


def test_a_retreat_goes_the_way_pointed_and_ends_after_ten_turns(home):
    seat = in_scene(home, ".........\n......@ab", a=OGRE, b=TOUGH)
    assert "retreating" in seat.type("trh.", *"s" * 8)
    assert at(seat, "a") == Point(0, 1) and not hurt(seat)
    assert "retreating" not in seat.type(*"sss")
    assert at(seat, "a").x > 0


@pytest.mark.parametrize("keys", ["ts", "tf"])
def test_allies_that_are_called_off_wait_for_the_hero_to_attack(home, keys):
    seat = in_scene(home, "c@ab", a=OGRE, b=TOUGH, c=TOUGH)
    seat.type(keys, *"sssss")
    assert not hurt(seat)
    seat.type(*"hhhhhhhh")
    assert "b" in hurt(seat)


def test_an_ally_that_was_called_off_defends_itself(home):
    seat = in_scene(home, "@ab", a=OGRE | TOUGH, b={"monster": "rat", **TOUGH})
    seat.type("ts", *"s" * 8)
    assert hurt(seat) == "b"


def test_a_guard_stays_through_ts_and_comes_at_tf(home):
    seat = in_scene(home, "a@.....", a=OGRE)
    assert "guarding" in seat.type("tg", *"lll")
    seat.type("ts", *"ll")
    assert at(seat, "a") == Point(0, 0)
    seat.type("tf", *"ssssss")
    assert at(seat, "a") == Point(5, 0)


def test_a_guard_fights_and_goes_back(home):
    seat = in_scene(home, "a...b\n....@", a=OGRE, b={"hp": 1})
    seat.type("tg", *"s" * 14)
    assert not seat.game.view.foes and at(seat, "a") == Point(0, 0)


def test_an_order_with_nobody_to_obey_it_is_free(home):
    seat = in_scene(home, "@.b")
    assert "No ally in view takes orders." in seat.type("ta")
    assert seat.game.turn == 0


def test_the_berserk_take_no_orders():
    game = staged("@a", a=OGRE)
    give_status(game.world, figure(game, "a"), "berserk", 20)
    assert isinstance(game.do(OrderAllies(game.hero, "guard"))[-1], Refused)


def test_aiming_at_an_unseen_foe_is_like_aiming_at_nothing():
    game = staged("@a.b", a=OGRE, b=INVISIBLE)
    empty, unseen = (game.do(OrderAllies(game.hero, "attack", Point(x, 0))) for x in (2, 3))
    assert empty == unseen == [Refused("You see no foe there. Choose one in view.")]


def test_orders_are_saved():
    game = staged("@a", a=OGRE)
    game.do(OrderAllies(game.hero, "guard"))
    resumed = Game.restore(game.setup, game.state(), game.story())
    assert list(resumed.world.entities.table(Orders).values()) == [
        Orders("guard", post=Point(1, 0))
    ]


def test_the_noise_bar_shows_the_last_turn_that_took_time(home):
    seat = in_scene(home, "@.")
    assert "Noise: ----------" in seat.text
    assert "Noise: =====-----" in seat.type("tt")  # A shout carries ten cells.
    assert "Noise: =====-----" in seat.type("\x01")
    assert "Noise: ----------" in seat.type("s")


@pytest.mark.parametrize(("picture", "left"), [("@...", 7), ("@#..\n.#..\n....", 6), ("@#..", 0)])
def test_noise_fades_on_its_way_round_walls(picture, left):
    game = staged(picture)
    make_noise(game.world, Point(3, 0), 10)
    assert game.world.loudest == left
    game.do(Wait(game.hero))
    assert game.chronicle.noise == 0
