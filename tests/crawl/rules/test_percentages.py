"""Only a certainty reads 0% or 100%, on any screen or report."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import crawl_py
from crawl_py.core.percentages import whole_percent
from crawl_py.crawl.messages.hellspider_fights import Bout
from crawl_py.crawl.rules.combat.odds import CERTAIN, miscast_chance
from crawl_py.crawl.rules.hero.growth import progress, xp_needed
from crawl_py.crawl.screens.info.descriptions import describe_creature
from crawl_py.engine.features import Place
from tests.stage import staged


@given(st.integers(1, 10**7).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_a_share_is_the_nearest_percentage_that_claims_no_certainty(share):
    part, whole = share
    allowed = [0] if part == 0 else [100] if part == whole else range(1, 100)
    error = min(abs(each - Fraction(100 * part, whole)) for each in allowed)
    for shown in whole_percent(part, whole), whole_percent(Fraction(part, whole)):
        assert shown in allowed and abs(shown - Fraction(100 * part, whole)) == error


def test_a_spell_reads_0_or_100_only_if_it_never_or_always_fails():
    view, slight = staged("@.").view, 0
    for intelligence in range(0, 90, 3):
        able = evolve(view, talent=evolve(view.talent, fixed_power=None, intelligence=intelligence))
        for spell in view.content.spells.values():
            chance, shown = miscast_chance(able.talent, spell), able.failure(spell)
            assert (shown == 0, shown == 100) == (chance == 0, chance == CERTAIN)
            slight += 0 < chance < CERTAIN // 200
    assert slight


@pytest.mark.parametrize(("underfoot", "shown"), [("floor", 100), ("shallow-water", 63)])
def test_a_blow_at_a_sleeper_is_certain_only_on_dry_ground(underfoot, shown):
    game = staged("@a", a={"monster": "ogre", "asleep": True})
    view = game.view
    view.grid[view.hero.at] = underfoot
    assert f"You hit it {shown}%" in str(describe_creature(view, view.foes[0]))


def test_xp_and_the_hellspider_s_wounds_are_rounded_alike():
    assert [progress(xp_needed(15) + more) for more in (-1, 0, 1)] == [99, 0, 1]
    bout = Bout(1, Place("nest", 1), 0, harm={"fire": 999, "cold": 1})
    assert "fire 99%, cold 1%" in bout.line(staged("@.").view.content)


def test_no_source_rounds_a_percentage_by_a_format():
    sources = Path(crawl_py.__file__).parent.rglob("*.py")
    assert not [path.name for path in sources if re.search(r":[<>]?\d*\.0%}", path.read_text())]
