"""The solo game by mouse, at 80x24, where the hero is drawn at column 16 of row 8."""

from unittest.mock import patch

import pytest

from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.geometry.point import Point
from crawl_py.menu.title import launch
from crawl_py.ui.options import Options
from tests.crawl.screens.test_strides import CROSSING, caster, fighter, wounded
from tests.stage import field
from tests.ui.pointing import LEFT, MOVE, RIGHT, click, hover, report
from tests.ui.seat import Seat, in_game, in_scene


def at(dx, dy):
    return 16 + dx, 8 + dy


def test_a_click_steps_or_travels_whatever_keys_are_bound(home):
    seat = in_scene(home, field(11), {"options": Options(keys={("game", "l"): "h"})})
    assert "Click steps." in hover(seat, at(1, 0))
    click(seat, at(1, 0))
    assert seat.game.view.hero.at == Point(6, 5)
    assert "Click travels." in hover(seat, at(-4, 3))
    click(seat, at(-4, 3))
    assert seat.game.view.hero.at == Point(2, 8)


def test_with_a_foe_near_a_far_click_is_one_step_and_a_foes_row_attacks_it(home):
    seat = in_scene(home, field(11, a=(2, 0)), a={"monster": "orc", "hp": 99})
    click(seat, at(0, 5))
    assert seat.game.view.turn == 1 and seat.game.view.hero.at.y == 6
    assert "Click attacks." in hover(seat, (40, 10))


def test_a_click_asks_what_the_key_would(home):
    seat = in_scene(home, field(5))
    grid = seat.game.world.level.grid
    grid[Point(3, 2)] = next(kind.id for kind in grid.palette.kinds if kind.trap)
    seat.type(".")
    assert "Really step onto" in click(seat, at(1, 0), at(1, 0))
    assert "Very well." in click(seat, "or n)") and seat.game.view.hero.at == Point(2, 2)
    click(seat, at(1, 0), "capital Y")
    assert seat.game.view.hero.at != Point(2, 2)


def test_a_hover_moves_the_ghost_and_a_click_strides(home):
    seat = caster(home, "starburst", CROSSING)
    click(seat, at(0, 0), "Cast a spell", "a Starburst")
    assert "Stride NE: Hits 3" in hover(seat, at(1, -1))
    click(seat, at(1, -1))
    assert seat.game.view.hero.at == Point(6, 4) and wounded(seat) == 3


def test_a_stride_that_was_not_on_the_screen_takes_a_second_click(home):
    seat = caster(home, "starburst", CROSSING)
    seat.type("za")
    with patch("crawl_py.ui.mouse.REACTION_SECONDS", 0):
        assert "Stride NE" in seat.type(report(LEFT, *at(1, -1))) and not wounded(seat)
        seat.type(report(LEFT, *at(1, -1)))
    assert wounded(seat) == 3


def test_a_nudge_leaves_a_stride_that_keys_chose(home):
    seat = caster(home, "starburst", CROSSING)
    seat.type("zau", report(MOVE, *at(-5, 5)), report(MOVE, *at(0, 1)) + "f")
    assert wounded(seat) == 3


def test_a_click_on_a_foe_picks_it_for_a_blow_or_a_spell(home):
    picture = field(9, a=(1, 0), b=(-1, 0))
    for seat, keys in (
        (fighter(home, "dagger", picture), "v"),
        (caster(home, "magic-dart", picture), "za"),
    ):
        for dx in (1, -1):
            seat.type(keys)
            click(seat, at(dx, 0))
        assert wounded(seat) == 2


def test_a_click_during_travel_only_stops_it(home):
    seat = in_scene(home, field(15), {"options": Options(travel_delay=20)})
    with patch("crawl_py.ui.mouse.REACTION_SECONDS", 0):
        for place in (at(6, 0), at(0, 1)):
            seat.show(seat.terminal.receive(report(LEFT, *place).encode()))
    assert "Stopped by a click." in seat.text and seat.game.view.hero.at == Point(8, 7)


def test_a_moving_mouse_does_not_hold_up_travel(home):
    seat = in_scene(home, field(15))
    with patch("crawl_py.crawl.screens.activity_runner.SLICE_SECONDS", 0):
        seat.terminal.receive(b"L")
        for x in range(3):
            seat.terminal.receive(report(MOVE, x, 0).encode())
    assert seat.game.view.hero.at == Point(11, 7)


def test_the_panels_spells_and_items_are_buttons(home):
    seat = in_game(home)
    seat.resize(160, 48)
    assert "to drink" in click(seat, "potion of")
    click(seat, (0, 0), code=RIGHT)
    click(seat, "b Magic Dart")
    assert seat.app.screens[-1].last_spell == "magic-dart"


def test_a_lesson_is_solved_from_the_title(home):
    seat = Seat(home, lambda app: launch(app, PartialSetup()))
    click(seat, (0, 0), code=RIGHT)
    text = click(seat, "Lessons", "First steps", at(1, 0), "Cast ", "a Starburst", "f casts")
    assert "SOLVED!" in text and "2/" in click(seat, "Enter goes")


def test_a_preview_names_the_player_s_own_keys_and_a_click_presses_them(home):
    seat = caster(home, "starburst", CROSSING)
    seat.app.options = Options(keys={("target", "g"): "f", ("target", "f"): "s"})
    assert "g casts, arrows stride, f best step" in seat.type("za")
    assert "g strides NE" in click(seat, "f best step")
    click(seat, "g strides")
    assert seat.game.view.turn == 1


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({"d": "v"}, "<>_$IW find  e excludes  ^W waypoint  [ ] levels  d describes"),
        ({"a": "_", "p": "ctrl-w"}, "<>a$IW find  e excludes  p waypoint"),
        ({"tab": ">", "I": "nothing"}, "</Tab/_/$/W find"),
    ],
)
def test_the_level_map_names_the_player_s_own_keys(home, keys, shown):
    seat = in_scene(home, field(5))
    seat.app.options = Options(keys={("map", key): usual for key, usual in keys.items()})
    assert shown in seat.type("X")
    assert "waypoint" in click(seat, " waypoint") and "travels" not in seat.text
