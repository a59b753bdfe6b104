import pytest

from crawl_py.api import Answer, Cast, Move, Point, Use, Wait
from crawl_py.crawl import events as ev
from crawl_py.crawl.commands import AcceptGift, Invoke, Worship
from crawl_py.crawl.components import Faith, Inventory, Lore, Poison, Talent
from crawl_py.crawl.gods.piety import change_piety
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.components import Blame, Health
from crawl_py.engine.events import Asked, Died, Refused
from tests.crawl.rules.items.kit import give, lay, only, wield
from tests.stage import staged
from tests.ui.seat import Seat

FOE = Point(2, 0)


def believer(god, picture="@.a", piety=0, **kwargs):
    game = staged(picture, **kwargs)
    lay(game, 0, 0, f"altar-of-{god}")
    game.do(Worship(game.hero))
    change_piety(game.world, game.hero, piety)
    return game


def test_worship_needs_an_altar_and_changing_gods_asks():
    game = staged("@.")
    assert only(game.do(Worship(game.hero)), Refused)
    game = believer("lugonu", piety=100)
    lay(game, 0, 0, "altar-of-elyvilon")
    game.do(Worship(game.hero))
    game.do(Answer(game.hero, yes=True))
    assert (game.view.faith.god, game.view.faith.piety) == ("elyvilon", 15)
    assert only(game.do(Invoke(game.hero, "banishment", FOE)), Refused)


def test_vehumet_pays_for_kills_in_piety_and_mp():
    game = believer("vehumet", "@aaaaa\naaaaaa", a={"monster": "ogre", "hp": 1, "asleep": True})
    events = game.do(Cast(game.hero, "starburst"))
    assert game.view.faith.piety == 15 + len(only(events, Died)) == 15 + 7
    assert game.view.mana.mp > 1000 - 6


@pytest.mark.parametrize(("piety", "reached"), [(59, False), (60, True)])
def test_vehumet_extends_starburst_from_60_piety(piety, reached):
    game = believer("vehumet", "@.....a", piety=piety - 15)
    wield(game, "dagger")
    assert ("far-casting" in game.view.hero.stats.traits) == reached


def exits(god, ability, seeds=200, **foe):
    games = (believer(god, seed=seed, a=foe) for seed in range(seeds))
    events = [event for game in games for event in game.do(Invoke(game.hero, ability, FOE))]
    return [event.manner for event in events if isinstance(event, Died | ev.Repelled)]


@pytest.mark.parametrize(("hp", "chance"), [(5, 0.9), (30, 0.5), (150, 0.1)])
def test_pacifying_is_likelier_the_fewer_hp_are_left(hp, chance):
    manners = exits("elyvilon", "pacify", hp=hp)  # Power 45, and so strength 15.
    assert set(manners) == {"pacified"}
    assert len(manners) / 200 == pytest.approx(chance, abs=0.09)


def test_banishing_meets_mr_and_some_are_immune_to_either():
    assert set(exits("lugonu", "banishment", 10, traits=["deathless"])) == {"banished"}
    assert exits("lugonu", "banishment", 10, mr=200) == []
    assert exits("lugonu", "banishment", 10, traits=["unbanishable"]) == []
    assert exits("elyvilon", "pacify", 10, hp=1, traits=["implacable"]) == []


def test_an_ability_costs_piety_and_is_refused_without_it():
    game = believer("lugonu", a={"mr": 1000})
    game.do(Invoke(game.hero, "banishment", FOE))
    assert (game.view.faith.piety, game.view.mana.mp) == (5, 996)
    assert only(game.do(Invoke(game.hero, "banishment", FOE)), Refused)


def test_elyvilon_likes_new_stairs():
    game = believer("elyvilon", "@.......>")
    game.do(Move(game.hero, Point(1, 0)))
    assert game.view.faith.piety == 15 + 4


def test_a_god_a_shop_and_a_missile_from_the_keyboard(home):
    game = staged("@...a", a={"mr": 1000})
    lay(game, 1, 0, "altar-of-lugonu")
    lay(game, 2, 0, "shop")
    give(game, "gold q:1000")
    give(game, "javelin q:2")
    seat = Seat(home, lambda app: show_game(app, game))
    assert "altar of Lugonu. Press >." in seat.type("l")
    assert "You can banish a foe" in seat.type(">")
    assert "Lugonu 15" in seat.type(">")
    assert "The dummy resists." in seat.type("a", "a", "f")
    assert "Your piety is 5" in seat.type("^")
    assert "You throw a javelin." in seat.type("\x1b", "F", "a", "f")
    assert "You have 1000 gold." in seat.type("l", ">")
    assert "You pay" in seat.type("a", "\r", "\x1b")


@pytest.mark.parametrize("key", [">", "J", "\r"])
def test_trog_is_joined_by_the_keys_of_dcss_and_his_rage_is_not_called_a_spell(home, key):
    game = staged("@.")
    lay(game, 0, 0, "altar-of-trog")
    seat = Seat(home, lambda app: show_game(app, game))
    assert "Trog 15" in seat.type(">", key)
    assert "You invoke Berserk." in seat.type("a", "a")


def test_berserk_is_fast_and_strong_bars_items_and_cannot_follow_itself():
    game = believer("trog", "@.")
    potion, calm = give(game, "potion of curing"), game.view.hero.stats
    game.world.entities.put(game.hero, Lore(()))  # An unknown potion skips the usual checks.
    deal_looks(game.world, game.hero)
    game.do(Invoke(game.hero, "berserk"))
    raging = game.view.hero.stats
    assert (raging.speed, raging.blows[0].damage) == (15, calm.blows[0].damage * 3 // 2)
    for command in (Use(game.hero, potion), Cast(game.hero, "blink"), Invoke(game.hero, "berserk")):
        assert "too berserk" in only(game.do(command), Refused)[0].reason
    while "rage" in game.view.hero.statuses:
        game.do(Wait(game.hero))
    assert "slowed" in only(game.do(Invoke(game.hero, "berserk")), Refused)[0].reason
    assert game.view.faith.piety == 15 - 3


def test_trog_takes_three_piety_for_each_spell_level_and_no_more_than_there_is():
    game = believer("trog")
    game.do(Cast(game.hero, "magic-dart", FOE))
    assert game.view.faith.piety == 12
    game.do(Cast(game.hero, "starburst"))
    assert game.view.faith.piety == 0


def test_trogs_hand_returns_one_more_hp_a_turn():
    def healed(blessed):
        game = believer("trog", "@.", piety=30, player={"hp": 100})
        game.do(Invoke(game.hero, "trogs-hand") if blessed else Wait(game.hero))
        game.world.entities.change(game.hero, Health, hp=1)
        for _ in range(10):
            game.do(Wait(game.hero))
        return game.view.hero.hp

    assert healed(True) - healed(False) == 10


@pytest.mark.parametrize(("skill", "gift"), [("axes", "war-axe"), ("bows", "shortbow")])
def test_trog_gives_the_weapon_that_is_best_known(skill, gift):
    game = believer("trog")
    game.world.entities.put(game.hero, Talent(skills={skill: 90, "maces": 40}))
    game.world.entities.change(game.hero, Faith, piety=80, offers=(("flaming", "hide"),))
    game.do(AcceptGift(game.hero, "flaming"))
    pack = game.world.entities.get(game.hero, Inventory)
    assert [item.kind for item in pack.items.values() if item.brand == "flaming"] == [gift]


def test_going_berserk_asks_first_when_poison_will_take_half_of_what_is_left():
    game = believer("trog", "@.", player={"hp": 20})
    game.world.entities.put(game.hero, Poison(10, Blame(None, "poison")))
    assert only(game.do(Invoke(game.hero, "berserk")), Asked)
    assert game.view.faith.piety == 15
