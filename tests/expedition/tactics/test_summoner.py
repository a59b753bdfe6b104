from attrs import evolve

from crawl_py.expedition.tactics.events import RaisingFoiled
from tests.expedition.tactics.field import DUMMY, LUCKY, MAULER, SNIPER, Field, odds, proves, span


def summoner(picture, *upgrades, **more):
    return Field("summoner", picture, *upgrades, **more)


def dire(field, ability, aim="*"):
    """A summon that has taken one turn, and has just been made dire."""
    field.use(ability, aim).end()
    return field.use(ability, field.summons[0].at)


def souls(field):
    return field.pool("souls"), field.pool("dire")


def turns_taken(field):
    """A summon vanishes as the round after its last turn begins."""
    rounds = 0
    while field.summons and rounds < 20:
        rounds += 1
        field.end()
    return rounds - 1


def test_a_kill_by_anyone_gives_her_souls_and_an_elite_s_are_dire():
    def after(foe):
        return souls(summoner("@x..a", a=foe).set_hp("a", 1).use("longshot", "a", by="x"))

    assert [after(foe) for foe in ("spider", "ogre", "elite-drake")] == [(5, 2), (6, 2), (4, 3)]


def test_her_summons_end_with_her():
    field = summoner("x#m@*").set_hp("@", 1).use("magic-wall", "*").end(2)
    assert (field.is_dead("@"), field.summons) == (True, [])


@proves("item.orb")
def test_the_orb_adds_2_health_to_summons():
    fields = [summoner("@*", *["item.orb"] * n).use("sledge-monkey", "*") for n in range(4)]
    assert [field.summons[0].hp for field in fields] == [8, 10, 12, 14]


@proves("item.amulet")
def test_the_amulet_may_make_a_soul_dire():
    def chance(n):
        def is_dire(roll):
            field = summoner("@x..a", *["item.amulet"] * n, roll=roll).set_hp("a", 1)
            return souls(field.use("longshot", "a", by="x")) == (4, 3)

        return odds(is_dire)

    assert [chance(n) for n in range(4)] == [0, 5, 10, 15]


@proves("item.shawl")
def test_the_shawl_may_stop_a_skeleton_being_raised_within_7():
    def chance(n, picture="@.......a"):
        def stops(roll):
            field = summoner(picture, *["item.shawl"] * n, roll=roll, a="necromancer").end()
            return field.saw(RaisingFoiled) and len(field.view.foes) == 1

        return odds(stops)

    assert ([chance(n) for n in range(4)], chance(3, "@........a")) == ([30, 40, 50, 60], 0)


@proves("doom-scarab", "doom-scarab.damage", "doom-scarab.speed")
def test_a_scarab_is_free_runs_4_a_turn_and_bites_for_4():
    field = summoner("@.......a").use("doom-scarab", "a")
    assert (field.picture, souls(field), field.end().picture) == ("@b......a", (4, 2), "@....b..a")
    assert (field.end().lost("a"), field.summons) == (4, [])
    assert summoner("@..a", "doom-scarab.damage").use("doom-scarab", "a").end().lost("a") == 5
    fields = [summoner("@.......*", *["doom-scarab.speed"] * n) for n in (1, 2)]
    assert [field.use("doom-scarab", "*").end().summons[0].at.x for field in fields] == [6, 7]
    assert span(summoner, "doom-scarab", at=".") == (1, 8)


def test_a_scarab_rounds_walls_passes_allies_and_bites_the_first_foe_in_its_way():
    assert summoner("@.#a #...").use("doom-scarab", "a").end().lost("a") == 4
    assert summoner("@.x.ab").use("doom-scarab", "b").end().lost("xab") == [0, 4, 0]
    assert summoner("@....x.a").use("doom-scarab", "a").end().picture == "@...bx.a"


def test_a_scarab_tracks_its_mark_and_bites_a_foe_that_treads_on_it():
    field = summoner("@...m... ####.### ####.### ####.###").give("m", "feared", 2)
    assert field.use("doom-scarab", "m").end(2).lost("m") == 4
    assert summoner("@...m").use("doom-scarab", "m").end().lost("m") == 4


def test_a_scarab_ends_with_the_phase_in_which_it_arrives_or_takes_its_third_turn():
    field = summoner("@..*.").use("doom-scarab", "*")
    assert (field.end().picture, field.end().picture) == ("@..b.", "@....")
    field = summoner("@......... #########. *.........").use("doom-scarab", "*")
    assert (len(field.end(3).summons), field.end().summons) == (1, [])


@proves("doom-scarab.blast", "doom-scarab.fly")
def test_a_scarab_may_burst_and_may_fly():
    field = summoner("@..a #cb.", "doom-scarab.blast").use("doom-scarab", "a").end()
    assert field.lost("abc") == [6, 2, 0]
    assert summoner("@.::a").use("doom-scarab", "a").end().lost("a") == 0
    assert summoner("@.::a", "doom-scarab.fly").use("doom-scarab", "a").end().lost("a") == 4


@proves("magic-wall", "magic-wall.health", "magic-wall.turns")
def test_a_wall_of_10_stops_foes_for_3_turns_for_1_soul():
    field = summoner("@.*.m").use("magic-wall", "*")
    assert (souls(field), field.end(2).picture, field.summons[0].hp) == ((3, 2), "@.=m.", 2)
    assert summoner("@*", "magic-wall.health").use("magic-wall", "*").summons[0].hp == 15
    assert turns_taken(summoner("@*").use("magic-wall", "*")) == 3
    assert turns_taken(summoner("@*", "magic-wall.turns").use("magic-wall", "*")) == 5


def test_the_party_pass_and_shoot_through_a_wall_which_breaks_under_anyone():
    field = summoner("x@*.a").use("magic-wall", "*")
    assert field.use("longshot", "a", by="x").lost("a") == 5
    assert field.walk("*").end().summons == []


def test_a_fourth_wall_replaces_the_oldest():
    field = summoner("@1234", "magic-wall.turns")
    for cell in "1234":
        field.end().use("magic-wall", cell)
    assert (field.picture, span(summoner, "magic-wall", at=".")) == ("@.===", (1, 4))


def test_a_tower_has_twice_the_health_does_7_within_3_and_starts_its_time_anew():
    field = dire(summoner("@*..ab"), "magic-wall")
    assert (souls(field), field.summons[0].hp, field.summons[0].name) == ((3, 1), 20, "magic tower")
    assert (turns_taken(field), field.lost("ab")) == (3, [21, 0])
    field = summoner("@*", pools={"dire": 0}).use("magic-wall", "*").end()
    assert field.plan("magic-wall", "*").refusal == "It takes 1 Dire Soul."


@proves("magic-wall.thorns", "magic-wall.sentinel")
def test_a_wall_may_hurt_its_attackers_and_stop_passers_by():
    def lost(n, foe=MAULER):
        field = summoner("@*m", *["magic-wall.thorns"] * n, m=foe)
        return field.use("magic-wall", "*").end(2).lost("m")

    assert ([lost(n) for n in range(3)], lost(2, SNIPER)) == ([0, 2, 4], 0)

    def columns(roll):
        field = summoner("#.*### @...mn", "magic-wall.sentinel", roll=roll)
        return field.use("magic-wall", "*").end()["m"].at.x

    assert (columns(49), columns(50)) == (2, 1)


@proves("sledge-monkey", "sledge-monkey.damage", "sledge-monkey.turns", "sledge-monkey.health")
def test_a_monkey_of_8_hits_for_4_on_each_of_3_turns_for_2_souls():
    def monkey(*upgrades):
        return summoner("@*..a", *upgrades).use("sledge-monkey", "*")

    assert (souls(monkey()), monkey().lost("a"), monkey().summons[0].hp) == ((2, 2), 0, 8)
    assert (len(monkey().end(3).summons), monkey().end(4).summons) == (1, [])
    assert [monkey(*["sledge-monkey.damage"] * n).end(5).lost("a") for n in range(3)] == [
        12,
        15,
        18,
    ]
    assert monkey("sledge-monkey.turns").end(6).lost("a") == 16
    assert monkey("sledge-monkey.health").summons[0].hp == 11
    assert span(summoner, "sledge-monkey", at=".") == (1, 1)
    field = summoner("1@2").use("sledge-monkey", "1").end().use("sledge-monkey", "2")
    assert field.picture == ".@m"


@proves("sledge-monkey.speed")
def test_a_monkey_runs_6():
    def run(*upgrades):
        field = summoner("@*" + "." * 20 + "a", *upgrades).use("sledge-monkey", "*")
        return field.end().summons[0].at.x - 1

    assert (run(), run("sledge-monkey.speed")) == (6, 8)


def test_a_megaton_monkey_has_16_health_speed_8_and_does_8_to_a_cross():
    field = dire(summoner("##b## @*acd ##x##"), "sledge-monkey")
    assert (field.summons[0].hp, field.summons[0].speed) == (16, 8)
    assert field.end().lost("abcdx") == [4 + 8, 8, 8, 0, 0]


@proves("roving-eye", "roving-eye.turns", "roving-eye.speed", "roving-eye.vision")
def test_an_eye_flies_8_and_sees_10_for_4_turns_for_1_soul():
    def eye(*upgrades):
        picture = "@.::" + "." * 10 + "*" + "." * 25
        return summoner(picture, *upgrades, lit=False).use("roving-eye", "*")

    field = eye().end()
    assert (souls(field), field.summons[0].hp, field.summons[0].at.x) == ((3, 2), 5, 9)
    assert (max(field.view.board.sight).x, field.end(2).summons[0].at.x) == (19, 14)
    assert (turns_taken(eye()), turns_taken(eye("roving-eye.turns"))) == (4, 6)
    assert eye("roving-eye.speed").end().summons[0].at.x == 13
    assert max(eye("roving-eye.vision").view.board.sight).x == 39


def test_an_eye_is_hidden_until_a_foe_walks_into_it():
    field = summoner("@*.m", m=SNIPER).use("roving-eye", "*").end(2)
    assert (field.lost("@"), field.summons[0].hidden) == (8, True)
    field = summoner("@*.m", m=evolve(MAULER, attack=None)).use("roving-eye", "*").end()
    assert not field.summons[0].hidden


@proves("roving-eye.afterimage")
def test_an_eye_s_sight_may_outlast_it():
    def turns(n):
        field = summoner("@" + "." * 12 + "*", *["roving-eye.afterimage"] * n, lit=False)
        field.use("roving-eye", "*").end(5)
        count = 0
        while field.cell("*") in field.view.board.sight:
            count += 1
            field.end()
        return count

    assert [turns(n) for n in range(3)] == [0, 2, 4]
    field = dire(summoner("@.......*", "roving-eye.afterimage", lit=False), "roving-eye")
    assert [field.cell("*") in field.end().view.board.sight for _ in range(3)] == [
        True,
        True,
        False,
    ]


def test_an_evil_eye_sees_all_and_does_10_to_a_square_of_25_as_the_phase_ends():
    far = "." * 20
    picture = f"@..*..b{far}c ....x..{far}. .a.....{far}."
    field = dire(summoner(picture, lit=False, c=evolve(DUMMY, traits=("lurks",))), "roving-eye")
    assert (field.summons[0].speed, field.summons[0].hp, len(field.view.foes)) == (0, 5, 3)
    assert (field.end().lost("abcx"), field.summons) == ([10, 0, 0, 0], [])


@proves("living-tree", "living-tree.health")
def test_a_tree_of_10_heals_3_around_it_on_each_of_2_turns_for_4_souls():
    field = summoner("@.*.y .x.a.").use("living-tree", "*")
    assert (souls(field), field.summons[0].hp) == ((0, 2), 10)
    assert (turns_taken(field), field.gained("@xy")) == (2, [0, 6, 0])
    assert summoner("@*", "living-tree.health").use("living-tree", "*").summons[0].hp == 20
    assert span(summoner, "living-tree", at=".") == (1, 4)
    field = summoner("1@2", pools={"souls": 8}).use("living-tree", "1").end()
    assert field.use("living-tree", "2").picture == ".@t"


def test_an_ancient_tree_heals_4_in_a_square_of_25_and_may_stun():
    def grown(roll):
        return dire(summoner("@.*..y ...... x...ab", roll=roll), "living-tree").end()

    assert (grown(LUCKY).summons[0].hp, grown(LUCKY).gained("@xy")) == (20, [4, 4, 0])
    assert odds(lambda roll: grown(roll).has("a", "stunned")) == 25
    assert not grown(LUCKY).has("b", "stunned")


@proves("living-tree.bounty", "living-tree.daze", "living-tree.wander")
def test_a_tree_may_heal_more_stun_its_attackers_and_wander():
    def healed(n):
        field = summoner("@*x", *["living-tree.bounty"] * n).use("living-tree", "*")
        return sum(field.end().gained("@x"))

    assert [healed(n) for n in range(3)] == [6, 7, 8]

    def dazed(roll):
        field = summoner("@.*m", "living-tree.daze", roll=roll).use("living-tree", "*")
        return field.end(2).turns_with("m", "stunned")

    assert (dazed(49), dazed(50)) == (1, 0)

    def wandered(picture):
        return summoner(picture, "living-tree.wander").use("living-tree", "*").end().gained("xy")

    assert wandered("@.*#....x ...#....y") == [3, 3]
    assert wandered("@.*#.....x ...#.....y") == [0, 0]


@proves("magic-wall.area")
def test_a_wide_wall_lies_across_the_way_and_its_tower_shoots_from_any_of_its_cells():
    field = summoner("..... @.*.m .....", "magic-wall.area").use("magic-wall", "*")
    assert sorted(field.summons[0].cells) == [(2, 0), (2, 1), (2, 2)]
    assert field.end()["m"].at.x == 3
    assert field.walk((2, 0)).end().summons == []
    field = summoner("..... @.*.. ..... ..... ..... ..a..", "magic-wall.area")
    assert field.use("magic-wall", "*").end().use("magic-wall", (2, 2)).end().lost("a") == 7


def test_a_tree_mends_the_crystal_and_modules():
    field = summoner("@*x", x=evolve(DUMMY, traits=("structure",))).set_hp("x", 50)
    assert field.use("living-tree", "*").end().gained("x") == 3
