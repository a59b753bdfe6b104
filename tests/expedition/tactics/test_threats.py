"""What a preview or a threat shows is what can happen, and nothing unseen shapes a refusal."""

import pytest
from attrs import evolve

from crawl_py.expedition.screens.wording import forecast
from crawl_py.expedition.tactics.commands import UseAbility, Walk
from crawl_py.expedition.tactics.components import Bonus
from crawl_py.expedition.tactics.conditions import afflict
from crawl_py.expedition.tactics.effects import Affliction
from crawl_py.expedition.tactics.policy import decide
from crawl_py.expedition.tactics.threats import imperilled, threatened
from crawl_py.expedition.tactics.units import set_bonus
from crawl_py.geometry.point import Point
from tests.expedition.tactics.field import MAULER, SNIPER, Field


def in_stealth(picture, shadow=20, **cast):
    return Field("assassin", picture, **cast).use("stealth").fill(shadow=shadow)


def threats(field):
    return {cell: each.damage for cell, each in threatened(field.view.board, field.hero).items()}


def test_no_foe_aims_at_one_in_hiding_but_hiding_spares_nobody_who_stays_on_a_mark():
    assert not threats(in_stealth("@m..n", n=SNIPER).end())
    field = Field("wizard", "@..n", n=SNIPER).aim().use("invisibility", "@")
    assert (threats(field), field.end().lost("@")) == ({(0, 0): 8}, 8)


def test_poison_counts_toward_a_deadly_cell_and_a_foe_that_it_will_kill_shows_nothing():
    field = Field("archer", "@m").set_hp("@", 10).aim()
    venom = Affliction("poisoned", None, doses=(2,))
    assert not list(imperilled(field.view.board))
    afflict(field.world, field.hero, venom)
    assert list(imperilled(field.view.board))
    afflict(field.world, field.ids["m"], venom)
    assert not threats(field.set_hp("m", 2)) and field.end().lost("@") == 2


def test_a_stunned_protector_covers_nobody():
    field = Field("defender", "@xm").aim().use("protect").give("@", "stunned")
    assert field.end().lost("@x") == [0, 8]


def test_previews_of_poison_and_of_a_scarab_count_the_foe_s_wards():
    field = in_stealth("@a").end()
    set_bonus(field.world, field.ids["a"], "wards", Bonus(resists={"assassin": 100}))
    assert field.plan("poison", "a").summary(field.ids["a"]) == "5% kill, 0 poison"
    assert field.use("poison", "a").end(5).lost("a") == 0
    field = Field("summoner", "@..a")
    set_bonus(field.world, field.ids["a"], "wards", Bonus(resists={"summoner": 100}))
    assert "bites for 0 damage" in field.plan("doom-scarab", "a").note


def test_no_kill_is_promised_of_one_who_can_dodge():
    field = Field("wizard", "@...x", x="assassin").set_hp("x", 1)
    assert "(may kill)" in forecast(field.view.board, field.plan("fireball", "x"))


def test_the_obvious_turn_never_hurts_an_ally():
    def ally_loses(**manner):
        field = Field("wizard", "...a.. @.bxc. ...d..")
        for foe in "abcd":
            field.set_hp(foe, 6)
        for _ in range(2):
            field.do(decide(field.view, [field.ids["x"]], **manner))
        return field.lost("x")

    assert ally_loses() and not ally_loses(gentle=True)


@pytest.mark.parametrize("calling", ["defender", "archer", "assassin", "wizard", "summoner"])
def test_no_refusal_gives_away_a_foe_in_hiding(calling):
    lurker = evolve(MAULER, traits=("lurks",))
    scenes = "@m.a. .....", "@..a. ....."
    field = Field(calling, scenes[1])
    cells = [Point(x, 0) for x in range(1, 5)]
    commands = [Walk(field.hero, cell) for cell in cells]
    commands += [
        UseAbility(field.hero, each, cell) for each in field["@"].kit.by_id for cell in cells
    ]
    for command in commands:
        haunted, empty = (Field(calling, scene, m=lurker).refuses(command) for scene in scenes)
        assert haunted == empty, command
