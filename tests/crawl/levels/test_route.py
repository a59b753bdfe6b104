"""The route that a seed draws, its fork, and the route of a game saved before there were any."""

import json
import shutil
from collections import Counter
from math import comb

import pytest
from attrs import evolve

from crawl_py.api import Answer, Game, Setup, TakeStairs
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.core.plain import to_json
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.components import Character
from crawl_py.crawl.route.before_forks import route_before_forks
from crawl_py.crawl.route.drawing import draw_route, route_in
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.dungeon.perception import reveal_level
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.screens.info.descriptions import describe_cell
from crawl_py.engine.features import Link, Place
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.slot import Slot
from tests.crawl.screens.exploration import clear
from tests.crawl.screens.test_travel import CTRL_O, ESC
from tests.robustness.freeze import NAME, frozen_path
from tests.ui.seat import in_game

CAVES = """
title = "the {0}"
name = "{0}"
depth = 2
layouts = ["caves"]
wall_colour = "red"
floor_colour = "red"
groups = 1
items = 1
"""
FORK = Place("dungeon", 8)


def folder_with(path, **branches):
    entries = (f"[{key}]{CAVES.format(key.title())}{keys}\n" for key, keys in branches.items())
    (path / "branches.toml").write_text("".join(entries))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return folder_with(
        tmp_path_factory.mktemp("content"),
        fen="instead_of = 'lair'\nprizes = ['dagger plus:7']",
        geode="parent = 'dungeon'\nside_of = 2",  # So that the Fen is the Lair's one rival.
        pit="parent = 'dungeon'\nside_of = 3\nside_until = 5\npool = 'side'",
        den="parent = 'lair'\nside_of = 1\nside_until = 2\npool = 'side'",
    )


def go(game, place):
    """To a level that is mapped, explored and empty."""
    world = game.world
    if place != world.level.place:
        travel(world, game.hero, Link(place))
    clear(world, game.hero)
    reveal_level(world, game.view.hero.side)
    world.level.memory(game.view.hero.side).surveyed[...] = True
    game.begin()


def stairs_to(level, branch):
    return [cell for cell, link in level.links.items() if link.to == Place(branch, 1)]


def test_a_game_has_the_temple_both_ways_and_two_side_branches_at_varied_depths(folder):
    content = load_content(folder)
    pool = {key for key, branch in content.branches.items() if branch.pool == "side"}
    pairs, levels = Counter(), set()
    for seed in range(100):
        route = draw_route(content, seed, "dungeon", 5)
        assert route == draw_route(content, seed, "dungeon", 5)
        assert {"temple", "lair", "fen", "nest"} <= set(route.branches)
        pairs[frozenset(pool.intersection(route.branches))] += 1
        levels |= {(gate.inner.branch, gate.outer.depth) for gate in route.gates}
    assert {len(pair) for pair in pairs} == {2} and len(pairs) == comb(len(pool), 2)
    assert {depth for branch, depth in levels if branch == "cistern"} == {5, 6, 7}
    assert {depth for branch, depth in levels if branch == "pit"} == {3, 5}  # The Temple has 4.


def test_the_built_in_branches_make_twelve_routes():
    routes = [draw_route(load_content(), seed, "dungeon", 5) for seed in range(40)]
    taken = [route.taking(way) for route in routes for way in route.fork_on(FORK)]
    sides = {"cistern", "foundry", "organ", "oubliette"}
    assert len({frozenset(sides.union(["lair", "geode"]) & {*r.branches}) for r in taken}) == 12


def test_the_nest_and_the_middles_side_branches_are_reached_down_either_way(folder):
    for seed in range(20):
        route = draw_route(load_content(folder), seed, "dungeon", 5)
        for way in route.fork_on(FORK):
            taken, middle = route.taking(way), way.inner.branch
            assert set(route.branches) - set(taken.branches) == {"lair", "fen"} - {middle}
            for branch in {"nest", "foundry", "den"}.intersection(route.branches):
                assert taken.above(Place(branch, 1)).branch == middle


def test_the_fork_tells_of_each_way_asks_and_closes_the_other(home, folder):
    seat = in_game(home, background="fighter", content=(str(folder),))
    game = seat.game
    go(game, FORK)
    assert "The way forks on this level: the Lair or the Fen." in seat.type("s")
    fork = game.world.level
    (lair,), (fen,) = stairs_to(fork, "lair"), stairs_to(fork, "fen")
    assert "Prize, at the bottom: a +7 dagger." in describe_cell(game.view, None, fen)[1]
    for keys in (CTRL_O, "G>"):
        page = seat.type(keys)
        assert "Ground: 3 levels of open caves" in page and "Ground: 2 levels of caves." in page
        assert page.count("Foes: ") == page.count("Side branch: ") == page.count("Prize, ") == 2
        seat.type(ESC)
    screen = seat.type("G>b")
    assert "Ground: 2 levels of caves." in screen
    assert "Really take the Fen, and give up the Lair?" in screen
    seat.type("n")
    assert game.view.place == FORK and stairs_to(fork, "lair")
    seat.type(">Y")
    assert game.view.place == Place("fen", 1) and not stairs_to(fork, "lair")
    assert game.view.chart_of(FORK).grid[lair].name == "fallen staircase"
    assert "Lair        closed" in seat.type(CTRL_O)

    again = Game.restore(game.setup, *json.loads(to_json([game.state(), game.story()])))
    go(again, Place("fen", 2))
    (nest,) = stairs_to(again.world.level, "nest")
    (prize,) = (c for c, pile in again.world.level.items.items() if pile[-1].plus == 7)
    assert again.world.metric.distance(prize, nest) <= 3
    relocate(again.world, again.hero, nest, "teleport")
    again.do(TakeStairs(again.hero, "down"))
    clear(again.world, again.hero)
    again.do(TakeStairs(again.hero, "up"))
    assert again.view.place == Place("fen", 2)


def test_the_view_holds_nothing_that_the_seed_drew_until_it_is_seen(folder):
    games = [Game.new(Setup(seed=seed, content=(str(folder),))) for seed in range(3)]
    assert len({route_in(game.world) for game in games}) == 3
    assert len({game.view.route for game in games}) == 1
    game = games[0]
    branches = game.world.content.branches
    gate = next(gate for gate in route_in(game.world).gates if branches[gate.inner.branch].pool)
    travel(game.world, game.hero, Link(gate.outer))
    game.world.level.memories.clear()
    game._view = None
    assert gate.inner.branch not in game.view.route.branches
    go(game, gate.outer)
    assert gate.inner.branch in game.view.route.branches


def test_the_bot_goes_through_a_side_branch_once_it_is_strong_enough_and_comes_back():
    game = Game.new(Setup(background="fighter", seed=seed_with("cistern")))
    outer = route_in(game.world).above(Place("cistern", 1))
    for depth in range(1, outer.depth + 1):
        go(game, Place("dungeon", depth))
    bot = Bot()
    bot.itinerary.given_up.add("temple")
    below = Place("dungeon", outer.depth + 1)
    assert bot.itinerary.next_level(game.view) == below
    game.world.entities.change(game.hero, Character, level=9)
    passed = [outer]
    for _ in range(500):
        go(game, game.world.level.place)
        game.world.level.items.clear()
        game.do(bot.choose(game.view))
        if game.view.place != passed[-1]:
            passed.append(game.view.place)
        if below in passed:
            break
    assert passed == [outer, *(Place("cistern", depth) for depth in (1, 2, 1)), outer, below]


def seed_with(branch):
    routes = ((seed, draw_route(load_content(), seed, "dungeon", 5)) for seed in range(50))
    return next(seed for seed, route in routes if branch in route.branches)


def test_the_bot_takes_either_way_of_the_fork_and_says_yes(folder):
    game = Game.new(Setup(background="fighter", content=(str(folder),)))
    for depth in range(1, 9):
        go(game, Place("dungeon", depth))
    views = (evolve(game.view, turn=turn) for turn in (100, 101))
    assert {Bot().itinerary.next_level(view).branch for view in views} == {"lair", "fen"}
    relocate(game.world, game.hero, stairs_to(game.world.level, "fen")[0], "teleport")
    game.do(TakeStairs(game.hero, "down"))
    assert Bot().choose(game.view) == Answer(game.hero, True)


OLD_GATES = {
    "temple": "dungeon:4", "cistern": "dungeon:6", "lair": "dungeon:8", "foundry": "lair:2",
    "nest": "lair:3",
}  # fmt: skip
OLD_DEPTHS = {"dungeon": 8, "temple": 1, "cistern": 2, "lair": 3, "foundry": 2, "nest": 5}


def gates_of(route):
    return [(g.inner.branch, f"{g.outer.branch}:{g.outer.depth}") for g in route.gates]


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_save_goes_on_along_the_route_that_it_began_with(home, version):
    (home / "saves").mkdir(parents=True)
    shutil.copy(frozen_path("crawl", version, "save"), GamePaths(home, NAME).save)
    slot = Slot.open(home, NAME)
    stored = json.loads(to_json([slot.game.state(), slot.game.story()]))
    slot.release()
    del stored[0]["records"]["route"]
    world = Game.restore(evolve(slot.game.setup, start="dungeon", nest_depth=5), *stored).world
    route = route_in(world)
    assert sorted(gates_of(route)) == sorted(OLD_GATES.items())
    assert Counter(place.branch for place in route.places) == OLD_DEPTHS
    last = world.rules.build_level(world, FORK)
    assert {link.to for link in last.links.values()} == {Place("dungeon", 7), Place("lair", 1)}


def test_branches_written_to_the_old_manual_join_as_they_did(tmp_path):
    folder = folder_with(
        tmp_path,
        cellar="parent = 'cistern'\nside_of = 1",
        burrow="parent = 'lair'\nside_of = 3",
        foundry="parent = 'dungeon'\nside_of = 2",
    )
    content = load_content(folder)
    own = {"cellar": "cistern:1", "burrow": "lair:3", "foundry": "dungeon:2"}
    old = route_before_forks(content, "dungeon", 5)
    assert sorted(gates_of(old)) == sorted((OLD_GATES | own).items())
    for seed in range(10):
        assert set(own.items()) <= set(gates_of(draw_route(content, seed, "dungeon", 5)))


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("instead_of = 'lare'", "x.instead_of: unknown id 'lare'"),
        ("instead_of = 'nest'", "x.instead_of: no game can do without"),
        ("instead_of = 'x'", "x.instead_of: x is itself instead of x"),
        ("instead_of = 'lair'\nparent = 'dungeon'", "x.parent: must be left out"),
        ("parent = 'lair'\npool = 'side'", "x.pool: is only for an optional branch"),
        ("parent = 'lair'\nside_of = 2\nside_until = 1", "x.side_until: is above side_of"),
        ("instead_of = 'lair'\nprizes = ['dager']", "x.prizes: .*'dager'"),
        ("instead_of = 'lair'\nprizes = ['any artefact']", "x.prizes: .*'any-artefact'"),
        ("instead_of = 'lair'\nprizes = ['robe ego:flaming']", r"x.prizes\[0\]: ego: does nothing"),
    ],
)
def test_a_branch_that_cannot_be_drawn_is_refused_with_its_line(tmp_path, keys, complaint):
    with pytest.raises(FileError, match=rf"branches.toml:1[0-2]: {complaint}"):
        load_content(folder_with(tmp_path, x=keys))


def test_a_lair_without_its_uniques_draws_no_warning_about_their_homes(tmp_path):
    game = Game.new(Setup(content=(str(folder_with(tmp_path, lair="parent = 'dungeon'")),)))
    assert not [message.text for message in game.log.messages if "vault" in message.text]
