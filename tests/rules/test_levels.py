import os
import subprocess
import sys
from itertools import count

import pytest

from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.levels.builder import build_level
from crawl_py.levels.library import load_vaults, vaults_for
from crawl_py.modes.crawl.setup import Setup, route_of
from crawl_py.vaults.rolling import roll

CONTENT = load_content()
ROUTE = route_of(CONTENT, Setup())


def flood(grid, start):
    found, queue = {start}, [start]
    for x, y in queue:
        for cell in (Point(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            kind = grid[cell]
            if cell not in found and (kind.opens_to or not (kind.solid or kind.water == "deep")):
                found.add(cell)
                queue.append(cell)
    return found


def test_the_route():
    titles = [place.title(CONTENT) for place in ROUTE.places]
    assert titles[::4] == ["Dungeon:1", "Dungeon:5", "Lair:1", "Nest:2"]
    assert (len(titles), titles[-1]) == (16, "Nest:5")


@pytest.mark.parametrize("seed", range(8))
def test_every_level_is_connected_and_has_its_stairs(seed):
    for index, place in enumerate(ROUTE.places):
        level = build_level(CONTENT, seed, ROUTE, place, count(1).__next__)
        assert (level.grid.width, level.grid.height) == (80, 70)
        reached = flood(level.grid, next(iter(level.links)))
        assert reached >= {*level.links, *level.items}
        assert len(reached) > 400 and len(level.bodies) >= 8
        assert all(0 < x < 79 and 0 < y < 69 for x, y in reached)
        neighbours = {*(None, *ROUTE.places)[index : index + 3]} - {place}
        assert {link.to for link in level.links.values()} == neighbours
        runes = [item for pile in level.items.values() for item in pile if "rune" in item.kind]
        assert len(runes) == (place == Place("nest", 5))


def test_a_vault_appears_once_a_game_unless_it_allows_more():
    dealt = [vault for place in ROUTE.places for vault in vaults_for(CONTENT, 1, ROUTE, place)]
    unique = [vault.name for vault in dealt if "allow_dup" not in vault.tags]
    assert len(unique) == len(set(unique)) > 12


@pytest.mark.parametrize("vault", load_vaults(CONTENT), ids=lambda vault: vault.name)
def test_every_vault_can_appear_and_keeps_its_size(vault):
    assert any(ROUTE.within(CONTENT, p, vault.places or vault.depths) for p in ROUTE.places)
    assert len(roll(vault, Rng(0))) == sum(len(row.replace(" ", "")) for row in vault.rows)


FINGERPRINT = """
import sys
from crawl_py.api import Game, Setup, Wait
from crawl_py.engine.components import Health, Identity
from crawl_py.engine.features import Place
game = Game.new(Setup(seed=77, background=sys.argv[1]))
for _ in range(int(sys.argv[2])):
    game.do(Wait(game.hero))
for place in [Place("dungeon", 3), Place("lair", 2), Place("nest", 5)]:
    level = game.world.rules.build_level(game.world, place)
    get = level.entities.get
    print(level.grid.codes.tobytes().hex(), sorted(level.items.items()))
    print([(c, get(m, Identity), get(m, Health)) for c, m in sorted(level.bodies.items())])
"""


def test_levels_and_loot_depend_on_the_seed_alone():
    def levels(background, turns, hash_seed):
        command = [sys.executable, "-c", FINGERPRINT, background, turns]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    assert levels("fighter", "0", "1") == levels("venom-mage", "20", "2")
