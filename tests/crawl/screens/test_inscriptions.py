"""Inscriptions and waypoints: what a player writes on items and on the map."""

import pytest

from crawl_py.api import Inscribe, Point, SetWaypoints, Waypoint
from crawl_py.content.items import Item
from crawl_py.content.loading import load_content
from crawl_py.crawl.components import Lore
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.engine.components import Brain
from crawl_py.engine.events import Refused
from crawl_py.engine.features import Link, Place
from crawl_py.storage.replays import read_replay
from crawl_py.storage.seek import ReplaySeeker
from tests.crawl.rules.items.kit import give
from tests.ui.seat import in_game, in_scene

ESC, CTRL_F, CTRL_O, CTRL_U, CTRL_W = "\x1b", "\x06", "\x0f", "\x15", "\x17"


def inscribed(home, spec, text):
    seat = in_scene(home, "@..", seat={"unicode": True})
    letter = give(seat.game, spec)
    seat.type(f"{{{letter}{text}\r")
    return seat, letter


def test_an_inscription_shows_in_the_pack_the_morgue_and_searches(home):
    seat, letter = inscribed(home, "mace", "for {0} 鼠 %s")
    assert "mace {for {0} 鼠" in seat.type("i")
    assert "a +0 mace {for {0} 鼠 %s}" in seat.game.morgue()
    assert "You drop a +0 mace {for {0}" in seat.type(ESC, f"d{letter}")
    assert "Seen so far" in seat.type(f"{CTRL_F}鼠 %s\r")


def test_an_items_page_edits_and_clears_it_in_no_time(home):
    seat, letter = inscribed(home, "mace", "old")
    turn = seat.game.turn
    assert "mace {older}" in seat.type(f"i{letter}ier\r")
    seat.type(f"i{letter}i{CTRL_U}\r")
    assert (seat.game.view.pack.items[letter].inscription, seat.game.turn) == ("", turn)


def test_an_artefacts_inscription_shares_its_braces():
    item = Item("mace", title="Woe", inscription="!d")
    assert load_content().item_name(item) == 'the +0 mace "Woe" {!d}'


def test_typing_stops_at_forty_letters(home):
    seat, letter = inscribed(home, "mace", "x" * 50)
    assert seat.game.view.pack.items[letter].inscription == "x" * 40


@pytest.mark.parametrize("text", ["x" * 41, "\x1b[2J", "a\nb", "\x9b", "\u202e", "\ud800"])
def test_the_rules_refuse_what_is_not_a_short_line_of_text(home, text):
    seat, letter = inscribed(home, "mace", "kept")
    assert isinstance(seat.game.do(Inscribe(seat.game.hero, letter, text))[0], Refused)
    assert seat.game.view.pack.items[letter].inscription == "kept"


@pytest.mark.parametrize(
    ("spec", "text", "key"),
    [
        ("mace", "!d", "d"),
        ("potion of haste", "keep !q", "q"),
        ("scroll of magic mapping", "!r", "r"),
        ("mace", "!w", "w"),
        ("mace", "!w", "e"),
        ("helmet", "!W", "W"),
        ("potion of haste", "!*", "q"),
    ],
)
def test_a_safety_inscription_takes_a_capital_y(home, spec, text, key):
    seat, letter = inscribed(home, spec, text)
    before = seat.game.view.pack
    assert "Really" in seat.type(key + letter)
    seat.type("y")
    assert seat.game.view.pack == before
    seat.type(f"{key}{letter}Y")
    assert seat.game.view.pack != before


def test_it_guards_only_its_own_action(home):
    seat, letter = inscribed(home, "potion of haste", "!d")
    assert "Really" not in seat.type(f"q{letter}")
    assert "haste" in seat.game.view.hero.statuses


def test_swapping_and_repeating_ask_too(home):
    seat, mace = inscribed(home, "mace", "!w")
    give(seat.game, "dagger")
    assert "Really put away a +0 mace {!w}?" in seat.type(f"w{mace}Y", "'")
    potion = give(seat.game, "potion of haste q:3")
    assert "Really drink a potion" in seat.type("n", f"{{{potion}!q\r", f"q{potion}Y", "`")


def test_only_the_ring_that_comes_off_is_asked_about(home):
    seat, first = inscribed(home, "ring of poison resistance", "!R")
    second, third = (give(seat.game, "ring of poison resistance") for _ in range(2))
    assert "Really remove" in seat.type(f"P{first}P{second}P{third}{first}")
    seat.type("n", f"P{third}{second}")
    assert set(seat.game.view.pack.equipped) == {first, third}


def test_an_unknown_scroll_asks_once_and_then_takes_its_aim(home):
    seat, letter = inscribed(home, "scroll of blinking", "!r")
    seat.game.world.entities.put(seat.game.hero, Lore(()))
    deal_looks(seat.game.world, seat.game.hero)
    seat.type("s", f"r{letter}Y", "llf")
    assert seat.game.view.hero.at == Point(2, 0)


@pytest.mark.parametrize(("text", "drinks"), [("@q1", True), ("@*1", True), ("@r1 @q2", False)])
def test_a_digit_chooses_the_item_inscribed_for_it(home, text, drinks):
    seat, _ = inscribed(home, "potion of haste", text)
    seat.type("q1")
    assert ("haste" in seat.game.view.hero.statuses) == drinks


def test_a_stack_keeps_its_inscription_as_it_grows(home):
    seat, letter = inscribed(home, "potion of haste", "!q")
    give(seat.game, "potion of haste")
    assert seat.game.view.pack.items[letter] == Item("potion-of-haste", 2, inscription="!q")


@pytest.mark.parametrize(("text", "is_taken"), [("=g", True), ("g", False)])
def test_autopickup_takes_back_what_is_inscribed_for_it(home, text, is_taken):
    seat, letter = inscribed(home, "mace", text)
    seat.type(f"d{letter}", "l", "h")
    assert (letter in seat.game.view.pack.items) == is_taken


def test_g_and_a_digit_go_to_a_waypoint_that_the_map_shows(home):
    seat = in_scene(home, "@.....")
    assert "Waypoint 3 is set" in seat.type(f"{CTRL_W}3")
    assert "3..@" in seat.type(*"lll", "X")
    assert "waypoint 3" in seat.type("W")
    seat.type(f"lllll{CTRL_W}0", ESC, "G0")
    assert seat.game.view.hero.at == Point(5, 0)
    seat.type("G3")
    assert seat.game.view.hero.at == Point(0, 0)
    assert "Waypoints" in seat.type(CTRL_O)


def test_waypoints_move_and_are_deleted(home):
    seat = in_scene(home, "@.")
    seat.type(f"{CTRL_W}1{CTRL_W}2{CTRL_W}3l{CTRL_W}1{CTRL_W}d2")
    cells = {point.number: point.cell.x for point in seat.game.view.preferences.waypoints}
    assert cells == {1: 1, 3: 0}
    assert "no such waypoint" in seat.type(f"{CTRL_W}d*", "G1")


@pytest.mark.parametrize("points", [[(10, 0)], [(1, 0), (1, 1)], [(1, 99)]])
def test_the_rules_refuse_a_bad_waypoint(home, points):
    game = in_scene(home, "@.").game
    waypoints = tuple(Waypoint(n, game.view.place, Point(x, 0)) for n, x in points)
    assert isinstance(game.do(SetWaypoints(game.hero, waypoints))[0], Refused)


def test_a_resumed_game_travels_to_a_waypoint_on_another_level(home):
    def clear_level(game):
        for monster in game.world.entities.ids(Brain):
            game.world.level.remove(monster)
        game.begin()

    seat = in_game(home)
    game, start = seat.game, (seat.game.view.place, seat.game.view.hero.at)
    clear_level(game)
    seat.type(f"{CTRL_W}1", "{a!d\r")
    game.world.level.memory(game.view.hero.side).terrain[...] = game.world.level.grid.codes
    travel(game.world, game.hero, Link(Place(start[0].branch, 2), slot=0))
    clear_level(game)
    seat.app.slot.checkpoint()
    seat.type("s\x13")
    seat = in_game(home)
    assert seat.game.view.place != start[0]
    seat.type("G1")
    assert (seat.game.view.place, seat.game.view.hero.at) == start
    assert seat.game.view.pack.items["a"].inscription == "!d"


def test_a_replay_has_inscriptions_waypoints_and_noise_as_they_were(home):
    seat = in_game(home)
    path = seat.app.slot.replay_path
    seat.type("{a!d\r", f"{CTRL_W}1", "tt", "\x13")
    seeker, moments = ReplaySeeker(read_replay(path)), []
    for position in (0, len(seeker)):
        seeker.seek(position)
        with seeker.showing():
            game = seeker.game
            marks = game.view.pack.items["a"].inscription, len(game.view.preferences.waypoints)
            moments.append((*marks, game.chronicle.noise))
    assert moments == [("", 0, 0), ("!d", 1, 10)]
