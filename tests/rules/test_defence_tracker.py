from collections import Counter
from functools import reduce

import pytest

from crawl_py.core.rng import Rng
from crawl_py.engine.components import Who
from crawl_py.engine.events import Damaged
from crawl_py.geometry.point import Point
from crawl_py.hellspider.defence import Defence, draw, observe, odds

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
    drawn = Counter(gains(defence, seed)[0] for seed in range(4000))
    for power, share in {"fire": 0.6, "mr": 0.1, "ac": 0.15, "ev": 0.15}.items():
        assert drawn[power] / 4000 == pytest.approx(share, abs=0.025)


def test_counters_halve_after_a_return():
    assert adapt(Defence({"fire": 61, "cold": 1}), Rng(0))[0].counters == {"fire": 30}


def test_with_nothing_logged_she_gains_ac_and_ev_and_then_hp():
    assert sorted(gains(Defence())) == ["ac", "ev"]
    assert gains(Defence(powers=("ac", "ev"))) == ["hp", "hp"]


def test_an_element_stops_at_three_pips():
    assert gains(Defence({"fire": 9}, ("fire", "fire"))) == ["fire", "hp"]


def test_electricity_makes_the_next_power_a_dud_even_on_the_next_return():
    assert gains(Defence({"electricity": 9})) == ["electricity", "hp"]
    after, _ = adapt(Defence({"electricity": 9}, stabbed=True), Rng(0))
    assert after.powers == ("vigilance", "electricity")
    assert gains(Defence({"fire": 9}, after.powers, owes_toll=after.owes_toll)) == ["hp", "fire"]
