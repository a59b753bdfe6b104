"""A scene's player, as the follower of a god."""

from attrs import evolve

from crawl_py.api import Game
from crawl_py.crawl.components import Faith
from crawl_py.crawl.gods.piety import change_piety, put_faith
from tests.stage import staged


def follower(god, picture, *, piety=15, zeal=0, **scene):
    """It has come by its piety as in play, and so may have gifts on offer."""
    game = staged(picture, **scene)
    world, hero = game.world, game.hero
    world.entities.put(hero, Faith(god, -1, {}))
    change_piety(world, hero, piety + 1)
    put_faith(world, hero, evolve(world.entities.get(hero, Faith), zeal=zeal))
    world.events.clear()
    return Game(game.setup, world, hero)
