"""Macros: defining them, what stops them, and their file."""

import pytest

from crawl_py.core.errors import UserError
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.geometry.point import Point
from crawl_py.server.folder import DAILY, MAIN
from crawl_py.ui.macros import change_macros, keys_in, read_macros, spelt
from crawl_py.ui.options import Options
from tests.crawl.rules.items.kit import give
from tests.robustness.login import logged_in
from tests.ui.seat import in_scene

F5, ESC = "\x1b[15~", "\x1b"


def with_macro(home, keys, picture="@......", **scene):
    seat = in_scene(home, picture, **scene)
    seat.type(f"~m1{keys}\r")
    return seat


def x_of(seat):
    return seat.game.view.hero.at.x


def test_a_macro_is_listed_kept_for_the_next_game_and_cleared(home):
    in_scene(home, "@.").type(f"\x04m{F5}ll\r", "~m2\t\r")
    seat = in_scene(home, "@....")
    assert "F5              ll" in seat.type("~") and r"\{Tab}" in seat.text
    seat.type(ESC, F5)
    assert x_of(seat) == 2
    seat.type(f"~m{F5}\x15\r", F5)
    assert x_of(seat) == 2
    assert "You have none yet" in seat.type("~-Y", "~")


def test_a_function_key_with_no_macro_leaves_a_prompt_open(home):
    assert "Where to?" in in_scene(home, "@.").type("G", F5)


def test_a_prompt_keeps_its_keys(home):
    assert "Waypoint 1 is set" in with_macro(home, "ll").type("\x171")


def test_a_macro_starts_no_macro(home):
    seat = in_scene(home, "@........")
    seat.type("~mlll\r", "l")
    assert x_of(seat) == 2


def test_it_casts_and_works_again_after_a_refusal(home):
    seat = with_macro(home, "zaf", "@#.b\n.#..\n....", player={"spells": ["magic-dart"]})
    assert "The macro stops" in seat.type("1")
    assert seat.type("1").count("The macro stops") == 2
    assert seat.game.turn == 0
    seat.type(*"jnu", "1")
    assert seat.game.view.foes[0].hp < seat.game.view.foes[0].max_hp


def test_it_waits_for_a_rest_and_goes_on(home):
    seat = with_macro(home, "5l")
    seat.type("1")
    assert (seat.game.turn, x_of(seat)) == (101, 1)


def test_a_key_during_its_rest_ends_it(home):
    seat = with_macro(home, "5l", seat={"options": Options(travel_delay=10)})
    seat.terminal.receive(b"1")
    seat.type("s", "5")
    assert x_of(seat) == 0


@pytest.mark.parametrize("keys", ["hl", "ql", "<l", "\tl", "zyl", "G7l", "dZl", "taZl"])
def test_it_stops_at_a_refusal(home, keys):
    seat = with_macro(home, keys, player={"spells": ["magic-dart"]})
    give(seat.game, "mace")
    assert "The macro stops: that could not be done." in seat.type("1", ESC)
    assert x_of(seat) == 0


def test_it_stops_when_a_foe_comes_into_view(home):
    seat = with_macro(home, "llll", "@........b")
    assert "a foe has come into view" in seat.type("1")
    assert x_of(seat) == 2


def test_it_stops_when_the_hero_is_hurt(home):
    seat = with_macro(home, "s" * 30, "@b", b={"monster": "rat"})
    assert "you are hurt" in seat.type("1")
    assert seat.game.turn < 30


def test_it_answers_no_question(home):
    seat = with_macro(home, "lYl")
    lay_cloud(seat.game.world, Point(1, 0), "flame", 20, None)
    seat.type("s", "1")
    assert seat.game.view.question and x_of(seat) == 0
    seat.type("n")
    letter = give(seat.game, "mace")
    assert "Really drop" in seat.type(f"{{{letter}!d\r", f"~m2d{letter}Y\r", "2")
    assert letter in seat.game.view.pack.items


@pytest.mark.parametrize(
    ("keys", "complaint"), [(r"\{Entre}", r"\{Entre} is no key"), ("s" * 41, "at most 40 keys")]
)
def test_a_bad_line_is_asked_for_again(home, keys, complaint):
    seat = with_macro(home, keys)
    assert complaint in seat.text and "Keys for 1" in seat.text
    assert not (home / "macro.txt").exists()


def test_the_way_to_clear_macros_cannot_have_one(home):
    assert "~ cannot have a macro" in in_scene(home, "@.").type("~m~")


def test_keys_are_spelt_and_read_back():
    keys = ("z", "\\", "{", "9", "}", " ", "enter", "escape", "ctrl-f", "shift-up", "f12", "鼠")
    assert keys_in(spelt(keys)) == keys
    assert keys_in(r"za\{13}\{27}\{9}\{-265}") == ("z", "a", "enter", "escape", "tab", "f1")
    with pytest.raises(UserError, match="is no key"):
        keys_in("a\x1b")


def test_a_dcss_file_gives_its_macros_and_keeps_the_rest(home):
    path = home / "macro.txt"
    home.mkdir(exist_ok=True)
    path.write_text("# Mine\nK:x\nA:y\n\nM:\\{-265}\nA:za.\n\nM:p\nA:===rest\n")
    file = read_macros(path)
    assert file.macros == {"f1": ("z", "a", ".")}
    assert [each.partition(":")[0] for each in file.skipped] == ["line 2", "line 8"]
    change_macros(path, {"f1": ()})
    assert path.read_text() == "# Mine\nK:x\nA:y\nM:p\nA:===rest"


def test_a_file_that_cannot_be_read_is_left_alone(home):
    home.mkdir(exist_ok=True)
    (home / "macro.txt").write_bytes(b"M:\xff")
    seat = with_macro(home, "l")
    assert "macro file cannot be used" in seat.text and "Nothing is changed" in seat.text
    assert (home / "macro.txt").read_bytes() == b"M:\xff"


def test_an_account_has_one_file_for_all_its_games(tmp_path):
    with logged_in(tmp_path, "Ann") as app:
        for app.home in (MAIN, DAILY):
            assert app.macro_path.resolve() == app.server.folder_of("Ann").resolve() / "macro.txt"
