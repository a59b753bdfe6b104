"""Letters beyond ASCII: typed into text fields, and lined up on the screen."""

import re
import shutil

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tcod.tileset import Tileset
from wcwidth import wcswidth

from crawl_py.content.loading import BUILT_IN, load_content
from crawl_py.core import columns
from crawl_py.crawl.scenes.reading import parse_scene
from crawl_py.crawl.scenes.staging import stage
from crawl_py.crawl.screens.new_game import PartialSetup, show_game
from crawl_py.frontends.ansi import Renderer
from crawl_py.frontends.fonts import within_font
from crawl_py.menu.title import launch, launch_party
from crawl_py.ui.console import Console
from crawl_py.ui.options import Options
from crawl_py.ui.paint import clear, write
from tests.stage import scene_text
from tests.ui.seat import Seat, in_game, in_scene

RAT = "大きな鼠"
THAI = "น้ำดี"  # Its marks have no composed form.


def columns_of(seat, word):
    """Where the terminal has the ASCII `word`, on each row that holds it."""
    cells = seat.screen.buffer
    rows = ("".join(cells[y][x].data[:1] or " " for x in range(80)) for y in range(24))
    return [row.index(word) for row in rows if word in row]


@pytest.mark.parametrize("text", ["Zoë", RAT, "Жук ¿qué?", "q\u0301", "a\u3000😀"])
def test_a_note_keeps_its_letters_in_the_save_and_the_dump(home, text):
    seat = in_game(home)
    assert f"{text}_" in seat.type(":", text)
    seat.type("\r", "!", text + "\r", "#", "\x13")
    seat = in_game(home)
    assert text in seat.type("%") and text in seat.type("\x1b", "\x0f")
    assert any(text.encode() in path.read_bytes() for path in home.rglob("Ann*.txt"))


def test_backspace_takes_a_letter_with_its_marks(home):
    seat = in_scene(home, "@.", {"unicode": True})
    seat.type(":a鼠e\u0301\x7f\x7fb\r")
    assert seat.game.chronicle.notes[-1].text == "ab"


def test_a_paste_reaches_a_text_field_and_nothing_else(home):
    seat, paste = in_scene(home, "@."), "\x1b[200~café\rll\x1b[201~"
    assert "Time: 0.0" in seat.type(paste)
    assert "caf? ll_" in seat.type(":" + paste)
    seat.type("\r")
    assert seat.game.chronicle.notes[-1].text == "café ll" and seat.output.isascii()


def test_a_letter_is_no_command_and_no_part_of_a_file_s_name(home):
    assert "That key does nothing" in in_scene(home, "@.").type("ł")
    assert "Bad name 'Zoë'" in in_game(home, name=None).type("n", "Zoë\r")


def test_a_screen_reader_is_told_the_letters(home):
    seat = in_game(home, Options(screen_reader=True))
    seat.type(":", f"{RAT} {THAI}\r", "%")
    assert f"{RAT} {THAI}".encode() in seat.output


def test_a_monster_s_wide_name_lines_up(home, tmp_path):
    table = (BUILT_IN / "monsters" / "dungeon.toml").read_text("utf-8").split("\n\n[bat]")[0]
    (tmp_path / "monsters.toml").write_text(f'{table}\nname = "{RAT}"\n', "utf-8")
    content = load_content(tmp_path)
    rat = {"monster": "rat", "hp": 3, "asleep": True}
    text = scene_text("@.r.q", r=rat, q={"monster": "bat"})
    game = stage(content, parse_scene(content, "test.toml", text))
    game.begin()
    seat = Seat(home, lambda app: show_game(app, game))
    # The panel starts at column 37, with the glyph and a space. The name then fills 8 columns,
    # and the bar 5.
    assert f"r {RAT} ■" in seat.text and columns_of(seat, "3/3 asleep") == [54]
    game.say(f"{RAT}," * 12)
    rows = seat.type("\x12").splitlines()
    assert "".join(row for row in rows if f"{RAT}," in row).endswith(f"{RAT}," * 12)


def test_marks_on_every_name_move_nothing_on_any_screen(home, tmp_path):
    """Each name in the tables gains a q, which in one game has a combining mark."""

    def screens(ending):
        folder = shutil.copytree(BUILT_IN, tmp_path / ending)
        for path in folder.rglob("*.toml"):
            text = re.sub(r'(?m)^(name = ".*)"$', rf'\1{ending}"', path.read_text("utf-8"))
            path.write_text(text, "utf-8")
        wishes = PartialSetup(name="Ann", start="nest", seed=1, content=(str(folder),))
        seat = Seat(home / ending, lambda app: launch(app, wishes))
        seat.resize(140, 40)
        keys = "S \x1b a I \x1b z \x1b M \x1b % \x1b \x0f \x1b \x06 .\r \x1b i \x1b Za \x1b"
        return [seat.type(key) for key in keys.split(" ")]

    marked = screens("q\u0301")
    assert sum("\u0301" in screen for screen in marked) > 15
    assert [screen.replace("\u0301", "") for screen in marked] == screens("q")


@pytest.mark.parametrize("name", [RAT, "Zoë", "q\u0301q\u0301"])
def test_a_delve_hero_s_name_leaves_the_tables_in_line(home, name):
    seat = Seat(home, lambda app: launch_party(app, "delve", "Party", 1))
    assert "5 wide ones" in seat.type("1", "n", RAT * 2 + "\r")
    assert name in seat.type("\x15" + name + "\r", "\x1b")
    assert len(set(columns_of(seat, "any trait"))) == 1
    assert name in seat.type("b", "\x1b")
    assert columns_of(seat, " d6")[:4] == columns_of(seat, "Die") * 4


LETTERS = st.lists(st.sampled_from(["a", " ", "大", "鼠", "é", "q\u0301", "😀"]), max_size=7)
WRITES = st.lists(st.tuples(st.integers(-3, 9), LETTERS), max_size=3)


@given(st.lists(WRITES, min_size=1, max_size=3))
def test_a_terminal_shows_each_whole_letter_in_its_column_and_no_half(frames):
    console, renderer, screen = Console(10, 1), Renderer("256", True), pyte.Screen(10, 1)
    stream = pyte.ByteStream(screen)
    stream.feed(b"\x1b[?7l")
    for writes in frames:
        clear(console)
        expected = {}
        for x, letters in writes:
            end = write(console, x, 0, "".join(letters))
            for letter in letters:
                span = set(range(x, x := x + wcswidth(letter)))
                expected = {cells: old for cells, old in expected.items() if not cells & span}
                if span <= set(range(10)):
                    expected[frozenset(span)] = letter
            assert end == x
        stream.feed(renderer.render(console))
        shown = {x: cell.data for x, cell in screen.buffer[0].items() if cell.data.strip()}
        assert shown == {min(cells): text for cells, text in expected.items() if text != " "}


@given(LETTERS.map("".join), st.integers(2, 12))
def test_cutting_padding_and_wrapping_go_by_columns(text, width):
    start, end = columns.head(text, width), columns.tail(text, width)
    assert text.startswith(start) and text.endswith(end)
    for part in (start, end):
        assert min(wcswidth(text), width - 1) <= wcswidth(part) <= width
    assert wcswidth(columns.padded(start, width)) == width
    rows = columns.wrap(text, width)
    assert all(wcswidth(row) <= width for row in rows)
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_what_is_taken_for_narrow_is_narrow():
    narrow = [c for c in map(chr, range(0xA0, 0x3100)) if columns.is_narrow(c)]
    assert "─" in narrow and {wcswidth(character) for character in narrow} == {1}


def test_a_window_draws_what_its_font_has_and_keeps_the_columns():
    font, console = Tileset(1, 1), Console(8, 1)
    font[ord("ë")] = [[[255] * 4]]
    write(console, 0, 0, "ëe\u0308鼠Жx")
    assert "".join(map(chr, within_font(console, font).ch[0])) == "ëë???x  "
