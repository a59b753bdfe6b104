"""No friend is hurt by your magic, on any turn, without a question first."""

import json

import pytest
from attrs import evolve

from crawl_py.api import Answer, Cast, Move, Point, Use, Wait
from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.core.plain import to_json
from crawl_py.core.rng import Rng
from crawl_py.crawl import events as ev
from crawl_py.crawl.components import Lore, Spellbook
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.engine.components import Brain
from crawl_py.engine.creatures import side_of
from crawl_py.engine.events import (
    Asked,
    Damaged,
    Died,
    Missed,
    StatusBegan,
    StatusEnded,
    Transformed,
)
from crawl_py.engine.features import Cloud
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.statuses import give_status
from crawl_py.engine.step import step
from crawl_py.geometry.point import COMPASS
from crawl_py.tools.fuzz.scripts import lingers
from tests.crawl.magic.magics import CONTENT, SOURCES, Stage, answered
from tests.crawl.rules.items.kit import give, only
from tests.stage import ALLY, INVISIBLE, run, staged

EAST, WEST = Point(1, 0), Point(-1, 0)
# Allies who close in on the foes, foes who die at a touch, and foes whom no preview shows.
STAGES = [
    Stage("a...... .@..w.m a..a..."),
    Stage("......a a@i.w.. ....m.a"),
]


def harms(events, side):
    """No foe here attacks, so all that befalls the hero's side is the hero's doing."""
    return [
        event
        for event in events
        if (isinstance(event, ev.Moved) and event.gait == "knockback" and event.actor.side == side)
        or (
            isinstance(event, Damaged | ev.Poisoned | Died | Transformed | StatusBegan)
            and event.target.side == side
            and not (isinstance(event, StatusBegan) and CONTENT.statuses[event.status].good)
        )
    ]


def acts_later(magic):
    return lingers(magic) if isinstance(magic, kinds.Spell) else magic.hostile


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.id)
def test_one_who_always_says_no_never_hurts_a_friend(source):
    for stage in STAGES:
        world, hero, rng = stage.world(source), stage.hero, Rng(0, source.id)
        side = side_of(world, hero)
        for body in world.level.bodies.values():
            if body != hero and side_of(world, body) == side:
                world.entities.put(body, Brain("hunter"))
        aim = Point(5 if isinstance(source.magic.shape, shapes.Planted | shapes.Spot) else 4, 1)
        magic = source.command(hero, aim if source.magic.aimed else None)
        later = [Wait(hero), Wait(hero), Cast(hero, "magic-dart", Point(4, 1), forced=True), magic]
        later += [Move(hero, rng.choice(list(COMPASS.values()))) for _ in range(3)]
        for command in [magic, *(rng.shuffled(later) if acts_later(source.magic) else ())]:
            events = answered(world, command, yes=False)
            if any(change.target.side != side for change in only(events, Transformed)):
                break  # A foe's new shape may bite.
            assert not harms(events, side), command


def test_a_glacier_passes_round_an_ally_and_strikes_the_foe_beyond():
    assert run("@..a.m", "cast glacier", "wait 5", a=ALLY).hurt() == "m"
    log = run("@..a..m", "cast glacier", "wait 2", a=ALLY)
    assert not log.of("asked") and not log.hurt()


@pytest.mark.parametrize(("spell", "aim"), [("fulminant-prism", "4,0"), ("mephitic-cloud", "3,0")])
def test_later_magic_still_hurts_an_ally_who_was_asked_about(spell, aim):
    log = run("@..a..", f"cast {spell} at {aim}", "reload", "wait 2", a=ALLY)
    assert [record["question"] for record in log.of("asked")] == ["Really hit your dummy?"]
    assert log.hurt() == "a"


@pytest.mark.parametrize(
    ("cell", "aim"), [(Point(0, 0), EAST), (Point(4, 0), Point(3, 0))], ids=["you", "an ally"]
)
def test_a_friend_whose_resistance_runs_out_in_your_cloud_is_spared(cell, aim):
    game = staged("@...a", a=ALLY)
    give_status(game.world, game.world.level.bodies[cell], "resistance", 2)
    events = game.do(Cast(game.hero, "mephitic-cloud", aim, forced=True))
    clouds = game.world.level.clouds
    clouds[cell] = evolve(clouds[cell], until=100)
    events += [event for _ in range(3) for event in game.do(Wait(game.hero))]
    assert not only(events, Asked)
    assert only(events, StatusEnded) and not harms(events, game.view.hero.side)


def test_an_ally_who_follows_you_through_your_bog_is_spared():
    follower = {"monster": "hound", **ALLY}
    log = run("a@....", "cast noxious-bog", "move e", "move e", "wait", a=follower)
    assert log.actor("a")["at"] == [2, 0] and not log.hurt()


def test_an_orb_passes_over_an_ally_who_gets_in_its_way():
    game = staged("@......m\n......a.", a=ALLY)
    ally = game.world.level.bodies[Point(6, 1)]
    game.do(Cast(game.hero, "orb-of-destruction", Point(7, 0)))
    relocate(game.world, ally, Point(6, 0), "walk")
    assert [hit.target.label for hit in only(game.do(Wait(game.hero)), Damaged)] == ["m"]


def test_a_burst_that_an_unseen_foe_sets_off_spares_you_and_yours():
    assert run("@i..m\na....", "cast fireball at 4,0", a=ALLY, i=INVISIBLE).hurt() == "i"


def test_a_servitor_spares_you_too():
    game = staged("@..i.m\n......", i=INVISIBLE)
    game.world.entities.put(game.hero, Spellbook({"a": "servitor", "b": "fireball"}))
    events = game.do(Cast(game.hero, "servitor"))
    relocate(game.world, game.hero, Point(3, 1), "walk")
    events += [event for _ in range(4) for event in game.do(Wait(game.hero))]
    assert {hit.target.side for hit in only(events, Damaged)} == {"monsters"}


def test_an_unknown_scroll_of_fear_spares_allies():
    game = staged("a@m", a=ALLY)
    game.world.entities.put(game.hero, Lore(()))
    deal_looks(game.world, game.hero)
    events = game.do(Use(game.hero, give(game, "scroll of fear")))
    assert [e.target.label for e in only(events, StatusBegan | Missed)] == ["m"]


@pytest.mark.parametrize(
    ("script", "question"),
    [
        (["cast fulminant-prism at 3,0", "move e"], "Really move into the blast of your prism?"),
        (
            ["cast inner-flame at 0,1", "cast magic-dart at 0,1"],
            "Really stay in the blast of your Inner Flame?",
        ),
        (["cast conjure-flame", "cast conjure-flame"], "That will hurt you. Go on?"),
        (["cast mephitic-cloud at 3,0", "cast bend-space at 2,0"], "Really step into the cloud"),
    ],
)
def test_you_are_asked_once_and_then_hurt(script, question):
    log = run("@....\nm....", *script, m={"hp": 1}, player={"power": 100})
    (asked,) = log.of("asked")
    assert asked["question"].startswith(question) and "@" in log.hurt()


def test_a_confused_step_beside_your_own_flame_is_asked_about():
    game = staged(".@.")
    game.do(Cast(game.hero, "conjure-flame"))
    game.do(Move(game.hero, EAST))
    give_status(game.world, game.hero, "confused", 9)
    game.do(Move(game.hero, EAST))
    assert game.view.question == "You may stumble into your own flame cloud. Move anyway?"


def test_a_yes_answers_only_the_question_asked_even_across_a_save():
    game = staged(".@")
    world, hero, there = game.world, game.hero, Point(0, 0)
    world.level.grid[there] = "alarm-trap"
    world.level.clouds[there] = Cloud("flame", 100)
    step(world, Move(hero, WEST))
    assert world.pending.question == "Really step onto the alarm trap?"
    step(world, Answer(hero, yes=True))
    world = load_world(json.loads(to_json(dump_world(world))), world.rules)
    assert world.pending.question == "Really step into the flame cloud?"
    step(world, Answer(hero, yes=True))
    assert world.at(hero) == there


def _lay_two(game, spell):
    """The hero's own flames or bog on the two cells to its west, by walking east."""
    for _ in range(2):
        game.do(Cast(game.hero, spell))
        game.do(Move(game.hero, EAST))
    game.do(Wait(game.hero))


@pytest.mark.parametrize("gait", ["knockback", "blink", "teleport", "swap"])
@pytest.mark.parametrize("spell", ["conjure-flame", "noxious-bog"])
def test_your_cloud_or_bog_spares_those_put_into_it_until_you_choose_to_step_in(spell, gait):
    game = staged("@...\n...a", a=ALLY, player={"power": 100})
    world, hero = game.world, game.hero
    _lay_two(game, spell)
    ally = world.level.bodies[Point(3, 1)]
    relocate(world, hero, Point(1, 0), gait)
    relocate(world, ally, Point(0, 0), gait)
    assert not only(game.do(Wait(hero)), Damaged | ev.Poisoned)
    relocate(world, ally, Point(3, 1), gait)
    game.do(Move(hero, WEST))
    assert game.view.question.startswith("Really step into")
    assert only(game.do(Answer(hero, yes=True)), Damaged | ev.Poisoned)
