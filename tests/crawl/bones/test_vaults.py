"""A ghost behind its seal."""

from itertools import count

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.assist.activities import Explore, Travel
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.bones import vaults
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.commands import Move, Shout, Wait
from crawl_py.crawl.game import Game
from crawl_py.crawl.levels.connection import region_of, walkable
from crawl_py.crawl.new_world import new_level
from crawl_py.crawl.setup import Setup, route_of
from crawl_py.engine.commands import Answer
from crawl_py.engine.features import Place
from crawl_py.geometry.point import SQUARE
from crawl_py.geometry.sight import cells_of
from crawl_py.tools.des.surveying import faults_of
from tests.crawl.bones.graveyard import ADA, ada, go_to_seal


@pytest.mark.parametrize("place", [Place("dungeon", 4), Place("nest", 2)])
@pytest.mark.parametrize(("seed", "vault"), [*enumerate(vaults.ghost_vaults())])
def test_a_vault_is_sealed_seen_into_stocked_and_in_nobodys_way(monkeypatch, seed, vault, place):
    monkeypatch.setattr(vaults, "ghost_vaults", lambda: (vault,))
    content, setup = load_content(), Setup(seed=seed, bones=(ada(place=place),))
    route = route_of(content, setup)
    level = new_level(content, setup, route, place, count(1).__next__)
    grid, (ghost,) = level.grid, level.entities.ids(Bones)
    post = next(cell for cell, body in level.bodies.items() if body == ghost)
    inside = set(cells_of(region_of(~grid.palette.solid[grid.codes], post)))
    outside = set(cells_of(region_of(walkable(grid), *level.links)))
    assert not list(faults_of(route, level))
    assert inside.isdisjoint(outside)
    assert not any(grid[c].diggable for cell in inside for c in SQUARE.neighbours(cell))
    assert not outside.isdisjoint(grid.outlook(post).seen)
    assert inside.intersection(level.bodies) == {post}
    assert len(inside.intersection(level.items)) == 5
    (seal,) = grid.cells_with("ghost-seal")
    grid[seal] = "floor"
    assert inside <= set(cells_of(region_of(walkable(grid), *level.links)))


def test_only_a_yes_opens_it():
    game = Game.new(Setup(seed=13, bones=(ADA,)))
    step, hero = go_to_seal(game), game.hero
    (ghost,) = game.view.foes
    assert Travel(ghost.at).next(game.view, ()).reason.startswith("You know no way there.")
    game.do(Shout(hero))
    game.do(Move(hero, step))
    assert "break the seal" in game.view.question
    game.do(Answer(hero, False))
    explore = Explore()
    for _ in range(60):
        if not isinstance(order := explore.next(game.view, ()), Stop):
            game.do(order)
        assert not game.view.question
    assert game.turn > 20
    assert game.world.at(ghost.id) == ghost.at

    step = go_to_seal(game)
    game.do(Move(hero, step))
    game.do(Answer(hero, True))
    game.do(Wait(hero))
    assert not game.world.level.grid.cells_with("ghost-seal")
    assert game.world.at(ghost.id) != ghost.at
