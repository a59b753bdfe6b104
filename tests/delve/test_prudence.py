"""The first choice of a party in trouble is to heal, to turn back or to run."""

import pytest

from crawl_py.delve.bot_games import Result, report_lines, report_on
from crawl_py.delve.tables import effects as fx
from tests.delve.seats import ENTER, TAB, showing
from tests.delve.stage import Stage, n


def first(stage):
    return stage.view.choices[0]


def test_a_hero_at_half_life_is_tended_by_spell_then_rest_then_the_cheapest_item():
    stage = Stage("warrior barbarian cleric wizard").own(food=1, healing_potion=1, bandage=1)
    stage.b.life = 5
    assert first(stage).verb == "explore"
    stage.b.life = 4
    assert first(stage).label == "Tend B (Heal)"
    assert stage.dice(2).choose(first(stage).id).b.life == 7 and stage.c.spent == {"slots": 1}
    stage.b.life, stage.c.spent["slots"] = 1, 3
    assert first(stage).verb == "rest"
    stage.play.dungeon.rests = 1
    assert first(stage).label == "Tend B (bandage)"
    assert first(stage.choose(first(stage).id)).label == "Tend B (healing potion)"


def test_two_who_are_hurt_rest_and_with_nothing_left_turn_back():
    stage = Stage("warrior warrior cleric wizard").explore(1).own(food=1)
    stage.a.life = stage.b.life = 2
    assert first(stage).verb == "rest"
    stage.play.dungeon.rests, stage.c.spent["slots"] = 1, 3
    assert first(stage).verb == "leave" and "explore" in stage.ids
    stage.b.life = 7
    assert first(stage).verb == "explore"


def test_no_potion_is_spent_a_step_from_town():
    stage = Stage().own(healing_potion=1)
    stage.a.life, stage.play.dungeon.boss = 1, "slain"
    assert first(stage).verb == "leave"


def test_tab_spends_no_potion_and_enter_does(home):
    stage = Stage().own(healing_potion=1)
    stage.a.life = 1
    stage.game.settle()
    seat = showing(home, stage.game)
    assert "Tab leaves this to you" in seat.type(TAB, TAB) and stage.a.life == 1
    seat.type(ENTER)
    assert stage.a.life > 1


def broken(stage, **foe):
    return stage.meet(**foe).apply(fx.Hurt(n(99), who="rear"))


@pytest.mark.parametrize(
    ("foe", "verb"), [({"life": 3}, "flee"), ({"life": 2}, "fight"), ({"count": 6}, "flee")]
)
def test_the_last_two_run_unless_the_foe_is_all_but_beaten(foe, verb):
    assert first(broken(Stage(), **foe)).verb == verb


def test_but_they_hold_a_corridor_against_a_crowd():
    assert first(broken(Stage().corridor(), count=6)).verb == "fight"


def test_no_held_key_leaves_the_dead_behind_or_runs_into_a_killing_blow(home):
    stage = broken(Stage())
    assert "would be left behind" in showing(home, stage.game).type(ENTER)
    showing(home, stage.game).type(*[ENTER] * 4, *[TAB] * 4)
    assert stage.view.foe and stage.d.fate == "dead"
    stage.b.life = 1
    assert stage.danger == "Running could kill B (1 damage)."


def test_the_bot_s_report_tells_a_retreat_from_a_wipe():
    fates = {"won": ["in town"], "lost": ["in town", "in town", "wiped out by rats in the Dungeon"]}
    results = [Result(1, "dungeon", 1, (), how, 9, each) for how in fates for each in fates[how]]
    assert report_lines(report_on(results, 1.0))[-1].endswith("left alive: 2")
