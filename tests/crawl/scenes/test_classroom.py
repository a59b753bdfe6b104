import re
from string import ascii_letters

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.scenes.course import BASICS, LESSONS, read_course
from crawl_py.crawl.screens.lessons.menu import show_lesson
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.menu.title import launch
from crawl_py.ui.options import Options
from tests.crawl.scenes.test_own_lessons import parsed, text
from tests.ui.seat import Seat

RIGHT, ESCAPE = "\x1b[C", "\x1b"
COURSE = read_course(load_content())
LETTER = dict(zip(COURSE, ascii_letters, strict=False))
FIRST_SOLVED = ("a", RIGHT, "z", "a", "f")


def at_the_menu(home):
    seat = Seat(home, lambda app: launch(app, PartialSetup()))
    assert "l - Lessons" in seat.text
    seat.type("l")
    return seat


def test_the_first_lesson_names_each_key_in_turn(home):
    seat = at_the_menu(home)
    assert "RIGHT ARROW" in seat.type("\r")
    assert "Press z" in seat.type(RIGHT)
    assert "Press a" in seat.type("z")
    assert "Press f" in seat.type("a")
    assert "SOLVED! No survivors." in seat.type("f")
    assert "2/" in seat.type("\r")


def follow_the_coach(seat):
    """Press only what the coach's last `Press ...` says, until there is a verdict."""
    for _ in range(12):
        if "SOLVED" in (screen := " ".join(seat.text.split())):
            break
        first, then = re.findall(r"Press (?:the )?(RIGHT|[a-z.]\b|\.)(?:, then (\w))?", screen)[-1]
        seat.type(RIGHT if first == "RIGHT" else first, *then)
    return seat.text


@pytest.mark.parametrize("name", list(COURSE)[:BASICS])
def test_following_its_words_wins_each_basic_lesson(home, name):
    seat = Seat(home, lambda app: show_lesson(app, load_content(), COURSE[name]))
    assert "SOLVED!" in follow_the_coach(seat)


@pytest.mark.parametrize("name", ["the-stride", "the-circling-cut", "off-the-mark"])
def test_the_coach_brings_back_a_ghost_on_the_wrong_cell(home, name):
    seat = Seat(home, lambda app: show_lesson(app, load_content(), COURSE[name]))
    seat.type("z", *("a" if COURSE[name].player.spells else ""), "h")
    assert "SOLVED!" in follow_the_coach(seat)


def test_the_coach_rescues_a_pupil_who_goes_the_wrong_way(home):
    seat = at_the_menu(home)
    assert "press r" in seat.type("a", "k")
    assert "RIGHT ARROW" in seat.type("r")


def test_a_failure_says_why_and_one_key_retries(home):
    seat = at_the_menu(home)
    assert "NOT SOLVED. You left 2 survivors." in seat.type(LETTER["the-eye"], "z", "a", "f")
    assert "NOT SOLVED" in seat.type("\r", "l", "z")
    assert "Steps left: 1   Casts: 1" in seat.type("r")
    assert "SOLVED!" in seat.type("b", "z", "a", "f")


def test_step_hints_wait_until_they_are_asked_for(home):
    seat = at_the_menu(home)
    seat.type(LETTER["the-eye"], "z", "a")
    assert seat.cell(-1, 1).data != "4"
    assert "Hint: " in seat.type(ESCAPE, "?", "z", "a")
    assert seat.cell(-1, 1).data == "4"


def test_a_lesson_says_what_to_press_for_a_rebound_key(home):
    options = Options(keys={("game", "z"): "x", ("game", "c"): "z"})
    seat = Seat(home, lambda app: launch(app, PartialSetup()), options=options)
    assert "With your keys, press c for z." in seat.type("l", "a", RIGHT)
    assert "Press a for Starburst" in seat.type("c") and "With your keys" not in seat.text


def test_a_technique_offers_its_next_stride_only_with_the_hints(home):
    source = (LESSONS / "04-the-circling-cut.toml").read_text().replace("step_hints = true", "")
    seat = Seat(home, lambda app: show_lesson(app, load_content(), parsed(source)))
    assert "arrows stride" in seat.type("v")
    assert "f strides E and strikes, . stands, Esc" in seat.type("l")
    assert "arrows or s stride" in seat.type(ESCAPE, "?", "v")
    assert "s next" in seat.type("l")


def test_the_stride_is_coached_key_by_key_with_its_digits_showing(home):
    seat = at_the_menu(home)
    assert "Do not step yet" in " ".join(seat.type(LETTER["the-stride"]).split())
    assert "Press a" in seat.type("z")
    assert "Press RIGHT" in seat.type("a")
    assert seat.cell(1).data == "3"
    assert "Press f to stride" in seat.type(RIGHT)
    assert "SOLVED!" in seat.type("f")
    assert "so did they" in seat.type("r", RIGHT)


@pytest.mark.parametrize(
    ("name", "mistake", "reason", "answer"),
    [
        ("strong-cells", "zaf", "You left 2 survivors.", "zayf"),
        ("turn-the-fan", "zafzaf", "You were hurt.", "za+fzaf"),
        ("echo", "zaf", "You have too little MP", "zalfzahf"),
        ("stand-your-ground", "zalfzaf", "NOT SOLVED", "zafzaf"),
        ("the-circling-cut", "vf", "A plain blow does not count", "zlf"),
        ("off-the-mark", "zaf", "You were hurt.", "zayfzaf"),
        ("staying-alive", "zaf", "You died.", "qczafqdzaf"),
        ("into-the-lane", "yzaf", "You were hurt.", "jza+f"),
        ("the-lunge", "zakf", "You were hurt.", "zayfzalf"),
    ],
)
def test_footwork_is_learnt_at_the_keys(home, name, mistake, reason, answer):
    seat = Seat(home, lambda app: show_lesson(app, load_content(), COURSE[name]))
    assert reason in seat.type(*mistake)
    assert "SOLVED!" in seat.type("r", *answer)


def test_a_record_keeps_the_lessons_that_have_left_the_course(home):
    home.mkdir()
    (home / "lessons.txt").write_text("crawl-py-lessons 1\nthe-cone\nthe-eye\n")
    seat = at_the_menu(home)
    assert f"1 of {len(COURSE)} solved" in seat.text
    seat.type(*FIRST_SOLVED)
    assert (home / "lessons.txt").read_text().split()[2:] == ["first-steps", "the-cone", "the-eye"]


def test_each_lesson_fits_and_can_show_its_answer_which_does_not_count(home):
    seat = at_the_menu(home)
    seat.type("a")
    for scene in COURSE.values():
        panel = " ".join(row[37:].strip() for row in seat.screen.display[:10])
        assert scene.lesson.goal in panel
        screen = " ".join(seat.type("A").split())
        assert f"That is the answer. {scene.lesson.moral} Enter" in screen
        seat.type("\r")
    assert "solved" not in seat.text
    assert f"0 of {len(COURSE)} solved" in at_the_menu(home).text


def test_a_solved_lesson_is_remembered_and_the_menu_opens_at_the_next(home):
    at_the_menu(home).type(*FIRST_SOLVED)
    screen = at_the_menu(home).text
    assert f"1 of {len(COURSE)} solved" in screen
    assert ">b - " in screen


@pytest.mark.parametrize("damage", [b"", b"\xff\x00garbage", b"crawl-py-lessons 1\nfirst-\xfe"])
def test_damage_to_the_record_costs_only_its_own_lines(home, damage):
    home.mkdir()
    (home / "lessons.txt").write_bytes(damage + b"\nrebound\n")
    at_the_menu(home).type(*FIRST_SOLVED)
    assert (home / "lessons.txt").read_text() == "crawl-py-lessons 1\nfirst-steps\nrebound\n"


def test_a_newer_record_is_left_alone(home):
    home.mkdir()
    (home / "lessons.txt").write_text("crawl-py-lessons 2\n{}")
    seat = at_the_menu(home)
    assert "newer crawl-py" in seat.text
    assert "SOLVED!" in seat.type(*FIRST_SOLVED)
    assert (home / "lessons.txt").read_text() == "crawl-py-lessons 2\n{}"


def test_a_record_that_cannot_be_kept_does_not_stop_a_lesson(home):
    (home / "lessons.txt").mkdir(parents=True)
    seat = at_the_menu(home)
    assert "SOLVED!" in seat.type(*FIRST_SOLVED)
    assert "Not remembered: lessons.txt" in seat.type(ESCAPE)


def test_a_user_s_lesson_plays_the_same_way_even_to_the_death(home):
    source = text(spell="fireball").replace("damage = 5", "damage = 5\nhp = 1")
    seat = Seat(home, lambda app: show_lesson(app, load_content(), parsed(source)))
    assert "NOT SOLVED. You were hurt." in seat.type("z", "a", "f", "Y")
    assert "SOLVED!" in seat.type("r", "h", "z", "a", "f")
    seat.type("\r")
    assert seat.app.done and not home.exists()


def test_travel_from_looking_cannot_outrun_the_steps(home):
    seat = Seat(home, lambda app: show_lesson(app, load_content(), parsed(text("....@d"))))
    seat.type("x", "h", "h", "h", "h", ".")
    assert seat.app.screens[-1].attempt.view.hero.at.x >= 3
    assert seat.app.screens[-1].idle


def test_a_preview_s_key_takes_the_place_of_the_lesson_s_keys(home):
    seat = at_the_menu(home)
    screen = seat.type("\r", RIGHT, "za")
    assert "will be hit" in screen and "r retry" not in screen
    assert "r retry" in seat.type(ESCAPE)
