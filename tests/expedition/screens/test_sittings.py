"""From the main menu to the last page: choosing, hints, saves, unlocks, replays and speech."""

import re

import pytest

from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.expedition.components import Progress
from crawl_py.expedition.run.state import update_record
from crawl_py.expedition.setup import Unlocks
from crawl_py.expedition.unlocks import keep_unlocks, read_unlocks, unlocks_path
from crawl_py.menu.title import launch
from crawl_py.ui.options import Options
from tests.expedition.run.camp import Camp
from tests.expedition.screens.chair import ENTER, ESC, TAB, Chair, Lane, from_menu, seated
from tests.frontends.test_speech import hear

ABANDON = "\x11yes\r"


def test_the_main_menu_leads_through_two_heroes_and_a_name_to_the_first_floor(home):
    seat = Chair(home, lambda app: launch(app, PartialSetup()))
    assert "He held the hatch shut" in seat.type("e") and "Still locked: 24 of 28" in seat.text
    assert re.search(r"c - Wren the poacher +Archer +Prisoner", seat.text)
    assert "Find and hire Fenwick" in seat.type("e") and "first of two" in seat.text
    assert "2 Piercing Shot" in seat.type("?c")
    assert "Who goes with Wren?" in seat.type(ESC, "?c", "c")
    assert "Who goes with Wren?" in seat.type("b", ESC)
    assert "Floor 1/8" in seat.type("d", "Ann\r")
    assert (seat.game.setup.name, seat.game.setup.party) == ("Ann", ("wren", "ignace"))


def test_secret_heroes_have_no_name_until_they_are_unlocked(home):
    seat = from_menu(home)
    assert seat.type(" ").count("???") == 2 and "Moth" not in seat.text
    keep_unlocks(home, Unlocks(("moth",)))
    assert re.search(r"e - Moth .*Secret\n", from_menu(home).text)


def test_damaged_unlocks_are_explained_and_left_as_they_are(home):
    home.mkdir(exist_ok=True)
    unlocks_path(home).write_text("nonsense")
    seat = from_menu(home, "Ann")
    assert "Your unlocks cannot be read" in seat.text
    assert "New game" in from_menu(home, "Ann").type(ESC)
    assert "Floor 1/8" in seat.type("g", "ab") and unlocks_path(home).read_text() == "nonsense"


def test_an_unlock_is_stored_at_once_and_named_on_the_last_page(home):
    seat = from_menu(home, "Ann")
    seat.type("ab")
    update_record(seat.game.world, Progress, unlocks=Unlocks(("fenwick",)))
    seat.type("l")
    assert read_unlocks(home).heroes == ("fenwick",)
    assert "Unlocked: Fenwick the lookout" in seat.type(ABANDON)
    assert "Gave up on floor 1" in seat.text and len(list(home.glob("morgue/morgue-*"))) == 1


@pytest.mark.parametrize("keys", ["Sy", "\x13", "1\x13"])
def test_saving_in_a_battle_resumes_it(home, keys):
    seat = from_menu(home, "Ann")
    seat.type("ab", "o", "11")
    state, picture = seat.game.state(), seat.screen.display[:19]
    seat.type(keys)
    assert seat.app.done and "Ann is saved" in seat.app.farewell
    again = from_menu(home, "Ann")
    assert again.game.state() == state and again.hero_row("Ysolde").startswith(">")
    assert again.screen.display[:19] == picture


def test_a_loss_is_seen_before_the_last_page(home):
    lane = Lane("s@s", "ysolde", "wren")
    lane.kill(lane.second)
    lane.hurt(lane.lead, 1)
    seat = seated(home, lane.aim(), options=Options())
    assert "Ysolde dies." in seat.type(" ") and "--more--" in seat.keys_row
    assert "--more--" in seat.type("1", "x", TAB)
    assert "The expedition is lost." in seat.type(" ") and "Wiped out" in seat.text


def test_leaving_the_last_floor_is_a_victory(home):
    camp = Camp(seed=3, depth=8)
    camp.open_all()
    camp.kill(camp.view.grudge.unit)
    camp.clear()
    seated(home, camp).type(">y")
    for hero in camp.view.members:
        camp.place(hero, camp.view.exit.at)
    seat = seated(home, camp)
    assert "Victory!" in seat.type(">") and "with 2 survivors" in seat.text


def test_the_first_floor_teaches_one_thing_at_a_time_and_later_floors_do_not(home):
    seat = from_menu(home, "Ann")
    assert "Press o to open the first door." in seat.type("ad")
    assert "Press 1 to preview" in seat.type("o")
    assert "Press 1 to preview" not in seat.type("11")
    while not seat.view.calm:
        seat.type("F")
    assert "p powers a room" in seat.text
    assert "b builds with Industry" in seat.type("pp")
    assert "Press o" not in seated(home, Camp(depth=2)).text


def test_keys_alone_carry_the_crystal_through_the_first_floor(home):
    seat = from_menu(home, "Ann")
    seat.type("ad")
    # What a new player would do: whatever the panel and the bottom row offer.
    habits = {
        "LEAVES THE FLOOR": ">", "L Level up": "La\x1b", "p Power": "pp", "o Open": "o",
        "o Meet": "oy", "t Switch": "ta", "> Lift": ">y", "too hurt": " ", "": "F",
    }  # fmt: skip
    for _ in range(150):
        if seat.view.depth == 1:
            text = seat.text
            seat.type(next(keys for words, keys in habits.items() if words in text))
    assert "Floor 2/8" in seat.text


def test_long_news_keeps_what_matters_and_points_to_the_history(home):
    camp = Camp(seed=3)
    camp.pack("spyglass")
    seat = seated(home, camp)
    seat.type("i")
    for n in range(6):
        camp.game.say(f"Something of no account happens, for the {n}th time this round.")
        if n == 0:
            camp.game.say("The roof is coming down on the whole of the party!", "danger")
    assert "The roof is coming down" in seat.type("a", ESC)
    assert re.search(r"\(\d more: Ctrl-P\)", seat.text) and "0th time" not in seat.text
    assert "0th time" in seat.type("\x10")


def test_a_larger_terminal_has_texts_a_key_to_the_map_and_square_cells(home):
    lane = Lane("@...s")
    seat = seated(home, lane, unicode=True, colours="256")
    assert "♦ crystal" in seat.resize(120, 36) and "Hit an adjacent foe" in seat.type("|")
    assert "Hit an adjacent foe" in seat.resize(160, 45) and "Hit an adjacent" in seat.type("|")
    assert seat.screen.display[lane.y][2 * lane.left :].startswith("@ - - - s")


def test_the_replay_is_shown_on_the_same_screen_and_takes_no_order(home):
    seat = from_menu(home, "Ann")
    seat.type("ab", "o", "11", " ", ABANDON, ESC)
    seat = Chair(home, lambda app: launch(app, PartialSetup()), options=Options())
    assert "Ended: command" in seat.type("ra") and "Floor 1/8" in seat.text
    assert "Bite: " in seat.type(",", "x") and "Abilities" in seat.type(ESC, "@")
    assert "Paused: command 0" in seat.type(ESC, "\x1b[H", "1", "o") and "spider" not in seat.text


def test_a_replay_that_is_wound_past_a_hero_s_leaving_shows_the_other(home):
    from_menu(home, "Ann").type("ab", "Dy", ABANDON, ESC)
    seat = Chair(home, lambda app: launch(app, PartialSetup()))
    assert "Ysolde the ship's surgeon" in seat.type("ra\x1b[F", "@")


def test_a_screen_reader_hears_positions_choices_and_outcomes(home):
    seat = seated(home, Lane("....@.....f").aim(), options=Options(screen_reader=True))
    opening = seat.output.decode()
    assert (
        "drake 5 east, 10/10 HP, will hit Brannoch" in opening and "3 Stun, needs 5 Rage" in opening
    )
    assert "Threat here: 5 damage. Nearest safe cell" in opening and "###" not in opening
    heard = hear(seat, "1")
    assert "Cursor 5 east" in heard and any("then drake: 5 damage" in line for line in heard)
    assert "Selected: Ignace" in " ".join(hear(seat, ENTER))


def test_a_screen_reader_hears_the_door_and_each_room_of_a_list(home):
    camp = Camp(seed=3)
    camp.open(1, 2)
    seat = seated(home, camp, options=Options(screen_reader=True))
    assert "o Open the locked door" in seat.output.decode()
    assert any(line.startswith("Power the ") for line in hear(seat, "p"))
    row, about, *_ = hear(seat, "\x1b[B")
    assert row.startswith(">b ") and "Also powers" in about
