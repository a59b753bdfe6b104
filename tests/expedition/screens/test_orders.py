"""Between battles: doors, power, modules, levels, trade and the carry."""

import re

import pytest

from crawl_py.expedition.components import Grudge, Siege
from crawl_py.expedition.offers import menus
from crawl_py.expedition.run.state import update_record
from crawl_py.expedition.screens.bindings import BINDINGS, KEYS
from tests.expedition.run.camp import Camp
from tests.expedition.screens.chair import ENTER, ESC, TAB, Lane, seated


def opened(*rooms, **kwargs):
    camp = Camp(seed=3, **kwargs)
    camp.open(*rooms)
    return camp


def letter_of(seat, words):
    return re.search(rf"(\w) (- )?{words}", seat.text)[1]


def test_one_key_opens_the_lit_door_for_what_the_panel_promised(home):
    camp = Camp(seed=3, rich=False)
    seat, stores = seated(home, camp), camp.view.stores
    (door,) = camp.view.doors.values()
    food, industry = map(int, re.search(r"\+(\d+) Food, \+(\d+) Industry", seat.text).groups())
    assert seat.at(door.cells[0]).reverse and "Unrest 0% to 8%" in seat.text
    assert "Heard: spiders" in seat.text and "Signs: dust, way out" in seat.text
    assert f"Food {stores.food + food}  Industry {stores.industry + industry}" in seat.type("o")
    assert "Not while foes are about." in seat.type("o")


def test_shadowsense_counts_the_guards_behind_the_lit_door(home):
    seat = seated(home, Camp("sable", "ignace", seed=3))
    assert "Sensed: 2 spiders" in seat.type("55")


def test_the_panel_says_where_a_rune_hums_and_shadowsense_finds_it(home):
    camp = Camp("sable", "ignace", seed=3)
    camp.open(1, 2)
    seat = seated(home, camp)
    assert f"5 Find the {camp.view.rooms[camp.room(2)].name}'s rune" in seat.text
    assert "finds a rune" in seat.type("55") and "Space readies Sable again" in seat.text


def test_walking_into_a_door_asks_first(home):
    camp = Camp(seed=3)
    camp.place(camp.lead, camp.centre(0)._replace(x=camp.centre(0).x + 2))
    seat = seated(home, camp)
    assert "Open the east door" in seat.type("llll")
    seat.type("llll", ESC)
    assert len(seat.view.rooms) == 1
    seat.type("ly")
    assert len(seat.view.rooms) == 2


def test_another_door_can_be_chosen_and_a_shut_one_says_why(home):
    seat = seated(home, opened(1))
    seat.type("O")
    assert "It is locked, and you have no key." in seat.type(letter_of(seat, r"\w+: locked door"))
    assert len(seat.view.rooms) == 2
    seat.type(letter_of(seat, r"\w+: door"))
    assert len(seat.view.rooms) == 3 and seat.is_on_main_screen


def test_a_room_is_powered_shows_its_sockets_and_is_fitted_out(home):
    camp = opened(1)
    seat, room = seated(home, camp), camp.view.rooms[camp.room(1)]
    assert "p Power 1 room" in seat.text and seat.at(room.major).data != "_"
    seat.type("pp")
    assert seat.view.rooms[camp.room(1)].powered and "p Power" not in seat.text
    if f"Build in the {room.name}" not in seat.type("b"):
        assert f"Build in the {room.name}" in seat.type(TAB)
    seat.type(letter_of(seat, "% Farm"), letter_of(seat, "T Turret"))
    assert "no major socket free" in seat.type(letter_of(seat, "& Forge"))
    assert [module.kind for module in seat.view.modules.values()] == ["farm", "turret"]
    assert "Frees" in seat.type(ESC, "pp") and seat.view.rooms[camp.room(1)].powered


def test_a_level_buys_the_upgrade_chosen_and_the_menu_closes_when_food_runs_out(home):
    camp = Camp(seed=3)
    camp.stock(food=35)  # A crew member's first level.
    seat = seated(home, camp)
    assert "Food 35  Industry" in seat.type("L") and "Crystal" in seat.text
    assert len(re.findall(r"\w - \w+ +35 Food", seat.text)) == 3
    upgrade = menus.levels(seat.view, camp.lead)[1].command.upgrade
    seat.type("b")
    assert seat.is_on_main_screen and "Brannoch reaches level 2" in seat.text
    assert seat.unit(camp.lead).hero.upgrades == (upgrade,)
    assert "You are short by" in seat.type("La") and seat.unit(camp.lead).level == 2


def test_hiring_research_and_trade_share_one_list(home):
    camp = opened(1, 2, 3, 4, 5)
    seat = seated(home, camp)
    seat.type("t")
    hire = letter_of(seat, "Hire ")
    assert "Abilities" in seat.type("?", hire)
    seat.type(ESC, "?", hire)
    assert "joins the party" in seat.text and len(seat.view.members) == 3
    assert "Dealings for Ignace" in seat.type(TAB)
    seat.type(letter_of(seat, "Buy "))
    assert seat.view.members[camp.second].gear
    tiers = sum(seat.view.progress.tiers.values())
    seat.type(letter_of(seat, "Research "))
    assert sum(seat.view.progress.tiers.values()) == tiers + 1
    seat.type(letter_of(seat, "Throw the switch"))
    assert seat.is_on_main_screen and "o Meet the siege" in seat.text


def test_a_siege_is_announced_on_the_map_and_in_the_panel_and_then_counted_down(home):
    camp = opened(1)
    update_record(camp.world, Siege, unrest=100)
    room = camp.view.rooms[camp.room(1)]
    camp.place(camp.lead, camp.centre(0)), camp.place(camp.second, camp.centre(0))
    seat = seated(home, camp)
    assert f"{room.name.title()}: 8 waves" in seat.text and seat.at(room.centre).data == "0"
    assert "A siege is due" in seat.type(" ") and "dark, front" in seat.type("P")
    assert "Destroy a burrow" in " ".join(seat.type("b", "o").split())
    assert f"{room.name.title()}: wave in 2" in seat.type("y")
    assert re.search("0 burrow +26/26", seat.text)


def test_gear_is_handed_from_one_hero_to_another(home):
    camp = Camp(seed=3)
    camp.pack("spyglass")
    seat = seated(home, camp)
    seat.type("ia")
    assert dict(seat.view.members[camp.lead].gear) == {"device": "spyglass"}
    seat.type(letter_of(seat, "Stow spyglass"), TAB, "a", ESC)
    assert "Spyglass: +2 vision" in seat.type("@", " ") and not seat.view.members[camp.lead].gear


def test_posting_recalling_and_dismissing(home):
    camp = opened(1)
    seat = seated(home, camp)
    seat.type("Pa")
    assert "post" in seat.hero_row("Brannoch")
    assert "Recall Brannoch" in seat.type("P")
    seat.type(ENTER)
    assert "post" not in seat.hero_row("Brannoch")
    seat.type("Dn")
    assert len(seat.view.members) == 2
    seat.type("Dy")
    assert list(seat.view.members) == [camp.second] and seat.hero_row("Ignace").startswith(">")


def test_the_list_of_rooms_says_what_is_in_each_and_goes_there(home):
    camp = opened(1, 2, 3, 4)
    seat = seated(home, camp)
    assert re.search(r"is dark, with 1 major .*artifact", seat.type("X", "\x1b[B" * 4), re.DOTALL)
    seat.type("a")
    assert all(seat.view.room_at(seat.view.at(hero)) == camp.room(0) for hero in seat.view.members)


def test_a_skill_that_takes_an_order_is_offered_in_battle(home):
    lane = Lane("@")
    lane.train(lane.lead, 5)
    lane.dummy(lane.cell(4))
    seat = seated(home, lane)
    assert "a skill" in seat.keys_row and "Dig In" in seat.type("a")
    assert "Brannoch uses Dig In." in seat.type(ENTER)


def test_the_carry_takes_one_order_and_then_only_space(home):
    camp = Camp(seed=3)
    seat = seated(home, camp)
    assert "Find the exit first." in seat.type(">")
    camp.train(camp.lead, 8)
    camp.train(camp.second, 8)
    camp.open_all()
    seat = seated(home, camp)
    assert "> lifts the crystal" in seat.type("o")
    assert "Lift the crystal? (y/n)" in seat.type(">")
    assert "Crystal: Brannoch" in seat.type("y")
    assert "Set the crystal down" in seat.type("c")
    seat.type(ESC)
    for _ in range(20):
        if "LEAVES THE FLOOR" not in seat.keys_row:
            seat.type(" ")
    assert "Floor 2/8" in seat.type(">")


def test_the_hellspider_s_door_asks_and_her_resistances_are_shown(home):
    camp = Camp(seed=3, depth=4)
    update_record(camp.world, Grudge, wards={"wizard": 2})
    camp.open_all(but=1)
    camp.world.entities.change(*camp.view.doors, type(*camp.view.doors.values()), lock="")
    seat = seated(home, camp)
    assert "Wizard 40%" in seat.type("E")
    assert "the Hellspider is behind it" in seat.type(ESC, "o") and seat.view.calm
    assert re.search(r"H Hellspider \d+/\d+.*\n.*resists  Wizard 40%", seat.type("y"))


@pytest.mark.parametrize("key", [*"OpbPXLitDcmx1@E?S", "\x10", "\x18", "\x11"])
def test_esc_leaves_every_screen_at_no_cost(home, key):
    camp = opened(1, 2, 3)
    seat, before = seated(home, camp), camp.game.state()
    seat.type(key)
    assert not seat.is_on_main_screen
    seat.type(ESC)
    assert seat.is_on_main_screen and camp.game.state() == before


def test_the_help_names_every_key():
    named = {word for rows in KEYS.help.values() for keys in rows for word in keys.split()}
    named |= {word.lower() for word in named if len(word) > 1}
    aliases = {*"hjkl23456s%? ", "1", "up", "down", "left", "right", "shift-tab"}
    assert set(BINDINGS) - named - aliases == set()
