"""`bindkey` lines apply on the main screen, which shows the keys that must be pressed."""

from crawl_py.ui.options.reading import parse_options
from tests.delve.seats import TAB, showing, words
from tests.delve.stage import Stage


def seated(home, stage, *bindings):
    stage.game.settle()
    lines = "\n".join(f"bindkey = [{key}] CMD_{command}" for key, command in bindings)
    return showing(home, stage.game, options=parse_options(lines))


def test_a_bound_key_does_what_its_command_means_here(home):
    stage = Stage().own(food=1).dice(3)
    stage.a.life = 1
    seat = seated(home, stage, ("^D", "REST"), ("v", "DISPLAY_CHARACTER_STATUS"))
    seat.type("\x04")
    assert stage.play.dungeon.rests == 1 and "A, Warrior 1" in seat.type("v")


def test_rest_is_not_run_although_both_are_r(home):
    stage = Stage().meet()
    seated(home, stage, ("^D", "REST")).type("\x04")
    assert stage.view.stage == "meeting"


def test_an_unbound_key_does_nothing_and_its_stand_in_is_shown(home):
    stage = Stage().meet()
    seat = seated(home, stage, ("Tab", "NO_CMD_DEFAULT"), (";", "AUTOFIGHT"))
    assert "; 1st choice" in seat.text
    seat.type(TAB)
    assert stage.view.foe.round == 1
    assert "Round 2" in seat.type(";")


def test_a_choice_whose_letter_is_taken_gets_another_and_menus_keep_theirs(home):
    stage = Stage().meet(count=4)
    seat = seated(home, stage, ("d", "LOOK_AROUND"), ("1", "LOOK_AROUND"))
    assert "A - Guard" in seat.text and "d - " not in seat.text
    assert "A stands guard" in seat.type("A11")
    assert "If you parley" in seat.type("d")


def test_keys_for_moving_take_no_letter_in_a_fight(home):
    stage = Stage().dice(3)
    way = stage.play.dungeon.exits[0]
    command = {"west": "LEFT", "east": "RIGHT", "north": "UP", "south": "DOWN"}[way.side]
    seat = seated(home, stage, ("f", f"MOVE_{command}"))
    assert "Your bindings f stands for" in words(seat.resize(100, 99) and seat.type("?"))
    seat.type("\x1b", "f")
    assert stage.play.dungeon.exits[0].to == 1
    assert "f - Attack first" in seat.text
