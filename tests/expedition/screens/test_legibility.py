"""What the screen shows can be told apart, and what it says is true."""

import re

import pytest

from crawl_py.engine.components import Health
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.screens.map_marks import DEADLY, RISKY, SAFE
from crawl_py.expedition.screens.picture import SOCKET
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.ui.options import Options
from tests.expedition.run.camp import Camp
from tests.expedition.screens.chair import ESC, TAB, Lane, from_menu, seated


def glyphs(seat):
    return "".join(seat.at(unit.at).data for unit in seat.view.battle.heroes)


@pytest.mark.parametrize(
    ("party", "colours", "first", "second"),
    [
        (("brannoch", "wren"), "none", "@W", "B@"),
        (("brannoch", "wren"), "256", "@@", "@@"),
        (("fenwick", "wren"), "256", "@W", "F@"),  # Two Archers have one colour.
        (("sable", "hesper"), "none", "@@", "@@"),  # An elite spider is S, and the Hellspider H.
    ],
)
def test_heroes_whom_colour_does_not_tell_apart_have_initials(home, party, colours, first, second):
    seat = seated(home, Camp(*party), colours=colours)
    assert glyphs(seat) == first
    seat.type(TAB)
    assert glyphs(seat) == second


def test_an_initial_gives_way_to_a_module_with_the_same_letter(home):
    seat = seated(home, Camp("brannoch", "ysolde"))
    assert glyphs(seat) == "@Y"
    assert "You build a mender" in seat.type("be", ESC) and glyphs(seat) == "@@"


def test_a_stranger_does_not_look_like_one_of_the_party(home):
    camp = Camp(seed=3)
    camp.open_all()
    (stranger,) = camp.view.found("stranger").values()
    assert seated(home, camp).at(stranger.at).data == "p"


def test_no_unit_has_the_colour_of_the_marks_or_the_lit_walls_about_it():
    kinds = (*classes().values(), *foe_kinds().values(), *catalogue().units.values())
    ground = {glyph.fg for glyph in (SAFE, RISKY, DEADLY, SOCKET)}
    assert [kind.id for kind in kinds if kind.colour in ground] == []


def test_a_small_threat_is_never_numbered_zero(home):
    lane = Lane("....@.....f").aim()
    lane.world.entities.put(lane.lead, Health(99, 99))
    seat = seated(home, lane)
    seat.type("T")
    assert seat.row(lane.y) == "----@1111d-"


def test_a_preview_warns_of_the_attack_under_which_it_leaves_the_hero(home):
    lane = Lane("@....f", "oru", "wren").aim()
    assert "Oru stands to lose 4." in seated(home, lane).type("2")
    lane.hurt(lane.lead, 4)
    assert "Oru stands to lose 4: DEADLY." in seated(home, lane).type("2")


def test_a_hero_s_page_tells_the_talent_and_its_mastery(home):
    text = seated(home, Camp()).type("@")
    assert "Strike pushes its foe 1 cell." in text and "At level 11: Protect pushes" in text


def test_the_list_of_foes_marks_the_target_of_an_ability_that_does_no_damage(home):
    seat = seated(home, Lane("@..s", "ignace", "wren"))
    assert "spider 8/8 stunned" in seat.type("2") and "spider 8/8 moved" in seat.type("4")


def test_a_preview_has_room_for_the_whole_of_the_longest_text(home):
    seat = seated(home, Lane("@...d", "corwin", "wren"))
    assert "chance to stun each foe there." in " ".join(seat.type("5").split())
    seat.type(ESC, "22", "2", TAB)
    assert "It becomes the magic tower, for 1 Dire Soul." in seat.text


def test_a_refusal_names_its_ability_once(home):
    seat = seated(home, Lane("@d", "sable", "wren"))
    seat.type("3")
    assert seat.keys_row == "Poison works only from stealth."


def test_o_is_not_advised_when_no_door_is_left(home):
    camp = Camp(seed=3)
    assert "o opens a door" in seated(home, camp).type("F")
    camp.open_all()
    seat = seated(home, camp)
    seat.type("F")
    assert seat.keys_row == "No foe is about."


def test_building_moves_on_from_a_row_that_it_has_closed(home):
    seat = seated(home, Camp(seed=3))
    assert "You build a farm" in seat.type("ba")
    assert ">c T Turret" in seat.text and "no major socket" not in seat.text
    assert "no major socket" in seat.type("a")


def test_the_help_shows_the_signs_that_this_terminal_does(home):
    fancy, plain = (seated(home, Camp(), unicode=unicode).type("?") for unicode in (True, False))
    assert "@ p ♦ >" in fancy and "_ ░" in fancy and "@ p * >" in plain and "_ :" in plain


def test_an_item_that_does_nothing_yet_says_what_it_will_do(home):
    text = seated(home, Camp("brannoch", "wren")).type("@", " ")
    assert "Helm, once improved: 5% chance" in text and "Shield: Takes 25% less" in text


def test_an_upgrade_reads_true_once_bought_and_is_in_the_morgue(home):
    seat = seated(home, Camp("ignace", "wren"))
    assert "Zap: 7 damage (up from 6)." in seat.type("La", ESC)
    morgue = seat.game.morgue()
    assert "Upgraded Zap: 7 damage." in morgue and re.search(r"2  Highest level\n", morgue)


def test_the_marks_are_taught_even_though_a_preview_has_taken_steps(home):
    seat = seated(home, Lane("@...d"))
    assert "Foes will hit each !" in seat.type("11")


def test_lessons_that_were_learnt_stay_learnt_after_a_save(home):
    seat = from_menu(home, "Ann")
    assert "Press 1 to preview" in seat.type("ad", "o")
    assert "Press 1 to preview" in seat.type("3", "\x13") and seat.app.done
    seat = from_menu(home, "Ann")
    assert "Press 1 to preview" in seat.text
    seat.type("11", "\x13")
    again = from_menu(home, "Ann")
    assert again.play.display.unit.can_act and "Press 1 to preview" not in again.text


@pytest.mark.parametrize("depth", [4, 6])
def test_no_frame_says_that_the_hellspider_dies_before_the_last_floor(home, depth):
    camp = Camp("ignace", "wren", seed=3, depth=depth)
    camp.open_all(but=1)
    camp.unbar()
    assert "In sight: the Hellspider" in seated(home, camp).type("oy", "\x10")
    camp.hurt(camp.view.grudge.unit, 1)
    seat = seated(home, camp, options=Options())
    seat.type("1")
    seat.show(seat.terminal.receive(b"1"))
    shown = [seat.text]
    while seat.terminal.timeout is not None:
        seat.show(seat.terminal.wake())
        shown.append(seat.text)
    assert len(shown) > 2 and not any("Hellspider dies." in text for text in shown)
    assert "The Hellspider breaks" in seat.text


def test_a_party_that_the_hellspider_wipes_out_is_still_described_in_the_morgue(home):
    camp = Camp("ignace", "wren", seed=3, depth=4)
    seated(home, camp).type("La", ESC)
    camp.open_all(but=1)
    camp.unbar()
    seat = seated(home, camp)
    seat.type("oy")
    camp.clear()
    camp.kill(camp.second)
    camp.hurt(camp.lead, 1)
    camp.place(camp.lead, camp.view.at(camp.view.grudge.unit))
    camp.aim().end_phase()
    morgue = camp.game.morgue()
    assert "Wiped out by the Hellspider on floor 4" in morgue
    fallen = morgue[morgue.index("The fallen:") : morgue.index("Stores:")]
    assert "Ignace the arsonist: Prisoner wizard, level 2\n    Fell on floor 4;" in fallen
    assert "Upgraded Zap: 7 damage." in fallen
