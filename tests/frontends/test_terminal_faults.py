"""Faults that other roguelikes' terminals have had."""

import pytest

from crawl_py.geometry.point import Point
from crawl_py.ui.widgets import Entry, Menu
from tests.stage import field
from tests.ui.seat import Seat, in_scene

KEYPAD = zip("qrstuvwxy", [(x, y) for y in (1, 0, -1) for x in (-1, 0, 1)], strict=True)


@pytest.mark.parametrize(("letter", "step"), list(KEYPAD))
def test_the_keypad_s_own_codes_are_eight_moves_and_a_rest(home, letter, step):
    seat = in_scene(home, field(3))
    start = seat.game.view.hero.at
    seat.type(f"\x1bO{letter}")
    assert seat.game.view.hero.at == start.plus(Point(*step)) and len(seat.app.screens) == 1
    assert seat.game.view.turn == (100 if step == (0, 0) else 1)


def test_a_lone_escape_closes_a_menu_and_one_with_a_late_tail_is_one_move(home):
    seat = in_scene(home, field(5))
    start = seat.game.view.hero.at
    assert "Inventory" in seat.type("i") and "Inventory" not in seat.type("\x1b")
    seat.terminal.receive(b"\x1b")
    assert seat.terminal.timeout > 0.010
    seat.type("[A")
    assert (seat.game.view.hero.at, seat.game.view.turn) == (start.plus(Point(0, -1)), 1)


def test_a_dim_row_is_legible_in_eight_colours_highlighted_or_not(home):
    entries = [Entry(key, "dim", colour="darkgrey") for key in "ab"]
    seat = Seat(home, lambda app: app.push(Menu(app, "", lambda: entries, "")), colours="8")
    left, top, *_ = seat.app.screens[-1].layout(entries).listing
    chosen, other = (seat.screen.buffer[y][left + 5] for y in (top, top + 1))
    assert chosen.data == other.data == "d"
    assert (chosen.fg, chosen.bg, other.fg, other.bg) == ("white", "blue", "blue", "black")
