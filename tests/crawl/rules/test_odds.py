"""The exact chances, against a count of every roll."""

from itertools import product

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.core.dice import Formula
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Talent
from crawl_py.crawl.rules.combat import odds


def share(outcomes):
    outcomes = list(outcomes)
    return pytest.approx(sum(outcomes) / len(outcomes) * odds.CERTAIN, abs=3)


@pytest.mark.parametrize(("hit", "ev"), [(20, 10), (9, 15), (30, 2)])
def test_melee_at_a_hero(hit, ev):
    rolls = product(range(hit), range(2 * ev), range(2 * ev))
    expected = share(0.95 * (h >= (a + b) // 2) + 0.025 for h, a, b in rolls)
    assert odds.melee_chance(hit, ev, heroic_target=True) == expected


@pytest.mark.parametrize(("hit", "ev"), [(20, 10), (9, 15)])
def test_melee_at_a_monster(hit, ev):
    expected = share(0.95 * (h >= ev) + 0.025 for h in range(hit))
    assert odds.melee_chance(hit, ev, heroic_target=False) == expected


@pytest.mark.parametrize(("hit", "ev"), [(12, 10), (9, 18)])
def test_spells_at_a_monster(hit, ev):
    def chance(e):
        rolls = list(product(range(hit), range(max(1, e)), range(max(1, e))))
        return sum(h >= (a + b) // 2 for h, a, b in rolls) / len(rolls)

    assert odds.spell_chance(hit, ev, False) == share(map(chance, range(ev)))


@pytest.mark.parametrize(("strength", "mr"), [(20, 20), (30, 100), (39, 0)])
def test_hexes(strength, mr):
    rolls = product(range(100), range(101))
    assert odds.hex_chance(strength, mr) == share(a + b >= 100 + mr - strength for a, b in rolls)


@pytest.mark.parametrize(("x", "percent"), [(-100, 0.3), (-50, 2), (0, 9), (50, 43), (100, 96)])
def test_failure_follows_the_published_curve(x, percent):
    dart = evolve(load_content().spells["magic-dart"], schools=())  # So that none is untrained.
    chance = odds.miscast_chance(Talent(penalty=x - 63), dart) * 100 / odds.CERTAIN
    assert chance == pytest.approx(percent, abs=1)


@pytest.mark.parametrize(
    ("skill", "intelligence", "enhancers", "power"),
    [(5, 20, (), 25), (10, 20, (), 50), (20, 30, (), 100), (4, 20, ("fire",), 30)],
)
def test_spell_power(skill, intelligence, enhancers, power):
    skills = dict.fromkeys(("conjuration", "fire", "spellcasting"), 10 * skill)
    talent = Talent(skills=skills, intelligence=intelligence, enhancers=enhancers)
    assert odds.spell_power(talent, load_content().spells["fireball"]) == power


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("3d6", 3, 18), ("1d(4+P/5)", 1, 9), ("2<5+P/25>", 2, 6), ("5+r(P/10)", 5, 6)],
)
def test_formulas_roll_every_value_within_their_bounds(text, low, high):
    formula, rng = Formula.parse(text), Rng(1)
    assert formula.bounds(25) == (low, high)
    assert {formula.roll(rng, 25) for _ in range(3000)} == set(range(low, high + 1))
