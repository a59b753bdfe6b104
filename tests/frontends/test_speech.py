"""The screen-reader mode."""

import random

from crawl_py.ui.options import Options
from tests.frontends.pty_seat import PtySeat
from tests.ui.seat import in_game, in_scene

READER = Options(screen_reader=True)


def hear(seat, *keys):
    seat.output = b""
    seat.type(*keys)
    return seat.output.decode().splitlines()


def test_it_tells_where_things_are_and_then_only_what_changes(home):
    seat = in_scene(home, "..m\n...\n.@.", {"options": READER})
    opening = seat.output.decode()
    assert "dummy 2 north 1 east" in opening and "Health: " in opening
    assert "Open: north, northeast, east, west, northwest" in opening
    assert hear(seat, "s") == []
    first, second = hear(seat, "k")
    assert first.startswith("dummy 1 north 1 east") and second == "Open: all round"


def test_a_message_is_read_each_time_that_it_comes(home):
    seat = in_scene(home, "@", {"options": READER})
    refusal = "There is nothing here to pick up. Stand on an item first."
    assert hear(seat, "g") == hear(seat, "g") == [refusal]
    assert "Open: nowhere" in hear(seat, "\x12")


def test_the_cursor_and_a_preview_are_read(home):
    seat = in_scene(home, "@..m", {"options": READER}, player={"spells": ["magic-dart"]})
    assert "Cursor 1 east" in hear(seat, "xl")
    heard = hear(seat, "\x1b", "za")
    assert "Cursor 3 east" in heard and any(line.startswith("Hits dummy") for line in heard)


def test_a_menu_reads_only_the_row_that_the_cursor_reaches(home):
    seat = in_game(home, READER, name=None)
    (row,) = hear(seat, "\x1b[B")
    assert row.startswith(">n - Nest")


def test_no_key_draws_anything(home):
    rng, seat = random.Random(0), in_game(home, READER, start="nest")
    for _ in range(80):
        seat.type(rng.choice([*"hjklxXiI%?G\t\r\x06\x0f", "zaf", *"\x1b" * 6]))
    assert b"Health: " in seat.output and b"\x1b" not in seat.output and b"###" not in seat.output


def test_one_switch_turns_it_on():
    with PtySeat("--screen-reader", "--name", "Ann", "--background", "fighter") as seat:
        seat.expect("Open: ")
        assert seat.type("\x13").status() == 0 and b"\x1b[?1049h" not in seat.output
