"""The choices within a round: heavy blows, cover, guards, places, healing and Revelations."""

import pickle
from fractions import Fraction
from itertools import pairwise

import pytest

from crawl_py.core.rng import Rng
from crawl_py.delve.game import Game
from crawl_py.delve.rules import combat
from crawl_py.delve.setup import Recruit, Setup
from crawl_py.delve.tables import effects as fx
from tests.delve.seats import TAB, showing, words
from tests.delve.stage import CONTENT, Stage, reloaded
from tests.delve.test_odds import assert_agrees


def defenders(stage):
    return [roll.hero for roll in stage.rolls("defends")]


def threatened():
    """A level 5 final boss, whose first of two blows is heavy and is meant for D, at 3 Life."""
    stage = Stage()
    stage.d.life = 3
    return stage.meet(level=5, final=True)


def test_a_heavy_blow_is_shown_a_round_ahead_and_falls_on_the_weakest():
    stage = Stage().meet(heavy_blow="a stomp")
    stage.c.life = 5
    assert "readies a stomp at C: 3 damage" in stage.dice(2).choose("fight").said
    assert [hero.heavy for hero in stage.view.heroes] == [0, 0, 3, 0]
    assert stage.dice(1).choose("fight").c.life == 2
    assert not stage.view.foe.heavy_blow  # Only a final boss has one for every round.


@pytest.mark.parametrize(("faces", "life"), [([6, 2], 0), ([6, 3], 3)])
def test_an_attack_of_twice_its_level_spoils_a_heavy_blow(faces, life):
    assert threatened().dice(1, d6=faces).choose("fight").d.life == life


def test_a_cover_takes_only_the_first_blow_at_a_penalty_and_still_attacks():
    stage = Stage().meet(count=8, level=5).choose("cover:1:4").dice(2).choose("fight")
    assert defenders(stage) == [1, 2, 3, 1, 1, 2, 3, 4]
    assert [roll.total for roll in stage.rolls("defends")[:2]] == [2 + 2 - 1, 2 + 2]
    assert len(stage.rolls("attacks")) == 4


def test_a_cover_stands_until_it_is_ended_or_the_fight_is():
    def faced(game):
        return [hero.blows for hero in game.view.heroes]

    stage = Stage().dice(4).meet("orc").choose("cover:1:4").dice(1).choose("fight")
    assert faced(reloaded(stage.game)) == [2, 1, 1, 0]
    assert faced(stage.choose("uncover").game) == [1, 1, 1, 1]
    assert faced(stage.choose("cover:1:4").slay().meet(count=4).game) == [1, 1, 1, 1]


def test_a_guard_gives_up_an_attack_to_take_all_the_ward_s_blows_for_one_round():
    stage = Stage().meet(count=8, level=9).choose("guard:2:4").dice(2).choose("fight")
    assert [roll.hero for roll in stage.rolls("attacks")] == [1, 3, 4]
    assert defenders(stage) == [1, 2, 3, 2] * 2
    assert stage.rolls("defends")[1].total == 2 + 2 + 2
    assert [hero.blows for hero in stage.view.heroes] == [2, 2, 2, 2]


def test_nobody_is_offered_the_blows_of_a_hero_who_is_guarded():
    stage = Stage().meet(count=8).choose("guard:4:4")
    assert not {"cover:1:4", "guard:1:4"} & set(stage.ids)


def test_the_rear_of_a_corridor_cannot_guard_but_can_come_forward():
    stage = Stage().corridor().meet(count=5)
    assert not {"guard:3:1", "cover:3:1"} & set(stage.ids)
    stage.choose("swap:3:1").dice(2).choose("fight")
    assert ([roll.hero for roll in stage.rolls("attacks")], defenders(stage)) == ([2], [3, 2])


def test_when_all_have_acted_the_foe_strikes():
    stage = Stage().meet(count=4).dice(2).choose(*(f"guard:{n}:{n}" for n in (1, 2, 3, 4)))
    assert len(defenders(stage)) == 4 and stage.view.foe.round == 2


def test_each_order_shows_the_risk_that_it_leaves():
    stage = threatened()  # At +2 against level 5, a defence fails on 1 or 2.
    stage.a.life = 3
    assert stage.odds("fight")["risk"] == Fraction(2, 6)
    assert stage.odds("cover:1:4") == {"blocks": Fraction(3, 6), "risk": Fraction(3, 6)}
    assert stage.odds("guard:4:4") == {"blocks": Fraction(5, 6), "risk": Fraction(1, 6)}
    assert stage.odds("guard:3:4")["risk"] == stage.odds("swap:4:3")["risk"] == 0


def test_luck_is_counted_and_is_shared():
    stage = Stage("warrior warrior warrior halfling").meet(count=3, level=6)  # Each blocks half.
    stage.a.life = stage.b.life = stage.c.life = 1
    stage.d.spent["luck"] = 1  # One point is left, so the second to fail is the first to die.
    assert stage.odds("fight")["risk"] == Fraction(1, 2)
    assert [hero.risk for hero in stage.view.heroes] == [0, Fraction(1, 4), Fraction(3, 8), None]
    assert stage.danger.endswith("unless luck holds.")


@pytest.mark.parametrize("when", ["each_round", "on_wound"])
def test_a_risk_that_leaves_out_breath_or_venom_says_so(home, when):
    stage = Stage().meet(attacks=4, level=6, **{when: (fx.Hurt(who="all"),)})
    stage.a.life, stage.b.life = 1, 2
    stage.game.settle()
    text = showing(home, stage.game).type()
    cells = [row.split()[7] for row in text.splitlines()[2:6]]
    assert cells == ["50%+", "0%+", "-", "-"]
    assert "risk 50%+" in text and "+ Risk counts only the blows" in text


@pytest.mark.parametrize("last", ["elf", "halfling"])
def test_the_risk_shown_is_how_often_somebody_dies(last):
    stage = Stage(f"swashbuckler wizard rogue {last}", level=2).meet(count=11, level=5)
    stage.a.panache, stage.a.stance = 1, "defence"
    stage.a.life, stage.b.life, stage.c.life = 3, 1, 2
    risk = stage.choose("guard:1:2").odds("fight")["risk"]
    play, start, deaths = stage.play, pickle.dumps(stage.campaign), 0
    play.rng = Rng(1)
    for _ in range(300):
        play.campaign, play.events = pickle.loads(start), []
        combat.foes_turn(play, play.fight)
        deaths += len(play.heroes) < 4
    assert_agrees(risk, deaths, 300)


def test_the_player_picks_whom_to_heal_by_spell_or_scroll():
    stage = Stage("cleric warrior warrior warrior").own(blessing_scroll=1)
    stage.b.life, stage.c.life = 1, 4
    assert stage.dice(1).choose("cast:heal:1:3").c.life == 6 and stage.b.life == 1
    stage.apply(fx.Give("cursed", who="all")).choose("use:blessing-scroll:1:4")
    assert [bool(hero.conditions) for hero in stage.heroes] == [True, True, True, False]


def test_a_revelation_can_be_spent_on_a_heavy_blow():
    stage = threatened()
    stage.apply(fx.Give("revelation"), to=stage.d).choose("reveal:defence:4")
    assert "risk" not in stage.odds("fight")
    assert stage.dice(1).choose("fight").d.life == 3 and not stage.d.conditions


def test_panache_shows_what_each_use_would_give():
    stage = Stage("swashbuckler warrior warrior warrior", level=2).meet(level=5)
    stage.a.panache = 1
    assert (stage.view.heroes[0].hit, stage.view.heroes[0].block) == (Fraction(4, 6),) * 2
    assert stage.odds("panache:defence:1") == {"hits": Fraction(3, 6), "blocks": Fraction(5, 6)}


def test_a_great_spell_works_once_in_a_fight():
    stage = Stage("wizard elf elf elf", level=10).meet(attacks=0)
    stage.a.skills = ["firestorm"]
    assert "cast:firestorm:1" not in stage.dice(1).choose("cast:firestorm:1", "fight").ids
    assert "cast:firestorm:1" in stage.slay().meet().ids


def test_the_screen_shows_a_heavy_blow_and_tab_stops_until_it_is_met(home):
    stage = Stage().meet(heavy_blow="a stomp").dice(2).choose("fight")
    seat = showing(home, stage.game)
    assert "! A stomp at A, for 3 Life." in seat.text and "Tab stops at a heavy" in seat.type(TAB)
    assert "for 3 Life. B takes it." in words(seat.type("d21"))
    assert "Round 3" in seat.type(TAB)


@pytest.mark.parametrize("level", [10, 15])
def test_no_class_is_sure_of_a_boss_or_hopeless_at_a_high_level(level):
    hits = []
    for calling in CONTENT.classes:
        stage = Stage(f"{calling} elf elf elf", level=level).meet(level=5, fixed=False)
        stage.play.fight.round = 2
        hits.append(stage.view.heroes[0].hit)
    assert Fraction(1, 4) < min(hits) and max(hits) < Fraction(3, 4)


@pytest.mark.parametrize(("level", "tiers"), [(1, []), (5, [2]), (10, [2, 3]), (15, [2, 3, 4])])
def test_a_high_start_has_a_skill_of_each_tier_that_suits_the_class(level, tiers):
    for calling in CONTENT.classes:
        hero = Game.new(Setup(level=level, party=(Recruit(calling),) * 4)).play.heroes[0]
        skills = [CONTENT.skills[key] for key in hero.skills]
        assert [skill.tier for skill in skills if skill.suits(calling)] == tiers


def test_foes_follow_the_mean_level_with_no_cliff_at_a_tier():
    def life(*levels):
        stage = Stage()
        for hero, level in zip(stage.heroes, levels, strict=True):
            hero.level = level
        return stage.meet(fixed=False).foe.full

    lives = [life(*[level] * 4) for level in range(1, 7)]
    assert all(0 <= after - before <= 2 for before, after in pairwise(lives))
    assert lives[0] < lives[3] < lives[5] == life(8, 8, 4, 4)
