"""The foreseen hints of aimed spells, and the fit of every preview, at 80x24 without colour."""

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.screens.menus.spell_menus import preview
from tests.stage import CHASER, INVISIBLE, field
from tests.ui.seat import in_scene

ESC, ENTER = "\x1b", "\r"
OFF_LINE = "....\n@...\n.a.b"
SPELLS = [spell.id for spell in load_content().spells.values() if not spell.innate]


def previewing(home, spell, picture, forced=False, colours="none", **kwargs):
    seat = in_scene(home, picture, {"colours": colours}, **kwargs)
    play = seat.app.screens[-1]
    preview(play, play.view.content.spells[spell], forced=forced)
    seat.resize(80, 24)
    return seat


def around(seat):
    return ["".join(seat.cell(dx, dy).data for dx in (-1, 0, 1)) for dy in (-1, 0, 1)]


def test_an_aimed_spell_tries_its_steps_with_s(home):
    seat = previewing(home, "bolt-of-magma", OFF_LINE)
    assert "Step S: 2 foes." in seat.text and seat.cell(0, 1).underscore
    assert "Step S: Hits 2 dumm" in seat.type("s")


def test_enter_takes_the_step_and_the_preview_comes_back(home):
    text = previewing(home, "bolt-of-magma", OFF_LINE).type("s", ENTER)
    assert "Time: 1.0" in text and "Hits 2 dumm" in text and "Magic: 1000/1000" in text


@pytest.mark.parametrize("key", ["f", ESC])
def test_no_other_key_casts_or_steps_while_the_ghost_is_out(home, key):
    text = previewing(home, "bolt-of-magma", OFF_LINE).type("s", key)
    assert "Time: 0.0" in text and "Enter takes" not in text


def test_a_foreseen_foe_is_a_dot_and_the_foe_stays_where_it_is(home):
    seat = previewing(home, "bolt-of-magma", "@......a", forced=True, a=CHASER)
    seat.type("s")
    assert seat.map_row().endswith("`a") and seat.map_row().count("a") == 1


def test_a_refusal_says_which_step_would_do_and_the_next_key_really_steps(home):
    seat = previewing(home, "freeze", "@.a", a={"asleep": True})
    assert "No foe is in reach of Freeze" in seat.text
    assert "Step E: 1 foe." in seat.text and seat.map_row() == "@1a"
    assert "Magic: 999/1000" in seat.type("l", "z.f")


def test_a_bounce_is_drawn_whole_and_says_who_is_hit_twice(home):
    seat = previewing(home, "shock", "@...a")
    assert "Hits dummy twice (" in seat.text
    assert seat.map_row() == "@1--a"


def test_a_plain_missile_in_range_has_no_digits(home):
    assert around(previewing(home, "magic-dart", field(9, a=(3, 0)))) == ["...", ".@*", "..."]


@pytest.mark.parametrize("spell", ["starburst", "hailstorm", "foxfire", "shock", "fireball"])
def test_an_invisible_foe_changes_nothing_on_the_screen(home, spell):
    def screens(**more):
        seat = previewing(home, spell, field(9, a=(3, 0), **more), a=CHASER, z=CHASER | INVISIBLE)
        return seat.text, seat.type("s"), seat.output

    assert screens(z=(1, 1)) == screens()


@pytest.mark.parametrize("spell", SPELLS)
def test_every_preview_and_its_ghost_fit_four_whole_rows(home, spell):
    legend = {"a": {"monster": "orc"}, "b": {"monster": "wolf-spider"}, "c": {"monster": "zombie"}}
    seat = previewing(home, spell, field(7, a=(1, 0), b=(-2, 2), c=(3, -3)), True, **legend)
    for text in (seat.text, seat.type("s")):
        *facts, keys = [row for row in text.split("\n")[17:] if row and "into view" not in row]
        assert 1 <= len(facts) <= 3 and ", Esc" in keys
        assert all(row.endswith((".", "!")) for row in facts), facts
