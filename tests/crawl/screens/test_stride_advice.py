"""Which stride a preview advises, and what it says will follow."""

import pytest

from crawl_py.engine.components import Stats
from tests.crawl.assist.test_hint_screens import ESC
from tests.crawl.screens.test_strides import caster, fighter
from tests.stage import CHASER, field

ORC = CHASER | {"monster": "orc", "hp": 99, "ac": 0}
# A stride west lines up a, and one east b and, weakly, c. Nothing is in line now.
FORK = """\
a.....b
...#...
...@...
...#.c."""
MOUTH = """\
####.a
###.b.
..@.c.
###.d.
####.e"""


@pytest.mark.parametrize(("hp", "tip"), [(99, "Stride E: 2 foes."), (10, "Stride W: 1 foe.")])
def test_a_kill_is_advised_before_two_wounds_of_which_one_is_weak(home, hp, tip):
    seat = caster(home, "starburst", FORK, a={"hp": hp})
    seat.type("Za")
    assert (seat.cell(-1).data, seat.cell(1).data) == ("1", "2")
    assert tip in seat.text


def test_damage_past_a_foes_hp_is_not_counted(home):
    seat = caster(home, "starburst", FORK, b={"hp": 1}, c={"hp": 1})
    assert "Stride W: 1 foe." in seat.type("Za")


def test_three_foes_in_a_turn_and_a_half_are_no_better_than_two_in_a_turn(home):
    picture = field(11, a=(-3, 0), b=(3, 0), c=(1, 3))
    seat = caster(home, "starburst", picture, damage=10)
    seat.type("za")
    assert seat.cell(1).data == "3" and "Stride E" not in seat.text


@pytest.mark.parametrize(("foe", "is_advised"), [(ORC, False), ({"hp": 99}, True)])
def test_no_stride_is_advised_out_of_a_corridor_among_five_who_can_strike(home, foe, is_advised):
    seat = caster(home, "starburst", MOUTH, **dict.fromkeys("abcde", foe))
    seat.type("za")
    assert seat.cell(1).data == "5"
    assert ("Stride E" in seat.text) == is_advised


def test_the_preview_opens_while_a_foe_approaches_and_spends_nothing(home):
    seat = caster(home, "hailstorm", "#@....a", a=CHASER | {"speed": 20})
    assert "Wait: 1 foe." in seat.type("za") and "w waits" in seat.text
    assert "That would hurt no foe." in seat.type("f")
    assert seat.game.turn == 0 and "Magic: 1000/1000" in seat.text


@pytest.mark.parametrize(("spell", "lunges"), [("starburst", True), ("hailstorm", False)])
def test_a_lunge_is_foretold_and_made_unless_the_foe_is_on_a_strong_cell(home, spell, lunges):
    seat = caster(home, spell, ".@a", a=ORC | {"traits": ["lunges"]})
    text = seat.type("zah")
    assert ("strongly" in text) != lunges
    assert f"Then: orc can {'lunge' if lunges else 'strike'}." in text
    seat.type("f")
    assert any("lunges after" in m.text for m in seat.game.log.messages) == lunges


def test_a_techniques_strong_cell_stops_a_lunge_too(home):
    seat = fighter(home, "spear", "a..\n.@.\n..b", a=ORC | {"traits": ["lunges"]})
    text = seat.type("vu")
    assert "strongly" in text and "orc can strike" in text and "lunge" not in text


def test_a_foe_that_parries_says_so_and_still_lunges(home):
    seat = fighter(home, "spear", "a..\n.@.\n...", a=ORC | {"traits": ["lunges"]})
    text = seat.type("vu")
    assert "a lone victim parries half" in text and "orc can lunge" in text
    assert "The orc parries half." in seat.type("f")


def test_wary_foes_say_that_they_will_parry(home):
    post = {"monster": "dummy", "hp": 900}
    seat = fighter(home, "war axe", "a.b\n.@.", a=post, b=post)
    for foe in seat.game.view.foes:
        seat.game.world.entities.change(foe.id, Stats, hd=6)
    assert "wary" in seat.type("vkf")
    assert "2 wary parry half" in seat.type("vj")
    assert "2 wary foes parry half." in " ".join(seat.type("f").split())


def test_an_aimed_spell_opens_too_and_fires_at_nobody_only_if_forced(home):
    seat = caster(home, "freeze", "@....a", a=CHASER)
    assert "f fires" in seat.type("za")
    assert "That would hurt no foe." in seat.type("f") and seat.game.turn == 0
    seat.type(ESC, "Zaf")
    assert seat.game.turn == 1
