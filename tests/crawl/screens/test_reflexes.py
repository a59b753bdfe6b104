"""Keys that a DCSS player presses without thinking."""

import re

import pytest

from crawl_py.api import Cast, Point, Wait
from crawl_py.crawl.commands import Quiver
from crawl_py.crawl.components import Lore, Spellbook, Worth
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import who
from tests.crawl.rules.items.kit import give, lay
from tests.crawl.rules.items.test_gods import believer
from tests.stage import staged
from tests.ui.seat import Seat, in_game, in_scene


def seated(home, game):
    return Seat(home, lambda app: show_game(app, game))


def test_e_and_c_equip_and_unequip_any_gear(home):
    game = staged("@.")
    letters = [give(game, spec) for spec in ("mace", "helmet", "ring of poison resistance")]
    seat = seated(home, game)
    seat.type(*(f"e{letter}" for letter in letters))
    assert set(game.view.pack.equipped) == set(letters)
    seat.type(*(f"c{letter}" for letter in letters))
    assert game.view.pack.equipped == ()


def test_tt_wakes_a_sleeper_round_a_corner(home):
    seat = in_scene(home, "@#a\n.#.\n...", a={"monster": "ogre", "asleep": True})
    assert "ogre" not in seat.type(*"sss")
    assert "You shout!" in seat.type("tt")
    assert "ogre" in seat.type(*"sss")


def test_an_annotation_shows_in_the_overview_until_it_is_cleared(home):
    seat = in_scene(home, "@.")
    assert "hydra by stairs" in seat.type("!hydra by stairs\r", "\x0f")
    assert "hydra" not in seat.type("\x1b", "!\r", "\x0f")


def test_the_rune_key_and_ctrl_e_answer(home):
    seat = in_scene(home, "@.")
    assert "You have no rune" in seat.type("}")
    assert "On the level map (X)" in seat.type("\x05")


def test_a_shop_has_one_name_wherever_it_is_shown(home):
    game = staged("@.")
    lay(game, 1, 0, "shop")
    seat = seated(home, game)
    name = re.search(r"You see here (\w+'s [\w ]+)\.", seat.type("l"))[1]
    for keys in (">", "$", "\x0f"):
        assert name in seat.type(keys)
        seat.type("\x1b")


@pytest.mark.parametrize(
    ("picture", "monster", "rests"),
    [
        ("@.__.m", "ogre", True),
        ("@...__.m", "dart-slug", True),  # Its marked shot flies six cells.
        ("@..__.m", "dart-slug", False),
        ("@.__.m", "centaur", False),
        ("@.__.m", "bat", False),
        ("@.__.m\n......", "ogre", False),
    ],
)
def test_a_foe_that_can_neither_cross_nor_shoot_does_not_stop_a_rest(home, picture, monster, rests):
    seat = in_scene(home, picture, m={"monster": monster, "traits": ["stationary"]})
    seat.type("5")
    assert (seat.game.view.turn > 0) == rests


def test_the_first_helmet_is_picked_up_unasked_but_no_second_one_and_no_mail(home):
    game = staged("@...")
    for x, spec in enumerate(("helmet", "helmet", "chain mail"), 1):
        game.world.level.add_item(Point(x, 0), game.view.content.item(spec))
    seated(home, game).type(*"lll")
    assert [item.kind for item in game.view.pack.items.values()] == ["helmet"]


def test_the_panel_names_what_f_would_throw(home):
    game = staged("@.")
    game.world.entities.put(game.hero, Spellbook())
    give(game, "javelin q:3")
    assert "Throw: 3 javelins" in seated(home, game).text


def test_a_crowd_is_listed_by_kind_so_that_the_worst_of_it_still_shows(home):
    rats, ogre = {"monster": "rat"}, {"monster": "ogre"}
    text = in_scene(home, "@rrrr.o\n.rrrr..", r=rats, o=ogre).text
    assert "8 rats" in text
    assert re.search(r"ogre +=+ \d+/", text)


def test_a_weapon_names_the_skill_at_which_it_is_quickest(home):
    game = staged("@.")
    letter = give(game, "war axe")
    assert "Delay 1.5, falling to 0.7 at skill 16." in seated(home, game).type("i", letter)


def test_gear_that_a_troll_cannot_wear_is_marked_in_the_pack(home):
    pack = in_game(home, species="troll", background="fighter").type("i")
    assert "scale mail (does not fit)" in pack
    assert "buckler (worn)" in pack


def test_a_changeling_that_catches_you_is_said_to_trade_places(home):
    seat = in_scene(
        home, ".....\n.@..c\n.....", c={"monster": "changeling", "traits": ["stationary"]}
    )
    seat.type(*"s" * 12)
    assert "The changeling twists space, to trade places!" in seat.type("\x10")


def test_tab_refuses_in_a_flame_cloud_and_the_panel_says_why(home):
    game = staged("@a")
    lay_cloud(game.world, Point(0, 0), "flame", 9, who(game.world, game.view.foes[0].id))
    game.do(Wait(game.hero))
    text = seated(home, game).type("\t")
    assert "In flame cloud" in text
    assert "You are standing in the flame cloud!" in text
    assert game.view.turn == 1


def test_a_scroll_of_blinking_finds_the_stairs_in_three_keys(home):
    game = staged("@.....>")
    letter = give(game, "scroll of blinking")
    seat = seated(home, game)
    assert "Where to?" in seat.type("r", letter)
    seat.type(">", "f")
    assert game.view.hero.at == Point(6, 0)


def test_changing_armour_before_a_waking_foe_takes_a_capital_y(home):
    game = staged("@....a")
    letter = give(game, "helmet")
    seat = seated(home, game)
    assert "That takes three turns" in seat.type("W", letter)
    seat.type("y")
    assert letter not in game.view.pack.equipped
    seat.type("W", letter, "Y")
    assert letter in game.view.pack.equipped


def test_one_sentence_names_all_the_victims_of_a_spell(home):
    seat = in_scene(home, "a.a\n.@.\na..")
    assert re.search(
        r"Starburst hits the dummy for \d+, another for \d+ and another for \d+\.",
        cast(seat, "starburst"),
    )


def cast(seat, spell):
    seat.game.do(Cast(seat.game.hero, spell))
    return seat.type("\x10")


@pytest.mark.parametrize(("keys", "mp"), [("ppp", 9 - 2 - 1 - 1), ("php", 9 - 2 - 2)])
def test_p_keeps_a_ray_burning_unless_a_step_has_broken_it(home, keys, mp):
    game = staged(".@.a", player={"mp": 9})
    game.do(Quiver(game.hero, "searing-ray"))
    seated(home, game).type(*keys)
    assert game.view.mana.mp == mp


def test_a_new_level_names_the_spells_that_it_allows(home):
    seat = in_game(home)
    world, here = seat.game.world, seat.game.view.hero.at
    for foe in set(world.level.bodies.values()) - {seat.game.hero}:
        world.level.remove(foe)
    cell = next(free_cells_near(world.level, here))
    spawn(world, "rat", cell, Health(1, 1), Worth(10))
    assert "Choose a refinement" in seat.type("s", "p", "p")
    text = seat.type("\x1b")
    offer = re.search(r"M can now memorise ([^.]*)\.", " ".join(text.split()))[1]
    library = [seat.game.view.content.spells[spell] for spell in seat.game.view.book.library]
    assert {s.name for s in library if s.name in offer} == {s.name for s in library if s.level == 2}


def test_an_unknown_scroll_of_identify_lets_its_reader_choose(home):
    game = staged("@.")
    game.world.entities.put(game.hero, Lore(()))
    deal_looks(game.world, game.hero)
    scroll, _, chosen = (
        give(game, spec)
        for spec in ("scroll of identify", "potion of magic q:3", "potion of haste")
    )
    seat = seated(home, game)
    assert "Identify which item?" in seat.type("r", scroll)
    seat.type(chosen)
    assert set(game.view.known_items) == {"scroll-of-identify", "potion-of-haste"}
    assert scroll not in game.view.pack.items


def test_trogs_troll_comes_from_the_ability_menu(home):
    seat = seated(home, believer("trog", "@.", piety=100))
    seat.type("s")
    assert "Brother in Arms" in seat.type("a")
    assert re.search(r"troll ■+ \d+/\d+ ally", seat.type("c"))
    assert seat.game.view.faith.piety == 115 - 12
