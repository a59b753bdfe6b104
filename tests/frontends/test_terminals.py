"""Other terminals and systems than the usual: their keys, colours, locales and fonts."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from crawl_py.core.errors import UserError
from crawl_py.frontends import capabilities, fonts
from crawl_py.frontends.capabilities import colours_for, has_unicode, original_environment
from crawl_py.frontends.keyboard import Keyboard
from crawl_py.ui.options.reading import parse_options
from tests.ui.seat import in_scene

PUTTY = {"+": "\x1bOl", "-": "\x1bOS", "*": "\x1bOR", "/": "\x1bOQ"}
XTERM = {"+": "\x1bOk", "-": "\x1bOm", "*": "\x1bOj", "/": "\x1bOo", "=": "\x1bOX"}


@pytest.mark.parametrize("keypad", [PUTTY, XTERM])
def test_the_keypad_s_operators_are_the_operators(keypad):
    assert Keyboard().feed("".join(keypad.values()).encode()) == list(keypad)


def test_putty_s_keypad_cycles_targets_and_picks_nothing_up(home):
    seat = in_scene(home, "@.m..m")
    assert "Your refinements" in seat.type(PUTTY["+"])
    seat.type("\x1b")
    seat.type("x")
    for key, distance in [("+", 2), ("+", 5), ("-", 2)]:
        seat.type(PUTTY[key])
        assert seat.cell(distance).fg == "000000"


@pytest.mark.parametrize(
    ("term", "colours"),
    [
        *((term, "256") for term in ("vte", "vte-256color", "vte-2018", "screen.vte-256color")),
        *((term, "256") for term in ("vt100-256color", "putty-256color", "ms-terminal")),
        ("vte-direct", "truecolor"),
        ("xterm-direct16", "truecolor"),
        *((term, "16") for term in ("rxvt-88color", "linux-16color", "screen-16color-bce")),
        *((term, "8") for term in ("linux-c", "ansi.sys", "vt525", "vt100-color", "cons25")),
        *((term, "none") for term in ("vt52", "vt100", "vt220-w", "dumb", "linux-m1", "ansi-mono")),
    ],
)
def test_a_terminal_s_name_gives_its_colours(term, colours):
    assert colours_for({"TERM": term}) == colours


def test_memory_is_a_grey_that_tmux_does_not_make_black(home):
    """For a terminal of 8 colours, tmux turns the greys from 232 to 243 into black."""
    seat = in_scene(home, "@" + "." * 12)
    seat.type("l" * 10)
    assert seat.cell(-9).data == "." and seat.cell(-9).fg != seat.cell(-1).fg
    assert not {int(n) for n in re.findall(rb"38;5;(\d+)", seat.output)} & set(range(232, 244))


@pytest.mark.parametrize("way", ["l", "6", "\x1b[C", "\x1bOv", "L", "d"])
def test_a_slash_and_a_direction_run(home, way):
    seat = in_scene(home, "@.....", {"options": parse_options("bindkey = [d] CMD_MOVE_RIGHT")})
    assert "Time: 0.0" in seat.type("/", "\x1b", "/", "q")
    assert "Time: 5.0" in seat.type("/" + way)
    assert "Time: 15.0" in seat.type("hhhhh", "/" + way)
    assert "Time: 15.0" in seat.type("`")


def test_a_slash_and_page_up_run_northeast(home):
    assert "Time: 3.0" in in_scene(home, "###.\n##.#\n#.##\n@###").type("/\x1b[5~")


ASK = "from crawl_py.frontends.capabilities import *; print(has_unicode(original_environment()))"


@pytest.mark.skipif(sys.platform != "linux", reason="it asks Linux for the first environment")
@pytest.mark.parametrize(
    ("locale", "unicode"),
    [({"LANG": "C"}, False), ({}, False), ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True)],
)
def test_python_s_own_utf8_is_not_the_terminal_s(locale, unicode):
    """From Python 3.15, UTF-8 mode is the default."""
    environment = {"PYTHONUTF8": "1", "PYTHONPATH": str(Path(__file__).parents[2]), **locale}
    answer = subprocess.check_output([sys.executable, "-c", ASK], env=environment, text=True)
    assert answer.strip() == str(unicode)


@pytest.mark.parametrize(("lang", "unicode"), [("C", False), ("", True), ("fr_FR.UTF-8", True)])
def test_on_other_systems_lang_settles_the_doubt(monkeypatch, tmp_path, lang, unicode):
    monkeypatch.setattr(capabilities, "_FIRST_ENVIRONMENT", tmp_path / "none")
    monkeypatch.setattr(os, "environ", {"LANG": lang, "LC_CTYPE": "UTF-8"})
    assert has_unicode(original_environment()) == unicode


@pytest.fixture
def collection(tmp_path):
    (path := tmp_path / "Menlo.ttc").write_bytes(b"ttcf\0\1\0\0\0\0\0\1\0\0\0\x10" + bytes(64))
    return str(path)


def test_a_font_that_cannot_be_read_gives_way_to_the_next(monkeypatch, collection, tmp_path):
    real = [path for path in fonts._candidates() if Path(path).is_file()]
    if not (real and shutil.which("fc-match")):
        pytest.skip("no font is installed")
    # Its tables are said to lie far beyond its end, where tcod's loader would read.
    damaged = bytearray(Path(real[0]).read_bytes()[:400])
    damaged[20::16] = b"\x70" * len(damaged[20::16])
    (path := tmp_path / "damaged.ttf").write_bytes(damaged)
    monkeypatch.setattr(fonts, "_candidates", lambda: [collection, __file__, "", path, *real])
    assert fonts.system_tileset()[ord("@")][..., 3].any()


def test_with_no_font_that_can_be_read_the_error_says_what_is_needed(monkeypatch, collection):
    monkeypatch.setattr(fonts, "_candidates", lambda: [collection])
    with pytest.raises(UserError, match=r"monospace font in a \.ttf file"):
        fonts.system_tileset()
