from crawl_py.expedition.screens.map_menu import MapMenu
from tests.expedition.screens.chair import from_menu
from tests.ui.pointing import click


def test_a_menu_beside_the_map_is_clicked_where_it_is_drawn(home):
    seat = from_menu(home, "Band")
    while not seat.app.slot:
        click(seat, "Enter ")
    click(seat, "P post")
    assert isinstance(seat.app.screens[-1], MapMenu)
    x, y = 60, next(y for y, row in enumerate(seat.screen.display) if row[50:].startswith(">a"))
    click(seat, (x, y - 1), (40, 12))
    assert isinstance(seat.app.screens[-1], MapMenu)
    click(seat, (x, y))
    assert seat.is_on_main_screen and seat.view.members[seat.play.display.hero].standing
