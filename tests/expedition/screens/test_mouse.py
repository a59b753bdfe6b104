from crawl_py.expedition.screens.map_menu import MapMenu
from tests.expedition.screens.chair import Lane, from_menu, seated
from tests.ui.pointing import RIGHT, click, hover


def test_a_hero_walks_and_attacks_by_clicks(home):
    lane = Lane("@..d")
    seat, (dummy,) = seated(home, lane), lane.targets
    whole = seat.unit(dummy).hp
    click(seat, lane.cell(1))
    assert seat.unit(lane.lead).at == lane.cell(1)
    assert f"{whole}/{whole}" in hover(seat, lane.cell(3)).splitlines()[-2]
    click(seat, lane.cell(2), lane.cell(3))
    assert seat.unit(dummy).hp == whole and not seat.is_on_main_screen
    click(seat, lane.cell(3))
    assert seat.unit(dummy).hp < whole


def test_a_menu_beside_the_map_is_clicked_where_it_is_drawn(home):
    seat = from_menu(home, "Band")
    while not seat.app.slot:
        click(seat, "Enter ")
    click(seat, (0, 0), code=RIGHT)
    click(seat, "Post or recall")
    assert isinstance(seat.app.screens[-1], MapMenu)
    x, y = 60, next(y for y, row in enumerate(seat.screen.display) if row[50:].startswith(">a"))
    click(seat, (x, y - 1), (40, 12))
    assert isinstance(seat.app.screens[-1], MapMenu)
    click(seat, (x, y))
    assert seat.is_on_main_screen and seat.view.members[seat.play.display.hero].standing
