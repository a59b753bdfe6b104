import pytest

from crawl_py.crawl.route.before_forks import route_before_forks
from crawl_py.crawl.setup import Setup, route_of
from crawl_py.engine.walking import can_stand
from tests.crawl.levels.survey import (
    CONTENT,
    ROUTE,
    cells_with,
    items_of,
    level_at,
    monsters_of,
    out_of_reach,
)

SEEDS = range(3)
ALTARS = [god.altar for god in CONTENT.gods.values()]


def game(seed):
    return [level_at(seed, place.branch, place.depth) for place in ROUTE.places]


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_sealed_off_or_behind_a_trap(seed):
    for level in game(seed):
        assert out_of_reach(level) == [], level.place


@pytest.mark.parametrize("seed", SEEDS)
def test_every_monster_starts_where_it_can_stand(seed):
    for level in game(seed):
        for cell, kind in monsters_of(level).items():
            assert can_stand(CONTENT.monsters[kind].traits, level.grid[cell]), (level.place, kind)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_has_every_fixture(seed):
    levels = game(seed)
    for terrain in ("shop", "glass", "deep-water", "lava", "alarm-trap", "teleport-trap"):
        assert any(cells_with(level.grid, terrain) for level in levels), terrain
    assert any(kind.id == "gold" for kind in items_of(levels[0]))


def altars_on(level):
    return sorted(altar for altar in ALTARS for _ in cells_with(level.grid, altar))


def test_each_temple_has_five_of_the_eight_altars_and_no_monster():
    temples = [level_at(seed, "temple", 1) for seed in range(12)]
    drawn = [altars_on(temple) for temple in temples]
    assert all(len(altars) == len(set(altars)) == 5 for altars in drawn)
    assert len({*map(tuple, drawn)}) > 6 and len({each for altars in drawn for each in altars}) == 8
    assert not any(temple.bodies for temple in temples)


def test_a_game_from_before_the_new_gods_still_finds_the_first_four_in_its_temple():
    temple = level_at(1, "temple", 1, route_before_forks(CONTENT, "dungeon", 5))
    assert altars_on(temple) == [f"altar-of-{g}" for g in ("elyvilon", "lugonu", "trog", "vehumet")]


@pytest.mark.parametrize(
    ("branch", "keeper", "lurker", "habitat"),
    [
        ("cistern", "great-pike", "coil-eel", "deep-water"),
        ("foundry", "forgemaster", "slag-spout", "lava"),
    ],
)
def test_a_side_branch_has_its_own_monsters_and_a_guarded_prize(branch, keeper, lurker, habitat):
    haunts = set()
    for seed in SEEDS:
        first, last = level_at(seed, branch, 1), level_at(seed, branch, 2)
        assert keeper in monsters_of(last).values()
        assert keeper not in monsters_of(first).values()
        assert sum(kind.id != "gold" for kind in items_of(last)) >= 6
        haunts |= {first.grid[c].id for c, kind in monsters_of(first).items() if kind == lurker}
    assert haunts == {habitat}


@pytest.mark.parametrize("start", ["dungeon", "nest"])
@pytest.mark.parametrize("depth", [3, 5, 7])
def test_the_nest_offers_gods_wands_and_books_before_the_last_fight(start, depth):
    route = route_of(CONTENT, Setup(start=start, nest_depth=depth))
    for seed in range(depth, depth + 2):
        first, second = level_at(seed, "nest", 1, route), level_at(seed, "nest", 2, route)
        assert len(set(altars_on(first))) == 5
        wands = {kind.id for kind in items_of(first)}
        assert wands >= {"wand-of-digging", "wand-of-flame", "wand-of-iceblast"}
        spells = [CONTENT.spells[spell] for kind in items_of(second) for spell in kind.spells]
        schools = {school for spell in spells for school in spell.schools}
        assert len(schools & {"fire", "ice", "air", "earth"}) >= 3
