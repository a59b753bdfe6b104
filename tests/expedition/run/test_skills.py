"""Skills and gear: each kind of perk, each condition and each order acts."""

from typing import get_args

import pytest

from crawl_py.engine.events import Damaged
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Stores
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.perks import gear_text, skill_text, skills_of
from crawl_py.expedition.siege import unrest_of_door
from crawl_py.expedition.tables import Perk, When
from tests.expedition.run.camp import Camp, of


def trained(hero, level, other="oru"):
    camp = Camp(hero, other)
    camp.train(camp.lead, level)
    return camp


def wearing(gear):
    camp = Camp()
    camp.pack(gear)
    camp.do(do.Wear(camp.lead, gear))
    return camp


def test_every_skill_has_an_owner_and_words_and_every_term_is_used():
    data = catalogue()
    owned = {skill for hero in data.heroes.values() for skill in hero.skills}
    owned |= {each.skill for each in (*data.factions.values(), *data.gear.values()) if each.skill}
    assert owned == set(data.skills)
    assert all(map(skill_text, data.skills.values())) and all(map(gear_text, data.gear.values()))
    assert {perk for skill in data.skills.values() for perk in skill.perks} == set(get_args(Perk))
    assert {skill.when for skill in data.skills.values()} == set(get_args(When))


def test_a_skill_opens_at_its_level():
    camp = trained("brannoch", 1)
    assert camp.unit(camp.lead).max_hp == 30 + 4
    camp.train(camp.lead, 2)
    assert camp.unit(camp.lead).max_hp == 35 + 4 + 10
    camp.train(camp.lead, 4)
    assert camp.refusal(do.UseSkill(camp.lead, "dig-in")) == "There is no such skill."
    camp.train(camp.lead, 5)
    assert "dig-in" in [skill.id for skill in skills_of(camp.view.members[camp.lead])]


def _darkness(camp):
    camp.open(1)
    camp.place(camp.second, camp.centre(1))
    camp.place(camp.lead, camp.centre(1))


def _parting(camp):
    camp.open(1)
    camp.place(camp.second, camp.centre(1))
    camp.place(camp.lead, camp.centre(0))


def _wound(camp):
    camp.hurt(camp.lead, camp.unit(camp.lead).max_hp // 2)


def _lifting(camp):
    camp.open(1, 6)
    camp.do(do.Lift(camp.lead))


@pytest.mark.parametrize(
    ("hero", "level", "change", "stat", "by"),
    [
        ("moth", 1, _darkness, "power", 20),
        ("odalys", 2, _darkness, "guard", -8),
        ("nix", 1, _parting, "power", 30),
        ("grull", 2, _wound, "power", 35),
        ("ignace", 2, _wound, "power", -20),
        ("jory", 2, _lifting, "power", 25),
        ("dunstan", 1, _lifting, "guard", 10),
    ],
)
def test_a_conditional_skill_follows_its_condition(hero, level, change, stat, by):
    camp = trained(hero, level)
    before = getattr(camp.unit(camp.lead), stat)
    change(camp)
    assert getattr(camp.unit(camp.lead), stat) - before == by


def test_a_shared_skill_helps_only_the_room():
    camp = trained("hesper", 2)
    near = camp.unit(camp.second).power
    _parting(camp)
    assert near - camp.unit(camp.second).power == 8


def test_an_ordered_skill_lasts_its_rounds_and_recharges_by_doors():
    camp = trained("wren", 5)
    order, plain = do.UseSkill(camp.lead, "frenzy"), camp.unit(camp.lead).power
    assert camp.refusal(order) == "Keep it for a battle."
    camp.dummy(camp.centre(0))
    camp.do(order)
    assert camp.unit(camp.lead).can_act
    powers = [camp.unit(camp.lead).power]
    for _ in range(2):
        camp.end_phase()
        powers.append(camp.unit(camp.lead).power)
    assert powers == [plain + 60, plain + 60, plain]
    for room, doors_left in ((1, 2), (2, 1)):
        assert camp.refusal(order).endswith(f"ready: {doors_left}.")
        camp.clear()
        camp.open(room)
        camp.dummy(camp.centre(0))
    camp.do(order)


def test_triage_heals_the_room_and_flash_powder_stuns_the_near():
    camp = Camp("ysolde", "ignace")
    camp.open(1)
    for hero in camp.view.members:
        camp.train(hero, 5)
        camp.place(hero, camp.centre(0))
    far = camp.dummy(camp.centre(1))
    assert camp.refusal(do.UseSkill(camp.lead, "triage")) == "It would heal nobody."
    assert "near enough" in camp.refusal(do.UseSkill(camp.second, "flash-powder"))
    near = camp.dummy(camp.centre(0))
    camp.hurt(camp.second, 1)
    camp.do(do.UseSkill(camp.lead, "triage"))
    camp.do(do.UseSkill(camp.second, "flash-powder"))
    assert camp.unit(camp.second).hp == 1 + 12  # 30% of 30 + 4 x 3.
    assert ["stunned" in camp.unit(foe).conditions for foe in (near, far)] == [True, False]


@pytest.mark.parametrize(
    ("gear", "changes"),
    [
        ("harpoon", {"power": 30}),
        ("hull-plate", {"guard": 14, "speed": -1}),
        ("ogre-hide", {"guard": 4, "max_hp": 14}),
        ("spyglass", {"vision": 2, "power": 5}),
    ],
)
def test_gear_acts_while_it_is_worn(gear, changes):
    camp = wearing(gear)
    worn = camp.unit(camp.lead)
    camp.do(do.Stow(camp.lead, catalogue().gear[gear].slot))
    bare = camp.unit(camp.lead)
    stats = ("power", "guard", "speed", "vision", "max_hp")
    assert {s: d for s in stats if (d := getattr(worn, s) - getattr(bare, s))} == changes
    assert camp.view.progress.pack == (gear,)


def test_flat_damage_is_added_to_a_blow():
    camp = wearing("anchor-fluke")
    camp.dummy(camp.world.at(camp.lead))
    blows = [hit for hit in of(camp.end_phase(), Damaged) if hit.source.id == camp.lead]
    assert [hit.amount for hit in blows] == [3 + 2]


def test_a_device_s_skill_heals_each_round():
    camp = wearing("leech-jar")
    camp.dummy(camp.centre(0))
    camp.hurt(camp.lead, 5)
    camp.end_phase()
    assert camp.unit(camp.lead).hp == 8


@pytest.mark.parametrize(
    ("hero", "extra"),
    [("wren", Stores(food=4)), ("sable", Stores(industry=2)), ("morwen", Stores(dust=1))],
)
def test_a_gatherer_adds_to_each_door(hero, extra):
    camp = trained(hero, 2)
    before = camp.view.stores
    camp.do(do.OpenDoor(camp.lead, camp.door_to(1)))
    assert camp.view.stores == before.plus(Stores(24, 10)).plus(extra)


def test_skills_cut_prices_and_risks():
    haggler, cook, sneak = trained("corwin", 2), trained("pell", 4), trained("tamsin", 2)
    haggler.open(1, 3, 4, 5)
    order = do.Improve(haggler.second, haggler.find("merchant"), "item.shield")
    assert quote(haggler.view, order).price.industry == 18  # 25, less a quarter.
    assert quote(cook.view, do.Heal(cook.lead)).price.food == 18  # 12 + 3 x 6, less 40%.
    assert unrest_of_door(sneak.view, sneak.room(0)) == 6  # 8, less a fifth.


def test_a_gunner_strengthens_the_turrets_of_her_room():
    camp = trained("marit", 1)
    camp.do(do.Build(camp.lead, camp.room(0), "turret"))
    (turret,) = camp.view.modules.values()
    assert camp.unit(turret.unit).power == 140
    camp.open(1)
    camp.place(camp.lead, camp.centre(1))
    assert camp.unit(turret.unit).power == 100
