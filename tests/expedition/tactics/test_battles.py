"""Whole battles: the bot's, and those of a player who presses keys at random."""

import json

import pytest

from crawl_py.core.rng import Rng
from crawl_py.engine.event_log import log_record
from crawl_py.engine.events import Refused
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.step import settle, step
from crawl_py.expedition.screens.playback import frames
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.commands import EndPhase, March, Undo, UseAbility, Walk
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.narration import narrate
from crawl_py.expedition.tactics.party import room_discovered, upgrade
from crawl_py.expedition.tactics.plans import aims
from crawl_py.expedition.tactics.policy import decide
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.expedition.tactics.sight import true_board
from crawl_py.expedition.tactics.spawning import free_cells_near, spawn_foe, spawn_hero
from crawl_py.expedition.tactics.staging import empty_field
from crawl_py.expedition.tactics.units import unit_of
from crawl_py.expedition.tactics.view import battle_view
from crawl_py.geometry.point import Point
from tests.expedition.tactics.field import Field

ROOMS = [
    "####################",
    "#.........#........#",
    "#...::....#...#....#",
    "#...::.............#",
    "#..................#",
    "#.....#...#....::..#",
    "####################",
]


def battle(seed, foes, upgrades):
    rng, world = Rng(seed, "battle"), empty_field(ROOMS, seed)
    for calling, cell in zip(
        rng.shuffled(classes()), free_cells_near(world, Point(2, 3), 4), strict=False
    ):
        hero = spawn_hero(world, calling.title(), calling, cell, level=4)
        for _ in range(upgrades):
            upgrade(world, hero, rng.choice(unit_of(world, hero).kit.ability_offers).id)
    room_discovered(world)
    for cell in free_cells_near(world, Point(14, 3), foes):
        spawn_foe(world, rng.choice(list(foe_kinds())), cell)
    settle(world)
    return world


def whim(rng, view):
    hero, anywhere = rng.choice(view.heroes), Point(rng.between(-1, 21), rng.between(-1, 8))
    ability = rng.choice(hero.kit.abilities).id
    use = UseAbility(hero.id, ability, rng.choice(aims(view.board, hero.id, ability) or [anywhere]))
    walk = Walk(hero.id, rng.choice(list(reachable(view.board, hero.id))))
    rare = [Undo(hero.id), March(hero.id, anywhere), UseAbility(hero.id, ability, anywhere)]
    return rng.choice([use, use, use, use, walk, walk, EndPhase(hero.id), rng.choice(rare)])


def check_standing(world):
    board = true_board(world)
    assert {cell: unit.id for cell, unit in board.bodies.items()} == world.level.bodies
    assert len(board.bodies) + len({wall.id for wall in board.walls.values()}) == len(board.units)
    for unit in board.units.values():
        assert 0 < unit.hp <= unit.max_hp and unit.at in board.ground.footing(unit.flies)
        assert all(0 <= level <= unit.kit.maximum(pool) for pool, level in unit.pools.items())


@pytest.mark.parametrize("seed", range(6))
def test_random_play_breaks_nothing_and_a_reloaded_game_plays_the_same(seed):
    world, rng = battle(seed, foes=6, upgrades=16), Rng(seed, "whims")
    for number in range(150):
        if number % 25 == 0:
            twin = load_world(json.loads(json.dumps(dump_world(world))), world.rules)
        view = battle_view(world)
        command = whim(rng, view)
        events = step(world, command)
        assert events == step(twin, command)
        check_standing(world)
        json.dumps([log_record(event) for event in events])
        narrate(events), frames(view.board, events)
        if world.ending:
            break
    assert dump_world(twin) == dump_world(world)


def test_the_bot_is_never_refused_wins_fair_fights_and_uses_nearly_every_ability():
    used, wins = set(), 0
    for seed in range(30):
        world = battle(seed, foes=7, upgrades=seed % 10)
        for _ in range(600):
            view = battle_view(world)
            if view.calm or world.ending:
                break
            command = decide(view)
            assert not isinstance(step(world, command)[0], Refused)
            used.add(getattr(command, "ability", None))
        else:
            pytest.fail(f"battle {seed} never ends")
        wins += view.calm
    unused = {a.id for each in classes().values() for a in each.abilities} - used
    assert wins >= 20
    assert len(unused) <= 3, unused


def test_the_bot_s_sense():
    def choice(field):
        command = decide(field.view)
        return getattr(command, "ability", type(command).__name__)

    assert choice(Field("wizard", "...a. @..b. ...c.")) == "fireball"
    assert choice(Field("wizard", "###x# @.yab ###z#")) == "zap"
    assert choice(Field("healer", "@.x").set_hp("x", 5)) == "restore"
    assert choice(Field("archer", ".....@m")) == "Walk"
    assert choice(Field("assassin", "@m")) == "stealth"
    assert choice(Field("defender", "@")) == "EndPhase"
