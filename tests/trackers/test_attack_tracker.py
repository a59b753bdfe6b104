from collections import Counter
from functools import reduce

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from crawl_py.core.rng import Rng
from crawl_py.crawl.events import SpellCast
from crawl_py.crawl.hellspider.fight_stats import learning_step
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.engine.events import Damaged
from crawl_py.trackers.events import FightEnded, LimbMet
from crawl_py.trackers.offence import (
    CEILING,
    FLOOR,
    LIMBS,
    draw_brands,
    draw_limb,
    new_offence,
    observe,
)
from crawl_py.trackers.terms import ELEMENTS
from tests.crawl.hellspider.arena import duel

BRANDS = ("cold", "negative", "poison", "electricity", "fire", "poison", "fire", "cold")
FRESH = new_offence(BRANDS, resets=False)
RECEPTIONS = st.sampled_from(["dodged", "resisted", "unresisted", "weakness"])
MEETINGS = st.builds(LimbMet, st.sampled_from(LIMBS), RECEPTIONS, st.integers(8, 32), st.booleans())


def shifts(*events):
    after = reduce(observe, events, FRESH).weights
    return {limb: by for limb in LIMBS if (by := after[limb] - FRESH.weights[limb])}


def test_what_moves_the_weights():
    assert shifts(LimbMet("left-bite", "resisted", 10)) == {"left-bite": -10}
    assert shifts(LimbMet("left-bite", "unresisted", 10)) == {"left-bite": 5}
    assert shifts(LimbMet("left-bite", "weakness", 10)) == {"left-bite": 10}
    assert shifts(LimbMet("left-bite", "dodged", 10)) == {"claws": 5}
    assert shifts(LimbMet("left-bite", "resisted", 10, True)) == {"left-bite": -10, "tail": 5}
    assert shifts(LimbMet("left-spit", "resisted", 10)) == {"left-spit": -10, "left-breath": -10}


@given(st.lists(MEETINGS, max_size=40))
def test_weights_stay_in_bounds_and_a_resisted_attack_never_gains(events):
    offence, resisted = FRESH, set()
    for event in events:
        before, offence = offence.weights, observe(offence, event)
        if event.reception != "dodged":
            note = resisted.add if event.reception == "resisted" else resisted.discard
            note(FRESH.brands[event.limb])
        assert list(offence.weights) == list(LIMBS)
        for limb, weight in offence.weights.items():
            assert FLOOR <= weight <= CEILING
            assert weight <= before[limb] or FRESH.brands[limb] not in resisted


def test_on_the_last_level_a_new_ring_shows_within_three_hits():
    fond = evolve(FRESH, weights=dict.fromkeys(LIMBS, CEILING))
    steps = [learning_step(Saga(5, fight)) for fight in range(1, 6)]
    assert steps == sorted(set(steps))
    assert reduce(observe, [LimbMet("tail", "resisted", steps[-1])] * 3, fond).weights["tail"] == 5


@pytest.mark.parametrize("resets", [False, True])
def test_an_option_resets_the_weights_between_fights(resets):
    events = [LimbMet("tail", "weakness", 10), FightEnded(1, False)]
    assert reduce(observe, events, new_offence(BRANDS, resets)).weights["tail"] == 50 - 10 * resets


def test_limbs_are_drawn_by_weight():
    offence, rng = evolve(FRESH, weights={**dict.fromkeys(LIMBS, 10), "tail": 30}), Rng(1)
    drawn = Counter(draw_limb(offence, rng) for _ in range(10_000))
    for limb in LIMBS:
        assert drawn[limb] / 10_000 == pytest.approx(0.3 if limb == "tail" else 0.1, abs=0.015)


def test_every_brand_is_on_some_limb():
    draws = {draw_brands(Rng(seed)) for seed in range(20)}
    assert len(draws) == 20
    for brands in draws:
        assert (len(brands), set(brands)) == (8, {*ELEMENTS, "acid", "antimagic"})
        assert "antimagic" in brands[:4]  # She has no spit or breath of it.


def endure(turns, fight=3, **stats):
    arena = duel(Saga(5, fight, preset_name="adaptive", offence=FRESH))
    arena.equip(**stats)
    arena.wait(turns)
    return arena


def share(arena, element):
    used = [FRESH.brands[event.limb] for event in arena.of(LimbMet)]
    return used.count(element) / len(used)


@pytest.mark.parametrize("element", ["fire", "cold"])
def test_resisting_a_brand_halves_its_share_of_her_attacks(element):
    guarded = endure(250, resist={element: 1}, ev=12, ac=10)
    assert share(guarded, element) <= share(endure(250, ev=12, ac=10), element) / 2


def test_all_eight_attacks_act_each_with_its_own_brand():
    arena, seen, blow = endure(300), set(), None
    for event in arena.log:
        if isinstance(event, Damaged) and (event.verb or event.cause.startswith("hellspider")):
            blow = event
        if isinstance(event, LimbMet) and event.reception != "dodged":
            seen.add((event.limb, blow.element))
    assert seen == set(zip(LIMBS, BRANDS, strict=True))
    assert {cast.spell.rpartition("-")[2] for cast in arena.of(SpellCast)} == {"spit", "breath"}
    assert {"freezing-fog", "scalding-smoke"} <= {wound.cause for wound in arena.of(Damaged)}
    assert arena.her.hp == arena.her.max_hp


@pytest.mark.parametrize(
    ("defence", "word"),
    [
        ({"ev": 200}, "You dodge well, so she favours her claws."),
        ({"ac": 200}, "Your armour holds, so she favours her tail."),
        ({"resist": {"cold": 1}}, "She sees you resist cold, and will use it less."),
        ({"resist": {"cold": -1}}, "She sees your weakness to cold, and will press it hard."),
    ],
)
def test_her_changes_of_habit_are_announced(defence, word):
    assert word in endure(40, **defence).messages
