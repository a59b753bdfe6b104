"""The title's picture."""

from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.geometry.point import Point
from crawl_py.menu.title import launch
from crawl_py.menu.title_art import STRIDE
from tests.stage import run, victims
from tests.ui.seat import Seat, in_game

CELLS = {Point(x, y): glyph for y, row in enumerate(STRIDE) for x, glyph in enumerate(row)}


def standing_on(start):
    """The picture as a scene, with the hero on the cell that has this glyph."""
    ground = {**dict.fromkeys(":*%~>@0", "."), " ": "#", start: "@"}
    return "\n".join(row.translate(str.maketrans(ground)) for row in STRIDE)


def test_its_stride_is_one_that_the_rules_would_play():
    assert len(victims(standing_on("0"), "starburst")) == 1
    assert len(victims(standing_on("@"), "starburst")) == 5
    covered = run(standing_on("@"), "preview starburst").of("preview")[0]["cells"]
    drawn = {cell for cell, glyph in CELLS.items() if glyph in ":*%0" or glyph.isalpha()}
    assert {Point(*cell) for cell in covered} == drawn


def test_the_picture_and_the_menu_leave_each_other_whole(home):
    seat = Seat(home, lambda app: launch(app, PartialSetup()))
    for size in (80, 24), (80, 30), (110, 30), (160, 48):
        menu = seat.resize(*size)
        assert menu.startswith("crawl-py") and "q - Quit" in menu and menu.endswith("Esc quits")
        assert "all five" in "".join(seat.screen.display)


def test_every_row_has_words_in_the_pane(home):
    in_game(home).type("\x13")
    seat = Seat(home, lambda app: launch(app, PartialSetup()))
    rows = [row for row in seat.app.screens[-1].entries() if row.key]
    assert "Go on as Ann" in seat.text and all(row.about for row in rows)
    assert "A saved game" in seat.text
