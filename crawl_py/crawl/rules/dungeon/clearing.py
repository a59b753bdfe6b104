"""A level whose last foe has fallen shows itself whole, so that nobody combs its empty corners."""

from crawl_py.crawl.events import Discovered, LevelCleared
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.perception import reveal_level
from crawl_py.crawl.rules.hero.setting_preferences import picks_up
from crawl_py.crawl.rules.items.identification import as_seen
from crawl_py.crawl.rules.items.shop_signs import sign_over
from crawl_py.engine.components import Brain, Stats
from crawl_py.engine.creatures import are_foes, heroes, side_of
from crawl_py.engine.events import Died
from crawl_py.engine.grid import UNSEEN
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.sight import Mask, cells_of


def _reveal_if_cleared(world: World, event: Died) -> None:
    hero = next((hero for hero in heroes(world) if is_alive(world, hero)), None)
    if hero is None or event.target.side == (side := side_of(world, hero)):
        return
    memory = world.level.memory(side)
    if memory.surveyed.all() or any(_roams(world, hero, c) for c in world.entities.ids(Brain)):
        return
    unseen = memory.terrain == UNSEEN
    world.emit(LevelCleared(side))
    reveal_level(world, side)
    _tell_finds(world, hero, unseen)
    memory.surveyed[...] = True
    memory.items.clear()
    memory.items.update(world.level.items)


def _roams(world: World, hero: int, creature: int) -> bool:
    """What is rooted, or lurks in water or lava, may be left alone."""
    if not (is_alive(world, creature) and are_foes(world, hero, creature)):
        return False
    is_rooted = "stationary" in world.entities.get(creature, Stats).traits
    return not (is_rooted or world.level.grid[world.at(creature)].water == "deep")


def _tell_finds(world: World, hero: int, unseen: Mask) -> None:
    """Those that exploring would have stopped for, but for the stairs within the branch."""
    level, side = world.level, side_of(world, hero)
    for cell in cells_of(unseen & level.grid.where(lambda kind: kind.notable)):
        link, terrain = level.links.get(cell), level.grid[cell].id
        if not (link and link.to and link.to.branch == level.place.branch):
            sign = sign_over(world.seed, level.place, level.storefronts, cell, terrain)
            world.emit(Discovered(side, cell, terrain=terrain, sign=sign))
    for cell in sorted(level.items.keys() - level.memory(side).items.keys()):
        for item in level.items[cell]:
            if not picks_up(world, hero, item):
                world.emit(Discovered(side, cell, item=as_seen(world, hero, item)))


CLEARING = Rulebook(reactions=((Died, _reveal_if_cleared),))
