"""What is worked out from components is kept, and never outlives a change to them."""

import pytest

from crawl_py.crawl.components import Asleep
from crawl_py.engine.components import Energy, Health
from crawl_py.engine.store import Entities


@pytest.mark.parametrize(
    ("change", "total", "sums"),
    [
        (lambda entities: entities.put(1, Asleep()), 12, 1),
        (lambda entities: entities.put(3, Health(1, 9)), 13, 2),
        (lambda entities: entities.change(1, Health, hp=2), 9, 2),
        (lambda entities: entities.drop(1, Health), 7, 2),
        (lambda entities: entities.remove(2), 5, 2),
    ],
)
def test_a_summary_follows_its_own_table(change, total, sums):
    entities, asked = Entities(), []

    def total_hp(table):
        asked.append(table)
        return sum(health.hp for health in table.values())

    entities.put(1, Health(5, 9))
    entities.put(2, Health(7, 9))
    assert entities.summary(Health, total_hp) == 12
    change(entities)
    assert entities.summary(Health, total_hp) == total
    assert len(asked) == sums


def test_a_derived_value_follows_each_of_its_parts_and_its_other_arguments():
    entities, asked = Entities(), []

    def describe(unit, health, asleep):
        asked.append(unit)
        return f"{health.hp} {unit}{', asleep' if asleep else ''}"

    def described(entity, unit="HP"):
        return entities.derived(entity, (Health, Asleep), describe, unit)

    entities.put(1, Health(5, 9))
    entities.put(2, Health(7, 9))
    assert [described(1), described(2), described(1, "hearts")] == ["5 HP", "7 HP", "5 hearts"]
    entities.put(1, Energy(0))
    assert described(1) == "5 HP" and len(asked) == 3
    entities.put(1, Asleep())
    assert described(1) == "5 HP, asleep"
    entities.change(1, Health, hp=2)
    assert described(1) == "2 HP, asleep"
    entities.drop(1, Asleep)
    assert described(1) == "2 HP"
