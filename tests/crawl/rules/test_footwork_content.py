"""What the stock content must offer, so that footwork matters from the first level."""

import pytest

from crawl_py.content.brains import MARKED_ATTACKS
from crawl_py.content.loading import load_content
from crawl_py.content.shapes import Pattern
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.bands import muster_band, natives, role_of

CONTENT = load_content()
KITS = {name: background.kits["dungeon"] for name, background in CONTENT.backgrounds.items()}
ANCHORED = {
    spell.id: spell
    for spell in CONTENT.spells.values()
    if spell.hostile and spell.shape.anchored and not spell.innate
}
LEVELS = [
    pytest.param(branch, depth, id=f"{branch.name}:{depth}")
    for branch in CONTENT.branches.values()
    if branch.monsters
    for depth in range(1, branch.depth + 1)
]


@pytest.mark.parametrize("caster", [name for name, kit in KITS.items() if kit.spells])
def test_a_caster_starts_with_a_shape_and_has_two_more_by_level_5(caster):
    kit = KITS[caster]
    assert any(ANCHORED[spell].level <= 2 for spell in kit.spells if spell in ANCHORED)
    shapes = ANCHORED.keys() & {*kit.spells, *kit.library}
    assert sum(ANCHORED[spell].level <= 5 for spell in shapes) >= 3


def is_aimed_area(spell):
    shape = spell.shape
    goes_through = shape.flies and not shape.stops_at_a_body
    is_area = shape.blast_radius or isinstance(shape, Pattern) or goes_through
    return spell.hostile and not shape.anchored and is_area


@pytest.mark.parametrize("background", KITS)
def test_no_starting_kit_has_an_aimed_area_spell(background):
    kit = KITS[background]
    assert [s for s in (*kit.spells, *kit.library) if is_aimed_area(CONTENT.spells[s])] == []


@pytest.mark.parametrize("spell", ANCHORED.values(), ids=ANCHORED)
def test_every_hostile_shape_has_a_weak_place_and_a_strong_one(spell):
    if isinstance(spell.shape, Pattern):
        for picture in filter(None, (spell.shape.rows, spell.shape.diagonal)):
            assert {"o", "X"} <= set("".join(picture))
    else:
        assert {"o", "X"} <= set(spell.by_distance)


@pytest.mark.parametrize(("branch", "depth"), LEVELS)
def test_a_third_of_the_kinds_on_a_level_mark_an_attack(branch, depth):
    kinds = {spawn.monster for spawn in branch.monsters if spawn.first <= depth <= spawn.last}
    marking = {kind for kind in kinds if CONTENT.monsters[kind].brain in MARKED_ATTACKS}
    assert kinds and 3 * len(marking) >= len(kinds), f"{len(marking)} of {len(kinds)}"


@pytest.mark.parametrize(("branch", "depth"), LEVELS)
def test_bands_are_of_the_manual_s_sizes_with_a_front_and_a_shooter(branch, depth):
    least, most = branch.band.bounds(depth)
    assert 4 <= least <= most <= {"dungeon": 9, "lair": 9, "geode": 9, "nest": 11}.get(branch.id, 7)
    pool, rng = natives(CONTENT, branch, depth), Rng(depth)
    for size in (least, most) * len(pool):
        band = muster_band(CONTENT, pool, size, rng)
        assert len(band) == size
        roles = {role_of(CONTENT, monster) for monster in band}
        assert {"front", "shooter"} <= roles, [monster.id for monster in band]
