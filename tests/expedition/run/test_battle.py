"""What heroes do unasked, healing, the crystal's carry and the Hellspider."""

import pytest

from crawl_py.engine.components import Health
from crawl_py.engine.events import Damaged, Summoned
from crawl_py.expedition import commands as do
from crawl_py.expedition import events as ev
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Door, Find, Grudge, Room
from crawl_py.expedition.narration import tell
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.run.state import add_entity, all_of, update_record
from crawl_py.expedition.tactics.commands import UseAbility, Walk
from crawl_py.expedition.tactics.components import Quarry
from crawl_py.expedition.tactics.damage import blame_on, deal_damage
from crawl_py.expedition.tactics.events import Acted
from crawl_py.geometry.point import DIAMOND, Point
from tests.expedition.run.camp import Camp, of


def deeds(events, hero):
    return [event.ability for event in of(events, Acted) if event.actor.id == hero]


@pytest.mark.parametrize(
    ("hero", "gap", "ability"),
    [
        ("brannoch", 1, "strike"),
        ("ysolde", 1, "smite"),
        ("wren", 4, "longshot"),
        ("sable", 1, "stab"),
        ("ignace", 3, "zap"),
        ("corwin", 4, "doom-scarab"),
    ],
)
def test_an_unordered_hero_fights_what_is_in_reach(hero, gap, ability):
    camp = Camp(hero, "oru")
    camp.open(1)
    camp.place(camp.second, camp.centre(1))
    camp.place(camp.lead, cell := camp.centre(0).plus(Point(-5, 0)))
    camp.dummy(cell.plus(Point(gap, 0)))
    events = camp.end_phase()
    assert (deeds(events, camp.lead), deeds(events, camp.second)) == ([ability], [])
    assert camp.view.at(camp.lead) == cell


def test_a_hero_who_has_acted_or_is_hiding_is_left_alone():
    camp = Camp("brannoch", "sable")
    for hero in camp.view.members:
        camp.dummy(camp.view.at(hero))
    camp.do(UseAbility(camp.lead, "protect"))
    camp.do(UseAbility(camp.second, "stealth"))
    assert of(camp.end_phase(), Damaged) == []
    assert deeds(camp.end_phase(), camp.second) == []


def test_a_hero_told_to_hold_fire_keeps_his_mana():
    camp = Camp()
    camp.dummy(camp.view.at(camp.second))
    camp.do(do.HoldFire(camp.second))
    assert deeds(camp.end_phase(), camp.second) == []
    camp.do(do.HoldFire(camp.second, on=False))
    assert deeds(camp.end_phase(), camp.second) == ["zap"]


def test_chores_wait_until_the_room_is_clear():
    camp = Camp("brannoch", "oru")
    camp.do(do.Build(camp.lead, camp.room(0), "farm"))
    camp.open(1)
    (farm,) = camp.view.modules.values()
    for hero in camp.view.members:
        camp.place(hero, camp.centre(0).plus(Point(-4, 0)))
    foe = camp.dummy(camp.centre(0).plus(Point(4, 0)))
    camp.hurt(farm.unit, 1)
    for kind in ("dust", "chest"):
        add_entity(camp.world, Find(kind=kind, at=camp.centre(0), room=camp.room(0)))
    dust = camp.view.stores.dust
    camp.end_phase()
    assert (len(camp.view.finds), camp.unit(farm.unit).hp) == (2, 1)
    camp.place(foe, camp.centre(1))
    camp.end_phase()
    assert (camp.view.finds, camp.view.stores.dust, camp.tally("chests")) == ({}, dust + 6, 1)
    assert camp.unit(farm.unit).hp >= 1 + 5 + 5 and camp.unit(farm.unit).hp < 20
    camp.clear()
    assert camp.unit(farm.unit).hp == 20


def test_a_runner_passes_foes_without_a_blow_until_it_arrives():
    camp = Camp("brannoch", "oru")
    camp.open(1, 6)
    camp.place(camp.lead, camp.centre(0).plus(Point(-4, 0)))
    camp.dummy(camp.centre(0).plus(Point(3, 0))), camp.dummy(camp.centre(1))
    events = camp.do(do.Run(camp.lead, camp.centre(6)))
    while camp.view.members[camp.lead].standing and camp.game.turn < 9:
        events += camp.end_phase()
    assert camp.view.at(camp.lead) == camp.centre(6)
    assert deeds(events, camp.lead) == [] and camp.game.turn in (4, 5)


def test_a_step_by_hand_ends_a_run():
    camp = Camp()
    camp.open(1, 6)
    camp.dummy(camp.centre(6))
    camp.do(do.Run(camp.lead, camp.centre(0).plus(Point(-5, 0))))
    camp.end_phase()
    assert camp.view.members[camp.lead].standing
    camp.do(Walk(camp.lead, camp.view.at(camp.lead).plus(Point(1, 0))))
    assert camp.view.members[camp.lead].standing is None


def test_food_heals_once_a_round_and_a_battle_s_end_heals_all():
    camp = Camp("brannoch", "ignace")
    foe = camp.dummy(camp.centre(0))
    assert camp.refusal(do.Heal(camp.second)) == "Ignace is unhurt."
    camp.hurt(camp.second, 1)
    camp.stock(food=30)
    camp.do(do.Heal(camp.second))
    assert (camp.unit(camp.second).hp, camp.view.stores.food) == (1 + 11, 18)  # 35% of 30.
    assert camp.unit(camp.second).can_act
    assert "eaten" in camp.refusal(do.Heal(camp.second))
    camp.end_phase()
    camp.do(do.Heal(camp.second))
    camp.kill(foe)
    assert camp.unit(camp.second).hp == 30


def test_a_foe_that_hangs_back_is_heard_after_eight_rounds():
    camp = Camp("brannoch", "oru")
    camp.open(1, 3, 4, 5, 2)
    foe = camp.dummy(camp.centre(5))
    for _ in range(8):
        assert camp.view.battle.foes == []
        events = camp.end_phase()
    assert of(events, ev.FoesHeard) and [seen.id for seen in camp.view.battle.foes] == [foe]
    camp.kill(foe)
    camp.dummy(camp.centre(5))
    camp.end_phase()
    assert camp.view.battle.foes == []


def carrying(**choices):
    camp = Camp(**choices)
    camp.open(1, 2, 3, 4, 5, 6)
    return camp, camp.do(do.Lift(camp.lead))


def test_the_crystal_stays_put_until_the_exit_is_found():
    camp = Camp()
    assert camp.refusal(do.Lift(camp.lead)) == "Find the exit first."


def test_a_posted_hero_must_come_to_the_crystal_to_lift_it_while_the_others_keep_their_posts():
    camp = Camp()
    camp.open(1, 6)
    third = camp.join("wren")
    for hero in (camp.second, third):
        camp.do(do.Post(hero, camp.room(6)))
    camp.do(do.Lift(camp.second))
    rooms = [camp.view.room_at(camp.view.at(hero)) for hero in camp.view.members]
    assert rooms == [camp.room(0), camp.room(0), camp.room(6)]


def test_lifting_slows_the_bearer_and_starts_waves_that_never_end():
    camp, _ = carrying()
    events = camp.end_phase()
    assert camp.unit(camp.lead).speed == 8 - 3 and of(events, ev.WaveLoosed)
    assert {quarry.target for quarry in camp.world.entities.table(Quarry).values()} == {camp.lead}
    camp.stock(dust=99)
    for room in range(1, 7):
        if not camp.view.rooms[camp.room(room)].powered:
            camp.do(do.Power(camp.lead, camp.room(room)))
    waves = 0
    for _ in range(30):
        camp.clear()
        assert not camp.view.calm
        waves += len(of(camp.end_phase(), ev.WaveLoosed))
    assert waves == 10


def test_a_fallen_bearer_drops_the_crystal_as_worn_as_it_was():
    camp = Camp()
    camp.open(1, 6)
    camp.hurt(camp.view.crystal.unit, 9)
    camp.do(do.Lift(camp.lead))
    camp.end_phase()
    cell = camp.view.at(camp.lead)
    camp.kill(camp.lead)
    crystal = camp.unit(camp.view.crystal.unit)
    assert (crystal.at, crystal.hp) == (cell, 9)
    assert {quarry.target for quarry in camp.world.entities.table(Quarry).values()} == {crystal.id}
    camp.place(camp.second, camp.centre(6))
    assert "must stand beside" in camp.refusal(do.Lift(camp.second))
    camp.place(camp.second, cell)
    camp.do(do.Lift(camp.second))
    assert not camp.unit(camp.second).can_act
    camp.do(do.SetDown(camp.second))
    assert camp.unit(camp.second).speed == 7 and not camp.view.calm


def test_an_escort_brings_the_party_to_the_next_floor_with_what_it_owns():
    camp, _ = carrying()
    assert "Carry the crystal" in camp.refusal(do.Leave(camp.lead))
    camp.do(do.Escort(camp.lead))
    while quote(camp.view, do.Leave(camp.lead)).closed and camp.game.turn < 9:
        camp.clear()
        camp.end_phase()
        assert DIAMOND.distance(*map(camp.view.at, camp.view.members)) <= 2
    camp.stock(food=7, industry=8, dust=99, keys=1)
    camp.hurt(camp.second, 1)
    events = camp.do(do.Leave(camp.lead))
    view = camp.view
    assert (view.depth, view.calm, str(view.stores)) == (
        2,
        True,
        "7 Food, 8 Industry, 10 Dust, 1 key",
    )
    assert all(hero.hp == hero.max_hp for hero in view.battle.heroes)
    assert camp.unit(camp.lead).speed == 8 and camp.game.is_arrival(events)
    assert list(camp.game.milestones(events)) == [("floor", "reached floor 2, the Bilge Caves.")]


def test_nobody_is_left_behind_unless_that_is_the_order():
    camp, _ = carrying()
    camp.place(camp.lead, camp.centre(6))
    assert camp.refusal(do.Leave(camp.lead)) == "Wait for Ignace."
    camp.do(do.Leave(camp.lead, forsaking=True))
    assert (camp.view.depth, list(camp.view.members)) == (2, [camp.lead])


def facing_her(camp):
    camp.open_all(but=1)
    (door,) = all_of(camp.world, Door)
    assert "Hellspider" in quote(camp.view, do.OpenDoor(camp.lead, door)).text
    camp.open(len(all_of(camp.world, Room)) - 1)
    return camp.view.grudge.unit


def blow(camp, hero, target, amount):
    before = camp.unit(target).hp
    deal_damage(camp.world, target, amount * 100, blame_on(camp.world, camp.unit(hero), "test"))
    return before - camp.unit(target).hp


def test_she_is_on_floors_4_6_and_8_and_bars_the_exit():
    assert [n for n, floor in enumerate(catalogue().floors, 1) if floor.hellspider] == [4, 6, 8]
    camp = Camp(depth=4)
    her = facing_her(camp)
    camp.place(camp.lead, camp.view.crystal_at)
    camp.do(do.Lift(camp.lead))
    for hero in camp.view.members:
        camp.place(hero, camp.view.exit.at)
    assert camp.refusal(do.Leave(camp.lead)) == "The Hellspider bars the exit."
    camp.kill(her)
    camp.do(do.Leave(camp.lead))


def test_she_returns_resisting_the_class_that_hurt_her():
    camp = Camp(depth=4)
    her = facing_her(camp)
    assert blow(camp, camp.second, her, 100) == 100
    (beaten,) = of(events := camp.kill(her), ev.HellspiderBeaten)
    assert (beaten.learned, camp.view.grudge.defence.counters) == (("wizard",), {"wizard": 50})
    told = " ".join(message.text for message in tell(events))
    assert "learned to resist the Wizard" in told and "dies" not in told
    camp.clear()
    camp.go_to(6)
    her = facing_her(camp)
    assert [blow(camp, hero, her, 50) for hero in (camp.lead, camp.second)] == [50, 30]


def test_she_learns_of_each_class_in_proportion_to_its_damage():
    camp, wards = Camp(depth=4), []
    for _ in range(100):
        camp.world.keep(Grudge())
        update_record(camp.world, Grudge, unit=(her := camp.dummy(camp.centre(0))))
        blow(camp, camp.lead, her, 10), blow(camp, camp.second, her, 30)
        camp.kill(her)
        wards.append(camp.view.grudge.wards)
    assert all(sum(each.values()) == 2 for each in wards)
    assert 135 <= sum(each.get("wizard", 0) for each in wards) <= 165


def test_she_lays_brood_and_bites_or_webs_as_the_preview_showed():
    camp = Camp(depth=4)
    her, events = facing_her(camp), []
    for _ in range(5):
        for hero in camp.view.members:
            camp.world.entities.put(hero, Health(999, 999))
        shown = camp.unit(her).intent
        events += (round_ := camp.end_phase())
        assert deeds(round_, her) == ([shown.attack.name] if shown else [])
    assert set(deeds(events, her)) == {"bite", "web"} and of(events, Summoned)
