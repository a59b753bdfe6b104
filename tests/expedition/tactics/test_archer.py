from crawl_py.expedition.tactics.party import move_party, room_discovered
from crawl_py.expedition.tactics.staging import empty_field
from tests.expedition.tactics.field import LUCKY, UNLUCKY, Field, odds, of, proves, span


def archer(picture, *upgrades, **more):
    return Field("archer", picture, *upgrades, **more)


def damage(ability, *upgrades, picture="@..a...", roll=UNLUCKY):
    return archer(picture, *upgrades, roll=roll).use(ability, "a").lost("a")


def arrows(field):
    return [field.pool(kind) for kind in ("piercing", "fire", "force")]


def test_an_arrow_meets_the_first_foe_or_wall_and_does_nothing_within_2():
    assert archer("@..ab").use("longshot", "b").lost("ab") == [5, 0]
    assert archer("@.a.b").use("longshot", "b").lost("ab") == [0, 0]
    assert archer("@..#a").use("longshot", "a").lost("a") == 0
    assert archer("@x::a").use("longshot", "a").lost("xa") == [0, 5]


def test_he_may_shoot_into_the_dark():
    field = archer("@.......a.*", lit=False)
    assert (field.view.foes, field.plan("longshot", "*").effects) == ([], ())
    assert field.use("longshot", "*").lost("a") == 3


@proves("item.bow")
def test_the_bow_adds_to_every_arrow():
    assert [damage("longshot", *["item.bow"] * n) for n in range(4)] == [5, 6, 7, 8]
    others = ("piercing-shot", "fire-shot", "force-shot", "rapid-shot")
    assert [damage(shot, "item.bow") for shot in others] == [6, 10, 8, 18]


@proves("item.quiver")
def test_arrows_come_back_with_rooms_and_floors_up_to_the_quiver():
    field = archer("@", pools={"fire": 2})
    room_discovered(field.world)
    assert arrows(field) == [8, 3, 8]
    for n in range(4):
        field = archer("@", *["item.quiver"] * n, pools={"fire": 2})
        move_party(field.world, empty_field(["."]).level, field.cell("@"))
        assert arrows(field) == [8 + n] * 3


@proves("item.gloves")
def test_the_gloves_may_kill_a_drake():
    def chance(n, family="drake"):
        def kills(roll):
            field = archer("@..a", *["item.gloves"] * n, roll=roll, a=of(family))
            return field.use("longshot", "a").is_dead("a")

        return odds(kills)

    assert ([chance(n) for n in range(4)], chance(3, "ogre")) == ([10, 15, 20, 25], 0)


@proves("longshot", "longshot.damage", "longshot.steady")
def test_longshot_does_5_and_2_less_beyond_6():
    assert span(archer, "longshot") == (3, 24)
    assert [damage("longshot", picture=p) for p in ("@.....a", "@......a")] == [5, 3]
    assert damage("longshot", "longshot.damage") == 6
    assert damage("longshot", "longshot.steady", picture="@.........a") == 5
    assert arrows(archer("@..a").use("longshot", "a")) == [8, 8, 8]


@proves("longshot.crit", "longshot.multiplier")
def test_longshot_s_critical_hits():
    def chance(n):
        return odds(lambda roll: damage("longshot", *["longshot.crit"] * n, roll=roll) == 10)

    assert [chance(n) for n in range(3)] == [5, 10, 15]
    assert damage("longshot", "longshot.multiplier", roll=LUCKY) == 15


@proves("piercing-shot", "piercing-shot.last", "piercing-shot.victims", "piercing-shot.range")
def test_piercing_shot_hits_three_in_a_row():
    def lost(*upgrades, picture="@..abcd"):
        return archer(picture, *upgrades).use("piercing-shot", "d").lost("abcd")

    assert lost() == [5, 5, 5, 0]
    assert lost("longshot.damage") == [6, 6, 6, 0]
    assert lost("piercing-shot.last") == [5, 5, 8, 0]
    assert lost("piercing-shot.victims") == [5, 5, 5, 5]
    assert lost(picture="@.a.bcd") == [0, 0, 0, 0]
    assert arrows(archer("@..a").use("piercing-shot", "a")) == [7, 8, 8]
    spans = [span(archer, "piercing-shot", *["piercing-shot.range"] * n) for n in range(3)]
    assert spans == [(3, 6), (3, 8), (3, 10)]


@proves("piercing-shot.crit", "rapid-shot.crit")
def test_piercing_and_rapid_shots_may_borrow_longshot_s_critical_hits():
    for shot, plain in (("piercing-shot", 5), ("rapid-shot", 15)):
        learnt = f"{shot}.crit", "longshot.crit", "longshot.multiplier"
        assert damage(shot, roll=LUCKY) == plain
        assert [damage(shot, *learnt, roll=roll) for roll in (9, 10)] == [3 * plain, plain]


@proves("fire-shot", "fire-shot.damage", "fire-shot.range")
def test_fire_shot_does_4_more_within_8():
    assert [damage("fire-shot", *["fire-shot.damage"] * n) for n in range(4)] == [9, 10, 11, 12]
    assert arrows(archer("@..a").use("fire-shot", "a")) == [8, 7, 8]
    assert span(archer, "fire-shot") == (3, 8)
    assert span(archer, "fire-shot", "fire-shot.range") == (3, 11)
    assert archer("@..a", pools={"fire": 0}).plan("fire-shot", "a").refusal


@proves("fire-shot.light")
def test_fire_shot_lights_3_cells_for_3_turns_and_half_as_far_after_half_of_them():
    def glow(*upgrades):
        field = archer("@.......*.......", *upgrades, lit=False).use("fire-shot", "*")
        radii = []
        while (farthest := max(field.view.board.sight).x) >= 8:
            radii.append(farthest - 8)
            field.end()
        return radii

    assert (glow(), glow("fire-shot.light")) == ([3, 3, 1], [5, 5, 5, 2, 2])


@proves("force-shot", "force-shot.damage", "force-shot.push", "force-shot.point-blank")
def test_force_shot_does_2_more_and_knocks_back_3():
    field = archer("@..a.......").use("force-shot", "a")
    assert (field.picture, field.lost("a"), arrows(field)) == ("@.....a....", 7, [8, 8, 7])
    assert damage("force-shot", "force-shot.damage") == 8
    assert archer("@..a.......", "force-shot.push").use("force-shot", "a")["a"].at.x == 9
    assert span(archer, "force-shot") == (3, 6)
    assert span(archer, "force-shot", "force-shot.point-blank") == (1, 6)
    assert damage("force-shot", "force-shot.point-blank", picture="@a...") == 7


@proves("force-shot.impact")
def test_a_foe_stopped_short_takes_2_more():
    for picture in ("@..a..#", "@..ab.."):
        lost = [damage("force-shot", *["force-shot.impact"] * n, picture=picture) for n in range(3)]
        assert lost == [9, 11, 13]


@proves("rapid-shot", "rapid-shot.arrows", "rapid-shot.range")
def test_rapid_shot_spends_3_arrows_of_any_kind_on_3_hits():
    field = archer("@..a", pools={"piercing": 1, "fire": 0, "force": 2}).use("rapid-shot", "a")
    assert (field.lost("a"), arrows(field)) == (15, [0, 0, 0])
    assert field.end().plan("rapid-shot", "a").refusal == "It takes 3 arrows."
    field = archer("@..a", "rapid-shot.arrows").use("rapid-shot", "a")
    assert (field.lost("a"), sum(arrows(field))) == (20, 20)
    assert span(archer, "rapid-shot") == (3, 5)
    assert span(archer, "rapid-shot", "rapid-shot.range") == (3, 7)
    assert damage("rapid-shot", "rapid-shot.range", picture="@......a") == 15


@proves("rapid-shot.stray", "rapid-shot.thrift")
def test_rapid_shot_may_stray_and_may_save_an_arrow():
    def shot(upgrade, roll):
        return archer("@..ab ....c", upgrade, roll=roll).use("rapid-shot", "a")

    assert [shot("rapid-shot.stray", r).lost("abc") for r in (24, 25)] == [[15, 5, 0], [15, 0, 0]]
    assert [sum(arrows(shot("rapid-shot.thrift", roll))) for roll in (49, 50)] == [22, 21]
