import pytest

from tests.stage import run

ROOTED = ["stationary"]


def kind(monster, **changes):
    return {"monster": monster, **changes}


def rooted(monster, **changes):
    return kind(monster, traits=ROOTED, **changes)


def test_a_mender_heals_a_wounded_friend():
    log = run("@.b...a", "cast magic-dart at 2,0", "wait 6", a=rooted("orc-mender"))
    assert log.of("trick-played", trick="mend", actor="a", other="b")
    assert sum(r["hp"] for r in log.of("restored", target="b")) > 0


def test_a_mender_never_heals_itself():
    log = run("@..a", "cast magic-dart", "wait 8", a=rooted("orc-mender", hp=90))
    assert log.hurt() == "a"
    assert not log.of("trick-played")


def test_a_drummer_hastens_its_largest_friend_first():
    cast = {"a": rooted("war-drummer"), "b": rooted("rat"), "c": rooted("ogre")}
    log = run("@..bca", "wait 12", **cast)
    assert [r["target"] for r in log.of("status-began", status="haste")][:2] == ["c", "b"]


def test_a_corpse_rises_once_and_falls_with_its_raiser():
    cast = {"a": rooted("grave-robber", hp=1, ev=0), "b": rooted("rat", hp=1, ac=0)}
    picture = "@..b\n....\n...a"
    script = "cast magic-dart at 3,0", "wait 5", *["cast airstrike at 3,2"] * 3
    log = run(picture, *script, player={"hp": 500}, **cast)
    assert [r["other"] for r in log.of("trick-played", trick="raise")] == ["zombie"]
    assert log.of("faded", target="zombie")


def test_a_pike_strikes_over_a_friend_but_not_through_glass():
    pikeman = kind("gnoll-pikeman")
    assert run("@ba", "wait 5", a=pikeman).hurt(source="a") == "@"
    assert run("@=a", "wait 5", a=pikeman).hurt(source="a") == ""


def test_a_skirmisher_steps_back_after_each_blow_unless_cornered():
    stoat = kind("cave-stoat", speed=10)
    free, cornered = run("@a..", "wait 7", a=stoat), run("@a#", "wait 7", a=stoat)
    assert [r["to"] for r in free.of("move", actor="a")][:2] == [[2, 0], [1, 0]]
    assert len(cornered.of("damage")) > 2 * len(free.of("damage")) - 2 > 0


def test_an_ambusher_waits_until_it_is_hurt_or_neared():
    log = kind("snapping-log")
    assert not run("@..a", "wait 9", a=log).of("move", actor="a")
    assert run("@..a", "move e", "wait 2", a=log).of("move", actor="a")
    assert run("@...a", "cast iron-shot", "wait 2", a={**log, "ev": 0, "hp": 500}).of(
        "move", actor="a"
    )


def test_a_crier_fetches_a_sleeper_from_out_of_sight():
    picture = "@..a..........b"
    cast = {"a": kind("goblin-crier"), "b": kind("orc", asleep=True)}
    log = run(picture, "wait 5", "reload", "wait 8", **cast)
    assert len(log.of("trick-played", trick="fetch", other="b")) == 1
    assert run(picture, "wait 24", **cast).of("sighted")[-1]["foes"] == ["b"]


def test_a_crier_with_nobody_to_fetch_fights():
    assert run("@..a", "wait 6", a=kind("goblin-crier")).hurt() == "@"


def test_a_wounded_ooze_splits_and_gains_no_health_by_it():
    log = run("@....a.", "cast magic-dart", "wait", a=kind("ochre-ooze", hp=100))
    halves = [actor["hp"] for actor in log.state["actors"] if actor["id"] != "@"]
    assert len(halves) == 2
    assert sum(halves) == 100 - log.of("damage")[0]["amount"]


def test_an_imp_leaves_fire_where_it_has_been():
    log = run("@b...a", "wait 2", a=kind("cinder-imp", speed=10), b=rooted("rat"), seed=1)
    left = {tuple(r["from"]) for r in log.of("move", actor="a")}
    assert left
    assert left == {tuple(cloud["at"]) for cloud in log.state["clouds"]}


def test_a_priest_smites_over_heads():
    assert run("@bc.a", "wait 20", a=rooted("orc-priest")).hurt(cause="smiting") == "@"


def test_a_hex_is_not_renewed_while_it_lasts():
    log = run("@...a", "wait 60", a=rooted("maudlin"), player={"hp": 2000})
    casts = log.of("cast", spell="leaden-limbs")
    assert len(casts) > 1
    assert len(casts) == len(log.of("status-began", status="slow")) + len(
        log.of("missed", cause="leaden-limbs")
    )


ROOM = """
    .........
    .........
    ..@{}
    .........
    .........
"""


def until_marked(monster, row):
    """The picture and the script that end just as cells are marked."""
    picture = ROOM.format(row)
    for turns in range(1, 30):
        script = ["wait"] * turns
        if marked := run(picture, *script, a=monster, player={"hp": 999}).of("cells-marked"):
            return picture, script, {tuple(cell) for cell in marked[0]["cells"]}
    raise AssertionError("nothing was marked")


@pytest.mark.parametrize(
    ("monster", "row", "cells", "escape"),
    [
        ("orc-knight", "a.....", {(2, 1), (2, 2), (2, 3), (3, 1), (3, 3)}, "w"),
        ("cyclops", "...a..", {(2, y) for y in range(5)}, "e"),
        ("puffball", "a.....", {(x, y) for x in (2, 3, 4) for y in (1, 2, 3)} - {(3, 2)}, "w"),
        ("changeling", "...a..", {(2, 1), (1, 2), (2, 2), (3, 2), (2, 3)}, "nw"),
    ],
)
def test_a_marked_attack_falls_on_one_who_stays_and_misses_one_who_steps(
    monster, row, cells, escape
):
    foe = rooted(monster, speed=10)
    picture, script, marked = until_marked(foe, row)
    assert marked == cells
    for action, caught in (("wait", True), (f"move {escape}", False)):
        log = run(picture, *script, action, a=foe, player={"hp": 999})
        assert [r["caught"] for r in log.of("marks-struck")] == [caught]
        assert (log.actor("a") is None) == (monster == "puffball")


def test_a_changeling_trades_places():
    foe = kind("changeling")
    log = run(ROOM.format(".....a"), "wait 5", a=foe, seed=1)
    hero, changeling = log.of("move", gait="blink")[:2]
    assert (hero["from"], hero["to"]) == (changeling["to"], changeling["from"])


@pytest.mark.parametrize(("picture", "shoots"), [("@c", False), ("@_c", True)])
def test_an_archer_does_not_shoot_at_a_neighbour(picture, shoots):
    log = run(picture, "wait 12", c={"monster": "centaur", "traits": ["stationary"]})
    assert bool(log.of("cast", spell="arrow")) == shoots
