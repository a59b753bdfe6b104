from functools import cache
from itertools import count
from pathlib import Path

import pytest

from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import LevelVaults, candidates
from crawl_py.crawl.levels.library import checked_library, library_of
from crawl_py.engine.walking import can_stand
from crawl_py.vaults.rolling import roll
from tests.crawl.levels.survey import CONTENT, ROUTE, around, cells_with, monsters_of, out_of_reach

VAULTS = library_of(CONTENT).playable
each_vault = pytest.mark.parametrize("vault", VAULTS, ids=lambda vault: vault.name)


def test_every_built_in_vault_is_playable():
    """The game takes this on trust."""
    assert checked_library(CONTENT).reasons == {}


def places_for(vault):
    return [place for place in ROUTE.places if vault in candidates(CONTENT, ROUTE, place).vaults]


@cache
def built_round(vault, seed=0, *, stocked=True):
    """The shallowest level that may have the vault, and the vault's cells on it."""
    place = min(places_for(vault), key=ROUTE.below_surface)
    rolled = roll(vault, Rng(seed))
    built = build_with(
        CONTENT, seed, ROUTE, place, count(1).__next__, LevelVaults((rolled,)), stocked=stocked
    )
    return built.level, {spot.plus(built.corners[rolled]) for spot in rolled.tiles}


def test_there_are_120_different_maps():
    assert len({vault.rows for vault in VAULTS}) == len(VAULTS) >= 120


def test_every_vault_says_what_its_idea_is():
    for vault in VAULTS:
        line_above = Path(vault.file).read_text().splitlines()[vault.line - 2]
        assert line_above.startswith("# "), vault.name


@each_vault
def test_a_vault_can_appear_and_seals_nothing_off(vault):
    level, _ = built_round(vault)
    assert out_of_reach(level) == []
    for cell, kind in monsters_of(level).items():
        assert can_stand(CONTENT.monsters[kind].traits, level.grid[cell]), kind


def test_no_vault_brings_a_monster_more_than_one_level_early():
    first_met = {}
    for place in sorted(ROUTE.places, key=ROUTE.below_surface):
        for spawn in CONTENT.branches[place.branch].monsters:
            if spawn.first <= place.depth <= spawn.last:
                first_met.setdefault(spawn.monster, ROUTE.below_surface(place))
    early = [
        (vault.name, kind)
        for vault in VAULTS
        for level, cells in [built_round(vault, stocked=False)]  # Strays are no vault's doing.
        for cell, kind in monsters_of(level).items()
        if cell in cells and first_met.get(kind, 0) > ROUTE.below_surface(level.place) + 1
    ]
    assert early == []


def test_each_nest_end_has_the_rune_with_room_round_it_and_water_under_rock():
    ends = [vault for vault in VAULTS if vault.name.startswith("nest_end_")]
    assert len(ends) >= 3
    for vault in ends:
        level, cells = built_round(vault)
        (rune,) = (c for c, pile in level.items.items() if pile[0].kind == "gossamer-rune")
        floor, rock = cells_with(level.grid, "floor"), cells_with(level.grid, "rock")
        assert len(floor.intersection(around(rune, 3))) >= 42, vault.name
        water = cells_with(level.grid, "deep-water") & cells
        assert any(not rock.isdisjoint(around(cell)) for cell in water), vault.name
