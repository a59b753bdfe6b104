"""Species, weapons, unknown items, artefacts, training, the clock and the climb."""

import pytest

from crawl_py.api import Cast, Game, Move, Point, Setup, TakeStairs, Use, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl import events as ev
from crawl_py.crawl.assist.autofight import autofight
from crawl_py.crawl.commands import Equip, PickUp, Quiver, SetTraining, Strike
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.dungeon.spawning import spawn
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.rules.items.loot import random_item
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.events import Damaged, Refused
from crawl_py.engine.features import Link, Place
from tests.crawl.rules.items.kit import give, only, wield
from tests.stage import ALLY, staged
from tests.ui.seat import Seat

CONTENT = load_content()
EAST = Point(1, 0)


def alone(**setup):
    game = Game.new(Setup(**setup))
    empty(game)
    return game


def empty(game):
    for creature in list(game.world.level.bodies.values()):
        if creature != game.hero:
            game.world.level.remove(creature)


def hurt(events):
    return "".join(sorted(wound.target.label for wound in only(events, Damaged)))


def test_the_counts():
    real = [kind for kind in CONTENT.items.values() if kind.weight]
    assert len(CONTENT.species) >= 8 and len(CONTENT.backgrounds) >= 12 and len(real) >= 80


@pytest.mark.parametrize("start", ["dungeon", "nest"])
@pytest.mark.parametrize("species", CONTENT.species)
def test_every_species_can_take_up_a_weapon_or_a_book(species, start):
    for background in ("fighter", "necromancer"):
        view = Game.new(Setup(species=species, background=background, start=start)).view
        assert view.hero.hp == view.hero.max_hp >= 10
        assert all(
            view.failure(CONTENT.spells[s]) < 100 for s in list(view.book.memorised.values())[:1]
        )


@pytest.mark.parametrize(("species", "aut"), [("human", 10), ("spriggan", 7), ("naga", 14)])
def test_the_pace_of_a_step(species, aut):
    game = alone(species=species)
    game.world.level.grid[game.view.hero.at.plus(EAST)] = "floor"
    game.do(Move(game.hero, EAST))
    assert game.view.time == aut


@pytest.mark.parametrize(
    ("species", "enters"), [("human", False), ("merfolk", True), ("tengu", True)]
)
def test_who_can_enter_deep_water(species, enters):
    game = alone(species=species)
    game.world.level.grid[game.view.hero.at.plus(EAST)] = "deep-water"
    assert bool(only(game.do(Move(game.hero, EAST)), ev.Moved)) == enters


def test_what_does_not_fit_cannot_be_worn():
    game = alone(species="troll", background="fighter")
    assert only(game.do(Equip(game.hero, "b")), Refused)


def test_a_two_handed_weapon_and_a_shield_displace_each_other():
    game = alone(background="fighter")
    game.do(Equip(game.hero, letter := give(game, "glaive")))
    assert game.view.pack.equipped == ("b", "d", letter)  # The mail, the ring and the glaive.
    game.do(Equip(game.hero, "c"))
    assert game.view.pack.equipped == ("b", "d", "c")


@pytest.mark.parametrize(
    ("weapon", "picture", "aim", "hit"),
    [
        ("spear", "@ba", 2, "a"),
        ("spear", "@=a", 2, ""),
        ("spear", "@..a", 3, ""),
        ("dagger", "@.a", 2, ""),
        ("longbow", "@......a", 7, "a"),
        ("longbow", "@..b..a", 6, "b"),
    ],
)
def test_striking_at_a_distance(weapon, picture, aim, hit):
    game = staged(picture)
    wield(game, weapon)
    assert hurt(game.do(Strike(game.hero, Point(aim, 0)))) == hit


def test_an_axe_cleaves_foes_but_not_allies():
    game = staged("b.c\nd@a", d=ALLY)
    wield(game, "war axe")
    assert hurt(game.do(Move(game.hero, EAST))) == "abc"


def test_tab_uses_reach():
    game = staged("@.a")
    wield(game, "spear")
    assert autofight(game.view, 50) == Strike(game.hero, Point(2, 0))


def test_a_short_blade_stabs_hardest():
    def stabs(weapon):
        for seed in range(40):
            game = staged("@a", seed=seed, a={"traits": ["helpless"]})
            wield(game, weapon)
            yield only(game.do(Move(game.hero, EAST)), Damaged)[0].amount

    assert {amount % 5 for amount in stabs("dagger")} == {0}
    assert {amount % 3 for amount in stabs("mace")} == {0}


def test_an_unknown_potion_goes_by_its_look_everywhere_until_it_is_drunk():
    game = alone()
    game.world.level.add_item(game.view.hero.at.plus(EAST), CONTENT.item("potion of haste"))
    letter = give(game, "potion of haste q:2")
    look = game.view.pack.items[letter].kind
    assert game.view.items[game.view.hero.at.plus(EAST)][0].kind == look
    assert "haste" not in look + game.morgue()
    game.do(Use(game.hero, letter))
    assert game.view.pack.items[letter].kind == "potion-of-haste"


def test_looks_differ_from_seed_to_seed():
    games = [alone(seed=seed) for seed in range(6)]
    letters = [give(game, "scroll of fear") for game in games]
    assert len({g.view.pack.items[k].kind for g, k in zip(games, letters, strict=True)}) > 2


def test_an_unknown_scroll_is_not_refused():
    game = alone()
    assert only(game.do(Use(game.hero, give(game, "scroll of identify"))), ev.ItemUsed)


def test_identifying_and_shooting_from_the_keyboard(home):
    game = alone(background="hunter")
    game.do(Use(game.hero, give(game, "scroll of identify")))
    scroll, _, chosen = (
        give(game, s) for s in ("scroll of identify", "potion of magic q:3", "potion of haste")
    )
    seat = Seat(home, lambda app: show_game(app, game))
    assert "Identify which item?" in seat.type("r", scroll)
    assert "is a potion of haste." in seat.type(chosen)
    spawn(game.world, "dummy", game.view.hero.at.plus(EAST))
    assert "Hits dummy (1-" in seat.type(".", "f")
    assert "You shoot the dummy" in seat.type("f")


def test_artefacts_turn_up_and_their_properties_act():
    rng = Rng(1)
    finds = [random_item(CONTENT, rng, 12, "jewellery") for _ in range(600)]
    artefacts = [item for item in finds if item.title]
    assert len(artefacts) / 600 == pytest.approx(0.14, abs=0.04)
    assert not any({"fire-ward", "tinder"} <= set(item.properties) for item in artefacts)
    ring = next(i for i in artefacts if "shock-ward" in i.properties)
    game = alone()
    game.world.level.add_item(game.view.hero.at, ring)
    game.do(Equip(game.hero, only(game.do(PickUp(game.hero)), ev.ItemHandled)[0].letter))
    assert game.view.hero.stats.resist["electricity"] == 1
    assert f'"{ring.title}"' in game.morgue() and "rElec" in game.morgue()


def test_automatic_training_follows_use_and_by_hand_it_does_not():
    game = alone(start="nest", background="fire-elementalist")
    before = game.view.shares
    for _ in range(10):
        game.do(Cast(game.hero, "foxfire", forced=True))
    assert game.view.shares["fire"] > before["fire"] and game.view.shares["ice"] == before["ice"]
    game.do(SetTraining(game.hero, automatic=False))
    assert game.view.shares == game.view.training


def test_the_clock_warns_and_then_withers_unless_a_new_level_is_reached():
    def after_6000_turns(descends):
        game = alone(start="nest")
        if descends:
            game.world.time += 30_000
            travel(game.world, game.hero, Link(Place("nest", 2)))
            empty(game)
        game.world.time = 58_990
        events = [event for _ in range(101) for event in game.do(Wait(game.hero))]
        return [event.turns_left for event in only(events, ev.ClockStruck)], game.view.hero.max_hp

    warnings, full = after_6000_turns(descends=True)
    assert warnings == []
    assert after_6000_turns(descends=False) == ([100, 0], full * 9 // 10)


def test_above_the_nest_the_rune_climbs_three_levels_at_a_time_into_an_ambush():
    game = alone()
    travel(game.world, game.hero, Link(Place("nest", 1)))
    give(game, "gossamer rune")
    route = []
    while not game.view.ending:
        empty(game)
        level = game.world.level
        relocate(
            game.world,
            game.hero,
            next(c for c in level.links if level.grid[c].stairs == "up"),
            "teleport",
        )
        if only(game.do(TakeStairs(game.hero, "up")), ev.Ambushed):
            route.append(game.view.place.title(CONTENT))
    assert (route, game.view.ending) == (["Lair:1", "Dungeon:6", "Dungeon:3", "Dungeon:1"], "won")


def test_a_third_ring_asks_which_to_replace(home):
    game = alone(background="warper")  # It starts with no ring.
    kept, old, new = (give(game, f"ring of {kind}") for kind in ("slaying", "evasion", "stealth"))
    seat = Seat(home, lambda app: show_game(app, game))
    assert "In place of which ring?" in seat.type("P", kept, "P", old, "P", new)
    seat.type(old)
    assert {kept, old, new} & set(game.view.pack.equipped) == {kept, new}


def test_immunity_is_named_and_p_wastes_nothing_on_it(home):
    game = staged("@.a", a={"resist": {"fire": 3}})
    game.do(Quiver(game.hero, "flame-tongue"))
    seat = Seat(home, lambda app: show_game(app, game))
    assert "dummy immune" in seat.type("f")
    assert "cannot hurt that" in seat.type("\x1b", "p")
