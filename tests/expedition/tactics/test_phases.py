"""Turns, moves, undo, marching, sight and the end of a battle."""

import pytest
from attrs import evolve

from crawl_py.engine.commands import Refusal
from crawl_py.engine.events import Damaged
from crawl_py.engine.saving import dump_world
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.commands import March, Undo, UseAbility, Walk
from crawl_py.expedition.tactics.components import Bonus
from crawl_py.expedition.tactics.events import BattleEnded
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.party import end_battle_if_won, set_alarm, set_level, upgrade
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.expedition.tactics.spawning import spawn_hero
from crawl_py.expedition.tactics.staging import empty_field
from crawl_py.expedition.tactics.units import set_bonus, unit_of
from crawl_py.geometry.point import Point
from tests.expedition.tactics.field import DUMMY, MAULER, SNIPER, Field

# Health, health a level, speed, vision, and what each resource starts at and can hold.
STATS = {
    "defender": (30, 5, 8, 6, [(0, 20)]),
    "healer": (20, 4, 7, 6, [(5, 20)]),
    "archer": (25, 4, 7, 6, [(8, 8)] * 3),
    "assassin": (20, 3, 8, 7, [(20, 20)]),
    "wizard": (30, 3, 7, 6, [(20, 20)]),
    "summoner": (40, 4, 7, 6, [(4, 20), (2, 20)]),
}


def marked(field, cells):
    rows = enumerate(field.picture.split())
    return " ".join(
        "".join("*" if (x, y) in cells else c for x, c in enumerate(r)) for y, r in rows
    )


def calm(picture, calling="archer", **more):
    field = Field(calling, picture, **more)
    set_alarm(field.world, False)
    end_battle_if_won(field.world)
    return field.end()


@pytest.mark.parametrize("calling", classes())
def test_each_class_s_stats(calling):
    world = empty_field(["."])
    first = unit_of(world, spawn_hero(world, "Test", calling, Point(0, 0)))
    set_level(world, first.id, 3)
    growth = (unit_of(world, first.id).hp - first.hp) / 2
    pools = [(level, first.kit.maximum(pool)) for pool, level in first.pools.items()]
    assert (first.hp, growth, first.speed, first.vision, pools) == STATS[calling]


def test_a_hero_moves_and_uses_one_ability_in_either_order():
    field = Field("healer", "@12a.3").walk("1").walk("2").use("smite", "a")
    assert field.refuses(Walk(field.hero, field.cell("1"))) == [
        "Healer has finished moving this turn."
    ]
    field.end().use("smite", "a").walk("1")
    assert field.refuses(UseAbility(field.hero, "heal", field.cell("@"))) == [
        "Healer has already acted this turn."
    ]
    assert field["@"].steps == 6


def test_steps_are_orthogonal_pass_allies_and_not_foes_or_chasms():
    field = Field("archer", "..:. a@x. ..#.").give("@", "slowed")
    assert marked(field, reachable(field.view.board, field.hero)) == "**:. a*x* **#."


def test_a_refusal_changes_nothing():
    field = Field("wizard", "@.#a", roll=None)
    before = dump_world(field.world)
    hero, beyond = field.hero, Point(50, -3)
    commands = [Walk(hero, beyond), Walk(hero, Point(3, 0)), Undo(hero), March(hero, Point(1, 0))]
    commands += [UseAbility(hero, "zap", aim) for aim in (None, beyond, Point(3, 0))]
    commands += [UseAbility(hero, "strike", Point(3, 0)), Walk(field.ids["a"], Point(1, 0))]
    assert all(field.refuses(command) for command in commands)
    assert dump_world(field.world) == before


def test_moves_are_undone_in_turn_with_their_steps_and_shadow():
    field = Field("assassin", "@..1 x..2").use("stealth")
    before = dump_world(field.world)
    field.walk("1").walk("2", by="x")
    assert field.view.undo == field.ids["x"]
    field.do(Undo(field.hero)).do(Undo(field.hero))
    assert dump_world(field.world) == before


def test_a_move_that_reveals_or_triggers_or_is_followed_by_a_deed_stands():
    assert Field("archer", "@*.....", lit=False).walk("*").view.undo
    assert Field("archer", "@*......", lit=False).walk("*").view.undo is None
    lurker = evolve(DUMMY, traits=("lurks",))
    assert Field("archer", "@.a*", a=lurker).walk("*").view.undo is None
    assert Field("archer", "@*..a").walk("*").use("longshot", "a").view.undo is None
    field = Field("archer", "@.....*.a", lit=False).walk("*").end().walk((0, 0)).end()
    assert field.walk("*").view.undo is None


def test_vision_is_shared_and_crosses_chasms():
    field = Field("wizard", "@::a.#b ......x", lit=False)
    assert len(field.view.foes) == 2
    assert Field("wizard", "@#a", lit=False).view.foes == []


def test_a_stunned_hero_loses_a_turn_and_a_frightened_one_runs():
    def struck(ailment):
        foe = evolve(DUMMY, attack=Attack("x", 1, inflicts=ailment))
        return Field("archer", "m@........", m=foe).aim().end()

    field = struck("stunned").give("m", "stunned")
    assert (field["@"].steps, field["@"].can_act, field.end()["@"].can_act) == (0, False, True)
    field = struck("feared")
    assert (field["@"].at.x, field["@"].can_act, field.end()["@"].can_act) == (8, False, True)


def test_the_last_kill_ends_the_battle_and_rests_the_party():
    field = Field("wizard", "@ax", pools={"mana": 5}).set_hp("a", 1).give("x", "slowed")
    set_alarm(field.world, False)
    assert field.use("zap", "a").saw(BattleEnded) and field.view.calm
    assert (field.gained("@x"), field.pool(), field["x"].conditions) == ([40, 40], 3, {})
    assert field["@"].can_act


def test_the_game_ends_with_the_last_hero():
    field = Field("archer", "@m.x").set_hp("@", 1).set_hp("x", 1).end(2)
    assert (field.is_dead("@"), field.world.ending, field.end().world.ending) == (
        True,
        None,
        "died",
    )


def test_in_peace_the_party_goes_any_distance_as_one_and_no_time_passes():
    field = calm("xy@" + "." * 20 + "*")
    time = field.world.time
    field.do(March(field.hero, field.cell("*")))
    assert ({field[hero].at.x for hero in "xy"}, field["@"].at.x) == ({21, 22}, 23)
    assert (field.world.time, field["@"].steps) == (time, 7)
    assert field.do(March(field.hero, Point(0, 0), alone=True))["x"].at.x > 20


def test_a_marcher_may_change_places_with_a_friend():
    field = calm("@x")
    assert field.do(March(field.hero, Point(1, 0))).picture == "x@"
    assert len(field.world.level.bodies) == 2


def test_bonuses_add_up_and_show_in_the_preview():
    field = Field("wizard", "@a")
    set_bonus(field.world, field.hero, "gear", Bonus(damage=2, power=25, speed=-3))
    set_bonus(field.world, field.hero, "faction", Bonus(power=25))
    set_bonus(field.world, field.ids["a"], "lessons", Bonus(resists={"wizard": 50, "archer": 90}))
    assert (field.plan("zap", "a").toll(field.ids["a"]), field["@"].steps) == ((6, 6), 4)
    set_bonus(field.world, field.ids["a"], "lessons", None)
    assert field.use("zap", "a").lost("a") == 12


def test_a_summon_s_damage_is_its_summoner_s_and_meets_resistance_to_her():
    field = Field("summoner", "@*a").use("sledge-monkey", "*")
    set_bonus(field.world, field.ids["a"], "lessons", Bonus(resists={"summoner": 50}))
    (hit,) = field.end().saw(Damaged)
    assert (hit.source.label, hit.via.kind, hit.amount) == ("summoner", "sledge-monkey", 2)


def test_an_upgrade_is_offered_only_so_often_and_after_what_it_needs():
    field = Field("defender", "@", "strike.crit")
    for offer in ("strike.crit", "charge.crush", "zap.range"):
        with pytest.raises(Refusal):
            upgrade(field.world, field.hero, offer)


def test_a_stationary_ally_shoots_and_heals_as_each_round_begins():
    turret = evolve(SNIPER, heals=3, heal_range=1, traits=("structure",))
    field = Field("wizard", "@x..a.b", x=turret).end()
    assert (field.lost("ab"), field.gained("@")) == ([8, 0], 3)
    assert field.plan("pull", "x").refusal
    assert field.use("fireball", (2, 0)).lost("x") == 0


def test_an_unseen_foe_on_a_needed_cell_costs_the_action_alone():
    field = Field("summoner", "@.m", m=evolve(MAULER, traits=("lurks",))).use("living-tree", "m")
    assert (field.pool(), field["@"].acted, len(field.view.foes), field.summons) == (4, True, 1, [])
