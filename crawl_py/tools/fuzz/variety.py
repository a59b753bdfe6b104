"""An arena's creatures with numbers drawn at random, since its letters stand for only a few."""

from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Guard, Poison, RaisedShield
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.engine.components import Blame, Health, Stats
from crawl_py.engine.world import World
from crawl_py.geometry.point import SQUARE
from crawl_py.tools.fuzz.arena import ELEMENTS, Arena
from crawl_py.tools.fuzz.loaded_dice import LoadedDice
from crawl_py.tools.fuzz.oracle.dice import LEAST
from crawl_py.tools.fuzz.situations import state_of


class Variety:
    """It takes over the world. Numbers go by seed and letter, so that shrinking keeps them."""

    def __init__(self, arena: Arena, world: World, hero: int) -> None:
        for cell, creature in world.level.bodies.items():
            _vary(world, creature, Rng(arena.seed, arena.glyph(cell)))
        world.rng = LoadedDice(LEAST)
        self.world, self.state = world, state_of(world, hero)
        self.board, self.hero = true_board(world, hero).without_concealed(), figure_of(world, hero)


def _vary(world: World, creature: int, rng: Rng) -> None:
    stats = evolve(
        world.entities.get(creature, Stats),
        hd=rng.between(1, 27),
        ac=rng.below(rng.choice((1, 4, 16))),
        ev=rng.below(26),
        mr=rng.below(200),
        resist={element: rng.choice((-1, 0, 0, 1, 1, 2, 3)) for element in ELEMENTS},
    )
    hp, wounds = 1 + rng.below(rng.choice((4, 30, 300))), rng.below(rng.choice((3, 30)))
    world.entities.put(creature, stats, Health(hp, hp + wounds))
    if rng.chance(50):
        world.entities.put(creature, Poison(rng.between(1, 6), Blame(None, "poison")))
    if rng.chance(30) and not stats.heroic:
        world.entities.put(creature, Guard(rng.choice(SQUARE.steps[:4])))
    if rng.chance(25):
        lay_cloud(world, world.at(creature), "poison-gas", 1, None)
    if rng.chance(20) and not stats.heroic and not world.entities.has(creature, Guard):
        gaps = tuple(step for step in SQUARE.steps if rng.chance(50))
        world.entities.put(creature, RaisedShield(gaps, rng.between(1, 99)))
