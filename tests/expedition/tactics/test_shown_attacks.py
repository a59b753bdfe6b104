"""Foes commit to attacks and show them. What is shown lands, unless the party changes it."""

from collections import Counter

import pytest
from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.engine.events import Damaged
from crawl_py.engine.step import step
from crawl_py.expedition.bot_counts import fates_of_attacks
from crawl_py.expedition.tactics import attacking
from crawl_py.expedition.tactics.commands import EndPhase, Undo, Walk
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.events import Covered
from crawl_py.expedition.tactics.foresight import foresee
from crawl_py.expedition.tactics.intents import incoming, shown_attacks
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.view import battle_view
from tests.expedition.tactics.field import DUMMY, MAULER, SNIPER, Field
from tests.expedition.tactics.test_battles import battle, whim

ROOTED = evolve(MAULER, speed=0)
WEBBER = evolve(DUMMY, attack=Attack("bite", 8, holds=True))
MODULE = evolve(DUMMY, id="turret", health=20, traits=("structure", "wired"))


def armed(**attack):
    return evolve(DUMMY, attack=Attack("hit", 8, **attack))


@pytest.mark.parametrize(
    ("attack", "picture", "marks"),
    [
        ({}, "... m@. ...", "... m!. ..."),
        ({"shape": "arc"}, "... m@. .#.", ".!. m!. .#."),
        ({"shape": "ring"}, "... .m@ ...", ".!. !m! .!."),
        ({"radius": 1}, "... m@. ...", ".!. m!! .!."),
        ({"shape": "line", "range": 4}, "m.@:..", "m!!!!."),
        ({"shape": "line", "range": 4}, "m.@#..", "m!!#.."),
        ({"range": 3, "radius": 1}, "..... m..@.", "...!. m.!!!"),
    ],
)
def test_each_shape_marks_its_cells(attack, picture, marks):
    assert Field("archer", picture, m=armed(**attack)).aim().marked == marks


def test_a_foe_moves_and_aims_in_one_phase_and_strikes_in_the_next():
    field = Field("archer", "@...m").end()
    assert (field.marked, field.lost("@"), field.end().lost("@")) == ("!m...", 0, 8)


def test_it_hits_the_cell_and_not_the_hero_it_meant():
    field = Field("archer", "*@..m x....", m=SNIPER).aim().walk("*")
    assert field.walk((1, 0), by="x").end().lost("@x") == [0, 8]


def test_a_push_or_a_pull_takes_the_marks_along_onto_another_foe():
    field = Field("healer", "..x..a. @.m....", "smite.range", "smite.push", m=ROOTED)
    assert field.walk((0, 0)).walk((0, 1)).aim().marked == "..!..a. @.m...."
    assert field.use("smite", "m").marked == "..x..!. @....m."
    assert field.end().lost("xa") == [0, 8]
    field = Field("wizard", "@....m .a...x", m=ROOTED).aim().use("pull", "m")
    assert (field.marked, field.end().lost("xa")) == ("@m.... .!...x", [0, 8])


@pytest.mark.parametrize(("calling", "ability"), [("wizard", "ice-bolt"), ("healer", "fear")])
def test_a_stun_or_a_fright_removes_the_attack(calling, ability):
    field = Field(calling, "@m", m=ROOTED).aim().use(ability, "m")
    assert (field.marked, field.end().lost("@")) == ("@m", 0)


def test_attacks_land_together_so_one_that_a_friend_kills_still_strikes():
    field = Field("wizard", "@....m .n...x .y....", m=ROOTED, n=ROOTED).aim().set_hp("n", 1)
    field.use("pull", "m").end()
    assert field.is_dead("n") and field.lost("y") == 8


def test_no_foe_aims_at_another_or_stops_under_its_attack():
    drake = armed(shape="line", range=5)
    assert Field("archer", "@.a.m", m=drake).aim().marked == "@.a.m"
    assert Field("archer", "m..@. ..n..", m=drake).aim().picture == "m..@. ...n."


def test_a_magic_wall_stops_a_line_unless_somebody_will_break_it():
    field = Field("summoner", "@.*.m", m=armed(shape="line", range=5)).aim().use("magic-wall", "*")
    assert field.marked == "@.!!m"
    assert field.walk("*").marked == "!!!!m"


def test_an_attack_gives_away_a_foe_in_hiding_or_out_of_sight():
    assert Field("archer", "@m", m=evolve(ROOTED, traits=("lurks",))).aim().marked == "!m"
    assert len(Field("archer", "@.......m", m=armed(range=9), lit=False).aim().view.foes) == 1


def test_walking_out_of_a_blow_costs_the_ability_and_out_of_a_shot_does_not():
    field = Field("healer", "*@m").aim().walk("*")
    assert not field["@"].can_act and field.do(Undo(field.hero))["@"].can_act
    assert (
        "no ability left" in field.use("smite", "m").refuses(Walk(field.hero, field.cell("*")))[0]
    )
    assert Field("healer", "*@.m", m=SNIPER).aim().walk("*")["@"].can_act


@pytest.mark.parametrize(
    ("friend", "ability", "aim"),
    [
        ("wizard", "ice-bolt", "m"),
        ("wizard", "pull", "m"),
        ("wizard", "invisibility", "@"),
        ("healer", "fear", "m"),
        ("healer", "renewal", "@"),
    ],
)
def test_one_who_is_held_cannot_walk_until_a_friend_breaks_the_grip(friend, ability, aim):
    field = Field("archer", "*@m ... ..x", m=WEBBER, x=friend).aim()
    assert "is held" in field.refuses(Walk(field.hero, field.cell("*")))[0]
    assert field.use(ability, aim, by="x").walk("*")["@"].can_act


def test_a_rally_breaks_a_grip_for_one_phase():
    field = Field("defender", "*@m", m=WEBBER, pools={"rage": 3}).aim().use("rally", "@")
    assert field.view.board.grip_on(field["@"]) == ""
    assert field.end().view.board.grip_on(field["@"]) == "held"


def test_a_protector_s_share_is_shown_as_his():
    field = Field("defender", "@xm", m=ROOTED).aim()
    assert incoming(field.view.board) == {field.ids["x"]: 8}
    assert incoming(field.use("protect").view.board) == {field.hero: 6}  # Less 35%, rounded up.


@pytest.mark.parametrize(
    ("calling", "ability", "picture"),
    [("archer", "force-shot", "@..a.:."), ("wizard", "pull", "@.:..a")],
)
def test_a_chasm_kills_halves_an_elite_and_spares_a_flier(calling, ability, picture):
    def lost(foe):
        field = Field(calling, picture, a=foe)
        shown = field.plan(ability, "a").toll(field.ids["a"])[0]
        assert min(100, shown) == field.use(ability, "a").lost("a")
        return field.lost("a") - (7 if calling == "archer" and not field.is_dead("a") else 0)

    kinds = DUMMY, evolve(DUMMY, rank="elite"), evolve(DUMMY, traits=("flying",))
    assert list(map(lost, kinds)) == [100, 50, 0]


def test_a_slime_that_falls_leaves_nothing_and_a_friend_does_not_fall():
    assert Field("wizard", "@.:.a", a="slime").use("pull", "a").view.foes == []
    assert Field("wizard", "@.:..x").use("pull", "x").picture == "@.:x.."


def test_a_module_stuns_a_foe_that_is_thrown_at_it_and_has_the_credit():
    field = Field("wizard", "@.x..a", x=MODULE).use("pull", "a")
    (blow,) = field.saw(Damaged)
    assert (blow.source.kind, blow.amount, field.has("a", "stunned")) == ("turret", 10, True)


def random_phases(seed):
    """Plays at random. Gives the board before each command, the command, and its events."""
    world, rng = battle(seed, foes=7, upgrades=8), Rng(seed, "whims")
    for _ in range(90):
        view = battle_view(world)
        if view.calm or world.ending:
            return
        command = whim(rng, view)
        yield view.board, command, step(world, command)


def check_shown_attacks(seeds):
    fates = Counter()
    for board, command, events in (moment for seed in seeds for moment in random_phases(seed)):
        if not isinstance(command, EndPhase):
            continue
        fates += fates_of_attacks(board, events)
        marked = {shown.foe.id: shown.cells for shown in shown_attacks(board)}
        covering = {event.actor.id for event in events if isinstance(event, Covered)}
        for blow in (e for e in events if isinstance(e, Damaged) and e.cause != "poisoning"):
            if blow.source.side == FOES and blow.target.id not in covering:
                victim = board.units.get(blow.target.id)
                assert set(victim.cells if victim else [blow.at]) & set(marked[blow.source.id])
    assert fates["broken"] == 0
    return fates


def test_in_random_play_every_blow_falls_where_it_was_shown():
    assert check_shown_attacks(range(8))["kept"] > 150


def test_that_check_notices_an_attack_that_strays(monkeypatch):
    def strayed(board, foe):
        shown = honest(board, foe)
        return shown and shown._replace(cells=shown.cells[1:])

    honest = attacking.shown_attack
    monkeypatch.setattr(attacking, "shown_attack", strayed)
    with pytest.raises(AssertionError):
        check_shown_attacks([0])


@pytest.mark.parametrize("ability", ["pull", "ice-bolt", "zap"])
def test_a_preview_shows_the_attacks_as_the_ability_leaves_them(ability):
    field = Field("wizard", "@...m .a..x", m=ROOTED).aim().set_hp("m", 6)
    foreseen = foresee(field.view.board, field.hero, ability, field.plan(ability, "m"))
    after = field.use(ability, "m").view.board
    assert (
        incoming(foreseen) == incoming(after) == ({field.ids["a"]: 8} if ability == "pull" else {})
    )
