"""The odds shown are exact, and the dice bear them out."""

import os
import pickle
from fractions import Fraction
from math import sqrt

import pytest

from crawl_py.core.rng import Rng
from crawl_py.delve.dice import Check, Die
from crawl_py.delve.rules import blows, combat, flow
from crawl_py.delve.tables import effects as fx
from tests.delve.stage import Stage

# Playing a whole choice is slow, so the full 100,000 are run only when asked for.
PLAYED_TRIALS = int(os.environ.get("PLAYED_TRIALS", 400))


def assert_agrees(odds, successes, trials):
    assert 0 < odds < 1
    assert abs(successes / trials - odds) < 4 * sqrt(odds * (1 - odds) / trials)


@pytest.mark.parametrize(
    ("check", "odds"),
    [
        (Check(Die(6, 6), 0, 7), Fraction(1, 6)),  # Any 6.
        (Check(Die(6, 6), 1, 10), Fraction(1, 6) * Fraction(4, 6)),  # 6, and then 3 or more.
        (Check(Die(6, 6), 0, 14), Fraction(1, 36) * Fraction(5, 6)),
        (
            Check(Die(8, 7), 0, 10),
            Fraction(1, 8) * Fraction(6, 8) + Fraction(1, 8) * Fraction(7, 8),
        ),
        (Check(Die(10, 8), 0, 11), Fraction(8 + 9 + 10, 100)),
        (Check(Die(12, 9), 0, 12), Fraction(10 + 11 + 12 + 12, 144)),
        (Check(Die(6, 6), 9, 4), Fraction(1)),
        (Check(Die(6, 6), 9, 4, fumbles=True), Fraction(5, 6)),
        (Check(Die(6), 0, 9, sure_from=6), Fraction(1, 6)),
    ],
)
def test_odds_worked_by_hand(check, odds):
    assert check.odds == odds


@pytest.mark.parametrize(
    ("level", "foe", "roll"), [(1, 9, "hit"), (5, 4, "block"), (10, 20, "hit"), (15, 14, "block")]
)
def test_the_odds_shown_agree_with_100_000_rolls(level, foe, roll):
    stage, rng = Stage(level=level).meet(level=foe), Rng(level)
    shown = getattr(stage.view.heroes[0], roll)
    if roll == "hit":
        check = combat.attack_check(stage.play, stage.play.fight, stage.a, leader=False)
    else:
        check = blows.defence_check(stage.play, stage.play.fight, stage.a)
    assert_agrees(shown, sum(check.roll(rng).success for _ in range(100_000)), 100_000)


def mixed():
    return Stage("swashbuckler wizard rogue elf", level=2)


def at_a_door():
    stage = mixed()
    stage.play.dungeon.heading = stage.play.dungeon.exits[0].id
    return stage.apply(fx.Door("door", 5, ("bash", "pick")))


def on_trial():
    return mixed().meet(level=6, reaction="trial").choose("parley")


def told(*words):
    return lambda text: any(each in text for each in words)


@pytest.mark.parametrize(
    ("scene", "choice", "label", "happened"),
    [
        (lambda: mixed().corridor().meet(level=8), "fight", "a hit", told("wound")),
        (
            lambda: mixed().meet(count=3, level=3),
            "flee",
            "unhurt",
            lambda t: "damage" not in t,
        ),
        (lambda: mixed().meet(level=7), "cast:lightning:2", "works", told("wounds")),
        (lambda: mixed().meet(level=5), "sneak", "unseen", told("unseen")),
        (lambda: mixed().dice(3).meet("goblin"), "parley", "bribe", told("bribe")),
        (on_trial, "champion:1", "wins", told("first blood")),
        (at_a_door, "bash", "opens", told("it opens")),
        (
            lambda: mixed().apply(fx.Trap("scything-blade")),
            "brave",
            "all save",
            lambda t: "failed" not in t,
        ),
        (lambda: mixed().walk(), "search", "good", told("Clue")),
    ],
)
def test_a_choice_turns_out_as_often_as_it_says(scene, choice, label, happened):
    stage, trials = scene(), PLAYED_TRIALS
    odds, play, start = stage.odds(choice)[label], stage.play, pickle.dumps(stage.campaign)
    play.rng, successes = Rng(1, choice), 0
    for _ in range(trials):
        play.campaign, play.events = pickle.loads(start), []
        next(offer for offer in flow.offers(play) if offer.id == choice).act()
        successes += happened("\n".join(event.text for event in play.events))
    assert_agrees(odds, successes, trials)


def in_training(level):
    stage = Stage(level=level, town=True)
    stage.campaign.xp_rolls = 1
    return stage


def cursed():
    stage = Stage(town=True).own(gold=400)
    stage.a.conditions["lycanthropy"] = 0
    return stage


@pytest.mark.parametrize(
    ("scene", "choice", "label"),
    [
        (lambda: mixed().meet(level=7), "cast:lightning:2", "works"),
        (lambda: mixed().meet(level=5), "sneak", "unseen"),
        (at_a_door, "pick", "opens"),
        (lambda: mixed().apply(fx.Trap("loose-slab")), "disarm", "disarmed"),
        (lambda: mixed().apply(fx.Trap("loose-slab")), "brave", "saves"),
        (lambda: in_training(8), "level:1", "succeeds"),
        (cursed, "monastery:1", "cures"),
    ],
)
def test_the_roll_that_a_choice_makes_agrees_100_000_times(scene, choice, label, monkeypatch):
    stage, made, roll = scene(), [], Check.roll
    shown = stage.odds(choice)[label]
    monkeypatch.setattr(Check, "roll", lambda check, rng: made.append(check) or roll(check, rng))
    stage.choose(choice)
    rng = Rng(2, choice)
    assert_agrees(shown, sum(roll(made[0], rng).success for _ in range(100_000)), 100_000)


def test_a_trial_of_champions_worked_by_hand():
    # The warrior hits on 4+ and fails to block on 1 or 2: 1/2 + (1/2 x 2/3) x 1/2 + ... = 3/4.
    stage = Stage().meet(level=5, reaction="trial").choose("parley")
    assert stage.odds("champion:1") == {"wins": Fraction(3, 4)}
