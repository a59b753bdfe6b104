"""Every lesson that comes with the game is searched, on the real engine."""

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.crawl.commands import Move
from crawl_py.crawl.scenes.attempt import Attack, Attempt, takes_a_step
from crawl_py.crawl.scenes.course import read_course
from crawl_py.crawl.scenes.solving import endings, solutions

CONTENT = load_content()
COURSE = read_course(CONTENT)
STANDING = ("turn-the-fan", "stand-your-ground", "staying-alive")
each_lesson = pytest.mark.parametrize("scene", COURSE.values(), ids=COURSE)


def test_the_course_is_at_least_twelve_different_lessons():
    assert len({scene.lesson.title for scene in COURSE.values()}) == len(COURSE) >= 12
    spells = {spell for scene in COURSE.values() for spell in scene.player.spells}
    assert len({type(CONTENT.spells[spell].shape) for spell in spells}) >= 10


def with_rules(scene, **rules):
    return evolve(scene, lesson=evolve(scene.lesson, **rules))


def is_solvable(scene):
    return next(solutions(CONTENT, scene), None) is not None


def answered(scene):
    attempt = Attempt(CONTENT, scene)
    for command in attempt.answer():
        attempt.do(command)
    return attempt


@each_lesson
def test_a_search_solves_it(scene):
    assert is_solvable(scene)


@pytest.mark.parametrize("name", [name for name in COURSE if name not in STANDING])
def test_without_moving_it_fails_at_every_aim_however_long_one_waits(name):
    ends = list(endings(CONTENT, COURSE[name], moving=False))
    assert any(isinstance(deed, Attack) for end in ends for deed in end.deeds) == bool(
        COURSE[name].player.spells
    )
    assert [end.deeds for end in ends if end.verdict.solved] == []


@pytest.mark.parametrize(
    ("name", "budget"),
    [
        (name, budget)
        for name, scene in COURSE.items()
        for budget in ("steps", "casts")
        if getattr(scene.lesson, budget) > 1
    ],
)
def test_it_cannot_be_solved_under_par(name, budget):
    scene = COURSE[name]
    assert not is_solvable(with_rules(scene, **{budget: getattr(scene.lesson, budget) - 1}))


@pytest.mark.parametrize("name", STANDING)
def test_any_step_fails_where_standing_is_the_point(name):
    ways = list(solutions(CONTENT, COURSE[name]))
    assert ways and not any(takes_a_step(deed) for way in ways for deed in way)


@pytest.mark.parametrize("name", ["the-stride", "graduation"])
def test_a_step_and_then_a_cast_is_no_match_for_a_stride(name):
    last_deeds = [way[-1] for way in solutions(CONTENT, COURSE[name])]
    assert last_deeds and all(not isinstance(d, Move) and takes_a_step(d) for d in last_deeds)


def test_the_echo_is_what_decides_its_lesson():
    scene = COURSE["echo"]
    rich = evolve(scene, player=evolve(scene.player, mp=6))
    assert len(list(solutions(CONTENT, rich))) > len(list(solutions(CONTENT, scene)))


@pytest.mark.parametrize("kept", [0, 1])
def test_staying_alive_needs_both_potions(kept):
    scene = COURSE["staying-alive"]
    player = evolve(scene.player, potions=(scene.player.potions[kept],))
    assert not is_solvable(evolve(scene, player=player))


def test_the_lunge_is_what_decides_its_lesson():
    scene = COURSE["the-lunge"]
    tame = evolve(scene, legend={**scene.legend, "L": evolve(scene.legend["L"], traits=())})
    assert len(list(solutions(CONTENT, tame))) > len(list(solutions(CONTENT, scene)))


@each_lesson
def test_its_own_answer_solves_it_whatever_the_dice(scene):
    for seed in range(8):
        assert answered(evolve(scene, seed=seed)).verdict.solved


@each_lesson
def test_every_creature_is_in_sight_at_the_start(scene):
    letters = sum(glyph.isalpha() for row in scene.rows for glyph in row)
    assert len(Attempt(CONTENT, scene).view.others) == letters
