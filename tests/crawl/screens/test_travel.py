"""Exclusions, search, the overview and G, from the keyboard."""

import pytest
from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.crawl.assist.activities import Explore
from crawl_py.crawl.assist.exclusions import safe_stairs
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.rules.dungeon.portal_records import OpenPortals
from crawl_py.crawl.rules.hero.preferences import Exclusion
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from tests.crawl.screens.exploration import clear, survey
from tests.ui.seat import in_game, in_scene

ESC, CTRL_E, CTRL_F, CTRL_O = "\x1b", "\x05", "\x06", "\x0f"
LOOP = """
    @....
    .###.
    .....
"""


def test_explore_sees_all_of_generated_levels_and_never_loops():
    assert [(word, missed) for _, _, word, missed in survey(8)] == [("Done exploring", 0)] * 8


def test_the_survey_notices_an_explorer_that_gets_nowhere(monkeypatch):
    monkeypatch.setattr(Explore, "next", lambda _, view, events: Wait(view.hero.id))
    ((_, _, word, missed),) = survey(1)
    assert word == "LOOP" and missed


def test_travel_goes_round_an_excluded_cell(home):
    seat = in_scene(home, LOOP)
    seat.type("jjllllkkhhhh")
    start = seat.game.view
    seat.type("Xllee", "ll.")
    assert seat.game.view.hero.at == start.hero.at.plus(Point(4, 0))
    assert seat.game.view.turn - start.turn == 6


def test_explore_travel_and_running_keep_out_until_the_exclusion_is_lifted(home):
    seat = in_scene(home, "@" + "." * 20)
    start = seat.game.view.hero.at
    assert "excluded from travel" in seat.type("Xlllee")
    assert "An exclusion is in the way." in seat.type("l.")
    assert "what exclusions shut off" in seat.type("o")
    assert "An exclusion lies ahead." in seat.type("L")
    assert seat.game.view.hero.at == start.plus(Point(2, 0))
    assert "Done exploring." in seat.type("XE", "e", ESC, "o")


def test_a_wide_exclusion_covers_its_sight_and_can_be_walked_out_of(home):
    seat = in_scene(home, "@" + "." * 20)
    start = seat.game.view.hero.at
    seat.type("lllhhh")
    assert "@-------..." in seat.type("Xe", ESC)
    assert "Done exploring." in seat.type("o")
    assert "An exclusion is in the way." in seat.type("XEl.")
    seat.type("XE" + CTRL_E + ".")
    assert seat.game.view.hero.at == start


def descend(seat):
    """Explore the level, with its monsters taken off, and go down."""
    game, place = seat.game, seat.game.view.place
    for _ in range(60):
        clear(game.world, game.hero)
        if "Done exploring" in seat.type("s", "o").splitlines()[-1]:
            seat.type("G>")
        if game.view.place != place:
            clear(game.world, game.hero)
            game.world.keep(OpenPortals())  # Its warnings would stop travel.
            return seat.type("s")
    pytest.fail(seat.text)


def test_a_run_does_not_take_even_its_first_step_into_an_exclusion(home):
    seat = in_scene(home, "@....")
    start = seat.game.view.hero.at
    assert "An exclusion lies ahead." in seat.type("Xlee", ESC, "L")
    assert seat.game.view.hero.at == start


def test_travel_takes_no_stairs_whose_landing_is_excluded(home):
    seat = in_game(home, background="fighter")
    descend(seat)
    seat.type("Xe", ESC, "<")
    assert "An exclusion covers the landing on Dungeon:2." in seat.type("G>")
    assert seat.game.view.place == Place("dungeon", 1)
    seat.type("Xee", ESC, ">")
    assert "An exclusion covers the landing on Dungeon:1." in seat.type("G<")
    assert seat.game.view.place == Place("dungeon", 2)


def test_travel_goes_by_other_stairs_that_are_known_to_come_out_elsewhere(home):
    seat = in_game(home, background="fighter")
    game = seat.game
    descend(seat)
    safe = game.view.hero.at
    seat.type("<")
    links = game.world.level.links.items()
    other = next(c for c, to in links if to.to and to.slot is not None and c != game.view.hero.at)
    game.world.level.put(game.hero, other)
    seat.type(">", "Xee", ESC, "<", "G>")
    assert (game.view.place, game.view.hero.at) == (Place("dungeon", 2), safe)


@pytest.mark.parametrize("entrance", [False, True])
def test_untaken_stairs_are_shunned_only_if_they_may_come_out_in_the_exclusion(home, entrance):
    seat = in_game(home, background="fighter")
    game, above = seat.game, seat.game.world.level
    descend(seat)
    links = game.world.level.links
    links.update(
        {cell: evolve(link, landing=None) for cell, link in links.items()}
    )  # As by a shaft.
    cell = next(cell for cell, link in above.links.items() if link.landing)
    if entrance:
        above.grid[cell] = game.view.content.branches["lair"].entrance
        above.links[cell] = evolve(above.links[cell], to=Place("lair", 1))
        above.memory(game.view.hero.side).terrain[cell.y, cell.x] = above.grid.codes[cell.y, cell.x]
    zones = (Exclusion(above.place, cell, wide=False),)
    view = evolve(game.view, preferences=evolve(game.view.preferences, exclusions=zones))
    assert safe_stairs(view, above.place, "up") == (None if entrance else frozenset())


def test_search_overview_and_g_reach_across_levels(home):
    seat = in_game(home, background="fighter")
    game, start = seat.game, seat.game.view.hero.at
    game.world.level.add_item(start, Item("dagger", plus=7))
    descend(seat)
    overview = seat.type(CTRL_O)
    assert "Dungeon     2 of 8 levels visited" in overview and "Lair" not in overview
    assert "Dungeon:1  a +7 dagger" in seat.type(ESC, CTRL_F + "+7 && short bl\r")
    assert "Dungeon:1: A +7 dagger" in seat.type("a")
    seat.type("\r")
    assert (game.view.place, game.view.hero.at) == (Place("dungeon", 1), start)
    assert "levels 1 to 2" in seat.type("Gd7\r")
    assert "Place: Dungeon:2" in seat.type("GD$")
    assert "Place: Dungeon:1" in seat.type("X[\r")
    assert "no such branch" in seat.type("GL")
    assert "Place: Dungeon:2" in seat.type("G>", "G<", "GD2\r")


def test_search_finds_only_what_was_seen_by_the_name_that_was_seen(home):
    seat = in_game(home, background="fighter")
    seat.game.world.level.add_item(seat.game.view.hero.at, Item("potion-of-haste"))
    assert "potion, here" in seat.type("s", CTRL_F + "potion\r")
    assert "nothing like 'haste'" in seat.type(ESC, CTRL_F + "haste\r")
    assert "nothing like 'staircase down'" in seat.type(CTRL_F + "staircase down\r")
    assert "nothing like '(['" in seat.type(CTRL_F + "([\r")
