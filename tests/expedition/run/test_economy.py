"""Dust and power, modules, research, chests and merchants."""

import pytest

from crawl_py.engine.events import Damaged
from crawl_py.expedition import commands as do
from crawl_py.expedition import events as ev
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Find, Progress, Stores
from crawl_py.expedition.offers.menus import dealings
from crawl_py.expedition.run.state import update_record
from crawl_py.expedition.run.trade import open_chest
from crawl_py.expedition.tactics.components import Condition
from crawl_py.expedition.tactics.conditions import put_condition
from tests.expedition.run.camp import RICH, Camp, of


def built(camp, module, room=0):
    camp.do(do.Build(camp.lead, camp.room(room), module))
    return list(camp.view.modules.values())[-1]


def powered(camp):
    return [n for n in range(7) if (room := camp.view.rooms.get(camp.room(n))) and room.powered]


def test_power_flows_from_the_crystal_and_holds_ten_dust_a_room():
    camp = Camp()
    camp.open(1, 3, 4)
    camp.stock(dust=29)
    assert camp.refusal(do.Power(camp.lead, camp.room(4))) == "You are short by 1 Dust."
    camp.stock(dust=30)
    camp.do(do.Power(camp.lead, camp.room(4)))
    assert (powered(camp), camp.view.free_dust) == ([0, 1, 3, 4], 0)
    camp.do(do.Power(camp.lead, camp.room(3), on=False))
    assert (powered(camp), camp.view.free_dust) == ([0, 1], 20)
    assert "always powered" in camp.refusal(do.Power(camp.lead, camp.room(0), on=False))


def test_a_powered_room_stays_in_sight():
    camp = Camp()
    camp.open(1, 3, 4, 5)
    assert camp.centre(1) not in camp.view.battle.board.sight
    camp.do(do.Power(camp.lead, camp.room(1)))
    assert camp.centre(1) in camp.view.battle.board.sight


def test_a_module_needs_power_a_socket_and_industry():
    camp = Camp(rich=False)
    built(camp, "farm")
    assert camp.view.stores.industry == 5
    assert (
        camp.refusal(do.Build(camp.lead, camp.room(0), "turret")) == "You are short by 5 Industry."
    )
    assert "no major socket" in camp.refusal(do.Build(camp.lead, camp.room(0), "forge"))
    assert camp.refusal(do.Build(camp.lead, camp.room(0), "mortar")) == "There is no such module."
    camp.open(1)
    assert "has no power" in camp.refusal(do.Build(camp.lead, camp.room(1), "turret"))


def test_a_hero_steps_off_the_socket_that_is_built_on():
    camp = Camp()
    socket = camp.view.rooms[camp.room(0)].major
    camp.place(camp.lead, socket)
    assert camp.unit(built(camp, "farm").unit).at == socket != camp.view.at(camp.lead)


def test_a_major_module_makes_more_under_the_wittiest_hero_in_its_room():
    camp = Camp()
    built(camp, "farm")

    def food_from(room):
        return of(camp.open(room), ev.RoomOpened)[0].gains.food

    assert food_from(1) == 24 + 10 + 5  # Both are there, and Ignace has 5 wits.
    assert food_from(2) == 24 + 10
    camp.do(do.Post(camp.lead, camp.room(0)))
    assert food_from(3) == 24 + 10 + 3


def test_a_module_in_the_dark_does_nothing_and_keeps_its_wear():
    camp = Camp()
    camp.open(1)
    camp.do(do.Power(camp.lead, camp.room(1)))
    forge = built(camp, "forge", room=1)
    assert camp.view.door_yield() == Stores(24, 16)
    camp.hurt(forge.unit, 7)
    camp.do(do.Power(camp.lead, camp.room(1), on=False))
    assert camp.view.door_yield() == Stores(24, 10)
    assert forge.unit not in camp.view.battle.board.units
    camp.do(do.Power(camp.lead, camp.room(1)))
    assert [camp.unit(module.unit).hp for module in camp.view.modules.values()] == [7]


def test_minor_modules_shoot_slow_and_heal():
    camp = Camp("oru", "ignace")
    turret, pot, _ = (built(camp, kind) for kind in ("turret", "tar-pot", "mender"))
    foe = camp.dummy(camp.centre(0))
    camp.hurt(camp.second, 1)
    camp.place(camp.second, list(camp.view.modules.values())[-1].at)
    for module in (turret, pot):
        camp.place(foe, module.at)
        hits = [hit for hit in of(camp.end_phase(), Damaged) if hit.source.id == module.unit]
        assert [hit.amount for hit in hits] == [6 if module is turret else 2]
    assert "slowed" in camp.unit(foe).conditions
    assert camp.unit(camp.second).hp == 1 + 2 + 2


def test_a_smashed_module_frees_its_socket():
    camp = Camp()
    camp.kill(built(camp, "farm").unit)
    assert camp.view.modules == {}
    built(camp, "forge")


def test_an_artifact_teaches_one_thing_and_built_modules_gain_it():
    camp = Camp()
    built(camp, "turret"), built(camp, "farm")
    camp.open(1, 3, 4)
    artifact = camp.find("artifact")
    assert len(dealings(camp.view, camp.lead, artifact)) == 3
    camp.world.entities.change(artifact, Find, goods=("turret", "mortar"))
    assert camp.refusal(do.Research(camp.lead, artifact, "farm")) == "There is no such study."
    before = camp.view.stores.industry
    camp.do(do.Research(camp.lead, artifact, "turret"))
    turret = camp.unit(next(iter(camp.view.modules.values())).unit)
    assert (turret.name, turret.power, before - camp.view.stores.industry) == ("turret II", 150, 30)
    assert camp.refusal(do.Research(camp.lead, artifact, "mortar")) == "There is no such artifact."


@pytest.mark.parametrize(("tier", "gains"), [(1, 3), (2, 4), (3, 6)])
def test_a_researched_module_can_be_built_at_its_tier(tier, gains):
    camp = Camp()
    update_record(camp.world, Progress, tiers={"condenser": tier})
    built(camp, "condenser")
    assert camp.view.door_yield().dust == gains


def test_chests_give_item_upgrades_and_all_three_kinds_of_gear():
    camp = Camp()
    for _ in range(40):
        open_chest(camp.world, camp.lead)
    events = camp.settled()
    found = [event.gear for event in of(events, ev.GearHandled) if event.manner == "found"]
    worn = [gear for member in camp.view.members.values() for gear in member.gear.values()]
    upgrades = [each for hero in camp.view.battle.heroes for each in hero.hero.upgrades]
    assert {catalogue().gear[gear].slot for gear in found} == {"weapon", "armour", "device"}
    assert len(worn) == 6 and sorted([*worn, *camp.view.progress.pack]) == sorted(found)
    assert len(upgrades) == 40 - len(found) > 0
    assert all(upgrade.startswith("item.") for upgrade in upgrades)


def test_a_merchant_sells_buys_and_improves():
    camp = Camp()
    camp.open(1, 3, 4, 5)
    merchant = camp.find("merchant")
    camp.world.entities.change(merchant, Find, goods=("harpoon", "boarding-axe"))
    camp.stock(industry=RICH)
    camp.do(do.Buy(camp.second, merchant, "boarding-axe"))
    camp.do(do.Buy(camp.second, merchant, "harpoon"))
    assert camp.refusal(do.Buy(camp.lead, merchant, "harpoon")) == "There is no such ware."
    assert camp.view.members[camp.second].gear == {"weapon": "harpoon"}
    camp.do(do.Sell(camp.lead, merchant, "boarding-axe"))
    guard, improve = camp.unit(camp.lead).guard, do.Improve(camp.lead, merchant, "item.shield")
    camp.do(improve), camp.do(improve)
    assert "spent" in camp.refusal(improve)
    assert camp.unit(camp.lead).guard == guard + 10
    assert camp.view.stores.industry == RICH - 30 - 50 + 15 - 2 * 25


@pytest.mark.parametrize("hero_on_socket", [False, True])
def test_powering_a_module_gives_no_hidden_foe_away(hero_on_socket):
    def shown(lurks_near):
        camp = Camp()
        camp.open(1)
        camp.stock(dust=10)
        camp.do(do.Power(camp.lead, camp.room(1)))
        socket = built(camp, "turret", 1).at
        camp.do(do.Power(camp.lead, camp.room(1), on=False))
        camp.place(camp.lead, socket if hero_on_socket else camp.centre(0))
        foe = camp.dummy(socket if lurks_near else camp.centre(0))
        put_condition(camp.world, foe, "stealth", Condition())
        events = camp.do(do.Power(camp.lead, camp.room(1)))
        return events, {cell: unit.kind for cell, unit in camp.view.battle.board.bodies.items()}

    assert shown(lurks_near=True) == shown(lurks_near=False)
