import os
import subprocess
import sys
from itertools import count

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.levels.builder import build_level
from crawl_py.crawl.setup import Setup, route_of
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point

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


def test_the_main_line_comes_first():
    titles = [place.title(CONTENT) for place in ROUTE.places[:19]]
    assert titles[::4] == ["Dungeon:1", "Dungeon:5", "Lair:1", "Geode:2", "Nest:3"]
    assert titles[-1] == "Nest:5"


@pytest.mark.parametrize("seed", range(4))
def test_every_level_is_connected_and_has_its_stairs(seed):
    for place in ROUTE.places:
        level = build_level(CONTENT, seed, ROUTE, place, count(1).__next__)
        assert (level.grid.width, level.grid.height) == (80, 70)
        reached = flood(level.grid, next(iter(level.links)))
        assert reached >= {*level.links}
        assert all(0 < x < 79 and 0 < y < 69 for x, y in reached)
        below = {other for other in ROUTE.places if ROUTE.above(other) == place}
        below |= {gate.inner for gate in ROUTE.gates_on(place)}
        assert {link.to for link in level.links.values()} == {ROUTE.above(place), *below}
        runes = [c for c, pile in level.items.items() for item in pile if "rune" in item.kind]
        assert len(runes) == (place == Place("nest", 5))
        assert reached >= {*runes}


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
