"""Faults that other roguelikes have shipped, each as a small picture with the right result."""

import pytest

from crawl_py.engine.commands import Answer, Cast, Move, Wait
from crawl_py.engine.events import Asked
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.storage.codec import dump_world
from tests.stage import ALLY, CHASER, INVISIBLE, field, run, staged, victims

SPELLS = [
    "magic-dart", "foxfire", "freeze", "sting", "blink", "slow", "mephitic-cloud", "stone-arrow",
    "hailstorm", "mystic-blast", "fireball", "bolt-of-magma", "starburst", "noxious-bog",
    "iron-shot",
]  # fmt: skip


@pytest.mark.parametrize("god", ["none", "vehumet"])
def test_hailstorm_marks_just_those_that_it_hurts(god):
    assert victims("@mnop", "hailstorm", player={"god": god}) == "no"


@pytest.mark.parametrize("way", COMPASS.values())
def test_starburst_warns_once_of_an_ally_and_declining_is_free(way):
    game = staged(field(7, a=(2 * way.x, 2 * way.y), m=(-2 * way.x, -2 * way.y)), a=ALLY)
    before = dump_world(game.world)
    assert [type(event) for event in game.do(Cast(game.hero, "starburst"))] == [Asked]
    assert game.do(Answer(game.hero, yes=False)) == []
    assert dump_world(game.world) == before


def test_hailstorm_neither_warns_of_nor_hurts_a_conjuration():
    conjured = ALLY | {"traits": ["conjured"]}
    log = run("b.@.m", "preview hailstorm", "cast hailstorm", b=conjured)
    assert log.of("preview")[0]["warnings"] == log.of("asked") == []
    assert log.hurt() == "m"


@pytest.mark.parametrize("spell", SPELLS)
def test_nothing_passes_glass(spell):
    log = run("..@=m", f"preview {spell} at 4,0", f"cast {spell} at 4,0", "wait 3")
    assert log.of("preview")[0]["targets"] == []
    assert log.hurt() == ""
    assert log.actor("m")["statuses"] == []


def test_wisps_pass_over_a_near_foe_behind_glass():
    picture = """
        ===.......
        =m=@.....n
        ===.......
    """
    log = run(picture, "preview foxfire", "cast foxfire", "wait 2")
    assert log.of("preview")[0]["targets"] == ["n"]
    assert log.hurt() == "n"


def test_a_wisp_cannot_hurt_what_its_caster_cannot_see():
    log = run(".@......m", "cast foxfire", "move w", "wait 3")
    assert log.of("move", actor="wisp", to=[7, 0])
    assert log.hurt() == ""


@pytest.mark.parametrize("spell", SPELLS)
@pytest.mark.parametrize("aim", ["0,0", "-3,-1", "9,9", "1,1"])
def test_no_shape_or_push_goes_over_the_rim(spell, aim):
    log = run("@a.\n.b.\n..c", f"cast {spell} at {aim}", "wait 2")
    cells = [cell for record in log.of("cast") for cell in record["cells"]]
    cells += [thing["at"] for thing in (*log.state["actors"], *log.state["clouds"])]
    assert all(0 <= x < 3 and 0 <= y < 3 for x, y in cells)


def test_what_lingers_ends_when_its_owner_leaves():
    script = ["cast mephitic-cloud at 6,0", "cast noxious-bog", "move w", "move w", "cast foxfire"]
    assert run(">.@.....m", *script).state["terrain"]
    for journey in (["descend"], ["descend", "wait", "ascend"]):
        state = run(">.@.....m", *script, *journey).state
        assert state["terrain"] == state["clouds"] == []
        assert "wisp" not in [actor["id"] for actor in state["actors"]]


def test_bog_that_ends_out_of_sight_leaves_no_trace_on_the_map():
    game = staged("@............")
    game.do(Cast(game.hero, "noxious-bog"))
    for _ in range(12):
        game.do(Move(game.hero, Point(1, 0)))
    for _ in range(30):
        game.do(Wait(game.hero))
    assert {game.view.grid[Point(x, 0)].id for x in range(13)} == {"floor"}


def test_blame_outlives_the_culprit_s_visit():
    log = run("@.a", "cast sting", "reload", "wait 40", a={"hp": 9, "resist": {"poison": -1}})
    assert log.of("death", target="a", source="@")


@pytest.mark.parametrize("spell", SPELLS)
@pytest.mark.parametrize("haunted", ["@i.m\n....", "@.im\n....", "@..m\n.i.."])
def test_no_preview_betrays_an_invisible_foe(spell, haunted):
    script = [f"preview {spell}", f"preview {spell} at 3,0"]
    with_it = run(haunted, *script, i=INVISIBLE).of("preview")
    assert with_it == run("@..m\n....", *script).of("preview")


def test_an_invisible_foe_still_stops_a_dart():
    assert run("@i.m", "cast magic-dart at 3,0", i=INVISIBLE).hurt() == "i"


def test_no_question_betrays_an_invisible_foe():
    log = run("@i..m", "cast fireball at 4,0", i=INVISIBLE | CHASER)
    assert log.of("asked") == []
    assert log.hurt(cause="fireball") == "@i"
