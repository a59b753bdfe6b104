"""No key that may be held down costs a hero unwarned, and one harm never runs into the next."""

import pytest

from crawl_py.delve.commands import Choose
from crawl_py.delve.game import Game
from crawl_py.delve.rules import party
from crawl_py.delve.setup import Recruit, Setup
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import TrapKind
from tests.delve.seats import ENTER, showing, words
from tests.delve.stage import CONTENT, Stage, n, reloaded


def test_enter_stops_before_the_leviathan_s_cold_and_blows_could_kill(home):
    stage = Stage(level=10, place="depths").meet("bone-leviathan").dice(1)
    assert "This round could kill" in showing(home, stage.game).type(*[ENTER] * 12)
    assert stage.play.fight.round > 1 and len(stage.play.heroes) == 4


def test_enter_does_not_run_from_a_win_over_wanderers_into_an_ambush(home):
    stage = Stage()
    stage.play.dungeon.heading = stage.play.dungeon.exits[0].id
    stage.meet(count=1).dice(5)
    stage.d.life = 1
    stage.game.settle()
    assert "Going on could kill D" in showing(home, stage.game).type(*[ENTER] * 5)
    assert stage.view.stage == "explore" and len(stage.view.chart.tiles) == 1


def breath(*fail, who="all"):
    return (fx.Save("fire", 4, fail, who=who),)


HURT = fx.Hurt(n("1d3"))


@pytest.mark.parametrize(
    ("foe", "most"),
    [
        ({"each_round": breath(HURT)}, 1 + 3),
        ({"opening": breath(HURT), "each_round": breath(HURT, who="random")}, 1 + 3 + 3),
        ({"each_round": breath(HURT, who="rear")}, 1),
        ({"each_round": (fx.Chance(1, breath(HURT), breath(fx.Hurt())),)}, 1 + 3),
        ({"on_wound": (HURT,), "attacks": 5}, 2 * (1 + 3)),
        ({"on_defeat": breath(HURT)}, 3),
    ],
)
def test_all_that_a_round_could_do_to_the_first_in_line_is_counted(foe, most):
    stage = Stage(level=5).meet(**foe)
    stage.a.life = most + 1
    assert not stage.danger
    stage.a.life = most
    assert stage.danger == f"This round could kill A ({most} damage)."


def test_madness_and_drain_are_dangers_too():
    stage = Stage().meet(each_round=breath(fx.Madden(), who="last"))
    assert not stage.danger
    stage.d.madness = 1
    assert stage.danger == "This round could drive D mad."
    drainer = Stage().meet(on_wound=(fx.Do("minor-drain"),))
    assert drainer.danger == "This round could drain A's last level."


def test_so_are_a_deluded_friend_and_a_trial_s_blow():
    stage = Stage().meet(attacks=0)
    stage.a.life, stage.b.conditions["surrounded"] = 1, 2
    assert "kill A" in stage.danger
    trial = Stage().meet(reaction="trial").choose("parley")
    trial.a.life = 2
    assert trial.danger == "This round could kill A (2 damage)."


def test_so_are_the_blows_that_move_on_when_a_deluded_friend_kills_a_retainer():
    stage = Stage()
    porter = party.new_hero(stage.play, Recruit("porter"), 0, [])
    stage.campaign.heroes.append(porter)
    porter.life, stage.d.conditions["surrounded"] = 1, 2
    stage.meet()
    stage.play.fight.round, stage.foe.attacks = 3, 2  # Its blows are the fifth and the sixth.
    stage.b.life = 2
    assert stage.view.heroes[1].blows == 0 and "kill B" in stage.danger


def test_so_are_a_heavy_blow_and_the_walk_out():
    stage = Stage().meet(final=True)
    stage.a.life = 3
    assert stage.danger == "This round could kill A (3 damage)."
    stage = Stage().walk()
    stage.a.life, stage.play.dungeon.boss = 1, "slain"
    assert stage.danger.startswith("The walk out could kill A")


def test_a_trap_is_judged_by_its_own_damage():
    stage = Stage().amend(traps={"axe": TrapKind(name="axe", level=9, effects=(fx.Hurt(n(7)),))})
    assert stage.apply(fx.Trap("axe")).danger == "The trap could kill A (7 damage)."


@pytest.mark.parametrize("place", CONTENT.places)
def test_no_fight_or_trap_takes_a_hero_without_a_warning(place):
    """The routine choice is made whatever is said, so that the warnings are put to the proof."""
    losses = 0
    for seed in range(2):
        level = [n for n in (15, 10, 5, 1) if n >= CONTENT.places[place].min_level][-1 - seed % 2]
        game = Game.new(Setup(seed=seed, place=place, level=level))
        while not game.ending and game.turn < 80:
            view, danger = game.view, game.danger
            standing = len(game.play.heroes)
            game.do(Choose(view.choices[0].id))
            if len(game.play.heroes) < standing and view.stage in ("meeting", "fight", "trap"):
                losses += 1
                assert danger, (seed, game.log.messages[-12:])
    assert losses


def test_a_fight_on_the_way_ends_with_the_same_exit_first():
    stage = Stage()
    way = stage.play.dungeon.exits[-1]
    stage.play.dungeon.heading = way.id
    stage.meet().slay()
    assert len(stage.play.dungeon.tiles) == 1
    assert reloaded(stage.game).view.choices[0].label.endswith(way.mark)


def test_a_trap_sprung_at_a_door_does_not_carry_the_party_through_it():
    stage = Stage()
    stage.play.dungeon.heading = stage.play.dungeon.exits[0].id
    stage.apply(fx.Trap("dart-slit")).choose("brave")
    assert len(stage.play.dungeon.tiles) == 1 and stage.view.stage == "explore"


def test_a_second_foe_waits_until_the_party_has_had_time_to_heal(home):
    stage = Stage("warrior warrior warrior cleric").meet().meet("ogre", ambush=True)
    stage.a.life = 1
    stage.slay()
    assert stage.view.foe is None and stage.a.life == 1
    assert any(choice.verb == "cast" for choice in reloaded(stage.game).view.choices)
    assert "f - Face what comes" in showing(home, stage.game).text
    assert stage.choose("face").view.foe.kind == "ogre"


def test_the_party_may_heal_at_a_door():
    stage = Stage().own(healing_potion=1)
    stage.a.life, stage.play.dungeon.heading = 1, stage.play.dungeon.exits[0].id
    assert "use:healing-potion:1" in stage.apply(fx.Door("iron door", 6, ("bash",))).ids


def test_what_would_cost_a_hero_is_asked_about_first():
    def question(verb):
        return next(c.grave for c in stage.view.choices if (c.verb, c.hero) == (verb, stage.a.id))

    stage = Stage(level=5, place="abyss").own(black_water=1)
    stage.a.gear = {"charm": "worry-beads"}
    assert not question("use") and not question("stow")
    stage.a.madness = 7  # Level 5, and 2 for the beads.
    assert question("use") == "It could drive A mad."
    assert question("stow") == "A would be lost to Madness."
    stage.apply(fx.Find("brink"))
    assert question("try") == "It could drive A mad."


@pytest.mark.parametrize("place", CONTENT.places)
def test_every_feature_is_named_on_the_screen_and_in_the_log(home, place):
    for key, feature in CONTENT.places[place].features.items():
        stage = Stage(place=place).apply(fx.Find(key))
        assert feature.name in stage.said.lower()
        assert feature.name in words(showing(home, stage.game).text).lower()


def test_a_low_hum_is_followed_by_what_makes_it():
    stage = Stage(level=10, place="depths").walk(contents=(1, 2))
    assert "a low hum\nAn organ of crystal. One pipe is missing." in stage.said
