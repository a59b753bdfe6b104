"""Foes that punish a retreat, and marks that fall on whoever is in them."""

import pytest

from crawl_py.api import Move, Point, Wait
from crawl_py.crawl.components import Skills, Threat, Worth
from crawl_py.crawl.monsters.marked_attacks.marking import mark
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.engine.components import Brain, Identity
from crawl_py.engine.events import Damaged, Died, Missed
from crawl_py.engine.statuses import give_status
from crawl_py.geometry.point import COMPASS
from tests.stage import CHASER, drawn, field, run, staged

LUNGER = CHASER | {"traits": ["lunges"]}


def lunges(log):
    return log.of("move", actor="a", gait="leap")


@pytest.mark.parametrize("retreat", ["move w", "cast starburst step w"])
def test_a_lunger_follows_a_retreat_and_strikes_twice(retreat):
    log = run("..@a", retreat, a=LUNGER)
    assert [leap["to"] for leap in lunges(log)] == [[2, 0]]
    blows = log.of("damage", source="a") + log.of("missed", source="a")
    assert [blow["time"] for blow in blows].count(0) == 2  # And no more: it is its action.


def test_a_step_round_a_lunger_or_away_from_another_foe_draws_no_lunge():
    assert not lunges(run("...\n.@a", "move n", a=LUNGER))
    assert not lunges(run("..@a", "move w", a=CHASER))
    assert not lunges(run("..@a", "move w", a=LUNGER | {"asleep": True}))


def test_a_lunger_on_a_strong_cell_does_not_lunge():
    """Hailstorm is strong two cells out, where Starburst is not."""
    log = run("..@a", "cast hailstorm step w", a=LUNGER)
    assert log.of("damage", target="a") and not lunges(log)


def test_a_lunger_that_the_stride_kills_does_not_lunge():
    log = run("..@a", "cast starburst step w", a=LUNGER | {"hp": 1})
    assert log.of("death", target="a") and not lunges(log)


@pytest.mark.parametrize("status", ["webbed", "confused", "paralysed", "blind", "overbalanced"])
def test_a_hampered_lunger_does_not_lunge(status):
    game = staged("..@a", a=LUNGER)
    give_status(game.world, game.view.foes[0].id, status, 9)
    events = game.do(Move(game.hero, COMPASS["w"]))
    assert "leap" not in [getattr(event, "gait", "") for event in events]


def marked_by(brain, picture, **legend):
    """The game as `a` has just marked. It cannot walk, so the picture holds."""
    game = staged(picture, a=CHASER | {"traits": ["stationary"]}, **legend)
    marker = next(foe.id for foe in game.view.foes if foe.label == "a")
    game.world.entities.put(marker, Brain(brain))
    for _ in range(100):
        game.do(Wait(game.hero))
        if game.view.marked:
            return game
    pytest.fail(f"the {brain} never marked")


def blows_on(events, victim):
    return [e for e in events if isinstance(e, Damaged | Missed) and e.target.label == victim]


NEW_ATTACKS = {
    "marksman": ((3, 0), [".......", ".......", ".##@##.", ".......", "......."]),
    "thruster": ((2, 0), [".......", ".......", ".##@#..", ".......", "......."]),
    "netter": ((2, 0), [".......", "..#....", "..#@...", "..#....", "......."]),
}


@pytest.mark.parametrize("brain", NEW_ATTACKS)
def test_a_step_back_stays_in_the_marks_and_a_step_aside_leaves_them(brain):
    at, picture = NEW_ATTACKS[brain]
    game = marked_by(brain, field(7, a=at))
    assert drawn(game.view.marked, 7)[1:-1] == picture
    me = game.world.entities.get(game.hero, Identity).label
    for way, blows in (("w", 2), ("n", 0)):
        assert len(blows_on(game.copy().do(Move(game.hero, COMPASS[way])), me)) == blows


def test_a_net_holds_whoever_it_falls_on():
    game = marked_by("netter", field(7, a=(2, 0)))
    game.do(Wait(game.hero))
    assert "webbed" in game.view.hero.statuses


def test_a_mark_falls_on_its_makers_friend_and_the_hero_gets_the_xp():
    game = marked_by("marksman", field(7, a=(3, 0), b=(-2, 0)), b={"hp": 1})
    victim, xp = game.world.level.bodies[Point(1, 3)], game.view.character.xp
    game.world.entities.put(victim, Worth(7))
    game.world.entities.put(game.hero, Skills({}, {"fighting": 1}))  # Or it earns nothing.
    (death,) = (e for e in game.do(Move(game.hero, COMPASS["n"])) if isinstance(e, Died))
    assert (death.target.label, death.source.label) == ("b", "a")
    assert game.view.character.xp == xp + 7


@pytest.mark.parametrize("way_out", ["floor", "web", "alarm-trap", "bog", "deep-water", "flame"])
def test_no_web_trap_or_hazard_counts_as_the_way_out(way_out):
    game = staged("#.###\n.@..a")
    world, lane = game.world, [Point(x, 1) for x in range(4)]
    if way_out == "flame":
        lay_cloud(world, Point(1, 0), "flame", 9, None)
    else:
        world.level.grid[Point(1, 0)] = way_out
    assert mark(world, game.view.foes[0].id, game.hero, {"shot": lane}) == (way_out == "floor")


JABBER = CHASER | {"traits": ["jabs"]}


def strikers(picture, **legend):
    log = run(picture, "wait 12", **legend)
    return {r["source"] for r in (*log.of("damage"), *log.of("miss"))}


def test_in_a_corridor_the_second_of_a_file_jabs_over_the_first():
    assert strikers("@abc", a=JABBER, b=JABBER, c=JABBER) == {"a", "b"}


def test_only_a_jabber_jabs():
    assert strikers("@ab", a=CHASER, b=CHASER) == {"a"}


def test_nobody_jabs_round_a_wall():
    assert "b" not in strikers("@#b\n#a#", a=CHASER, b=JABBER)


def test_a_jabber_with_a_way_round_takes_it():
    log = run("...\n@ab", "wait", a=CHASER, b=JABBER)
    assert log.of("move", actor="b") and log.hurt(source="b") == ""


@pytest.mark.parametrize(("picture", "is_marked"), [("a@...b", True), ("a@.b", False)])
def test_marks_go_if_another_foe_takes_the_last_way_out(picture, is_marked):
    game = staged(picture, b=CHASER)
    marker = min(game.view.foes, key=lambda foe: foe.at).id
    game.world.entities.put(marker, Threat((game.view.hero.at,), "sweep", game.world.turn + 1))
    game.do(Wait(game.hero))
    assert bool(game.view.marked) == is_marked


@pytest.mark.parametrize(("corner", "is_laid"), [("#", False), (".", True)])
def test_marks_that_are_meant_for_an_ally_leave_the_hero_a_way_out_too(corner, is_laid):
    game = staged(f"{corner}##..\n@.b.a", b={"ally": True})
    bodies, lane = game.world.level.bodies, [Point(x, 1) for x in range(4)]
    assert mark(game.world, bodies[4, 1], bodies[2, 1], {"shot": lane}) == is_laid


def test_marks_that_are_meant_for_an_ally_do_not_close_the_heros_way_out_of_others():
    game = staged("#.b.a\n#@#..\n#c###", b={"ally": True})
    world, bodies = game.world, game.world.level.bodies
    assert mark(world, bodies[1, 2], game.hero, {"thrust": [Point(1, 1)]})
    assert not mark(world, bodies[4, 0], bodies[2, 0], {"shot": [Point(x, 0) for x in (3, 2, 1)]})
    assert mark(world, bodies[4, 0], bodies[2, 0], {"shot": [Point(3, 0), Point(2, 0)]})
