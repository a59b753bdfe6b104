from collections import Counter
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider.guardian import gain_events
from crawl_py.engine.components import Who
from crawl_py.engine.events import Damaged
from crawl_py.geometry.point import Point
from crawl_py.trackers.defence import Defence, draw, observe, odds
from crawl_py.trackers.events import FightEnded
from crawl_py.trackers.terms import ELEMENTS

HER = Who(2, "hellspider", "Hellspider", "monsters", "hellspider")


def wound(amount, target_kind="hellspider", **fields):
    basics = {"source": None, "target": HER, "at": Point(0, 0), "cause": "test"}
    return Damaged(target_kind=target_kind, amount=amount, **basics, **fields)


def adapt(defence, rng):
    events = list(draw(defence, rng))
    return reduce(observe, events, defence), [event.gain for event in events[:-1]]


def gains(defence, seed=0):
    return [gain.power for gain in adapt(defence, Rng(seed))[1]]


@pytest.mark.parametrize(
    ("event", "counters"),
    [
        (wound(10), {"plain": 10}),
        (wound(10, element="cold", elemental=4), {"cold": 4, "plain": 6}),
        (wound(10, element="fire", elemental=10, by_ally=True), {"fire": 10, "allies": 10}),
        (wound(10, hexed=True, by_ally=True), {"allies": 10, "hexes": 10}),
        (wound(10, target_kind="rat"), {}),
    ],
)
def test_what_a_wound_counts_for(event, counters):
    assert observe(Defence(), event).counters == counters


def test_draws_follow_the_counters():
    defence = Defence({"fire": 60, "hexes": 10, "plain": 30})
    assert odds(defence) == {"fire": 0.6, "plain": 0.3, "hexes": 0.1}
    drawn = Counter(gains(defence, seed)[0] for seed in range(10_000))
    for power, share in {"fire": 0.6, "mr": 0.1, "ac": 0.15, "ev": 0.15}.items():
        assert drawn[power] / 10_000 == pytest.approx(share, abs=0.015)


def test_counters_halve_after_a_return():
    assert adapt(Defence({"fire": 61, "cold": 1}), Rng(0))[0].counters == {"fire": 30}


def test_with_nothing_logged_she_gains_ac_and_ev_and_then_guesses():
    assert sorted(gains(Defence())) == ["ac", "ev"]
    guesses = adapt(Defence(powers=("ac", "ev")), Rng(0))[1]
    assert guesses[0].cause == "guess" and guesses[0].power not in ("ac", "ev", "hp")


def test_an_element_stops_at_three_pips_and_then_leaves_the_draw():
    assert gains(Defence({"fire": 999, "cold": 1}, ("fire", "fire"))) == ["fire", "cold"]
    assert odds(Defence({"fire": 90, "cold": 10}, ("fire",) * 3)) == {"cold": 1}


def test_electricity_makes_the_next_power_a_dud_even_on_the_next_return():
    assert gains(Defence({"electricity": 9})) == ["electricity", "hp"]
    after, _ = adapt(Defence({"electricity": 9}, stabbed=True), Rng(0))
    assert after.powers == ("vigilance", "electricity")
    assert gains(Defence({"fire": 9}, after.powers, owes_toll=after.owes_toll)) == ["hp", "fire"]


@pytest.mark.parametrize(
    ("manner", "power"),
    [("pacified", "implacable"), ("banished", "unbanishable"), ("drowned", "jumps-clear")],
)
def test_a_trick_is_answered_once_and_takes_one_of_the_two_powers(manner, power):
    tricked = observe(Defence({"fire": 9}), FightEnded(1, False, manner))
    after, gained = adapt(tricked, Rng(0))
    assert [gain.power for gain in gained] == [power, "fire"]
    assert gains(observe(after, FightEnded(2, False, manner))) == ["fire", "fire"]


def test_allies_teach_each_of_three_powers_once():
    once = Defence({"allies": 99}, tuple(gains(Defence({"allies": 99}))))
    third, fourth = gains(once)
    assert {*once.powers, third} == {"retribution", "carry-on", "warding"}
    assert fourth in ("ac", "ev")


def studied(*fights):
    defence = Defence()
    for event in fights:
        defence = observe(defence, event)
        defence = reduce(observe, gain_events(defence), defence)
    return list(defence.powers)


FIRE, COLD = (wound(99, element=element, elemental=99) for element in ("fire", "cold"))


@pytest.mark.parametrize(
    ("fights", "powers"),
    [
        ([wound(9, weapon="fast")] * 2, ["plating", "plating"]),
        ([wound(9, weapon="hard"), wound(9, weapon="missile")], ["agility", "agility"]),
        ([wound(9)], ["bulk"]),
        ([wound(9, hexed=True)], ["mr"]),
        ([wound(9, by_ally=True)] * 2, ["warding", "brood"]),
        ([wound(9, stab=True)], ["vigilance"]),
        ([FIRE] * 3, ["fire", "fire", "fire", "fire-claws", "bulk"]),
        ([FIRE, FIRE, COLD, COLD], ["fire", "fire", "fire", "fire-claws", "cold", "cold", "cold"]),
    ],
)
def test_the_guardian_answers_what_hurt_her_most(fights, powers):
    assert studied(*fights) == powers


WOUNDS = st.builds(
    lambda plain, elemental, **rest: wound(plain + elemental, elemental=elemental, **rest),
    plain=st.integers(0, 50),
    elemental=st.integers(0, 50),
    element=st.sampled_from(ELEMENTS),
    by_ally=st.booleans(),
    hexed=st.booleans(),
    stab=st.booleans(),
)


@given(st.lists(st.lists(WOUNDS, max_size=5), max_size=6), st.integers(0, 99))
def test_each_return_adds_two_powers_and_loses_none(fights, seed):
    defence, rng = Defence(), Rng(seed)
    for wounds in fights:
        before = defence.powers
        defence, _ = adapt(reduce(observe, wounds, defence), rng)
        assert defence.powers[:-2] == before
        assert all(defence.powers.count(element) <= 3 for element in ELEMENTS)


def test_the_tracker_does_not_grow_with_the_length_of_a_fight():
    defence = reduce(observe, [FIRE, wound(3)] * 2000, Defence())
    assert defence.counters == {"fire": 198_000, "plain": 6000}
    assert defence.methods == {"fire": 198_000, "conjuration": 6000}
