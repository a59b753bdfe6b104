"""Each foe has a tactic of its own."""

from attrs import evolve

from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.spawning import head_for, spawn_foe
from tests.expedition.tactics.field import DUMMY, LUCKY, Field

CRYSTAL = evolve(DUMMY, traits=("structure",))
FAMILIES = ("spider", "skeleton", "drake", "ogre", "slime", "necromancer")


def against(foe, picture, **more):
    return Field("archer", picture, a=foe, **more)


def kinds(field):
    return sorted(foe.kind for foe in field.view.foes)


def test_every_family_has_a_tougher_elite():
    for family in FAMILIES:
        plain, elite = foe_kinds()[family], foe_kinds()[f"elite-{family}"]
        assert (plain.family, elite.family, elite.rank) == (family, family, "elite")
        assert elite.health > plain.health and elite.attack.damage > plain.attack.damage


def test_a_spider_runs_past_the_strong_to_the_weak():
    field = against("spider", "a@..x .....").set_hp("x", 20).end(2)
    assert field.lost("@x") == [0, 3]


def test_an_elite_spider_is_unseen_until_it_aims_and_its_venom_lingers():
    field = against("elite-spider", "@..a")
    assert (kinds(field), kinds(field.end()), field.end().lost("@")) == ([], ["elite-spider"], 4)
    assert field.give("a", "stunned", 9).end(5).lost("@") == 4 + 3 * 2


def test_a_skeleton_marches_on_its_quarry_and_hits_only_what_is_in_its_way():
    field = against("skeleton", "@a.......x", x=CRYSTAL)
    head_for(field.world, field.ids["a"], field.ids["x"])
    assert field.end(3).lost("@x") == [0, 5]
    field = against("skeleton", "a.@......x", x=CRYSTAL)
    head_for(field.world, field.ids["a"], field.ids["x"])
    assert field.end(2).lost("@x") == [5, 0]


def test_others_leave_their_quarry_for_a_hero_in_reach_and_hunt_when_they_have_none():
    field = against("slime", "x......a..@", x=CRYSTAL)
    head_for(field.world, field.ids["a"], field.ids["x"])
    assert field.end(2).lost("@") == 3
    field = against("slime", "x......a......@", x=CRYSTAL)
    assert field.end()["a"].at.x == 12
    field = against("slime", "x......a......@", x=CRYSTAL)
    head_for(field.world, field.ids["a"], field.ids["x"])
    assert field.end()["a"].at.x == 2


def test_a_drake_crosses_chasms_and_keeps_its_distance():
    field = against("drake", "@.....::..a").end()
    assert (field.marked, field.end().lost("@")) == ("!!!!!a::...", 5)
    assert against("drake", "@a.....").end().picture == "@....a."


def test_an_elite_drake_breathes_on_the_thick_of_the_party():
    assert against("elite-drake", "@.a...xy").end(2).lost("@xy") == [0, 8, 8]


def test_an_ogre_smashes_structures_first_and_sends_heroes_flying():
    assert against("ogre", "@a..x", x=CRYSTAL).end(2).lost("@x") == [0, 9]
    assert against("ogre", "...@a").end(2).picture == ".@a.."
    assert against("elite-ogre", "@a", roll=LUCKY).end(2).has("@", "stunned")


def test_slimes_hold_and_split_and_their_offspring_are_scaled_like_them():
    board = against("slime", "@ax").end().view.board
    assert [board.grip_on(hero) for hero in board.heroes] == ["held", "held"]
    assert kinds(against("slime", "@..a.").set_hp("a", 1).use("longshot", "a")) == ["slimelet"] * 2
    field = Field("archer", "@..*.")
    field.ids["a"] = spawn_foe(field.world, "elite-slime", field.cell("*"), health=200, power=150)
    field.set_hp("a", 1).use("longshot", "a")
    assert [(foe.kind, foe.hp, foe.power) for foe in field.view.foes] == [("slime", 24, 150)] * 2


def test_a_necromancer_raises_two_skeletons_which_wait_a_turn_and_fall_with_him():
    field = against("necromancer", "@::::... #####.a. #####...")
    assert [len(field.end().view.foes) for _ in range(8)] == [2, 2, 2, 3, 3, 3, 3, 3]
    assert against("necromancer", "@.a").end().lost("@") == 0
    field = Field("wizard", ".... @..a", a="necromancer").end().set_hp("a", 1)
    assert len(field.view.foes) == 2
    assert field.walk((3, 0)).use("zap", "a").view.foes == []


def test_a_drake_aims_at_one_who_cannot_step_aside():
    field = Field("archer", "@.b.. ..... ..... ....x ....a", a="spider", b="drake").set_hp("x", 5)
    assert field.end(2).is_dead("x") and field.lost("@") == 0
