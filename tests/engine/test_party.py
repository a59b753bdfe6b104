"""The engine assumes no single player: two heroes, a phase scheduler and another metric."""

import json

from attrs import evolve

from crawl_py.crawl.commands import Cast, Move, TakeStairs, Wait
from crawl_py.crawl.components import Character, Mana, Spellbook, Talent
from crawl_py.crawl.events import Moved
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.rules.dungeon.spawning import MONSTERS
from crawl_py.crawl.rules.hero.creation import HEROES, add_hero
from crawl_py.engine.components import Health, Stats
from crawl_py.engine.events import Damaged, Died, Refused
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.schedulers import Phase, PhaseScheduler
from crawl_py.engine.step import awaited, settle, step
from crawl_py.engine.world import Rulebook
from crawl_py.expedition.tactics.commands import EndPhase
from crawl_py.geometry.point import DIAMOND, SQUARE, Point
from tests.stage import CHASER, staged

EAST = Point(1, 0)


def party(picture, second_at, *, metric=SQUARE, side=HEROES, hp=50, **legend):
    """A scene's world under phases, with a second hero."""
    game = staged(picture, **legend)
    world, first = game.world, game.hero
    sides = tuple(dict.fromkeys((HEROES, side, MONSTERS)))
    book = world.rules.book + Rulebook(saved_types=(Phase,))
    world.rules = evolve(world.rules, scheduler=PhaseScheduler(sides), metric=metric, book=book)
    for monster in world.level.bodies.values():
        world.rules.scheduler.enlist(world, monster)
    parts = [
        world.entities.get(first, kind) for kind in (Stats, Mana, Talent, Character, Spellbook)
    ]
    second = add_hero(world, "Second", second_at, Health(hp, hp), *parts, side=side)
    settle(world)
    return world, first, second


def kinds(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_heroes_act_in_any_order_and_then_the_monsters_do():
    world, first, second = party("@.....a\n.......", Point(0, 1), a=CHASER)
    assert awaited(world) == [first, second]
    assert [event.actor.name for event in kinds(step(world, Move(second, EAST)), Moved)] == [
        "Second"
    ]
    assert kinds(step(world, Wait(second)), Refused)
    moves = kinds(step(world, Move(first, EAST)), Moved)
    assert [event.actor.name for event in moves] == ["Player", "chaser"]
    assert (awaited(world), world.time) == ([first, second], 10)


def test_sight_belongs_to_the_side():
    world, first, _ = party("@#..a", Point(2, 0))
    assert [foe.label for foe in view_of(world, first).foes] == ["a"]


def test_rival_sides_share_no_sight():
    world, first, rival = party("@#..a", Point(2, 0), side="rivals")
    assert view_of(world, first).foes == []
    assert [foe.label for foe in view_of(world, rival).foes] == ["a"]


def test_a_spell_asks_before_it_hits_the_other_hero():
    world, _, second = party("@..a", Point(1, 0))
    step(world, Cast(second, "starburst"))
    assert world.pending.question == "Really hit Player?"


def test_monsters_go_for_the_nearest_hero_and_the_game_outlasts_one():
    world, first, second = party("@...a", Point(3, 0), hp=1, a=CHASER)
    events = step(world, Wait(first)) + step(world, Wait(second))
    assert [event.target.name for event in kinds(events, Died)] == ["Second"]
    assert (world.ending, awaited(world)) == (None, [first])


def test_a_command_of_another_mode_is_refused_with_those_of_this_one():
    world, first, _ = party("@..", Point(2, 0))
    (refused,) = kinds(step(world, EndPhase(first)), Refused)
    assert refused.reason.startswith("EndPhase is no command here") and "Move" in refused.reason


def test_the_metric_is_the_mode_s():
    world, first, second = party("@..\n.a.\n...", Point(2, 2), metric=DIAMOND, a=CHASER)
    assert kinds(step(world, Move(first, Point(1, 1))), Refused)
    assert kinds(step(world, Wait(first)) + step(world, Wait(second)), Damaged) == []


def test_the_party_takes_stairs_together():
    world, first, second = party("@....", Point(4, 0), player={"on": ">"})
    step(world, TakeStairs(first, "down"))
    assert sorted(world.level.bodies.values()) == [first, second]
    assert world.level.place.depth == 2


def test_a_half_played_phase_survives_a_save():
    world, first, second = party("@.....a\n.......", Point(0, 1), a=CHASER)
    step(world, Wait(first))
    loaded = load_world(json.loads(json.dumps(dump_world(world))), world.rules)
    assert awaited(loaded) == [second]
    assert step(loaded, Wait(second)) == step(world, Wait(second))
