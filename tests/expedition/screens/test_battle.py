"""Fighting from the keyboard. Numbers are those of the classes at level 1."""

import re

import pytest

from crawl_py.engine.components import Health
from crawl_py.expedition.screens.map_marks import DEADLY, RISKY, threat_marks
from crawl_py.expedition.tactics.components import Bonus, Condition, Hero
from crawl_py.expedition.tactics.conditions import afflict, put_condition
from crawl_py.expedition.tactics.effects import Affliction
from crawl_py.expedition.tactics.spawning import spawn_foe
from crawl_py.expedition.tactics.threats import threatened
from crawl_py.expedition.tactics.units import set_bonus
from crawl_py.geometry.point import Point
from crawl_py.ui.options import Options
from tests.expedition.screens.chair import ENTER, ESC, TAB, Lane, seated


def test_one_key_changes_hero_and_the_panel_gives_costs_and_reasons(home):
    seat = seated(home, Lane("@...d"))
    assert seat.hero_row("Brannoch").startswith(">") and "mv8 act" in seat.hero_row("Brannoch")
    assert re.search(r"3 Stun +needs 5 Rage", seat.text)
    assert "Stun: It takes 5 Rage." in seat.type("3") and seat.is_on_main_screen
    assert "Brannoch has 5 abilities." in seat.type("6")
    assert re.search(r"3 Fireball +4 Mana", seat.type(TAB))
    assert seat.hero_row("Ignace").startswith(">") and "Mana 20/20" in seat.text


def test_a_preview_takes_the_steps_that_a_blow_needs_and_does_what_it_said(home):
    lane = Lane("@...d", "oru", "ignace")
    seat, before = seated(home, lane), lane.game.state()
    assert "3 steps, then dummy: 3 damage" in seat.type("1")
    assert seat.row(lane.y).startswith("@>>@") and seat.at(lane.cell(4)).reverse
    seat.type(ESC)
    assert lane.game.state() == before
    seat.type("11")
    assert seat.unit(lane.lead).at == lane.cell(3) and seat.unit(lane.targets[0]).hp == 497
    assert "done" in seat.hero_row("Oru") and seat.hero_row("Ignace").startswith(">")


def test_a_stealthy_approach_is_previewed_with_the_shadow_that_it_leaves(home):
    lane = Lane("@.....d", "sable", "ignace")
    seat = seated(home, lane)
    seat.type("22")
    assert seat.hero_row("Sable").startswith(">")
    seat.type(" ")
    low, high = re.search(r"5 steps, then dummy: (\d+)-?(\d*) damage", seat.type("1")).groups()
    # A turn and 5 steps leave 14 Shadow: 5 + 0.4 * 14, before her own bonus.
    assert int(low) == int(10.6 * seat.unit(lane.lead).power / 100)
    hp = seat.unit(lane.targets[0]).hp
    seat.type("1")
    lost = hp - seat.unit(lane.targets[0]).hp
    assert seat.is_on_main_screen and (
        lost in (int(low), int(high or low)) or "critical" in seat.text
    )


def test_a_preview_counts_the_bonuses_of_the_room_that_its_move_ends_in(home):
    lane = Lane("@", "ignace", "wren")
    lane.open(1)
    lane.place(lane.second, lane.cell(0))
    lane.place(lane.lead, lane.cell(1))
    lane.place(lane.lead, lane.centre(0).plus(Point(5, 0)))
    lane.dummy(lane.centre(1).plus(Point(-1, 0)), hp=7)
    seat, before = seated(home, lane), lane.unit(lane.lead).power
    seat.type("1")
    previewed = seat.app.screens[-1].shot.board.units[lane.lead].power
    seat.type("1")
    # Beside Wren, a fellow prisoner, Ignace did 6% more.
    assert previewed == seat.unit(lane.lead).power == before - 6


def test_a_move_that_is_cut_short_asks_again(home):
    lane = Lane("@..d....d")
    put_condition(lane.world, lane.targets[0], "stealth", Condition())
    seat = seated(home, lane)
    assert "7 steps" in seat.type("1")
    seat.type("1")
    assert not seat.is_on_main_screen and seat.unit(lane.lead).can_act


def test_an_archer_steps_back_to_shoot_a_foe_that_is_too_near(home):
    lane = Lane("...@d", "wren", "ignace")
    seat = seated(home, lane)
    assert re.search(r"2 steps, then dummy: ", seat.type("1"))


def test_a_blast_starts_on_the_most_foes_and_needs_a_capital_to_hurt_a_friend(home):
    lane = Lane("@.d.d", "ignace", "brannoch")
    seat = seated(home, lane)
    assert "then dummy and dummy: " in seat.type("3")  # The nearer one blocks the line from here.
    assert [seat.at(lane.cell(3, dy)).data for dy in (-1, 0, 1)] == ["*", "*", "*"]
    assert "It hurts Ignace: capital Y" in seat.type("hh")
    seat.type("3", ENTER, "y", "n")
    assert seat.unit(lane.lead).pools["mana"] == 20
    seat.type("Y")
    assert seat.unit(lane.lead).pools["mana"] == 16 and seat.unit(lane.lead).hp < 30


def test_a_blast_never_starts_on_friends_alone(home):
    lane = Lane("@", "ignace", "brannoch")
    assert "No target in reach." in seated(home, lane).type("3")


@pytest.mark.parametrize(
    ("hero", "key", "picture", "shown", "words", "lands"),
    [
        ("ignace", "4", "@.....s", "@*s<<<s", "pulled 4", 2),
        ("wren", "4", "@..d...", "@***>>*", "pushed 3", 6),
    ],
)
def test_pulls_and_pushes_are_drawn_where_they_end(home, hero, key, picture, shown, words, lands):
    lane = Lane(picture, hero, "brannoch")
    seat = seated(home, lane)
    assert words in seat.type(key) and seat.row(lane.y).startswith(shown)
    seat.type(key)
    assert seat.unit(lane.targets[0]).at == lane.cell(lands)


def test_tab_goes_round_the_targets_and_another_number_changes_ability(home):
    lane = Lane("d..@.d", "ignace", "brannoch")
    lane.hurt(lane.targets[0], 2)
    seat = seated(home, lane)
    assert "(kills)" in seat.type("1") and "dies" in seat.text
    assert "(kills)" not in seat.type(TAB)
    assert "Ice Bolt: 2 or Enter" in seat.type("2")


def test_a_healer_starts_on_the_wounded_and_a_summon_shows_where_it_appears(home):
    lane = Lane("..@...d", "ysolde", "corwin")
    assert "heals 5 (unhurt)" in seated(home, lane).type("1")
    lane.hurt(lane.second, 30)
    seat = seated(home, lane)
    assert "Corwin: heals 5." in seat.type("1") and "+5" in seat.hero_row("Corwin")
    assert "It appears on the ^." in seat.type("1", "3")
    assert "summons a sledge monkey" in seat.type("3")
    assert "Tab makes one dire" in seat.type(" ", TAB, "3")
    assert "becomes a megaton monkey" in seat.type(TAB, "3")


def test_only_the_cells_of_a_shown_attack_are_marked_and_without_colour(home):
    lane = Lane("....@.....f").aim()
    seat = seated(home, lane)
    assert seat.row(lane.y) == "----@!!!!d-"
    assert "drake 10/10 !Brannoch" in seat.text and "!4" in seat.hero_row("Brannoch")
    lane.hurt(lane.lead, 4)  # A spit of 5, less 28%, may round up to 4.
    seat = seated(home, lane)
    assert seat.row(lane.y) == "----@xxxxd-" and "On a deadly cell: Brannoch." in seat.text
    lane.hurt(lane.lead, 10)
    seat = seated(home, lane)
    assert "deadly cell" not in seat.type("T") and seat.row(lane.y) == "----@4444d-"


def test_what_stands_under_a_shown_attack_is_tinted(home):
    lane = Lane("....@.....f").aim()
    seat = seated(home, lane, colours="256")
    seat.type(TAB)
    clear, victim, bare = (seat.at(lane.cell(x)).bg for x in (3, 4, 5))
    assert (victim, bare) == ("af0000", "5f0000") and clear not in (victim, bare)


def test_a_grip_is_named_and_a_preview_says_where_the_attack_will_go(home):
    lane = Lane("....@s", "brannoch", "wren")
    lane.hurt(lane.lead, 9)
    seat = seated(home, lane.aim())
    assert "held" in seat.hero_row("Brannoch") and "is held: move, stun or kill" in seat.type("h")
    assert "pushed 1. The spider will hit nobody." in " ".join(seat.type("1").split())
    assert seat.row(lane.y)[4:7] == "@ss"
    seat.type("1")
    assert seat.row(lane.y)[5:7] == "!s" and "held" not in seat.hero_row("Brannoch")


def test_an_assassin_who_hides_slips_a_grip(home):
    lane = Lane("....@s", "sable", "brannoch")
    lane.world.entities.change(lane.lead, Hero, talent="arrest")  # Her own would slip any grip.
    lane.hurt(lane.lead, 9)
    seat = seated(home, lane.aim())
    assert "held" in seat.hero_row("Sable")
    assert "No attack is aimed there" in seat.type("22", "mh")


def test_steps_are_undone_one_by_one_and_the_cursor_moves_in_one_go(home):
    lane = Lane("@......d")
    seat = seated(home, lane)
    seat.type("l", "\x1b[C")
    assert "mv6" in seat.hero_row("Brannoch") and "u undo" in seat.keys_row
    seat.type(TAB, "u")
    assert seat.hero_row("Brannoch").startswith(">") and "mv7" in seat.hero_row("Brannoch")
    assert "3 steps of 7." in seat.type("mlll")
    seat.type(ENTER)
    assert seat.unit(lane.lead).at == lane.cell(4)
    assert "no move to undo" in seat.type("uuu")


def test_a_step_passes_through_a_friend_and_a_step_at_a_foe_aims(home):
    lane = Lane("@..d")
    lane.place(lane.second, lane.cell(1))
    seat = seated(home, lane)
    assert "Strike: 1 or Enter" in seat.type("ll") and seat.unit(lane.lead).at == lane.cell(2)


def test_the_phase_ends_when_nobody_can_do_more_but_not_while_a_move_can_be_undone(home):
    lane = Lane("@...d", "hesper", "ignace")
    seat = seated(home, lane)
    seat.type("11", "11")
    assert lane.game.turn == 1 and "mv8 act" in seat.hero_row("Hesper")
    seat.type(TAB, ".", "11", "hlhlhlhl")
    assert lane.game.turn == 1 and "All have acted" in seat.keys_row
    seat.type(".")
    assert lane.game.turn == 2


def test_a_stunned_party_s_phase_passes_by_itself(home):
    lane = Lane("@...d")
    for hero in (lane.lead, lane.second):
        afflict(lane.world, hero, Affliction("stunned", 200))
    seat = seated(home, lane)
    assert "stunned" in seat.hero_row("Ignace")
    seat.type(" ")
    assert lane.game.turn > 1 and "act" in seat.hero_row("Ignace")


def test_the_foes_phase_plays_step_by_step_and_a_key_skips_it(home):
    lane = Lane("@.....s", "ysolde", "wren")
    seat = seated(home, lane, options=Options())
    for _ in range(2):  # The second is not the first round's.
        turn, screens = lane.game.turn, []
        seat.show(seat.terminal.receive(b" "))
        while seat.terminal.timeout is not None and len(screens) < 2:
            screens.append(seat.text)
            seat.show(seat.terminal.wake())
        assert all("Enter skips" in screen for screen in screens) and screens[0] != screens[1]
        assert "Space ends phase" in seat.type(" ") or seat.view.calm
        assert lane.game.turn == turn + 1


def test_a_space_typed_ahead_skips_and_does_not_end_the_next_phase(home):
    lane = Lane("@.....s", "ysolde", "wren")
    seated(home, lane, options=Options()).type("  ")
    assert lane.game.turn == 1


def test_a_hero_who_holds_fire_keeps_their_mana(home):
    lane = Lane("@.d", "ignace", "brannoch")
    seat = seated(home, lane)
    assert "never attacks unless told" in seat.type("w") and "hold" in seat.hero_row("Ignace")
    assert "Zap hits" not in seat.type(" ") and "Zap hits" in seat.type("w", " ")


def test_a_blow_is_shown_on_the_map_and_then_stays_beside_the_hero(home):
    lane = Lane("@s", "ysolde", "brannoch")
    lane.place(lane.second, lane.cell(10, 2))
    afflict(lane.world, lane.second, Affliction("stunned"))
    lane.aim()
    seat, above = seated(home, lane, options=Options()), []
    seat.show(seat.terminal.receive(b" "))
    while seat.terminal.timeout is not None:
        above.append(seat.screen.display[lane.y - 1][: lane.left + 1])
        seat.show(seat.terminal.wake())
    hero = seat.unit(lane.lead)
    lost = hero.max_hp - hero.hp
    assert lost and any(row.endswith(f"-{lost}") for row in above)
    lane.clear(), lane.dummy(lane.cell(9))
    lane.game._view = None
    assert f"(-{lost})" in seat.type("T") and f"(-{lost})" in seat.hero_row("Ysolde")


def test_h_heals_the_worst_off_for_food_and_f_will_not_risk_them(home):
    lane = Lane("@...d")
    lane.hurt(lane.second, 5)
    seat, food = seated(home, lane), lane.view.stores.food
    assert "Ignace is too hurt to fight unwatched" in seat.type("F") and lane.game.turn == 0
    price = int(re.search(r"H heals \((\d+) Food\)", seat.type(ESC))[1])
    seat.type(TAB, "H")
    assert seat.unit(lane.second).hp > 5 and f"Food {food - price} " in seat.text


def test_f_plays_one_hero_and_capital_f_the_phase(home):
    lane = Lane("@...s.....s")
    seat = seated(home, lane)
    seat.type("f")
    assert "done" in seat.hero_row("Brannoch") and "act" in seat.hero_row("Ignace")
    seat.type("F")
    assert lane.game.turn == 1


def test_looking_describes_a_foe_and_marks_its_own_attack(home):
    lane = Lane("....@.....f").aim()
    seat = seated(home, lane)
    assert "Drake 10/10, speed 5. Spit: 5 damage, a line of 5." in seat.type("x")
    assert seat.row(lane.y).endswith("@!!!!d.") and "It will hit Brannoch." in seat.text
    assert "Health 10/10" in seat.type("v")
    assert "drake, 10/10, 5 east" in seat.type(ESC, ESC, "\x18")


def test_a_crowd_is_listed_by_kind(home):
    seat = seated(home, Lane("@..ssssssss"))
    assert re.search(r"s \d spiders 8 8 8 8", seat.text)


def test_a_cell_is_deadly_by_the_guard_that_the_hero_would_have_in_its_room():
    """Brannoch's guard is 10 higher in a room with Ysolde, who is also of the crew."""
    lane = Lane("@", "brannoch", "ysolde")
    lane.open(1)
    lane.place(lane.second, lane.centre(0))
    home = lane.centre(0).plus(Point(5, 0))
    away = lane.centre(1).plus(Point(-4, 0))
    for dy in (-1, 0, 1):
        spawn_foe(lane.world, "spider", away.plus(Point(2, dy)))
    lane.place(lane.lead, away)
    lane.hurt(lane.lead, 9)
    away = lane.aim().view.at(lane.lead)
    lane.world.entities.change(lane.lead, Health, maximum=500)
    for foe in lane.foes():
        set_bonus(lane.world, foe.id, "test", Bonus(damage=30))
    loss = threatened(lane.view.battle.board, lane.lead)[away].loss
    lane.place(lane.lead, home)
    assert threatened(lane.view.battle.board, lane.lead)[away].loss < loss
    for hp, glyph in ((loss, DEADLY), (loss + 1, RISKY)):
        lane.hurt(lane.lead, hp)
        assert threat_marks(lane.view, lane.lead, numbered=False)[away] == glyph
