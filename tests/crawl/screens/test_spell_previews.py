"""Staying in a spell's preview through a fight, and telling its victims apart."""

import pytest

from crawl_py.crawl.commands import Wait
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.crawl.screens.play import Play
from crawl_py.geometry.point import Point
from tests.stage import field, staged
from tests.ui.seat import Seat, in_scene


def caster(home, spells, picture):
    return in_scene(home, picture, player={"spells": spells, "damage": 10})


def test_a_wait_brings_the_preview_back_even_if_the_turn_is_animated(home, monkeypatch):
    def animate(play, before, events):
        play.frames = [{}]

    monkeypatch.setattr(Play, "animate", animate)
    seat = caster(home, ["starburst"], field(9, a=(3, 0)))
    seat.type("za")
    assert "f strides W" in seat.type("w", "h") and seat.game.turn == 1


@pytest.mark.parametrize(
    ("first", "second", "keys"), [("a", "b", "f fires"), ("b", "a", "f casts")]
)
def test_z_in_a_preview_changes_the_spell_for_free(home, first, second, keys):
    seat = caster(home, ["starburst", "magic-dart"], field(9, a=(3, 0)))
    assert keys not in seat.type("z", first)
    assert keys in seat.type("z", second) and seat.game.turn == 0


def test_foes_of_one_name_are_counted_by_strength(home):
    seat = caster(home, ["knights-darts"], field(9, a=(1, 0), b=(1, 2), c=(-1, 2)))
    assert "; 2 strongly; 1 weakly." in seat.type("za")


def test_a_victim_on_a_mark_is_tinted_like_one_off_it_and_inked_like_the_mark(home):
    picture = field(13, a=(4, 0), b=(2, 0), c=(0, 2))
    legend = {"a": {"monster": "kobold-slinger", "hp": 999}, "player": {"spells": ["crossfire"]}}
    games = (staged(picture, seed=n, **legend) for n in range(30))
    game = next(g for g in games if g.do(Wait(g.hero)) and g.view.marked)
    assert game.view.hero.at.plus(Point(2, 0)) in game.view.marked
    seat = Seat(home, lambda app: show_game(app, game))
    spared = seat.cell(2, 0)
    seat.type("za")
    assert seat.cell(2, 0).bg == seat.cell(0, 2).bg != spared.bg
    assert seat.cell(2, 0).fg == spared.bg != seat.cell(0, 2).fg


def test_a_foe_that_is_about_to_burst_threatens_only_its_marks(home):
    puffball = {"monster": "puffball", "hp": 999, "marks": "burst"}
    seat = in_scene(home, "...@a", player={"spells": ["starburst"]}, a=puffball)
    assert "Then: MARKED by puffball." in seat.type("za")
    assert "Then: no foe in view can strike you." in seat.type("h")
