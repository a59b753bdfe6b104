"""Menus and pages in their frames."""

import re

import pytest

from crawl_py.ui.options import Options
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note
from tests.ui.seat import Seat, in_scene

DOWN = "\x1b[B"
RAT = "大老鼠"


def menu_of(home, entries, title="Title", **settings):
    return Seat(home, lambda app: app.push(Menu(app, title, lambda: entries, "takes")), **settings)


def described(width):
    return [
        Entry(key, key * width, print, description=lambda key=key: [f"All about {key}."])
        for key in "ab"
    ]


def row_with(seat, text):
    return next(y for y, row in enumerate(seat.screen.display) if text in row)


def test_arrows_move_the_highlight_and_enter_takes_its_row(home):
    taken = []
    seat = menu_of(home, [Entry(key, "row", lambda key=key: taken.append(key)) for key in "abc"])
    assert ">b - row" in seat.type(DOWN)
    seat.type("\r")
    assert taken == ["b"]


def test_the_pane_is_beside_the_list_if_there_is_room_and_else_below(home):
    seat = menu_of(home, described(60))
    assert row_with(seat, "All about a.") > row_with(seat, "bbb")
    seat.resize(110, 30)
    assert row_with(seat, "All about a.") == row_with(seat, "aaa")
    assert "All about b." in seat.type(DOWN) and "All about a." not in seat.text


@pytest.mark.parametrize("length", [3, 72, 74, 75, 150])
def test_paging_reaches_every_word_of_a_menu_at_80_by_24(home, length):
    rows = lettered(
        Entry("", f"{'x ' * length}"[: length - 3] + f"#{n:02}", print) for n in range(30)
    )
    seat = menu_of(home, [note("The first note"), *rows, note("The last note")])
    seen = seat.text + "".join(seat.type(" ") for _ in range(4))
    assert set(re.findall(r"#(\d\d)", seen)) == {f"{n:02}" for n in range(30)}
    assert "The first note" in seen and "The last note" in seen


def test_a_table_as_wide_as_the_screen_stays_whole(home):
    table = f"left{' ' * 71}right"
    assert table in Seat(home, lambda app: app.push(Page(app, "Title", [table]))).text


def test_wide_letters_leave_the_frame_straight(home):
    entries = [Entry("a", RAT * 4, print, about=((RAT * 30, "white"),)), Entry("b", "plain", print)]
    seat = menu_of(home, entries, title=f"{RAT} " * 20)
    assert seat.text.count(RAT[0]) == 4 + 30 + 20
    edge = "".join(seat.screen.buffer[y][79].data for y in range(24))
    assert re.fullmatch(" *╮│+╯ *", edge)


def test_the_game_shows_dimly_behind_a_menu(home):
    seat = in_scene(home, "@.")
    seat.resize(140, 48)

    def inks():
        y = row_with(seat, "Health")
        return {cell.fg for cell in seat.screen.buffer[y].values() if cell.data.strip()}

    bright = inks()
    seat.type("m")
    assert len(inks()) == 1 and not inks() & bright


def test_a_screen_reader_hears_the_words_and_no_frame(home):
    seat = menu_of(home, described(3), options=Options(screen_reader=True))
    assert seat.output.decode().splitlines() == [
        "Title",
        ">a - aaa",
        "b - bbb",
        "All about a.",
        "Letter or Enter takes Esc closes",
    ]
