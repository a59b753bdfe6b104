"""The toolkit's mouse: hints, menus and pages, and the clicks that must do nothing."""

from unittest.mock import patch

import pytest

from crawl_py.ui.app import App
from crawl_py.ui.key_rows import key_row, write_key_rows
from crawl_py.ui.options import Options
from crawl_py.ui.paint import wrapped
from crawl_py.ui.wide_letters import text_of
from crawl_py.ui.widgets import Entry, Menu, Page, TextEntry, lettered
from tests.ui.pointing import LEFT, MOVE, RIGHT, WHEEL_DOWN, click, hover, place_of, report
from tests.ui.seat import Seat


@pytest.mark.parametrize(
    ("row", "buttons"),
    [
        ("Fan: f casts, arrows stride, + - turn, Esc", "f casts=f|+=+|- turn=-|Esc=escape"),
        ("Cast:  a Magic Dart  b Shock  (? lists)", "a Magic Dart=a|b Shock=b|? lists=?"),
        ("f strides E, . stands", "f strides E=f|. stands=."),
        ("^W waypoint  arrows or s stride", "^W waypoint=ctrl-w|s stride=s"),
        ("Save and exit? (y/n)", "(y=y|n)=n"),
        ("Go on? (capital Y, or n)", "(capital Y=Y|or n)=n"),
        ("A waypoint's number is a digit.", ""),
        ("Cast:  a 火球  b Shock", "a 火球=a|b Shock=b"),
        (f"{'Words. ' * 10}f casts, Tab goes on, Esc", "f casts=f|Tab goes on=tab|Esc=escape"),
    ],
)
def test_a_row_of_keys_says_where_they_are_drawn(home, row, buttons):
    app, lines = App(home), [("a log's words", "cyan"), *wrapped([key_row(row)], 78)]
    write_key_rows(app, app.console, 2, 5, lines)
    cells = app.console.ch.tolist()
    found = (f"{text_of(cells[y][x : x + n])}={key}" for x, y, n, (key,) in app.row_buttons)
    assert "|".join(found) == buttons


def at_menu(home, count=3, **options):
    chosen = []
    rows = lettered(Entry("", f"row {n}.", lambda n=n: chosen.append(n)) for n in range(count))

    def begin(app):
        app.push(Page(app, "Beneath", [f"line {n}." for n in range(60)]))
        app.push(Menu(app, "Rows", lambda: rows, "takes", stays_open=True))

    return Seat(home, begin, options=Options(**options)), chosen


def test_a_row_is_hovered_and_clicked_and_a_right_click_goes_back(home):
    seat, chosen = at_menu(home)
    assert ">c - row 2." in hover(seat, "row 2.")
    click(seat, "row 1.", (0, 0), "Enter takes")
    assert chosen == [1, 1]
    assert "line 0." in click(seat, (0, 0), code=RIGHT)
    text = seat.type(report(WHEEL_DOWN, 5, 5))
    assert "line 2." not in text and "line 3." in text


def test_a_scrolled_list_keeps_still_under_the_pointer(home):
    seat, chosen = at_menu(home, 60)
    seat.type(report(WHEEL_DOWN, 5, 5) * 30)
    places = {n: place_of(seat, f"row {n}.") for n in (40, 53, 59)}
    click(seat, *places.values())
    assert chosen == [40, 53, 59]


def test_a_hover_that_changes_nothing_draws_nothing(home):
    seat, _ = at_menu(home)
    hover(seat, "row 2.")
    x, y = place_of(seat, "row 2.")
    with patch.object(seat.app, "draw", side_effect=AssertionError):
        assert seat.terminal.receive(report(MOVE, x + 1, y).encode()) == b""


def test_a_click_needs_a_picture_that_has_been_seen(home):
    seat, chosen = at_menu(home)
    on_row = report(LEFT, *place_of(seat, "row 1."))
    for now, data in [(10, "a" + on_row), (10.1, on_row), (11, on_row), (11.1, on_row)]:
        with patch("time.monotonic", return_value=1e9 + now):
            seat.type(data)
    assert chosen == [0, 1]


@pytest.mark.parametrize("options", [{"mouse_input": False}, {"screen_reader": True}])
def test_the_mouse_can_be_off(home, options):
    seat, chosen = at_menu(home, **options)
    click(seat, *((40, y) for y in range(24)))
    assert not chosen and b"?100" not in seat.terminal.opening
    assert b"\x1b[?1006h" in at_menu(home)[0].terminal.opening


def test_the_mouse_types_nothing_into_a_field(home):
    seat = Seat(home, lambda app: app.push(TextEntry(app, "Name", "", 20, lambda text: "No.")))
    seat.type("a", report(MOVE, 3, 3), report(WHEEL_DOWN, 3, 3), "\x1b[Mabc", "b")
    assert "No." in click(seat, (40, 11), "Enter accepts") and seat.app.screens[0].text == "ab"
