"""rc files as DCSS's options guide has them: each setting keeps its meaning, or is listed."""

import subprocess
import sys
from io import BytesIO, TextIOWrapper

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawl_py.cli import main
from crawl_py.core.errors import FileError
from crawl_py.engine.log import Message
from crawl_py.menu.title import launch_party
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.options import Options
from crawl_py.ui.options.filters import finds_any
from crawl_py.ui.options.reading import parse_options, read_options
from tests.ui.seat import Seat, in_scene

SET = "\nhp_warning = 60"


def lines_skipped(options):
    return [n for each in options.skipped for n in range(each.line, each.last + 1)]


@pytest.mark.parametrize(
    ("rc", "expected"),
    [
        ('autopickup = $?!+"/♦',
         {"autopickup": ("book", "gold", "jewellery", "potion", "scroll", "wand")}),
        ("autopickup = €∞°➹&x|0}%", {"autopickup": ("book", "gold", "jewellery", "missile")}),
        ("autopickup =", {"autopickup": ()}),
        ("hp_warning = +7", {"hp_warning": 7}),
        ("autofight_stop = 150", {"autofight_stop": 100}),
        ("autofight_stop = -1", {"autofight_stop": 0}),
        ("OPTION = !show_more, hp_warning:40, animations", {"show_more": False, "hp_warning": 40}),
        ("$low := 40\nconstant = low\n$low := 5\nhp_warning = $low", {"hp_warning": 40}),
        ("hw := hp_warning\nHW = 5", {"hp_warning": 5}),
        ("use_animations = 0", {"animations": False}),
        ("use_animations =", {"animations": False}),
        ("use_animations = hp, range", {"animations": False}),
        ("use_animations -= BEAM", {"animations": False}),
        ("use_animations =\nuse_animations += player, beam", {}),
        ("bindkey = []] CMD_REST # [x]", {"keys": {("game", "]"): "5"}}),
        ("bindkey = [\\{9}] CMD_REST", {"keys": {("game", "tab"): "5"}}),
        ("bindkey = [ü]CMD_REST", {"keys": {("game", "ü"): "5"}}),
    ],
)  # fmt: skip
def test_a_setting_means_what_it_does_in_dcss(rc, expected):
    assert parse_options(rc) == Options(**expected)


@pytest.mark.parametrize(
    "line",
    [
        "use_animations = true",
        "use_animations = all",
        "use_animations -= hp",
        "hp_warning = 150",
        "travel_delay = 5000",
        "autofight_stop = 33.3",
        "autofight_stop = 50%",
        "hp_warning = $unset",
        "autopickup = none",
        "channel.multiturn = mute",
        "OPTION = hp_warning",
        "include = \0",
        "bindkey = [F1] CMD_REST",
        "bindkey = [\\{-1011}] CMD_REST",
        "bindkey = [d] rest",
        "force_more_message += god:.*",
        "force_more_message += duration:",
        "runrest_stop_message += plain:.",
        "just some words",
    ],
)
def test_what_has_no_meaning_here_is_listed_and_changes_nothing(line):
    options = parse_options(f"# A form feed, \f, is no line's end.\n{line}")
    assert options == Options(skipped=options.skipped) and lines_skipped(options) == [2]


def test_the_usable_part_of_a_line_counts_and_the_rest_is_listed():
    options = parse_options(
        "autopickup = $z\nautopickup_exceptions += >useless_item, <dagger\n"
        "bindkey = [d] CMD_REST\nbindkey = [d] CMD_BUTCHER"
    )
    assert (options.autopickup, options.keys) == (("gold",), {("game", "d"): NOTHING})
    assert lines_skipped(options) == [1, 2, 4] and "useless_item" in options.skipped[1].reason


@pytest.mark.parametrize(
    "lua",
    [
        "{\nfunction f() end\n  }",
        "  {\n\tx = 1\n\t}",
        "{ Possibly multi-line\n  Lua code }",
        "{\nfunction f() return {1} end }",
        "Lua{\nshow_more = false\n}Lua",
        "{ t = {1} }",
        "{ -- nothing }",
        "{}",
        "{\nt = {1, 2}\nshow_more = false\n}",
        "{\nt = {\n  }\nshow_more = false\n }",
        '{\ns = "{" -- {\ns = [[\n{ ]]\n  }',
        '{\ns = "\\"}" -- }\nshow_more = false\n}',
        "{\nt = {\n}",
        "< Possibly multi-line\n  Lua code >",
        "<\nx = 1\n  >",
        "L<\nx = 1\n>L",
        "<\nif a > b then end >",
        "<\n-- <b>bold</b>\nshow_more = false\n>",
        ': if you.race() == "end" then\nshow_more = false\n: end',
        "< if x then >\nshow_more = false\n< end >",
        "<\nif x then\n>\nshow_more = false\n: elseif y then\nshow_more = false\n:end",
        ": if a then\n: for i = 1, 2 do\n: end\nshow_more = false\n: end -- if",
        ": repeat\nshow_more = false\n: until true",
        ": --[[ if\nshow_more = false\n: ]]",
        ': crawl.mpr("\\" if") f(function() return 1 end)',
    ],
)
def test_lua_ends_where_the_guide_says_and_is_listed(lua):
    options = parse_options(lua + SET)
    assert (options.hp_warning, options.show_more) == (60, True)
    assert lines_skipped(options) == list(range(1, lua.count("\n") + 2))


@pytest.mark.parametrize(
    ("lua", "reason"),
    [("{\nx = 1", "no } ends this Lua"), (": if x then return end", "under a Lua condition")],
)
def test_lua_that_takes_the_rest_of_the_file_says_so(lua, reason):
    options = parse_options(lua + SET)
    assert options.hp_warning == 30 and reason in options.skipped[-1].reason


def test_only_a_setting_has_to_be_utf8(tmp_path):
    (path := tmp_path / "rc").write_bytes(b"# caf\xe9\nhp_warning = 9 # \xe9\nban_pickup += \xe9")
    options = read_options(path)
    assert options.hp_warning == 9 and not options.autopickup_exceptions
    assert [(each.line, each.reason[:9]) for each in options.skipped] == [(3, "not UTF-8")]


def test_an_include_is_found_beside_the_file_that_names_it(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "rc").write_text("include = parts/a\ninclude = missing")
    (tmp_path / "parts" / "a").write_text("include = b\ninclude = ../rc")
    (tmp_path / "parts" / "b").write_text("hp_warning = 1")
    options = read_options(tmp_path / "rc")
    assert options.hp_warning == 1
    assert [each.where for each in options.skipped] == ["line 2 of parts/a", "line 2"]


def test_variables_that_double_come_to_a_limit():
    options = parse_options("$a := xx\n" + "$a := $a$a\n" * 100)
    assert "at most 1 MB" in options.skipped[0].reason


PIECES = [*'{}<>:#=,$[]\n\n\n "\0', "if", "end", "--", "+=", ":=", "a", "9", "♦", "danger:"]
PIECES += [
    "\nautopickup",
    "\nbindkey",
    "\nban_pickup",
    "\nforce_more_message",
    "\nopt",
    "\ninclude",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_loads_or_names_its_line(text):
    try:
        lines = lines_skipped(parse_options(text))
    except FileError as error:
        assert "bindkey" in text.split("\n")[error.line - 1]
    else:
        assert lines == sorted(set(lines)) and set(lines) <= set(range(1, text.count("\n") + 2))


def with_rc(home, rc, picture, **kwargs):
    return in_scene(home, picture, {"options": parse_options(rc)}, **kwargs)


@pytest.mark.parametrize("pattern", ["danger:.*", "danger:", "LOW HITPOINT WARNING"])
def test_the_danger_channel_has_low_health_and_not_every_message_or_wound(home, pattern):
    rc = f"hp_warning = 50\nforce_more_message += {pattern}"
    seat = with_rc(home, rc, "@m", player={"hp": 20}, m={"monster": "rat"})
    assert "--more--" not in seat.type("g")
    while "LOW HEALTH" not in seat.type("."):
        assert "--more--" not in seat.text
    assert "--more--" in seat.text and seat.text.count("bites you") > 1


@pytest.mark.parametrize(
    ("pattern", "pauses"), [("monster_warning:dummy", True), ("warning:dummy", False)]
)
def test_a_sighting_is_on_its_own_channel(home, pattern, pauses):
    screen = with_rc(home, f"force_more_message += {pattern}", "@+.m").type("l")
    assert "into view" in screen and ("--more--" in screen) == pauses


def test_a_word_before_a_colon_that_is_no_channel_is_part_of_the_pattern():
    filters = parse_options("force_more_message += lair:1").force_more_message
    assert finds_any(filters, [Message("You go down to Lair:1.")])
    assert not finds_any(filters, [Message("You hit the rat for 1.")])


def test_an_earlier_ignore_overrides_a_stop(home):
    rc = "runrest_ignore_message += door\nrunrest_stop_message += open"
    assert "Done exploring" in with_rc(home, rc, "@.+.+.....").type("o")


def test_travel_goes_on_after_a_forced_more_unless_it_is_escaped(home):
    rc, picture = "force_more_message += open a door, Done exploring", "@.+.+.........."
    seat = with_rc(home, rc, picture)
    assert "Time: 2.0" in seat.type("o") and "--more--" in seat.text
    assert "Done exploring" in seat.type(" ", " ") and "--more--" in seat.text
    assert "Time: 2.0" in with_rc(home, rc, picture).type("o", "\x1b")


RC = "hp_warning = 5\ntile_font_size = \x1b[2J大\n: x = 1\n: y = 2\n"
LIST = "line 2: crawl-py has no such option\n    tile_font_size = ?[2J大\nlines 3-4: Lua\n"


def test_the_solo_game_says_where_the_list_is(home):
    seat = in_scene(home, "@.", {"options": parse_options(RC), "unicode": True})
    assert "Skipped 3 lines of your options. Press ? and then o" in seat.text
    assert LIST in seat.type("?", "o")
    assert "skipped" not in in_scene(home, "@.").type("?")


@pytest.mark.parametrize(("mode", "keys"), [("delve", "b"), ("expedition", "ab\r")])
def test_the_party_modes_list_it_too(home, mode, keys):
    seat = Seat(home, lambda app: launch_party(app, mode, "P", 1), options=parse_options(RC))
    assert "Skipped 3 lines" in seat.type(*keys)
    assert LIST in seat.type("?", "o")


def test_the_command_prints_the_list(tmp_path, capsys):
    (path := tmp_path / "rc").write_text(RC, "utf-8")
    assert main(["options", str(path)]) == 0
    assert capsys.readouterr().out == f"{LIST}    : x = 1\n"


def test_an_output_of_ascii_escapes_what_it_cannot_hold(tmp_path, monkeypatch):
    (path := tmp_path / "rc").write_text(RC, "utf-8")
    monkeypatch.setattr("sys.stdout", output := TextIOWrapper(BytesIO(), "ascii"))
    assert main(["options", str(path)]) == 0 and b"\\u5927" in output.buffer.getvalue()


# It starts below the title menu, which loads the solo game for its own entries.
PARTY_GAME = """
import sys
from pathlib import Path
from crawl_py.frontends.terminal import Terminal
from crawl_py.ui.app import App
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.options.reading import parse_options

home, mode, keys = sys.argv[1:]
app = App(Path(home), parse_options("bindkey = [d] CMD_REST\\nbindkey = [t] CMD_BUTCHER"))
screens_of(mode).ask(app, "Ann", 1)
Terminal(app).receive(keys.encode())
assert app.slot.game.setup.mode == mode
assert app.options.keys["game", "d"] == "5" and len(app.options.skipped) == 1
print(*sys.modules)
"""


@pytest.mark.parametrize(("mode", "keys"), [("delve", "b?o"), ("expedition", "ab\r?o")])
def test_binding_keys_does_not_make_a_party_mode_load_the_solo_game(home, mode, keys):
    command = [sys.executable, "-c", PARTY_GAME, home, mode, keys]
    loaded = subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout.split()
    assert [name for name in loaded if name.startswith("crawl_py.crawl")] == []
