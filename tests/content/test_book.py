"""The spells that a player can learn, taken as a whole."""

from collections import defaultdict

import pytest

from crawl_py.content.loading import load_content

CONTENT = load_content()
BOOK = [spell for spell in CONTENT.spells.values() if not spell.innate]


def test_seventy_spells_can_be_found_in_books():
    findable = {spell for kind in CONTENT.items.values() if kind.weight for spell in kind.spells}
    assert findable == {spell.id for spell in BOOK} and len(findable) >= 70


@pytest.mark.parametrize("level", range(1, 10))
def test_every_level_has_an_attack_that_strides(level):
    assert any(spell.level == level and spell.damage and spell.shape.anchored for spell in BOOK)


def test_no_two_anchored_attacks_have_the_same_shape():
    by_shape = defaultdict(list)
    for spell in BOOK:
        if spell.hostile and spell.shape.anchored:
            by_shape[repr([stage.shape for stage in spell.stages])].append(spell.id)
    assert [ids for ids in by_shape.values() if len(ids) > 1] == []


def test_poison_stops_at_level_six():
    assert max(spell.level for spell in BOOK if "poison" in spell.schools) == 6
