"""Unrest, the sieges that it brings, and the waves of the carry."""

import pytest

from crawl_py.engine.components import Health
from crawl_py.expedition import commands as do
from crawl_py.expedition import events as ev
from crawl_py.expedition import siege
from crawl_py.expedition.components import Crystal, Door, Progress, Siege
from crawl_py.expedition.offers.floor import band_text
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.run.state import update_record
from crawl_py.expedition.tactics.commands import EndPhase
from crawl_py.expedition.tactics.spawning import remove
from tests.expedition.run.camp import Camp, of


def roused(camp):
    update_record(camp.world, Siege, unrest=100)
    return camp


def two_sided():
    """Floor 2, with the room on each side of the crystal's open."""
    camp = Camp(depth=2)
    camp.open(*(n for n in range(1, 7) if camp.parent_of(n) == camp.room(0)))
    return camp


def test_doors_dark_rooms_and_rounds_add_unrest_as_the_offer_says():
    camp = Camp()
    camp.open(1, 3, 4)
    order = do.OpenDoor(camp.lead, camp.door_to(5))
    assert "Unrest 0% to 12%" in quote(camp.view, order).text  # 8, and 2 for each of two rooms.
    camp.do(do.Power(camp.lead, camp.room(1)))
    camp.do(do.Post(camp.second, camp.room(3)))
    camp.do(order)
    assert camp.view.siege.unrest == 8
    camp.end_phase()
    assert camp.view.siege.unrest == 9


def test_a_switch_unbars_the_gate_and_nothing_goes_on_until_its_siege_is_met():
    camp = Camp()
    camp.open(1, 3, 4, 5)
    assert camp.refusal(do.MeetSiege(camp.lead)) == "No siege is due."
    assert "Find the switch" in camp.refusal(do.OpenDoor(camp.lead, camp.door_to(6)))
    assert of(camp.do(do.ThrowSwitch(camp.lead, camp.find("switch"))), ev.SiegeGathered)
    assert camp.world.entities.get(camp.door_to(6), Door).lock == "" and camp.view.calm
    for order in (do.OpenDoor(camp.lead, camp.door_to(6)), EndPhase(camp.lead)):
        assert camp.refusal(order) == "A siege is due, and must be met first."
    camp.do(do.Build(camp.lead, camp.room(0), "turret"))
    assert of(camp.do(do.MeetSiege(camp.lead)), ev.WaveLoosed) and camp.view.siege.unrest == 0


def test_a_front_is_the_nearest_darkness_and_power_pushes_it_back():
    def front():
        (only,) = siege.fronts(camp.view)
        return only.room, only.door

    camp = Camp()
    assert front() == (camp.room(0), camp.door_to(1))
    camp.open(1, 2, 3, 6)
    camp.stock(dust=99)
    assert front() == (camp.room(1), None)
    for room in (2, 6):
        camp.do(do.Power(camp.lead, camp.room(room)))
    assert front() == (camp.room(3), None)
    camp.open(4, 5)
    camp.do(do.Power(camp.lead, camp.room(5)))
    assert siege.fronts(camp.view) == [] and not siege.is_due(roused(camp).view)


def test_what_is_announced_is_what_comes_and_from_both_sides():
    camp = roused(two_sided())
    view = camp.view
    bands = {front.room: sorted(siege.band_of(view, front)) for front in siege.fronts(view)}
    camp.do(do.MeetSiege(camp.lead))
    wave = [foe for foe in camp.foes() if foe.kind != "burrow"]
    came = {n: sorted(foe.kind for foe in wave if view.rooms[n].holds(foe.at)) for n in bands}
    assert came == bands and len(bands) == 2
    assert {foe.quarry for foe in wave} == {view.crystal.unit}


def test_posted_heroes_begin_at_their_fronts_and_their_posts_end():
    camp = roused(two_sided())
    rooms = [front.room for front in siege.fronts(camp.view)]
    for hero, room in zip(camp.view.members, rooms, strict=True):
        camp.do(do.Post(hero, room))
    camp.do(do.MeetSiege(camp.lead))
    assert [camp.view.room_at(hero.at) for hero in camp.view.battle.heroes] == rooms
    assert not any(member.standing for member in camp.view.members.values())


def sweep(camp):
    for foe in camp.foes():
        if foe.kind != "burrow":
            remove(camp.world, foe.id)
    camp.settled()


def test_a_burrow_sends_ever_stronger_waves_until_it_is_destroyed_or_has_sent_eight():
    camp = roused(two_sided())
    camp.do(do.MeetSiege(camp.lead))
    first, second = camp.view.breaches
    camp.world.entities.put(second.unit, Health(999, 999))  # A stranger shoots at it.
    assert of(camp.kill(first.unit), ev.BurrowClosed)
    powers = []
    for _ in range(14):
        sweep(camp)
        if of(camp.end_phase(), ev.WaveLoosed):
            powers.append(max(foe.power for foe in camp.foes()))
    assert powers == [camp.view.floor.power * n // 100 for n in (112, 124, 136, 148, 160, 172, 184)]
    sweep(camp)
    assert camp.view.calm


def test_waves_from_under_shut_doors_have_no_burrow_to_destroy():
    camp = roused(Camp(depth=2))
    camp.do(do.MeetSiege(camp.lead))
    assert all(camp.view.room_at(foe.at) == camp.room(0) for foe in camp.foes())
    waves = []
    for _ in range(4):
        waves.append(len(of(camp.end_phase(), ev.WaveLoosed)))
        sweep(camp)
    assert waves == [0, 2, 0, 2] and camp.view.calm


def test_a_siege_that_nobody_fights_takes_the_crystal():
    camp = Camp()
    camp.open(1, 3, 4, 5)
    roused(camp)
    for hero in camp.view.members:
        camp.do(do.Post(hero, camp.room(5)))
    camp.do(do.MeetSiege(camp.lead))
    while not camp.game.ending and camp.game.turn < 40:
        camp.end_phase()
    assert camp.game.fate == "Lost the crystal on floor 1"


@pytest.mark.parametrize(
    ("hero", "words"), [("corwin", "2 spiders and an ogre"), ("ignace", "3, led by an ogre")]
)
def test_only_a_summoner_can_tell_every_foe_of_a_wave(hero, words):
    assert band_text(Camp("brannoch", hero).view, ["spider", "spider", "ogre"]) == words


def test_each_wave_of_the_carry_is_announced_before_it_rises():
    camp = Camp()
    camp.open(1, 2, 3, 4, 5, 6)
    assert not of(camp.do(do.Lift(camp.lead)), ev.WaveLoosed)
    for _ in range(8):
        view = camp.view
        due = [view.rooms[breach.room].name for breach in view.breaches if breach.wait == 1]
        assert [wave.room for wave in of(camp.end_phase(), ev.WaveLoosed)] == due
        camp.clear()


def long_carry(rounds):
    camp = Camp()
    camp.open(1, 6)
    camp.do(do.Lift(camp.lead))
    update_record(camp.world, Crystal, carried=rounds)
    return camp


def test_from_its_30th_round_a_carry_burns_the_bearer_by_2_percent_more_each_round():
    camp = long_carry(28)
    camp.world.entities.put(camp.lead, Health(34, 34))
    healths = []
    for _ in range(4):
        camp.end_phase()
        camp.clear()
        healths.append(camp.unit(camp.lead).hp)
    assert healths == [34, 33, 31, 28]  # 2%, 4% and 6% of 34, rounded up.
    assert "Brannoch takes 3 from the crystal's heat." in [m.text for m in camp.game.log.messages]


def test_no_carry_lasts_for_ever_though_no_foe_lands_a_blow():
    camp = long_carry(78)
    camp.end_phase()
    assert camp.lead not in camp.view.members and not camp.game.ending
    camp.clear()
    camp.end_phase()
    assert camp.game.fate == "Lost the crystal on floor 1"


def test_from_the_80th_round_of_any_other_battle_the_crystal_burns_itself():
    camp = Camp()
    camp.dummy(camp.centre(0))
    update_record(camp.world, Progress, fought=78)
    healths = []
    for _ in range(3):
        camp.end_phase()
        healths.append(camp.unit(camp.view.crystal.unit).hp)
    assert healths == [60, 58, 55]  # 2% and 4% of 60, rounded up.


def test_a_burrow_opens_where_it_was_shown_though_its_room_has_a_chasm_in_the_middle():
    camp = Camp(seed=77)
    camp.open(1, 3, 4, 5)
    well = camp.room(4)
    for room in (1, 3):
        camp.stock(dust=99)
        camp.do(do.Power(camp.lead, camp.room(room)))
    for door in list(camp.view.doors):
        camp.world.entities.remove(door)
    (front,) = siege.fronts(roused(camp).view)
    assert front.room == well and camp.centre(4) not in camp.view.battle.board.ground.floor
    camp.do(do.MeetSiege(camp.lead))
    assert [breach.at for breach in camp.view.breaches] == [front.at]
