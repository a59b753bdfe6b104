from attrs import evolve

from crawl_py.expedition.tactics.commands import Walk
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.resolving import relocate
from crawl_py.geometry.point import Point
from tests.expedition.tactics.field import (
    CROSS,
    DIAMOND_OF_13,
    DUMMY,
    SQUARE_OF_9,
    Field,
    cover,
    odds,
    of,
    proves,
    span,
)


def wizard(picture, *upgrades, mana=20, **more):
    return Field("wizard", picture, *upgrades, pools={"mana": mana}, **more)


def ranges(ability, times, at="a"):
    return [span(wizard, ability, *[f"{ability}.range"] * n, at=at)[1] for n in range(times + 1)]


def test_mana_returns_1_a_turn():
    assert (wizard("@", mana=5).end(3).pool(), wizard("@").end().pool()) == (8, 20)


def test_he_teleports_7_past_anything_but_only_within_sight():
    assert wizard("@#a:...*").walk("*").picture == ".#a:...@"
    for field in (wizard("@.......*"), wizard("@#*", lit=False)):
        assert field.refuses(Walk(field.hero, field.cell("*")))


def test_a_hidden_foe_foils_his_teleport_and_is_revealed():
    field = wizard("@..a", a=evolve(DUMMY, traits=("lurks",)))
    assert field.view.foes == []
    assert (field.walk("a").picture, len(field.view.foes), field["@"].steps) == ("@..a", 1, 0)


@proves("item.wand")
def test_the_wand_adds_to_every_spell_but_only_on_foes():
    assert [wizard("@a", *["item.wand"] * n).use("zap", "a").lost("a") for n in (1, 3)] == [7, 9]
    spells = ("ice-bolt", "fireball", "pull")
    assert [wizard("@..a", "item.wand").use(spell, "a").lost("a") for spell in spells] == [1, 8, 1]
    assert wizard("@..x", "item.wand").use("pull", "x").lost("x") == 0


@proves("item.robe")
def test_the_robe_may_give_a_mana_for_a_kill():
    def chance(n):
        def gains(roll):
            field = wizard("@a", *["item.robe"] * n, roll=roll).set_hp("a", 1)
            return field.use("zap", "a").pool() == 19

        return odds(gains)

    assert [chance(n) for n in range(4)] == [10, 15, 20, 25]


@proves("item.ring")
def test_the_ring_may_stun_a_slime():
    def chance(n, family="slime"):
        def stuns(roll):
            field = wizard("@a", *["item.ring"] * n, roll=roll, a=of(family))
            return field.use("zap", "a").has("a", "stunned")

        return odds(stuns)

    assert ([chance(n) for n in range(4)], chance(3, "ogre")) == ([25, 35, 45, 55], 0)


@proves("zap", "zap.damage", "zap.range")
def test_zap_does_6_within_4_for_2_mana():
    for n, damage in enumerate((6, 7, 8)):
        field = wizard("@.a", *["zap.damage"] * n).use("zap", "a")
        assert (field.lost("a"), field.pool()) == (damage, 18)
    assert ranges("zap", 2) == [4, 6, 8]


@proves("zap.chain")
def test_zap_may_chain_to_one_more_within_its_range():
    def lost(picture, roll):
        return wizard(picture, "zap.chain", roll=roll).use("zap", "a").lost("abc")

    assert [lost("@a..bc", roll) for roll in (49, 50)] == [[6, 6, 0], [6, 0, 0]]
    assert [lost(picture, 0)[1] for picture in ("@a...bc", "@a....bc", "@a#bc")] == [6, 0, 0]


@proves("ice-bolt", "ice-bolt.damage", "ice-bolt.longer", "ice-bolt.range")
def test_ice_bolt_stuns_all_but_elites_for_3_mana():
    for n, damage in enumerate((0, 2, 4)):
        field = wizard("@.a", *["ice-bolt.damage"] * n).use("ice-bolt", "a")
        assert (field.lost("a"), field.pool(), field.turns_with("a", "stunned")) == (damage, 17, 1)
    fields = [wizard("@a", "ice-bolt.longer", roll=roll) for roll in (49, 50)]
    assert [field.use("ice-bolt", "a").turns_with("a", "stunned") for field in fields] == [2, 1]
    assert wizard("@e").plan("ice-bolt", "e").refusal
    assert ranges("ice-bolt", 1) == [4, 6]


@proves("ice-bolt.encase")
def test_ice_stops_the_shots_and_steps_of_both_sides():
    def lost(*upgrades):
        beam = evolve(DUMMY, attack=Attack("spit", 8, range=6, shape="line"))
        field = wizard("@...m ..a..", *upgrades, m=beam).aim()
        relocate(field.world, field.ids["a"], (Point(2, 0),), "push")
        return field.use("ice-bolt", "a").end().lost("@")

    assert (lost(), lost("ice-bolt.encase")) == (8, 0)
    field = wizard("x..@ab", "ice-bolt.encase").use("ice-bolt", "a")
    assert field.use("piercing-shot", "b", by="x").lost("ab") == [5, 0]
    field = wizard("x@a*", "ice-bolt.encase", x="assassin").use("ice-bolt", "a")
    assert field.use("stealth", by="x").refuses(Walk(field.ids["x"], field.cell("*")))
    assert field.turns_with("a", "frozen") == 1


@proves("fireball", "fireball.damage", "fireball.range")
def test_fireball_does_7_to_friend_and_foe_for_6_mana():
    field = wizard("...ab @.x*c").use("fireball", "*")
    assert (field.lost("abcx"), field.pool()) == ([7, 0, 7, 7], 14)
    assert wizard("@..a", "fireball.damage").use("fireball", "a").lost("a") == 8
    assert ranges("fireball", 2, at=".") == [4, 6, 8]


@proves("fireball.square", "fireball.diamond")
def test_fireball_s_areas():
    assert cover(wizard, "fireball") == CROSS
    assert cover(wizard, "fireball", "fireball.square") == SQUARE_OF_9
    assert cover(wizard, "fireball", "fireball.square", "fireball.diamond") == DIAMOND_OF_13
    field = wizard("@..*#a", "fireball.square", "fireball.diamond")
    assert field.use("fireball", "*").lost("a") == 0


@proves("pull", "pull.pull", "pull.range", "pull.damage")
def test_pull_drags_anyone_4_cells_for_1_mana():
    field = wizard("@.......a").use("pull", "a")
    assert (field.picture, field.lost("a"), field.pool()) == ("@...a....", 0, 19)
    assert wizard("@..x").use("pull", "x").picture == "@x.."
    assert wizard("@.x..a").use("pull", "a").picture == "@.xa.."
    assert wizard("@...........a", "pull.range", "pull.pull").use("pull", "a")["a"].at.x == 4
    assert ranges("pull", 1) == [8, 12]
    assert [wizard("@.a", *["pull.damage"] * n).use("pull", "a").lost("a") for n in (1, 2)] == [
        3,
        6,
    ]
    assert wizard("@.x", "pull.damage").use("pull", "x").lost("x") == 0


@proves("pull.teleport")
def test_pull_may_teleport_past_walls():
    assert wizard("@..#.a").plan("pull", "a").refusal
    assert wizard("@..#.a", "pull.teleport").use("pull", "a").picture == "@a.#.."
    assert wizard("@.#.:.a", "pull.teleport").use("pull", "a").picture == "@.#a:.."


@proves("invisibility", "invisibility.range")
def test_invisibility_hides_an_ally_for_a_turn_or_until_it_attacks():
    field = wizard("@::xm").use("invisibility", "x")
    assert (field.pool(), field.end(2).lost("x"), field.end().lost("x")) == (18, 0, 8)
    field = wizard("@x..a").use("invisibility", "x").use("longshot", "a", by="x")
    assert not field["x"].hidden
    assert wizard("@").use("invisibility", "@")["@"].hidden
    assert ranges("invisibility", 2, at="x") == [4, 7, 10]


def test_an_invisible_assassin_spends_no_shadow_and_stays_in_stealth():
    field = wizard("@x..*", x="assassin").use("invisibility", "x").walk("*", by="x").end()
    assert (field["x"].pools["shadow"], list(field["x"].conditions)) == (20, ["stealth"])


@proves("invisibility.area", "invisibility.speed")
def test_invisibility_may_cover_a_square_and_give_speed():
    assert cover(wizard, "invisibility", at="x") == "*"
    field = wizard("@.x.z .y...", "invisibility.area").use("invisibility", "x")
    assert [field[hero].hidden for hero in "@xyz"] == [False, True, True, False]
    fields = [wizard("@x", *["invisibility.speed"] * n) for n in range(3)]
    assert [field.use("invisibility", "x")["x"].steps for field in fields] == [7, 8, 9]
