from collections import Counter
from functools import reduce

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider.history import Saga, fold
from crawl_py.crawl.hellspider.lessons import gains_from_defeat
from crawl_py.trackers.defence import Defence
from crawl_py.trackers.events import CountersHalved, FightEnded, PowerGained
from crawl_py.trackers.habits import Habits, next_gain, observe, odds
from tests.stage import field, run
from tests.trackers.test_defence_tracker import wound

FIRE_RAY = wound(60, element="fire", elemental=60, means="spell", shape="star", distance=2)


@pytest.mark.parametrize(
    ("fields", "habits"),
    [
        ({"means": "spell", "shape": "star", "distance": 5}, "rays"),
        ({"means": "spell", "shape": "lines", "distance": 2, "stride": "away"}, "rays stride-away"),
        ({"means": "spell", "shape": "annulus", "distance": 3}, "ring"),
        ({"means": "weapon", "distance": 4}, "range"),
        ({"means": "weapon", "distance": 1}, "toe-to-toe"),
        ({"means": "weapon", "distance": 1, "stride": "left"}, "stride-left"),
        ({"means": "weapon", "distance": 1, "stride": "toward"}, ""),
        ({"means": "wand", "distance": 5}, "wands"),
        ({"means": "conjuration", "distance": 2}, "conjurations"),
        ({"means": "weapon", "distance": 1, "by_ally": True}, ""),
        ({"means": "wand", "target_kind": "rat"}, ""),
        ({}, ""),
    ],
)
def test_what_a_hit_counts_for(fields, habits):
    assert observe(Habits(), wound(10, **fields)).counters == dict.fromkeys(habits.split(), 10)


@pytest.mark.parametrize(
    ("line", "player", "style"),
    [
        ("cast starburst", {}, ("spell", "star", 2, "")),
        ("cast crossfire step w", {}, ("spell", "lines", 3, "away")),
        ("cast hailstorm step n", {}, ("spell", "annulus", 2, "left")),
        ("cast foxfire", {}, ("conjuration", "wisps", 2, "")),
        ("zap at 6,4", {"wand": "wand-of-flame"}, ("wand", "bolt", 2, "")),
        ("technique e", {"weapon": "mace"}, ("weapon", "melee", 1, "toward")),
    ],
)
def test_the_log_has_the_style_of_each_hit(line, player, style):
    hit = run(field(9, a=(2, 0)), line, player=player).of("damage", target="a")[0]
    assert (hit["means"], hit["shape"], hit["distance"], hit["stride"]) == style


def test_draws_follow_the_counters_and_an_answered_habit_leaves_them():
    habits = Habits({"rays": 30, "wands": 10, "ring": 60}, answers=("cling",))
    assert odds(habits) == {"rays": 0.75, "wands": 0.25}
    drawn = Counter(next_gain(habits, Rng(seed)).power for seed in range(2000))
    assert drawn.keys() == {"sidle", "drink"}
    assert drawn["sidle"] / 2000 == pytest.approx(0.75, abs=0.03)
    assert observe(habits, CountersHalved()).counters == {"rays": 15, "wands": 5, "ring": 30}


def beaten(saga, *wounds):
    saga = reduce(fold, [*wounds, FightEnded(saga.fight, final=False)], saga)
    events = list(gains_from_defeat(load_content(), saga, Rng(saga.fight)))
    gains = [(e.gain.power, e.fights) for e in events if isinstance(e, PowerGained)]
    return reduce(fold, events, saga), gains


def test_only_under_adaptive_is_one_draw_a_habits():
    assert beaten(Saga(5, preset_name="adaptive"), FIRE_RAY)[1] == [("sidle", (1,)), ("fire", (1,))]
    assert beaten(Saga(5, preset_name="gauntlet"), FIRE_RAY)[1] == [("fire", (1,))] * 2


def test_a_lesson_names_the_fights_that_taught_it():
    saga, _ = beaten(Saga(5, preset_name="adaptive"), FIRE_RAY)
    saga, gains = beaten(saga, evolve(FIRE_RAY, shape="annulus"))
    assert gains == [("cling", (2,)), ("fire", (1, 2))]
    assert saga.taught_by == {"sidle": (1,), "cling": (2,), "fire": (1, 2)}


def test_with_no_counter_open_both_draws_are_habits():
    saga = Saga(5, preset_name="adaptive", defence=Defence(powers=("fire",) * 3))
    gains = beaten(saga, evolve(FIRE_RAY, stride="left"))[1]
    assert {power for power, _ in gains} == {"sidle", "cut-left"}


@pytest.mark.parametrize(("preset", "most"), [("gauntlet", 12), ("adaptive", 2)])
def test_only_under_gauntlet_is_armour_drawn_again(preset, most):
    saga = Saga(7, preset_name=preset)
    for _ in range(6):
        saga, _ = beaten(saga, wound(50))
    assert saga.count("ac") + saga.count("ev") == most
    assert saga.count("hp") == ("electricity" in saga.defence.powers[:-1])
    assert len(saga.defence.powers) == 12
