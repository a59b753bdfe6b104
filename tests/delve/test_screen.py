"""The main screen and its pages: bytes go in, and the screen is read."""

import re
from fractions import Fraction

import pytest

from crawl_py.delve.bot import decide
from crawl_py.delve.screens.layout import abridged
from crawl_py.delve.screens.wording import percent
from crawl_py.delve.view import Menu
from crawl_py.menu.replay_viewer import Viewer
from crawl_py.storage.replays import read_replay
from crawl_py.ui.options import Options
from tests.delve.seats import (  # fmt: skip
    DOWN,
    ENTER,
    ESC,
    LEFT,
    RIGHT,
    TAB,
    UP,
    at_muster,
    facing,
    game_of,
    in_dungeon,
    resumed,
    saved,
    showing,
    words,
)
from tests.ui.seat import Seat

MORE = "--more--"


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        ("1/1000", "<1%"),
        ("1/8", "13%"),
        ("2/3", "67%"),
        ("999/1000", ">99%"),
        (1, "100%"),
    ],
)
def test_only_certainties_read_as_none_or_all(chance, text):
    assert percent(Fraction(chance)) == text


def test_party_map_foe_and_odds_share_a_plain_small_screen(home):
    game = facing("goblin", count=5, level=4)
    seat = showing(home, game, colours="none", unicode=False)
    warrior = game.view.heroes[0]
    hit = 7 - (4 - warrior.attack)  # The faces of a d6 that reach level 4.
    assert re.search(rf"{warrior.name} +Warrior 1 +\d+/\d+ +{round(100 * hit / 6)}%", seat.text)
    assert "5 goblins: level 4 minion, 5 blows for 1 Life" in seat.text
    assert re.search(r"f - .*\d+%\)", seat.text) and re.search(r"#[.]*@", seat.text)
    assert seat.output.isascii() and b"38;5" not in seat.output


def test_one_key_fights_a_round_and_shows_each_roll(home):
    game = facing("ogre", count=30)
    seat, before = showing(home, game), game.log.total
    text = seat.type(TAB)
    rolls = game.log.messages[before - game.log.total :]
    assert len(rolls) >= 5 and MORE not in text
    assert all(roll.text in text for roll in rolls)
    assert "f - Fight a round" in text


def test_a_long_round_waits_at_more_and_no_roll_goes_unseen(home):
    game = _swarmed()
    seat, before = showing(home, game), game.log.total
    screens, turn = [seat.type("f")], game.turn
    assert MORE in screens[0] and "f - " not in screens[0]
    seat.type("fr")
    while MORE in screens[-1]:
        screens.append(seat.type(" "))
    assert game.turn == turn and "f - Fight a round" in screens[-1]
    read = words(" ".join(screens))
    assert all(abridged(roll.text) in read for roll in game.log.messages[before - game.log.total :])


def test_a_packed_roll_keeps_its_dice_and_its_outcome():
    roll = "Ida defends, d10: 8+3, +2 = 13 against level 14: 1 damage"
    assert abridged(roll) == "Ida defends 8+3, +2 = 13: 1 damage"


def _swarmed():
    game = facing("goblin", count=60, level=16)
    for hero in game.play.campaign.heroes:
        hero.life = hero.level = 19
    game.settle()
    return game


def test_an_arrow_a_vi_key_and_the_maps_digit_take_the_same_exit(home):
    way = in_dungeon().view.chart.exits[-1]
    keys = {"north": (UP, "k"), "south": (DOWN, "j"), "west": (LEFT, "h"), "east": (RIGHT, "l")}
    for key in (*keys[way.side], way.mark):
        game = in_dungeon()
        showing(home, game).type(key)
        taken = next(each for each in game.view.chart.exits if each.id == way.id)
        assert taken.to is not None or game.play.dungeon.heading == way.id


def test_a_grave_choice_asks_first(home):
    game = in_dungeon()
    seat = showing(home, game)
    assert "Retreat to town?" in seat.type("<")
    assert seat.type("n").startswith("The Dungeon")
    assert seat.type("<y").startswith("Town")
    assert "Tab stops in town" in seat.type(TAB)


def test_the_shop_stays_open_and_the_cursor_chooses_too(home):
    seat = at_muster(home)
    seat.type(ENTER)
    food = game_of(seat).view.pack["food"]
    key = re.search(r"(\w) - Food", seat.type("v"))[1]
    assert f">{key} - Food" in seat.text
    assert f"{food + 2} Food" in seat.type(key, ENTER)
    assert f">{key} - Food" not in seat.type(DOWN)
    assert "R - Retire" in seat.type(ESC)


def test_every_entry_of_a_long_menu_can_be_scrolled_to(home):
    game = in_dungeon(level=15)
    game.play.campaign.pack |= dict.fromkeys(game.view.content.items, 2)
    game.settle()
    seat = showing(home, game)
    seat.type("<y")
    sell = next(menu for menu in game.view.menu if isinstance(menu, Menu) and menu.key == "s")
    screens = [seat.type("s"), *(seat.type("\x1b[6~") for _ in range(len(sell.entries) // 8))]
    screens.append(seat.type("\x1b[F"))
    assert "Page 1 of" in screens[0]
    assert all(entry.label in " ".join(screens) for entry in sell.entries)


def test_pages_describe_the_foe_the_heroes_and_the_campaign(home):
    game = facing("minotaur")
    seat = showing(home, game)
    main, cleric = seat.text, game.view.heroes[2].name
    expected = {
        "x": r"If you parley \(d6\)\n +1-2 +33% +asks for a bribe",
        "@3": rf"{cleric}, Cleric 1(.|\n)*Blessing: ",
        "@p": r"The pack\n\n\d+ gold",
        "Q": r"0 dungeons won, of 1 entered(.|\n)*Plot: ",
        "J": r"Dungeon 1\n +You have entered the Dungeon",
        "\x10": r"Messages(.|\n)*minotaur",
        "?": r"Your choices now\nf - (.|\n)*d - Guard",
    }
    for keys, pattern in expected.items():
        assert re.search(pattern, seat.type(keys)), seat.text
        assert seat.type(ESC) == main


def test_a_large_terminal_has_the_whole_map_in_a_fight_and_each_choices_note(home):
    game = facing("ogre")
    seat = showing(home, game)
    note = game.view.menu[0].note
    assert note and note not in seat.text
    assert note in words(seat.resize(110, 44))
    text = seat.resize(160, 44)
    assert "@ ·" in text
    assert text.count("█") == 2 * "".join(game.view.chart.rows()).count("#")


@pytest.mark.parametrize(("place", "level"), [("caverns", 1), ("depths", 15)])
def test_no_hero_or_choice_falls_off_the_screen_in_play(home, place, level):
    game = in_dungeon(place=place, level=level)
    app = showing(home, game, options=Options(show_more=False)).app
    while game.turn < 60 and not game.ending:
        text = "\n".join("".join(map(chr, row)) for row in app.draw().ch.tolist())
        assert all(hero.name in text for hero in game.view.heroes), text
        assert all(f"{entry.key} - {entry.label}" in text for entry in game.view.menu), text
        app.screens[-1].do(decide(game.view))


def test_saving_and_resuming(home):
    seat = at_muster(home)
    seat.type(ENTER, ENTER)
    state = game_of(seat).state()
    seat.type("Sy")
    assert seat.app.done and "Delvers is saved" in seat.app.farewell
    again = resumed(home, "Delvers")
    assert "Welcome back" in again.text and game_of(again).state() == state
    again.type("\x13")
    assert again.app.done


def test_retiring_ends_on_the_last_page_with_a_score_and_a_morgue(home):
    seat = at_muster(home)
    assert re.search(r"Delvers: .*retired(.|\n)*Score: 0", seat.type(ENTER, "Ry"))
    assert "The journal of Delvers" in seat.type("m")
    assert "High scores: Delve" in seat.type(ESC, "s")
    assert "New game" in seat.type(ESC, ESC)


def _doomed():
    game = facing("goblin", count=60, level=40)
    for hero in game.play.campaign.heroes:
        hero.life = 1
    game.settle()
    return game


def test_a_wipe_shows_its_rolls_before_the_last_page(home):
    seat = showing(home, _doomed())
    assert "is killed by the goblins" in seat.type("f") and MORE in seat.type(TAB, TAB)
    assert "The party has fallen." in seat.type(ESC)


def test_a_screen_reader_hears_the_last_round_too(home):
    seat = showing(home, _doomed(), options=Options(screen_reader=True))
    seat.type("f")
    assert b"No hero is left standing." in seat.output and b"has fallen" not in seat.output
    seat.type(" ")
    assert b"The party has fallen." in seat.output


def test_a_replay_is_watched_on_the_same_screen(home):
    saved(home, commands=3)
    replay = read_replay(next((home / "replays").iterdir()))
    seat = Seat(home, lambda app: app.push(Viewer(app, replay)))
    assert seat.text.startswith("Town")
    assert "You have entered the Dungeon." in seat.type(".")
    assert "Paused: command 1 of 3" in seat.text and "Explore" not in seat.text
    assert "Traits and skills" in seat.type("@")
    assert "Ended: command 3 of 3" in seat.type(ESC, "\x1b[F")


def test_a_screen_reader_hears_each_roll_once_and_only_the_facts_that_change(home):
    game = _swarmed()
    seat = showing(home, game, options=Options(screen_reader=True))
    said = seat.output.decode()
    assert "60 goblins: level 16 minion" in said and re.search(r"Key f: .*\d+%", said)
    assert "#" not in said and "\x1b" not in said
    before, seat.output = game.log.total, b""
    seat.type("f")
    heard = seat.output.decode().splitlines()
    rolls = [str(roll) for roll in game.log.messages[before - game.log.total :]]
    assert heard[: len(rolls)] == rolls
    assert not any(line.startswith(("Purse", MORE)) for line in heard)
