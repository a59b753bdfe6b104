"""Floor plans, doors, keys, switches and waves."""

import pytest
from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.expedition import commands as do
from crawl_py.expedition import events as ev
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Stores
from crawl_py.expedition.floorplan import plan_floor, roll_foes
from crawl_py.expedition.offers.floor import hint_lines
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.tactics.commands import March, UseAbility
from crawl_py.expedition.tactics.components import Hero
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.vaults.rolling import roll
from tests.expedition.run.camp import Camp, of

DOORWAYS = {Point(x, y) for x in (4, 5, 6) for y in (0, 4)} | {
    Point(x, y) for x in (0, 10) for y in (1, 2, 3)
}


def joined(cells):
    reached = [min(DOORWAYS)]
    for cell in reached:
        reached += [n for n in DIAMOND.neighbours(cell) if n in cells and n not in reached]
    return set(reached)


@pytest.mark.parametrize("vault", catalogue().rooms, ids=lambda vault: vault.name)
def test_no_room_can_shut_anybody_in_or_out(vault):
    for seed in range(12):
        rolled = roll(vault, Rng(seed))
        marked = {
            glyph: {cell for cell, tile in rolled.tiles.items() if tile.feature == glyph}
            for glyph in ".FMm"
        }
        ground = marked["."] | marked["F"]
        assert rolled.size == (11, 5) and marked["."] >= DOORWAYS
        assert len(marked["M"]) == 1 and len(marked["m"]) >= 2 and len(marked["F"]) >= 4
        assert joined(everything := ground | marked["M"] | marked["m"]) == everything
        # With every socket filled, and a stranger on any one find.
        for stranger in marked["F"]:
            assert joined(ground - {stranger}) >= DOORWAYS


@pytest.mark.parametrize("depth", range(1, 9))
def test_every_floor_can_be_finished_without_luck(depth):
    for seed in range(12):
        plans = plan_floor(seed, depth)
        plots, held, reached = [plan.plot for plan in plans], {""}, {0}
        for _ in plots:
            held |= {"gate" for n in reached if "switch" in plots[n].finds}
            held |= {"key" for n in reached if "key" in plots[n].finds and depth == 1}
            reached |= {n for n, p in enumerate(plots) if p.parent in reached and p.lock in held}
        assert sum("exit" in plot.finds for plot in plots) == 1 and "exit" in plots[-1].finds
        assert all(n in reached or plot.lock == "key" for n, plot in enumerate(plots))
        assert len(plots) - 1 in reached
        assert len({plan.corner for plan in plans}) == len({p.name for p in plans}) == len(plans)
        assert all(len(plan.plot.finds) < len(plan.spots) for plan in plans)


@pytest.mark.parametrize(
    ("depth", "flanks", "dead_ends", "farthest"),
    [
        (2, 2, 2, 3),
        (3, 4, None, 3),
        (4, 2, 5, 3),
        (5, 3, 3, None),
        (6, 2, 2, 4),
        (8, 4, None, 3),
    ],
    ids=["line", "hub", "comb", "fork", "long line", "last hub"],
)
def test_floors_differ_in_plan(depth, flanks, dead_ends, farthest):
    for seed in range(6):
        parents = [plan.plot.parent for plan in plan_floor(seed, depth)]
        gaps = [0]
        for parent in parents[1:]:
            gaps.append(gaps[parent] + 1)
        assert parents.count(0) == flanks and farthest in (None, max(gaps))
        assert dead_ends in (None, len(parents) - len(set(parents[1:])))


def test_a_floor_of_chasms_has_one_in_every_side_room_and_a_floor_of_pillars_in_few():
    def with_chasms(depth):
        return sum("chasm" in plan.terrain.values() for plan in plan_floor(0, depth)[1:-1])

    assert with_chasms(2) == 5 and with_chasms(3) <= 1


def test_a_door_hints_at_its_worst_guard_its_best_find_and_the_way_out():
    def hints(room):
        return hint_lines(camp.view, camp.door_to(room))

    camp = Camp()
    assert hints(1) == ["Heard: spiders", "Signs: dust, way out"]
    camp.open(1)
    assert hints(2) == ["Heard: nothing", "Signs: chest"]
    assert hints(6) == ["Heard: drakes", "Signs: way out"]


def test_a_rune_stays_buried_until_shadowsense_finds_it_in_an_open_room():
    camp = Camp("sable", "ysolde")
    camp.open(1)
    camp.place(camp.lead, camp.centre(1))
    assert not of(camp.do(UseAbility(camp.lead, "shadowsense")), ev.RuneFound)
    camp.end_phase()
    camp.open(2)
    dust = camp.view.stores.dust
    assert (camp.view.humming, camp.view.found("rune")) == ((camp.room(2),), {})
    assert of(camp.do(UseAbility(camp.lead, "shadowsense")), ev.RuneFound)
    assert (camp.view.humming, camp.view.stores.dust) == ((), dust + 10)


def test_mana_returns_only_with_turns_and_a_new_floor():
    def mana():
        return camp.unit(camp.second).pools["mana"]

    camp = Camp()
    camp.world.entities.change(camp.second, Hero, pools={"mana": 0})
    camp.end_phase()
    camp.open(1)  # Its battle's end gives none.
    assert mana() == 1 + 4
    camp.go_to(2)
    assert mana() == 20


def test_a_band_spends_its_budget_and_no_more():
    for seed, floor in enumerate(catalogue().floors):
        spent = sum(foe_kinds()[foe].danger for foe in roll_foes(floor, 20, Rng(seed)))
        assert 20 - min(foe_kinds()[foe].danger for foe in floor.foes) < spent <= 20


def test_the_first_floor_meets_each_idea_in_turn():
    camp, seen = Camp(), []
    while not camp.view.exit:
        offers = [quote(camp.view, do.OpenDoor(camp.lead, door)) for door in camp.view.doors]
        if not (ways := [offer.command for offer in offers if not offer.closed]):
            camp.do(do.ThrowSwitch(camp.lead, camp.find("switch")))
        else:
            assert len(ways) == 1
            seen += of(camp.do(ways[0]), ev.RoomOpened)[0].finds
        camp.clear()
    order = "dust chest key rune stranger artifact dust merchant switch exit"
    assert " ".join(seen) == order


def test_one_order_walks_the_party_to_a_far_door_and_opens_it():
    camp = Camp()
    camp.open(1, 3, 4, 5)
    door, before = camp.view.doors[camp.door_to(2)], camp.view.stores
    camp.world.keep(evolve(camp.view.stores, dust=99))
    camp.do(do.Power(camp.lead, camp.room(5)))
    camp.do(do.OpenDoor(camp.second, camp.door_to(2)))
    assert all(camp.world.level.grid[cell].id == "open-door" for cell in door.cells)
    assert {camp.view.room_at(camp.view.at(hero)) for hero in camp.view.members} == {camp.room(2)}
    assert (camp.view.stores.food - before.food, camp.view.stores.industry - before.industry) == (
        24,
        10,
    )
    assert camp.game.turn == 0


def test_guards_are_in_sight_and_show_their_attacks_as_their_door_opens():
    camp = Camp()
    camp.do(do.OpenDoor(camp.lead, camp.door_to(1)))
    assert [foe.name for foe in camp.view.battle.foes] == ["spider", "spider"]
    assert all(foe.intent for foe in camp.view.battle.foes)
    assert all(hero.can_act and hero.steps == hero.speed for hero in camp.view.battle.heroes)
    assert camp.refusal(do.OpenDoor(camp.lead, camp.door_to(2))) == "Not while foes are about."


def test_the_view_keeps_shut_rooms_secret():
    camp = Camp()
    assert (len(camp.view.rooms), len(camp.view.doors), camp.view.finds) == (1, 1, {})
    assert camp.refusal(do.OpenDoor(camp.lead, camp.door_to(2))) == "There is no such door."
    assert camp.refusal(do.Power(camp.lead, camp.room(1))) == "There is no such room."


def test_a_new_room_gives_the_healer_spirit_and_its_door_ends_stealth():
    camp = Camp("sable", "ysolde")
    camp.do(do.Post(camp.second, camp.room(0)))
    camp.do(UseAbility(camp.lead, "stealth"))
    camp.do(do.OpenDoor(camp.lead, camp.door_to(1)))
    assert camp.unit(camp.second).pools == {"spirit": 10}
    assert not camp.unit(camp.lead).hidden


def test_shadowsense_shows_what_waits_behind_a_door():
    camp = Camp("sable", "ysolde")
    order = do.OpenDoor(camp.lead, camp.door_to(1))
    assert "2 spiders" not in quote(camp.view, order).text
    camp.do(UseAbility(camp.lead, "shadowsense"))
    assert quote(camp.view, order).text.startswith("Sensed: 2 spiders.")
    camp.open(1)
    camp.place(camp.lead, camp.centre(1))
    camp.world.entities.change(camp.lead, Hero, upgrades=("shadowsense.treasure",))
    camp.do(UseAbility(camp.lead, "shadowsense"))
    assert {"chest", "key", "rune"} <= {find.kind for find in camp.view.finds.values()}
    assert camp.view.found("chest") == {}


def test_a_locked_door_takes_a_key():
    camp = Camp()
    camp.open(1)
    order = do.OpenDoor(camp.lead, camp.door_to(3))
    assert camp.refusal(order) == "It is locked, and you have no key."
    assert Stores(keys=1) in [event.gains for event in of(camp.open(2), ev.Gathered)]
    camp.do(order)
    assert camp.view.stores.keys == 0


def test_a_posted_hero_stays_while_the_party_walks_until_recalled():
    camp = Camp()
    camp.do(do.Post(camp.second, camp.room(0)))
    assert camp.refusal(do.Post(camp.lead, camp.room(0))) == "Somebody must open doors."
    camp.open(1, 2)
    camp.do(March(camp.lead, camp.centre(1)))
    assert camp.view.room_at(camp.view.at(camp.second)) == camp.room(0)
    camp.do(do.Recall(camp.second))
    camp.do(March(camp.lead, camp.centre(2)))
    assert camp.view.room_at(camp.view.at(camp.second)) == camp.room(2)
