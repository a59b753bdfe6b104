"""Square cells and their scrolling, tints, bars, and what the panel says that foes will do."""

import pytest

from crawl_py.expedition.components import Crystal
from crawl_py.expedition.run.state import update_record
from crawl_py.geometry.point import Point
from tests.expedition.run.camp import Camp
from tests.expedition.run.test_siege import long_carry
from tests.expedition.screens.chair import ESC, TAB, Lane, seated
from tests.ui.pointing import click, hover, place_of


def far_east(home, size):
    """Floor 1 is four rooms wide, and the party is in the last."""
    camp = Camp(seed=3)
    camp.open(1, 3, 4, 5)
    camp.place(camp.lead, camp.centre(5))
    camp.place(camp.second, camp.centre(5).plus(Point(0, 1)))
    seat = seated(home, camp)
    seat.resize(*size)
    return camp, seat


def lead_on(seat):
    y = seat.unit(seat.play.display.hero).at.y
    return seat.screen.display[y].index("@"), y


@pytest.mark.parametrize(
    ("size", "keys", "span", "scrolls"),
    [
        ((99, 24), "", 1, False),
        ((80, 24), "|", 2, True),
        ((100, 24), "", 2, True),
        ((110, 30), "|", 1, False),
        ((160, 48), "", 2, False),
    ],
)
def test_a_click_lands_on_the_cell_that_is_drawn_there(home, size, keys, span, scrolls):
    camp, seat = far_east(home, size)
    assert ("<< more" in seat.type(keys)) == scrolls
    (x, y), start = lead_on(seat), seat.unit(camp.lead).at
    click(seat, (x - 2 * span + (span - 1), y))  # The cell's last column.
    assert seat.unit(camp.lead).at == start.plus(Point(-2, 0))


def test_the_map_follows_the_cursor_s_keys_but_keeps_still_under_the_mouse(home):
    camp, seat = far_east(home, (100, 24))
    seat.type("m")
    cursor, (x, y) = seat.app.screens[-1], lead_on(seat)
    hover(seat, (0, y))
    assert lead_on(seat) == (x, y) and cursor.cell.x == seat.unit(camp.lead).at.x - x // 2
    assert "more >>" in seat.type("h" * 12) and "<< more" not in seat.text


def test_a_foe_s_row_says_what_it_will_do_in_as_many_words_as_fit(home):
    seat = seated(home, Lane("@....f").aim())
    assert "drake 10/10 !Brannoch" in seat.text
    assert "will spit Brannoch for 5" in seat.resize(160, 48)
    assert "drake 10/10 advances" in seated(home, Lane("@....f")).text


def test_a_preview_keeps_the_warnings_that_it_would_not_remove(home):
    lane = Lane("@s", "ignace", "wren")
    lane.hurt(lane.lead, 20)  # Spiders go for the weakest.
    seat = seated(home, lane.aim())
    assert "!3" in seat.hero_row("Ignace")
    seat.type("2")  # Ice Bolt stuns.
    assert "!" not in seat.hero_row("Ignace")
    seat.type(ESC, "1")  # Zap leaves it alive.
    assert "!3" in seat.hero_row("Ignace")


def test_a_bar_is_solid_and_shows_what_is_about_to_be_lost(home):
    lane = Lane("@....f", "oru", "wren").aim()
    lane.hurt(lane.lead, 4)
    seat = seated(home, lane, colours="256")
    x, y = place_of(seat, ">Oru")
    assert [seat.screen.buffer[y][x + 10 + n].bg for n in range(5)] == ["ffaf5f"] + ["303030"] * 4


@pytest.mark.parametrize("colours", ["16", "none"])
def test_whoever_is_under_an_attack_stands_out_with_few_colours(home, colours):
    lane = Lane("@....f").aim()
    seat = seated(home, lane, colours=colours)
    seat.type(TAB)
    cell = seat.at(lane.cell(0))
    assert cell.bg == "red" if colours == "16" else cell.reverse


def test_the_panel_counts_down_to_the_crystal_s_heat(home):
    camp = long_carry(20)
    assert "Crystal burns in 10" in seated(home, camp).text
    update_record(camp.world, Crystal, carried=31)
    assert "Crystal burns 6% this round" in seated(home, camp).text


def test_a_rune_s_key_is_offered_only_when_it_would_find_the_rune(home):
    camp = Camp("brannoch", "tamsin", seed=3)
    camp.open(1, 2, 3, 4, 5)
    assert "too far" in seated(home, camp).text
    camp.place(camp.second, camp.centre(1))
    seat = seated(home, camp)
    assert "Rune: Tab to Tamsin" in seat.text and "5 Find the" in seat.type(TAB)
    text = seat.type("55")
    assert "Tamsin finds a rune" in text and "nothing is seen" not in text


def test_guards_are_named_once_as_their_door_opens(home):
    text = seated(home, Camp(seed=3)).type("o")
    assert "It is guarded by 2 spiders." in text and "In sight:" not in text
