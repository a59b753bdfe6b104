"""Portals: their omens and timers, the ground that shifts inside them, and the way back."""

import json
from collections import Counter
from itertools import islice

import pytest
from attrs import evolve

from crawl_py.api import Answer, Game, Setup, TakeStairs, Wait
from crawl_py.content.items import Item
from crawl_py.content.loading import BUILT_IN, load_content
from crawl_py.core.errors import FileError
from crawl_py.core.plain import to_json
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.portals import errand_inside
from crawl_py.crawl.commands import SetShoppingList
from crawl_py.crawl.levels.choosing_vaults import candidates, vaults_for
from crawl_py.crawl.monsters.uniques import deal_uniques
from crawl_py.crawl.route.before_forks import route_before_forks
from crawl_py.crawl.route.drawing import draw_route, route_in
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.crawl.rules.dungeon.perception import reveal_level
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.rules.hero.creation import HEROES
from crawl_py.crawl.rules.items.inventory import take
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.engine.components import Health
from crawl_py.engine.features import Link, Place
from tests.crawl.levels.survey import CONTENT, ROUTE, cells_with, monsters_of
from tests.crawl.screens.test_travel import CTRL_O, ESC
from tests.ui.seat import in_game

PORTALS = sorted(key for key, branch in CONTENT.branches.items() if branch.portal)


def route_of(seed):
    return draw_route(CONTENT, seed, "dungeon", 5)


def seed_with(portal, skipped=0):
    return next(islice((s for s in range(100) if portal in route_of(s).branches), skipped, None))


def kill_all(game):
    level = game.world.level
    for body in set(level.bodies.values()) - {game.hero}:
        level.remove(body)


def arrive(game, portal):
    """On the portal's level, which is empty. Returns the cell of its way in."""
    world = game.world
    world.entities.put(game.hero, Health(5000, 5000))
    travel(world, game.hero, Link(route_in(world).gate_into(portal).outer))
    kill_all(game)
    game.begin()
    return next(cell for cell, link in world.level.links.items() if link.to == Place(portal, 1))


def enter(game, way_in):
    relocate(game.world, game.hero, way_in, "teleport")
    game.do(TakeStairs(game.hero, "down"))
    kill_all(game)


def inside(portal, skipped=0):
    game = Game.new(Setup(seed=seed_with(portal, skipped)))
    enter(game, arrive(game, portal))
    return game, game.world.level


def wait(game, turns):
    for _ in range(turns):
        game.do(Wait(game.hero))


def test_a_game_has_two_portals_above_the_nest_and_an_old_game_has_none():
    games = Counter()
    for seed in range(60):
        gates = [gate for gate in route_of(seed).gates if gate.inner.branch in PORTALS]
        assert len({gate.inner for gate in gates}) == 2
        assert all(gate.prize and gate.outer.branch != "nest" for gate in gates)
        games.update({gate.inner.branch for gate in gates})
    assert sorted(games) == PORTALS and len(PORTALS) == 5
    assert not {*PORTALS} & {*route_before_forks(CONTENT, "dungeon", 5).branches}
    assert not {*PORTALS} & {*draw_route(CONTENT, 0, "nest", 5).branches}


@pytest.mark.parametrize("portal", PORTALS)
def test_a_portal_has_three_maps_and_an_entry_vault(portal):
    assert len(candidates(CONTENT, ROUTE, Place(portal, 1)).required) >= 3
    assert candidates(CONTENT, ROUTE, ROUTE.gate_into(portal).outer).entries[portal]


def test_an_omen_counts_down_stops_a_rest_and_then_the_way_in_is_gone(home):
    seat = in_game(home, seed=seed_with("tidecave"), background="fighter")
    game = seat.game
    way_in = arrive(game, "tidecave")
    (portal,), level = game.view.portals, game.world.level
    assert max(map(abs, portal.near.minus(way_in))) <= 4
    screen = seat.type("s")
    assert "You hear surf." in screen and "Portal (" in screen
    assert "open for" in seat.type(CTRL_O)
    seat.type(ESC)
    wait(game, (portal.closes_at - game.view.time) // 10 - 60)
    assert "closes in 50 turns" in seat.type("5")
    assert game.view.time == portal.closes_at - 500
    wait(game, 49)
    assert way_in in level.links
    assert "has closed" in seat.type("s") and way_in not in level.links
    assert "missed and closed" in seat.type(CTRL_O)


def test_travel_finds_a_portal_that_is_unseen_and_it_leads_back_once(home):
    seat = in_game(home, seed=seed_with("tidecave"), background="fighter")
    game = seat.game
    way_in, outer = arrive(game, "tidecave"), game.view.place
    seat.type("s")
    assert "I Tidecave" in seat.type("G")
    seat.type("I")
    for _ in range(3):  # A warning stops it.
        seat.type("GI" if game.view.place == outer else "")
    assert game.view.place == Place("tidecave", 1) and "Tide in " in seat.type("s")
    kill_all(game)
    assert "Really leave the Tidecave without its prize?" in seat.type("<")
    game.world.level.items.clear()
    assert "Really leave the Tidecave?" in seat.type("n", "<")
    seat.type("Y")
    assert (game.view.place, game.view.hero.at) == (outer, way_in)
    assert not game.view.grid[way_in].stairs and "I Tidecave" not in seat.type("G")


def test_the_wares_of_a_portal_leave_the_shopping_list_with_it():
    game, level = inside("market")
    way_out, shop = game.view.hero.at, level.grid.cells_with("shop")[0]
    relocate(game.world, game.hero, shop, "teleport")
    game.do(SetShoppingList(game.hero, (Shelf(level.place, shop, "a"),)))
    assert game.view.shopping.listed
    relocate(game.world, game.hero, way_out, "teleport")
    game.do(TakeStairs(game.hero, "up"))
    game.do(Answer(game.hero, True))
    assert game.view.place != level.place and not game.view.shopping.listed


def test_a_portal_closes_while_the_hero_is_on_another_level():
    game = Game.new(Setup(seed=seed_with("tidecave")))
    way_in, outer = arrive(game, "tidecave"), game.world.level
    travel(game.world, game.hero, Link(Place("dungeon", 1)))
    kill_all(game)
    game.world.time = game.view.portals[0].closes_at
    wait(game, 1)
    assert way_in not in outer.links and not game.view.portals


def test_the_tide_takes_the_low_ground_and_what_lies_on_it_and_then_ebbs():
    game, level = inside("tidecave")
    low, high = cells_with(level.grid, "low-sand"), cells_with(level.grid, "high-sand")
    assert low & level.items.keys()
    wait(game, 130)
    assert cells_with(level.grid, "surf") == low and not low & level.items.keys()
    assert cells_with(level.grid, "shallow-water") == high
    wait(game, 70)
    assert not cells_with(level.grid, "surf") and cells_with(level.grid, "plinth") <= {*level.items}


def test_the_treasury_holds_until_something_is_taken_and_each_thing_brings_it_nearer():
    game, level = inside("treasury")
    wait(game, 5)
    assert game.view.visit.due is None
    for _ in range(3):
        level.add_item(game.view.hero.at, Item("gold", 5))
        take(game.world, game.hero, Item("gold", 5))
    wait(game, 100 - 2 * 5 - 1)
    assert not cells_with(level.grid, "rockfall")
    wait(game, 1)
    assert cells_with(level.grid, "rockfall") and not cells_with(level.grid, "cracked-floor")
    assert Counter(monsters_of(level).values())["tally-golem"] == 2


def test_each_bout_waits_for_the_last_to_be_won_and_the_third_frees_the_prize():
    game, level = inside("circus")
    wait(game, 11)
    for fighter in ("gnoll-pikeman", "sword-dancer", "scythed-chariot"):
        wait(game, 2)
        assert fighter in monsters_of(level).values() and game.view.visit.due is None
        assert cells_with(level.grid, "coals")
        kill_all(game)
        wait(game, 36 if fighter != "scythed-chariot" else 2)
    assert not cells_with(level.grid, "coals")


def test_shutters_open_by_turns_and_never_on_anybody():
    game, level = inside("market")
    red, green = cells_with(level.grid, "open-red-shutter"), cells_with(level.grid, "green-shutter")
    relocate(game.world, game.hero, min(red), "teleport")
    wait(game, 8)
    assert cells_with(level.grid, "red-shutter") == red - {min(red)}
    assert cells_with(level.grid, "open-green-shutter") == green
    wait(game, 8)
    assert cells_with(level.grid, "open-red-shutter") == red


def test_a_shutter_stays_open_for_whoever_is_on_the_caltrops_under_it():
    game, level = inside("market")
    cell = min(cells_with(level.grid, "open-red-shutter"))
    lay_patch(game.world, cell, "caltrops", 10, None)
    wait(game, 9)
    relocate(game.world, game.hero, cell, "teleport")
    wait(game, 2)
    assert level.grid[cell].id == "open-red-shutter"


def test_a_game_saved_before_or_inside_a_portal_goes_on_alike():
    game = Game.new(Setup(seed=seed_with("tidecave")))
    way_in = arrive(game, "tidecave")

    def reloaded():
        return Game.restore(game.setup, *json.loads(to_json([game.state(), game.story()])))

    assert reloaded().view.portals == game.view.portals != ()
    enter(game, way_in)
    again = reloaded()
    assert again.view.visit == game.view.visit
    again.do(TakeStairs(again.hero, "up"))
    again.do(Answer(again.hero, yes=True))
    assert again.view.hero.at == way_in


@pytest.mark.parametrize("portal", ["treasury", "circus", "market"])
def test_the_bot_goes_in_takes_the_prize_and_comes_back(portal):
    game, bot = Game.new(Setup(seed=seed_with(portal), background="fighter")), Bot()
    arrive(game, portal)
    outer, place = game.view.place, Place(portal, 1)
    for _ in range(400):
        game.do(bot.choose(game.view))
        kill_all(game)
        if game.view.place == outer and place in game.view.visited:
            break
    level = game.world.elsewhere[place]
    assert not cells_with(level.grid, "plinth") & level.items.keys()


@pytest.mark.parametrize("skipped", range(4))  # Enough games to meet each of its maps.
def test_the_bot_finds_its_way_out_through_the_market_s_shutters(skipped):
    game, level = inside("market", skipped)
    reveal_level(game.world, HEROES)
    for start in sorted(cells_with(level.grid, "floor"))[::60]:
        twin = game.copy()
        relocate(twin.world, twin.hero, start, "teleport")
        wait(twin, 1)
        for _ in range(150):
            if visit := twin.view.visit:
                overdue = evolve(visit, began=-10_000)
                twin.do(errand_inside(twin.view, overdue) or Wait(twin.hero))
            if twin.view.question:
                twin.do(Answer(twin.hero, True))
        assert twin.view.place != level.place


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('parent = "lair"', 'parent = "nest"', "no portal opens in the Nest"),
        ('surf = "shallow-water"', 'surf = "shalow-water"', "did you mean 'shallow-water'"),
        ('rockfall = "floor"', 'portal-exit = "floor"', "is a way out"),
        ("depth = 1", "depth = 2", "must be 1"),
    ],
)
def test_a_portal_that_cannot_work_is_refused_with_its_line(tmp_path, right, wrong, complaint):
    text = (BUILT_IN / "branches" / "portals.toml").read_text()
    (tmp_path / "branches.toml").write_text(text.replace(right, wrong))
    with pytest.raises(FileError, match=rf"branches.toml:\d+: .*{complaint}"):
        load_content(tmp_path)


def test_a_home_is_dealt_only_with_its_unique():
    homes = Counter()
    for seed in range(12):
        for place in (Place("dungeon", 3), Place("dungeon", 4)):
            vaults = vaults_for(CONTENT, seed, ROUTE, place).optional
            tags = [tag for rolled in vaults for tag in rolled.vault.tags if tag.endswith("_home")]
            unique = deal_uniques(CONTENT, seed).get(place)
            has_one = unique in ("snikkit", "hobb", "pell", "tomkin")
            assert tags == ([f"{unique}_home"] if has_one else [])
            homes.update(tags)
    assert homes
