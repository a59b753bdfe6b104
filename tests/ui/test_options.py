from pathlib import Path

import pytest

from crawl_py.content.items import Item
from crawl_py.core.errors import FileError
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.log import Message
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.options.filters import finds_any
from crawl_py.ui.options.keymap import COMMANDS, context_of
from crawl_py.ui.options.reading import parse_options, read_options
from tests.stage import staged
from tests.ui.seat import Seat, in_scene

RC = """\
# Mine
autofight_stop = 70   # careful
show_more = False
tile_font_size = 12
{
hp_warning = 99
}
"""


def test_what_we_lack_is_skipped_with_one_notice(tmp_path):
    (path := tmp_path / "rc").write_text(RC)
    options = read_options(path)
    assert (options.autofight_stop, options.show_more, options.hp_warning) == (70, False, 30)
    assert options.notice == "Skipped 4 lines of your options. Press ? and then o for the list."


def test_a_bad_value_names_its_line(tmp_path):
    (path := tmp_path / "rc").write_text(RC.replace("70", "lots"))
    with pytest.raises(FileError, match=r"rc:2: autofight_stop must be a number from 0 to 100"):
        read_options(path)


DCSS = Path("/usr/share/crawl")


@pytest.mark.skipif(not DCSS.is_dir(), reason="DCSS is not installed")
def test_every_rc_file_of_dcss_loads():
    paths = [*DCSS.glob("settings/*.txt"), *DCSS.glob("dat/defaults/*.txt")]
    loaded = {path.stem: read_options(path) for path in paths}
    assert loaded["dvorak_command_keys"].keys["game", "d"] == "h"
    assert loaded["dvorak_command_keys"].keys["map", "B"] == "N"
    assert finds_any(loaded["messages"].force_more_message, [Message("You have reached level 2!")])
    assert loaded["neo_command_keys"].keys["game", "ü"]


def test_lists_grow_shrink_and_go_by_aliases():
    options = parse_options(
        "more := force_more_message\nmore = a, b\nmore += any:c\nmore ^= d{1\\,2}\nmore -= a"
    )
    assert [each.pattern.source for each in options.force_more_message] == ["d{1,2}", "b", "c"]
    assert not options.notice


def test_a_no_break_space_from_a_web_page_is_a_space():
    (pattern,) = parse_options("force_more_message\xa0+=\xa0into\xa0view").force_more_message
    assert pattern.finds(Message("A rat comes into view."))


def test_what_hangs_on_a_lua_condition_is_skipped():
    options = parse_options(
        ': if you.race() == "end" then\nhp_warning = 9\n: else\nhp_warning = 8\n: end\n'
        "{ local a = 1 }\n<\nt = {\n  }\nautofight_stop = 1\n>\ntravel_delay = 5"
    )
    assert (options.hp_warning, options.autofight_stop, options.travel_delay) == (30, 50, 5)


def test_files_that_include_each_other_end_and_text_alone_includes_nothing(tmp_path):
    (tmp_path / "a").write_text("include = b\nhp_warning = 1")
    (tmp_path / "b").write_text("include = a\nautofight_stop = 2")
    options = read_options(tmp_path / "a")
    assert (options.hp_warning, options.autofight_stop) == (1, 2)
    assert parse_options(f"include = {tmp_path / 'b'}").autofight_stop == 50


def test_no_pattern_hangs():
    """With backtracking, each of the first two would outlast the sun."""
    options = parse_options("force_more_message = (a+)+$, (a|aa)*c, ((a{99}){99}){99}, (, (?!x)")
    assert [each.finds(Message("a" * 500 + "!")) for each in options.force_more_message] == [
        False
    ] * 2
    assert [each.line for each in options.skipped] == [1]


@pytest.mark.parametrize("line", ["bindkey = d", "hp_warning = lots", "show_more = perhaps"])
def test_a_malformed_setting_is_an_error(line):
    with pytest.raises(FileError, match=rf"^rc:2: {line.split()[0]} "):
        parse_options(f"\n{line}", "rc")


def test_every_command_name_stands_for_a_key_that_does_something():
    handled_by_the_app = {"ctrl-r", "ctrl-z", NOTHING}
    keys = {key for name, key in COMMANDS.items() if context_of(name) == "game"}
    assert keys - handled_by_the_app <= set(BINDINGS)


def with_rc(home, rc, picture, **kwargs):
    return in_scene(home, picture, {"options": parse_options(rc)}, **kwargs)


def test_keys_are_rebound_on_the_map_and_the_cursor_but_not_in_menus(home):
    rc = "bindkey = [d] CMD_MOVE_RIGHT\nbindkey = [l] CMD_NO_CMD_DEFAULT\n"
    seat = with_rc(home, rc + "bindkey = [t] CMD_TARGET_RIGHT", "@..m")
    assert "does nothing" in seat.type("l")
    assert "Time: 1.0" in seat.type("d") and seat.map_row() == ".@.m"
    assert "A dummy (" in seat.type("xtt")
    assert "> dl" in seat.type("\x1b", "\x11dl")


def test_a_safe_move_refuses_with_a_foe_in_view(home):
    screen = with_rc(home, "bindkey = [L] CMD_SAFE_MOVE_RIGHT", "@..m").type("L")
    assert "You cannot move safely with a dummy in view." in screen and "Time: 0.0" in screen


def test_force_more_holds_even_a_repeated_message_and_ignores_show_more(home):
    seat = with_rc(home, "show_more = false\nforce_more_message += NOTHING HERE", "@..")
    for _ in range(2):
        assert "--more--" in seat.type("g")
        assert "--more--" not in seat.type(" ")


def test_a_message_can_stop_travel(home):
    assert "Done exploring" in with_rc(home, "", "@.+.+.....").type("o")
    screen = with_rc(home, "runrest_stop_message += open a door", "@.+.+.....").type("o")
    assert "Time: 2.0" in screen and "Done exploring" not in screen


@pytest.mark.parametrize(
    ("rc", "keys", "taken"),
    [
        ("", "", {"potion-of-curing", "scroll-of-fear"}),
        ("", "\x01", set()),
        ("default_autopickup = false", "", set()),
        ("autopickup = ?)", "", {"scroll-of-fear", "dagger"}),
        ('autopickup = $?!+"/♦', "", {"potion-of-curing", "scroll-of-fear"}),
        ("autopickup_exceptions += <weapon, ^potion of", "", {"scroll-of-fear", "dagger"}),
        ("autopickup_exceptions += <dagger\nban_pickup = fear, curing", "", {"dagger"}),
        ("autopickup_exceptions += >, <", "", {"potion-of-curing", "scroll-of-fear"}),
        ("autopickup -= ?", "", {"potion-of-curing"}),
        ("autopickup_exceptions += >curing, <dagger, <potion", "", {"scroll-of-fear", "dagger"}),
    ],
)
def test_autopickup_rules_both_explore_and_the_pickup(home, rc, keys, taken):
    game = staged("@......")
    for x, kind in enumerate(["potion-of-curing", "scroll-of-fear", "dagger"], 2):
        game.world.level.add_item(game.view.hero.at.plus(Point(x, 0)), Item(kind))
    seat = Seat(home, lambda app: show_game(app, game), options=parse_options(rc))
    assert "Done exploring." in seat.type(keys, "l", "l", "o", "o", "llll", "o")
    assert {item.kind for item in game.view.pack.items.values()} == taken
