from attrs import evolve

from crawl_py.expedition.tactics.commands import Walk
from crawl_py.expedition.tactics.conditions import reveal
from tests.expedition.tactics.field import (
    DUMMY,
    LUCKY,
    SNIPER,
    UNLUCKY,
    Field,
    odds,
    of,
    proves,
    span,
)


def assassin(picture, *upgrades, shadow=20, **more):
    return Field("assassin", picture, *upgrades, pools={"shadow": shadow}, **more)


def hidden(picture, *upgrades, shadow=20, **more):
    """In stealth at the start of her turn, with this much Shadow."""
    return assassin(picture, *upgrades, **more).use("stealth").end().fill(shadow=shadow)


def doses(field):
    lost = [0] + [field.end().lost("a") for _ in range(5)]
    return [lost[turn + 1] - lost[turn] for turn in range(5)]


def test_she_regains_10_shadow_a_turn_out_of_stealth():
    field = assassin("@", shadow=3)
    assert (field.end().pool(), field.end().pool()) == (13, 20)


@proves("stealth")
def test_stealth_drains_1_a_step_and_1_a_turn_until_it_runs_out():
    field = assassin("@..*").use("stealth")
    assert (field.pool(), field.walk("*").pool(), field.end().pool()) == (20, 17, 16)
    assert field["@"].hidden
    assert not field.fill(shadow=2).walk((1, 0))["@"].hidden
    assert not hidden("@", shadow=1).end()["@"].hidden


def test_in_stealth_she_passes_through_foes_and_their_shots_through_her():
    assert hidden("@a*").walk("*").picture == ".a@"
    field = assassin("@a*")
    assert field.refuses(Walk(field.hero, field.cell("*")))
    assert assassin("x.@.m", m=SNIPER).use("stealth").end(2).lost("x@") == [8, 0]
    assert assassin("@m").use("stealth").end(2).lost("@") == 0


def test_a_door_or_a_chest_ends_stealth():
    field = hidden("@")
    reveal(field.world, field.hero)
    assert not field["@"].hidden


@proves("stealth.ambush")
def test_a_foe_that_walks_into_her_stops_and_finds_her():
    for n, damage in enumerate((0, 5, 10)):
        field = assassin("x.@.m", *["stealth.ambush"] * n).use("stealth").end()
        assert (field.picture, field["@"].hidden, field.lost("m")) == ("x.@m.", False, damage)


@proves("stealth.speed", "stealth.refund")
def test_stealth_may_speed_her_and_leave_her_some_shadow():
    assert (hidden("@")["@"].steps, hidden("@", "stealth.speed")["@"].steps) == (8, 9)
    assert assassin("@", "stealth.speed")["@"].steps == 8
    left = [hidden("@a", *["stealth.refund"] * n).use("stab", "a").pool() for n in range(3)]
    assert left == [0, 3, 6]
    assert assassin("@a", "stealth.refund", shadow=5).use("stab", "a").pool() == 5


@proves("item.boots")
def test_the_boots_dodge():
    def chance(n):
        return odds(
            lambda r: assassin("@m", *["item.boots"] * n, roll=r).aim().end().lost("@") == 0
        )

    assert [chance(n) for n in range(4)] == [5, 10, 15, 20]


@proves("item.mask")
def test_the_mask_sees_farther():
    fields = [assassin("@" + "." * 12, *["item.mask"] * n, lit=False) for n in range(4)]
    assert [max(field.view.board.sight).x for field in fields] == [7, 8, 9, 10]


@proves("item.dagger")
def test_the_dagger_is_for_ogres():
    def damage(n):
        return hidden("@a", *["item.dagger"] * n, a=of("ogre")).use("stab", "a").lost("a")

    assert [damage(n) for n in range(4)] == [13 * (150 + 33 * n) // 100 for n in range(4)]


@proves("stab", "stab.damage", "stab.shadow")
def test_stab_does_5_and_two_fifths_of_the_shadow_spent():
    field = assassin("@a").use("stab", "a")
    assert (field.lost("a"), field.pool()) == (5, 20)
    field = hidden("@a", shadow=10).use("stab", "a")
    assert (field.lost("a"), field.pool(), field["@"].hidden) == (9, 0, False)
    assert assassin("@a", "stab.damage").use("stab", "a").lost("a") == 6
    lost = [hidden("@a", *["stab.shadow"] * n).use("stab", "a").lost("a") for n in range(3)]
    assert lost == [13, 15, 17]


@proves("stab.crit", "stab.multiplier")
def test_stab_s_critical_hits():
    def damage(roll, *upgrades):
        return assassin("@a", "stab.damage", *upgrades, roll=roll).use("stab", "a").lost("a")

    assert odds(lambda roll: damage(roll) == 9) == 15
    assert odds(lambda roll: damage(roll, "stab.crit") == 9) == 25
    assert damage(LUCKY, "stab.multiplier") == 12


def test_her_blows_reach_only_adjacent_foes():
    assert [span(hidden, blow) for blow in ("stab", "poison", "assassinate")] == [(1, 1)] * 3


def test_three_abilities_need_stealth():
    for ability, aim in (("poison", "a"), ("assassinate", "a"), ("shadowstrike", "*")):
        assert "only from stealth" in assassin("@a*").plan(ability, aim).refusal


@proves("poison", "poison.quick")
def test_poison_does_10_and_her_shadow_over_4_turns():
    field = hidden("@a", shadow=18).use("poison", "a")
    assert (field.lost("a"), field.pool(), doses(field)) == (0, 0, [7, 7, 7, 7, 0])
    assert doses(hidden("@a", "poison.quick", shadow=18).use("poison", "a")) == [7, 7, 14, 0, 0]
    assert sum(doses(hidden("@a", shadow=5).use("poison", "a"))) == 15


def test_poison_comes_before_its_victim_s_blow():
    field = hidden("@m").set_hp("m", 2).use("poison", "m").end()
    assert (field.is_dead("m"), field.lost("@")) == (True, 0)


@proves("poison.kill", "poison.slow", "poison.cripple")
def test_poison_s_chances():
    def chance(test, *upgrades, foe="a"):
        return odds(lambda roll: test(hidden(f"@{foe}", *upgrades, roll=roll).use("poison", foe)))

    assert [chance(lambda f: f.is_dead("a"), *["poison.kill"] * n) for n in range(3)] == [5, 10, 15]
    assert chance(lambda field: field.is_dead("e"), foe="e") == 0
    assert chance(lambda field: field.has("e", "slowed"), "poison.slow", foe="e") == 50
    assert chance(lambda field: field.has("e", "crippled"), "poison.cripple", foe="e") == 50


@proves("assassinate", "assassinate.kill")
def test_assassinate_kills_3_per_cent_a_shadow_half_as_often_on_elites_and_never_a_boss():
    def chance(rank, shadow, *upgrades):
        def kills(roll):
            field = hidden("@a", *upgrades, shadow=shadow, roll=roll, a=evolve(DUMMY, rank=rank))
            return field.use("assassinate", "a").is_dead("a")

        return odds(kills)

    assert [chance(rank, 17) for rank in ("normal", "elite", "boss")] == [51, 25.5, 0]
    assert chance("normal", 20, "assassinate.kill") == 80


@proves("assassinate.multiplier")
def test_assassinate_otherwise_does_9_and_doubles_one_time_in_four():
    def damage(roll, *upgrades):
        return hidden("@e", *upgrades, shadow=9, roll=roll).use("assassinate", "e").lost("e")

    assert (damage(25), damage(24), damage(24, "assassinate.multiplier")) == (9, 18, 27)


@proves("assassinate.patient", "assassinate.silent")
def test_assassinate_may_be_free_when_it_fails_or_when_it_kills():
    def after(*upgrades):
        fields = [hidden("@a", *upgrades, roll=roll) for roll in (UNLUCKY, LUCKY)]
        return [(f.use("assassinate", "a").pool(), f["@"].hidden) for f in fields]

    assert after() == [(0, False), (0, False)]
    assert after("assassinate.patient") == [(20, True), (0, False)]
    assert after("assassinate.silent") == [(0, False), (20, True)]


@proves("shadowsense", "shadowsense.range", "shadowsense.turns")
def test_shadowsense_finds_foes_within_15_through_walls_for_2_turns():
    def sensing(*upgrades):
        return assassin("@#" + "." * 13 + "ab...cd", *upgrades, lit=False).use("shadowsense")

    assert ([trace.at.x for trace in sensing().view.traces], sensing().pool()) == ([15], 15)
    assert [trace.at.x for trace in sensing("shadowsense.range").view.traces] == [15, 16, 20]
    turns = [sensing(*["shadowsense.turns"] * n).turns_with("@", "sensing") for n in range(3)]
    assert (turns, sensing().end(2).view.traces) == ([2, 4, 6], ())
    field = hidden("@").use("shadowsense")
    assert (field.pool(), field["@"].hidden) == (15, True)


@proves("shadowsense.elites", "shadowsense.treasure")
def test_shadowsense_may_tell_elites_and_treasure():
    def view(*upgrades):
        return assassin("@#e", *upgrades, lit=False, e="elite-ogre").use("shadowsense").view

    assert [(t.name, t.glyph) for t in view().traces] == [("ogre", "o")]
    assert [t.name for t in view("shadowsense.elites").traces] == ["elite ogre"]
    assert not view().senses_treasure((2, 0))
    assert [view("shadowsense.treasure").senses_treasure((x, 0)) for x in (15, 16)] == [True, False]


def test_shadowsense_s_elite_upgrade_adds_no_range():
    field = assassin("@#" + "." * 14 + "e", "shadowsense.elites", lit=False)
    assert field.use("shadowsense").view.traces == ()


@proves("shadowstrike", "shadowstrike.damage", "shadowstrike.range")
def test_shadowstrike_leaps_three_tenths_of_her_shadow_to_do_7():
    for n, damage in enumerate((7, 8, 9)):
        field = hidden("@.#...*a", *["shadowstrike.damage"] * n).use("shadowstrike", "*")
        assert (field.picture, field.lost("a"), field.pool()) == ("..#...@a", damage, 0)
    assert hidden("@.....*a", shadow=19).plan("shadowstrike", "*").refusal
    assert hidden("@*.a").plan("shadowstrike", "*").refusal
    assert not hidden("@.......*a", "shadowstrike.range").plan("shadowstrike", "*").refusal
    assert hidden("@........*a", "shadowstrike.range").plan("shadowstrike", "*").refusal


@proves("shadowstrike.crit", "shadowstrike.splash")
def test_shadowstrike_picks_one_foe_and_may_graze_the_rest():
    def lost(roll, *upgrades):
        field = hidden("@a*b", "shadowstrike.damage", *upgrades, roll=roll)
        return field.use("shadowstrike", "*").lost("ab")

    assert sorted([lost(0), lost(99)]) == [[0, 8], [8, 0]]
    assert sorted(lost(99, "shadowstrike.splash")) == [4, 8]
    assert [max(lost(roll, "shadowstrike.crit")) for roll in (14, 15)] == [12, 8]


def test_shadowstrike_spoils_the_attacks_of_the_foes_beside_her():
    field = hidden("@.#*mx").aim()
    assert (field.marked, field.use("shadowstrike", "*").marked) == ("@.#.m!", "..#@mx")
