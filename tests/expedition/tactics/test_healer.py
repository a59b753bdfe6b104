from attrs import evolve

from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.party import room_discovered
from tests.expedition.tactics.field import (
    DIAMOND_OF_13,
    DIAMOND_OF_25,
    LUCKY,
    MAULER,
    Field,
    cover,
    odds,
    of,
    proves,
    span,
)


def healer(picture, *upgrades, spirit=10, **more):
    return Field("healer", picture, *upgrades, pools={"spirit": spirit}, **more)


def test_he_loses_a_spirit_for_each_wound_and_none_with_time():
    assert healer("m@n").end(2).pool() == 8
    assert healer("@a").end(3).pool() == 10


def test_he_hovers():
    assert healer("@::.").walk((2, 0)).end().walk((3, 0)).picture == ".::@"


@proves("item.staff")
def test_a_new_room_gives_5_spirit_and_the_staff_more():
    def gained(n, roll):
        field = healer("@", *["item.staff"] * n, spirit=0, roll=roll)
        room_discovered(field.world)
        return field.pool()

    assert [(gained(n, 50), gained(n, 49)) for n in range(4)] == [(5, 5), (5, 6), (6, 6), (6, 7)]


@proves("item.robe")
def test_the_robe_resists_stun_and_fear():
    def chance(n, ailment):
        foe, robes = evolve(MAULER, attack=Attack("maul", 1, inflicts=ailment)), ["item.robe"] * n
        return odds(
            lambda roll: not healer("@m", *robes, roll=roll, m=foe).aim().end().has("@", ailment)
        )

    assert [chance(n, "stunned") for n in range(4)] == [25, 35, 45, 55]
    assert (chance(0, "feared"), chance(0, "slowed")) == (25, 0)


@proves("item.talisman")
def test_healing_hurts_skeletons_and_no_other_foe():
    def lost(n, ability):
        field = healer("@.a", *["item.talisman"] * n, a=of("skeleton"))
        return field.use(ability, "a").lost("a")

    assert [lost(n, "restore") for n in range(4)] == [6, 12, 18, 24]
    assert (lost(1, "heal"), lost(1, "renewal")) == (5, 5)
    assert healer("@a").plan("heal", "a").refusal
    assert healer("@a").use("renewal", "a").lost("a") == 0


@proves("heal", "heal.heal", "heal.range")
def test_heal_gives_5_within_4_for_1_spirit():
    for n, healed in enumerate((5, 6, 7)):
        field = healer("@.x", *["heal.heal"] * n).use("heal", "x")
        assert (field.gained("x"), field.pool()) == (healed, 9)
    assert span(healer, "heal", at="x") == (1, 4)
    assert span(healer, "heal", "heal.range", at="x") == (1, 7)


@proves("heal.past-foes", "fear.past-foes")
def test_foes_block_heal_and_fear_until_upgraded_but_walls_always_do():
    assert healer("@ax").plan("heal", "x").refusal == "A foe is in the way."
    assert healer("@ab").plan("fear", "b").refusal == "A foe is in the way."
    assert healer("@ax", "heal.past-foes").use("heal", "x").gained("x") == 5
    assert healer("@ab", "fear.past-foes").use("fear", "b").has("b", "feared")
    assert healer("@#x", "heal.past-foes").plan("heal", "x").refusal == "A wall is in the way."


@proves("heal.cleanse", "restore.cleanse")
def test_heal_and_restore_may_cure_ailments_and_leave_boons():
    def left(ability, *upgrades):
        field = healer("@x", *upgrades).give("x", "stunned").give("x", "slowed")
        return list(field.give("x", "invisible").use(ability, "x")["x"].conditions)

    for ability in ("heal", "restore"):
        assert left(ability) == ["invisible", "slowed", "stunned"]
        assert left(ability, f"{ability}.cleanse") == ["invisible"]


@proves("smite", "smite.range", "smite.push")
def test_smite_does_2_for_nothing():
    field = healer("@a.").use("smite", "a")
    assert (field.lost("a"), field.pool(), field.picture) == (2, 10, "@a.")
    assert (span(healer, "smite"), span(healer, "smite", "smite.range")) == ((1, 1), (1, 2))
    assert healer("@a.......", "smite.push").use("smite", "a").picture == "@...a...."
    assert healer("@a.......", *["smite.push"] * 2).use("smite", "a").picture == "@......a."
    assert healer("@a.#.", "smite.push").use("smite", "a").picture == "@.a#."


@proves("smite.fear")
def test_smite_may_frighten_for_a_turn():
    def smitten(n, roll):
        return healer("@a", *["smite.fear"] * n, roll=roll).use("smite", "a")

    assert [odds(lambda r, n=n: smitten(n, r).has("a", "feared")) for n in range(3)] == [0, 10, 20]
    assert smitten(1, LUCKY).turns_with("a", "feared") == 1


@proves("fear", "fear.turns", "fear.range")
def test_fear_routs_a_foe_within_3_for_2_turns():
    field = healer("@m..........").use("fear", "m")
    assert (field.pool(), field.end(2)["m"].at.x, field.end()["m"].at.x) == (8, 9, 5)
    assert healer("@a", "fear.turns").use("fear", "a").turns_with("a", "feared") == 3
    assert (span(healer, "fear"), span(healer, "fear", "fear.range")) == ((1, 3), (1, 6))
    assert odds(lambda roll: healer("@e", roll=roll).use("fear", "e").has("e", "feared")) == 25


def test_fear_is_broken_by_damage_and_ailments_and_lost_on_the_stunned():
    assert not healer("@a").use("fear", "a").end().use("smite", "a").has("a", "feared")
    for ailment in ("stunned", "slowed", "crippled", "poisoned"):
        assert not healer("@a").use("fear", "a").give("a", ailment).has("a", "feared")
    assert healer("@a").give("a", "stunned").plan("fear", "a").refusal


@proves("fear.spread", "fear.square")
def test_fear_may_spread():
    def afraid(roll, *upgrades):
        field = healer("@.abd ...c.", *upgrades, roll=roll).use("fear", "a")
        return "".join(foe for foe in "abcd" if field.has(foe, "feared"))

    assert (afraid(0), afraid(24, "fear.spread"), afraid(25, "fear.spread")) == ("a", "ab", "a")
    assert [afraid(roll, "fear.spread", "fear.square") for roll in (24, 25)] == ["abc", "a"]


@proves("restore", "restore.heal", "restore.range")
def test_restore_gives_12_within_5_for_3_spirit():
    for n, healed in enumerate((12, 14, 16, 18)):
        field = healer("@.x", *["restore.heal"] * n).use("restore", "x")
        assert (field.gained("x"), field.pool()) == (healed, 7)
    assert span(healer, "restore", at="x") == (1, 5)
    assert span(healer, "restore", "restore.range", at="x") == (1, 10)


@proves("shield", "shield.shield")
def test_shield_gives_8_temporary_health_which_goes_first_and_spares_his_spirit():
    for n, points in enumerate((8, 10, 12)):
        field = healer("@.*axy", *["shield.shield"] * n).use("shield", "*")
        assert [field[unit].shield for unit in "@xya"] == [points, points, 0, 0]
    field = healer("@m", "shield.shield").aim().use("shield", "@")
    assert (field.end().lost("@"), field.pool()) == (0, 6)
    assert (field.end().lost("@"), field.pool()) == (6, 5)


@proves("shield.range", "shield.area", "shield.turns")
def test_shield_s_range_area_and_turns():
    assert span(healer, "shield", at=".") == (1, 3)
    assert span(healer, "shield", "shield.range", at=".") == (1, 6)
    assert cover(healer, "shield") == DIAMOND_OF_13
    assert cover(healer, "shield", "shield.area") == DIAMOND_OF_25
    assert healer("@").use("shield", "@").turns_with("@", "shielded") == 3
    assert healer("@", "shield.turns").use("shield", "@").turns_with("@", "shielded") == 5


@proves("renewal", "renewal.heal", "renewal.range", "renewal.area", "renewal.rouse")
def test_renewal_heals_5_in_a_diamond_for_4_spirit():
    field = healer("@.*.xy").give("x", "stunned").use("renewal", "*")
    assert (field.gained("@xy"), field.pool(), field.has("x", "stunned")) == ([5, 5, 0], 6, True)
    assert healer("@", "renewal.heal").use("renewal", "@").gained("@") == 6
    ranges = [span(healer, "renewal", *["renewal.range"] * n, at=".")[1] for n in range(3)]
    assert ranges == [3, 5, 7]
    assert cover(healer, "renewal") == DIAMOND_OF_13
    assert cover(healer, "renewal", "renewal.area") == DIAMOND_OF_25
    field = healer("@x", "renewal.rouse").give("x", "stunned").give("x", "slowed")
    assert list(field.use("renewal", "x")["x"].conditions) == ["slowed"]
