from attrs import evolve

from crawl_py.expedition.tactics.kinds import Attack
from tests.expedition.tactics.field import LUCKY, MAULER, SNIPER, Field, odds, of, proves, span

STILL = evolve(MAULER, speed=0, attack=Attack("maul", 20))


def defender(picture, *upgrades, rage=10, **more):
    return Field("defender", picture, *upgrades, pools={"rage": rage}, **more)


def test_rage_comes_four_an_aim_and_two_a_wound_and_goes_one_a_turn():
    assert defender("@a").end(3).pool() == 7
    assert defender("m@n", rage=0).end().pool() == 8
    assert defender("m@n", rage=0).end(2).pool() == 8 - 1 + 4 + 8
    assert defender("m@n", rage=19).end().pool() == 20


def test_the_sentry_stops_the_first_foe_to_come_beside_him_with_a_rageless_strike():
    field = defender("m...x n.@.# #####").set_hp("x", 1).end()
    assert field.lost("mn") in ([3, 0], [0, 3])
    field = defender("m...x ##@##", m=evolve(MAULER, prefers="weakest")).end()
    assert (field.picture, field.lost("m"), field.lost("x")) == ("..m.x ##@##", 3, 0)


def test_the_sentry_holds_a_foe_that_tries_to_leave():
    field = defender("@m...x", m=evolve(MAULER, prefers="weakest")).set_hp("x", 9).end()
    assert (field.picture, field.lost("m"), field.lost("x")) == ("@m...x", 3, 0)
    assert defender("@m").end().lost("m") == 0


def test_a_stunned_sentry_stops_nobody():
    assert defender("@..m").give("@", "stunned").end().lost("m") == 0


@proves("item.shield")
def test_the_shield_takes_25_per_cent_and_5_more_each_upgrade():
    lost = [defender("@m", *["item.shield"] * n, m=STILL).end(2).lost("@") for n in range(4)]
    assert lost == [15, 14, 13, 12]


@proves("item.helm")
def test_the_helm_may_add_a_rage():
    def chance(n):
        helms = ["item.helm"] * n
        return odds(lambda roll: defender("@m", *helms, rage=0, roll=roll).end(2).pool() == 10)

    assert [chance(n) for n in range(4)] == [0, 5, 10, 15]


@proves("item.sword")
def test_the_sword_draws_rage_from_spiders():
    def chance(n, rage, foe="spider"):
        def gains(roll):
            field = defender("@a", *["item.sword"] * n, rage=0, roll=roll, a=of(foe))
            return field.use("strike", "a").pool() >= rage

        return odds(gains)

    assert [chance(0, 1), chance(1, 1), chance(2, 2), chance(3, 2)] == [50, 83, 16, 49]
    assert (chance(3, 1), chance(3, 1, "ogre")) == (100, 0)


@proves("strike", "strike.bonus")
def test_strike_does_3_and_2_more_for_1_rage():
    assert defender("@a", rage=0).use("strike", "a").lost("a") == 3
    for n, damage in enumerate((5, 6, 7)):
        field = defender("@a", *["strike.bonus"] * n).use("strike", "a")
        assert (field.lost("a"), field.pool()) == (damage, 9)
    assert span(defender, "strike") == (1, 1)
    assert defender("@. .a").plan("strike", "a").refusal


@proves("strike.crit", "strike.multiplier")
def test_strike_s_critical_hits():
    def damage(roll, *upgrades):
        return defender("@a", *upgrades, roll=roll).use("strike", "a").lost("a")

    assert odds(lambda roll: damage(roll) > 5) == 5
    assert odds(lambda roll: damage(roll, "strike.crit") > 5) == 10
    assert [damage(LUCKY, *["strike.multiplier"] * n) for n in range(3)] == [10, 15, 20]


@proves("protect")
def test_protect_takes_three_blows_for_those_beside_him_for_one_turn():
    cast = dict.fromkeys("abcd", STILL)
    field = defender("#a#b# cx@yd", **cast).aim().use("protect").end()
    assert (field.lost("@"), field.lost("xy")) == (3 * 13, [0, 20])
    assert field.end().lost("@") == 3 * 13
    assert defender("@. .x .m", m=STILL).aim().use("protect").end().lost("x") == 20


@proves("protect.guard")
def test_protect_adds_10_per_cent_to_his_own_guard():
    def lost(n):
        return defender("@m", *["protect.guard"] * n, m=STILL).aim().use("protect").end().lost("@")

    assert [lost(n) for n in range(3)] == [13, 12, 11]


@proves("protect.counter")
def test_protect_may_counter_melee_and_any_blow_taken_for_another():
    def chance(picture, n, foe):
        def counters(roll):
            field = defender(picture, *["protect.counter"] * n, roll=roll, m=foe)
            return field.aim().use("protect").end().lost("m") in (3, 6)

        return odds(counters)

    assert [chance("@m", n, STILL) for n in range(3)] == [0, 10, 20]
    assert (chance("@x..m", 1, SNIPER), chance("@...m", 1, SNIPER)) == (10, 0)


@proves("protect.rage")
def test_protect_may_give_a_rage_the_first_time():
    def rage(*upgrades):
        return defender("@xm #n#", *upgrades, rage=0).aim().use("protect").end().pool()

    assert (rage(), rage("protect.rage")) == (4, 5)


@proves("stun")
def test_stun_costs_5_and_takes_a_turn_from_a_foe():
    field = defender("@m").aim().use("stun", "m")
    assert (field.pool(), field.lost("m"), field.end().lost("@")) == (9, 0, 0)
    assert field.end(2).lost("@") == 6
    assert odds(lambda roll: defender("@e", roll=roll).use("stun", "e").has("e", "stunned")) == 25
    assert defender("@a", rage=4).plan("stun", "a").refusal == "It takes 5 Rage."
    assert span(defender, "stun") == (1, 1)


@proves("stun.longer")
def test_stun_s_chance_over_100_buys_more_turns():
    def turns(n, roll):
        field = defender("@a", *["stun.longer"] * n, roll=roll)
        return field.use("stun", "a").turns_with("a", "stunned")

    assert [(turns(n, 50), turns(n, 49)) for n in (1, 2, 3)] == [(1, 2), (2, 2), (2, 3)]


@proves("stun.slow", "stun.cripple")
def test_an_elite_that_resists_a_stun_may_be_slowed_or_crippled():
    elite = evolve(STILL, rank="elite", speed=6)
    field = defender("@e", "stun.slow", e=elite).use("stun", "e")
    assert (field["e"].speed, field.turns_with("e", "slowed"), field["e"].speed) == (2, 1, 6)
    field = defender("@e", "stun.cripple", e=elite).aim().use("stun", "e")
    assert (field.end().lost("@"), field.end().lost("@")) == (7, 7 + 15)
    assert not defender("@e", "stun.slow", roll=LUCKY).use("stun", "e").has("e", "slowed")


@proves("rally", "rally.heal", "rally.own", "rally.range")
def test_rally_heals_4_for_3_rage():
    for n, healed in enumerate((4, 5, 6)):
        field = defender("@x", *["rally.heal"] * n).use("rally", "x")
        assert (field.gained("x"), field.pool()) == (healed, 7)
    assert defender("@").use("rally", "@").gained("@") == 4
    assert defender("@", "rally.own").use("rally", "@").gained("@") == 6
    assert defender("@x", "rally.own").use("rally", "x").gained("x") == 4
    assert span(defender, "rally", at="x") == (1, 1)
    assert span(defender, "rally", "rally.range", at="x") == (1, 4)


@proves("rally.spread")
def test_rally_may_spread_3_cells():
    def healed(roll):
        return defender("@x..yz", "rally.spread", roll=roll).use("rally", "x").gained("xyz")

    assert (healed(49), healed(50)) == ([4, 4, 0], [4, 0, 0])


@proves("charge", "charge.damage")
def test_charge_goes_exactly_3_through_a_foe_for_7():
    for n, damage in enumerate((7, 8, 9)):
        field = defender("@a.*", *["charge.damage"] * n).use("charge", "*")
        assert (field.picture, field.lost("a"), field.pool()) == (".a.@", damage, 4)
    assert span(defender, "charge", at=".") == (3, 3)
    assert defender("@.. a.*").use("charge", "*").lost("a") == 7
    assert defender("@ab*").use("charge", "*").lost("ab") == [7, 0]
    assert defender("@#.*", "charge.leap").plan("charge", "*").refusal


@proves("charge.leap")
def test_charge_may_leap_a_chasm_but_not_end_in_it():
    assert defender("@::*").plan("charge", "*").refusal
    assert defender("@::*", "charge.leap").use("charge", "*").picture == ".::@"
    assert defender("@..:", "charge.leap").plan("charge", (3, 0)).refusal


@proves("charge.knock", "charge.crush")
def test_charge_may_knock_a_foe_to_a_farther_cell():
    assert defender("@..a.").plan("charge", "a").refusal
    assert defender("@..ab", "charge.knock").plan("charge", "a").refusal
    field = defender("@..a.", "charge.knock").use("charge", "a")
    assert (field.picture, field.lost("a")) == ("...@a", 0)
    assert defender("@..a.", "charge.knock", "charge.crush").use("charge", "a").lost("a") == 7
    fields = [defender("..... @..a. .....", "charge.knock", roll=roll) for roll in (0, 50, 99)]
    assert {field.use("charge", "a")["a"].at for field in fields} == {(3, 0), (4, 1), (3, 2)}
