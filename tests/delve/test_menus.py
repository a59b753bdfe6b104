"""A key keeps its meaning, one that is not open says why, and a label tells the truth."""

import re

import pytest

from crawl_py.delve.commands import Choose
from crawl_py.delve.tables import effects as fx
from crawl_py.engine.events import Refused
from tests.delve.seats import ESC, showing, words
from tests.delve.stage import Stage, n


def seated(home, stage):
    stage.game.settle()
    return showing(home, stage.game)


def keys(stage, verb):
    return {choice.id: choice.key for choice in stage.view.choices if choice.verb == verb}


def test_a_spell_keeps_its_letter_whoever_has_acted_and_whatever_the_foe():
    stage = Stage("cleric wizard elf warrior").meet()
    stage.d.life = 1
    before = keys(stage, "cast")
    after = keys(stage.choose("cast:heal:1:4"), "cast")
    undead = keys(stage.slay().meet(tags=("undead",)), "cast")
    assert "cast:heal:1:4" not in after and "cast:sleep:2" not in undead
    assert after.items() < before.items()
    assert undead["cast:escape:2"] == before["cast:escape:2"]


def test_a_hero_keeps_their_key_for_a_potion_whoever_else_is_hurt():
    stage = Stage().own(healing_potion=1)
    stage.c.life = 1
    assert keys(stage, "use") == {"use:healing-potion:3": "3"}


def test_a_professional_keeps_their_letter_whatever_the_party_can_afford():
    poor, rich = (keys(Stage(town=True).own(gold=gold), "service") for gold in (30, 999))
    assert poor and poor.items() < rich.items()


def test_selling_the_last_of_a_thing_does_not_put_the_next_under_its_key(home):
    stage = Stage(town=True).own(bandage=1, healing_potion=1)
    assert "b - Healing potion" in seated(home, stage).type("saa")
    assert stage.campaign.pack["healing-potion"] == 1 and "bandage" not in stage.campaign.pack


def test_what_is_barred_cannot_be_chosen():
    stage = Stage(town=True)
    before = stage.game.settle(), stage.game.state()
    assert [type(event) for event in stage.game.do(Choose("buy:bow"))] == [Refused]
    assert stage.game.state() == before[1]


def test_a_second_rest_says_why_not(home):
    stage = Stage().own(food=2)
    stage.a.life = 1
    seat = seated(home, stage.dice(2).choose("rest"))
    assert "r - Rest" not in seat.text
    assert "the party has no rest left in this dungeon" in seat.type("r")
    assert "r - Rest (1 Food): the party has no rest left" in seat.type("?")


def test_the_shop_names_what_to_save_for(home):
    seat = seated(home, Stage(town=True).own(gold=20))
    assert re.search(r"Out of reach: .*Healing potion \(40 gold\)", words(seat.type("v")))
    assert "Healing potion (40 gold): it takes 40 gold, and you have 20." in seat.type("c")


def test_the_town_names_a_cure_or_a_tier_that_the_party_cannot_yet_pay_for(home):
    stage = Stage(level=9, town=True).own(gold=500, fireball_scroll=1)
    text = words(seated(home, stage.apply(fx.Hurt(n(99)), to=stage.a)).text)
    assert "reach: Raise A (1000 gold), B: Heroic (2 XP rolls and 1000 gold) Enter" in text


def test_a_feature_names_what_is_out_of_reach_and_not_whom_it_is_for(home):
    assert (
        "Out of reach: Leave alms (10 gold)" in seated(home, Stage().apply(fx.Find("shrine"))).text
    )


def test_replacing_the_dead_warns_that_they_cannot_be_raised(home):
    stage = Stage(town=True)
    seat = seated(home, stage.apply(fx.Hurt(n(99)), to=stage.a))
    assert "A can then never be raised. (y/n)" in seat.type("naa")


def test_the_town_shows_what_each_wears_and_who_would_take_a_ware(home):
    seat = seated(home, Stage("warrior wizard wizard wizard", town=True).own(gold=99))
    assert re.search(r"A +Warrior 1 +7/7 +d6 +\+1 +\+2 sword, leather armour, shield", seat.text)
    shop = seat.type("b")
    assert re.search(r"Chain mail \(60 gold\) +For A\.", shop)
    assert re.search(r"Shield \(5 gold\) +Nobody needs it\.", shop)
    assert re.search(r"Great axe \(15 gold\) +Equip it yourself\.", shop)
    assert "to defence" not in seat.type(ESC, "e")


def test_a_long_shelf_describes_what_was_just_bought(home):
    seat = seated(home, Stage("warrior wizard wizard wizard", town=True).own(gold=999))
    key = re.search(r"(\w) - Chain mail", seat.type("b"))[1]
    assert "Nobody needs it. +2 to defence" in seat.type(key)


def test_spell_slots_stand_beside_their_hero_on_the_way(home):
    seat = seated(home, Stage("warrior barbarian cleric wizard"))
    assert re.search(r"D +Wizard 1 +4/4 .*slots 4/4", seat.text)
    stage = Stage("warrior barbarian cleric wizard")
    stage.d.name = "Perpetua"
    assert re.search(r"Perpetua Wizard 1 +4/4 slots 4/4", seated(home, stage).text)


def test_training_stays_open_until_the_xp_rolls_are_spent(home):
    stage = Stage().dice(6)
    stage.campaign.xp_rolls = 3
    assert "o - Explore" in seated(home, stage).type("t122")
    assert [hero.level for hero in stage.heroes] == [2, 3, 1, 1]


@pytest.mark.parametrize(("who", "label"), [("hero", "Brave it, A first"), ("last", "Brave it")])
def test_a_trap_names_a_hero_only_if_it_would_fall_on_them(who, label):
    stage = Stage()
    slab = stage.play.place.traps["loose-slab"]
    slab = type(slab)(name="slab", level=slab.level, effects=(fx.Hurt(who=who),))
    disarm, brave = stage.amend(traps={"slab": slab}).apply(fx.Trap("slab")).view.choices
    assert brave.label == label
    assert ("on A" in disarm.note) == (who == "hero")


def test_a_leader_left_alone_shows_the_level_that_hits_it(home):
    stage = Stage().meet(count=3, leader="chief", text="They hold.")
    stage.foe.left = 0
    seat = seated(home, stage)
    assert "leader hit at 5, Life 2" in seat.text and "They hold." not in seat.text
    assert "An attack of 5 or more wounds it." in seat.type("x")
    assert stage.choose("fight").rolls("attacks")[0].level == 5


def test_running_counts_every_foe_even_in_a_corridor():
    view = Stage().corridor().meet(count=6).view
    assert (view.foe.blows, view.choices[-1].label) == (2, "Run from 6 blows")


@pytest.mark.parametrize(("clues", "outcome"), [(0, ": yes, but you have none"), (1, ": yes")])
def test_what_the_party_lacks_is_not_said_to_be_lost(clues, outcome):
    stage = Stage().own(clue=clues).dice(1).apply(fx.Chance(2, (fx.Lose("clue"),)))
    assert stage.rolls("Chance")[0].text.endswith(outcome)
