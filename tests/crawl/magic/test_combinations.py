"""Elements meet on the floor."""

import pytest

from crawl_py.api import Cast, Point
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud, lay_patch
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.events import Damaged
from tests.stage import ALLY, run, staged
from tests.ui.seat import Seat

ROW = range(1, 9)


@pytest.mark.parametrize(
    ("spell", "ground", "cloud", "deed", "cells", "terrain", "left"),
    [  # Each spell reaches four cells along a row of eight, at this power.
        ("flame-tongue", "floor", "fumes", "lights the fumes", 7, "floor", "flame"),
        ("flame-tongue", "web", None, "burns webs", 6, "floor", "flame"),
        ("flame-tongue", "bog", None, "lights the bog", 5, "bog", "flame"),
        ("flame-tongue", "shallow-water", None, "raises steam", 4, "shallow-water", "steam"),
        ("flame-tongue", "ice", None, "melts ice", 4, "shallow-water", None),
        ("throw-frost", "floor", "flame", "quenches flames", 4, "floor", None),
        ("throw-frost", "floor", "steam", "freezes the steam", 6, "floor", "frost"),
        ("throw-frost", "deep-water", None, "freezes a bridge", 4, "ice", None),
        ("throw-frost", "shallow-water", None, "freezes the shallows", 4, "ice", None),
    ],
)
def test_it_does_what_its_preview_shows(home, spell, ground, cloud, deed, cells, terrain, left):
    game = staged("@...a....", player={"spells": [spell], "power": 20}, a={"traits": ["flying"]})
    level = game.world.level
    for cell in (Point(x, 0) for x in ROW):
        level.grid[cell] = ground
        if cloud:
            lay_cloud(game.world, cell, cloud, 50, None)
    level.memories.clear()
    game.begin()
    seat = Seat(home, lambda app: show_game(app, game), unicode=False)
    assert deed in seat.type("za") and seat.map_row().count("}") == cells - 1  # One has the foe.
    game.do(Cast(game.hero, spell, Point(4, 0)))
    found = [(level.grid[Point(x, 0)].id, game.view.clouds.get(Point(x, 0))) for x in range(1, 8)]
    assert found == [(terrain, left)] * cells + [(ground, cloud)] * (7 - cells)


def test_lightning_runs_two_cells_through_water_and_spares_friends_who_were_not_asked():
    game = staged("@.m%\n..f\n..a\n..b", f=ALLY)
    for y in range(4):
        game.world.level.grid[Point(2, y)] = "shallow-water"
    events = game.do(Cast(game.hero, "lightning-bolt", Point(2, 0), True))
    shocked = [e.target.label for e in events if isinstance(e, Damaged) and e.cause == "sparks"]
    assert sorted(shocked) == ["a", "m"]


def test_freezing_the_shallows_pins_a_foe_that_stands_in_them():
    game = staged("@.a.b", player={"spells": ["ice-splinters", "hailstorm"]})
    game.world.level.grid[Point(2, 0)] = "shallow-water"
    game.do(Cast(game.hero, "hailstorm"))
    assert [foe.statuses for foe in game.view.foes] == [("pinned",), ()]


def test_fire_leaves_the_water_under_a_web_that_its_pull_has_torn_away():
    game = staged("@....a", player={"spells": ["fireball"], "refinements": ["hungry-fireball"]})
    web = Point(4, 0)
    game.world.level.grid[web] = "shallow-water"
    lay_patch(game.world, web, "web", 9, None)
    game.do(Cast(game.hero, "fireball", Point(3, 0), True))
    assert game.view.foes[0].at == web and game.world.level.grid[web].id == "shallow-water"


def test_a_monsters_magic_sets_nothing_off():
    thrower = next(m for m in load_content().monsters.values() if m.spells == ("throw-frost",))
    log = run("a___@", "wait 30", "move w", a={"monster": thrower.id})
    assert log.of("cast", spell="throw-frost") and log.actor("@")["at"] == [4, 0]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('terrain = ["stairs-down"]\nbecomes = "floor"', "terrain: changing stairs-down"),
        ('terrain = ["floor"]\nbecomes = "lava"', "becomes: changing lava"),
        ('clouds = ["flame"]\nbecomes = "floor"', "becomes: needs terrain"),
        ('terrain = ["floor"]', "can do nothing"),
    ],
)
def test_a_combination_cannot_spoil_a_level(tmp_path, keys, cause):
    (tmp_path / "combinations.toml").write_text(f'[mine]\ndeed = "x"\nelement = "fire"\n{keys}')
    with pytest.raises(FileError, match=cause):
        load_content(tmp_path)
