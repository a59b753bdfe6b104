"""The way out: the rune hurries its bearer up, and the Nest's brood lies in wait.

With the Hellspider dead, one staircase leads to the top. While she lives to give chase, the Nest
is climbed a level at a time, and the rest in leaps.
"""

from crawl_py.content.terms import NEST
from crawl_py.crawl.commands import TakeStairs
from crawl_py.crawl.components import Inventory, Worth
from crawl_py.crawl.events import Ambushed
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.forks import confirm_way
from crawl_py.crawl.rules.dungeon.portals import confirm_leaving
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.dungeon.stairs import link_underfoot, take_stairs, travel
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import who
from crawl_py.engine.features import Link, Place
from crawl_py.engine.world import World

_LEAP = 3
_BROOD = 3


def climb(world: World, command: TakeStairs) -> int:
    """Stairs that lead to no level lead to the surface, and end the game."""
    hero, link = command.actor, link_underfoot(world, command)
    carried = world.entities.get(hero, Inventory).items.values()
    has_rune = any(world.content.items[item.kind].category == "rune" for item in carried)
    if link.to is None:
        if not has_rune:
            world.confirm("Leave without the rune, and end the game?")
        world.end("won" if has_rune else "left")
    elif has_rune and command.direction == "up" and (landing := _landing(world, link.to)):
        travel(world, hero, Link(landing))
        _lay_ambush(world, hero)
    else:
        confirm_way(world, link)
        confirm_leaving(world)
        take_stairs(world, command)
    return TURN


def _landing(world: World, above: Place) -> Place | None:
    """Where the rune hauls its bearer to, if it does."""
    levels, saga = route_in(world).way_up(above), world.record(Saga)
    if saga and saga.slain:
        return levels[-1]
    return None if above.branch == NEST else levels[:_LEAP][-1]


def _lay_ambush(world: World, hero: int) -> None:
    """A few of the Nest's commoner spiders come out of the way up that is nearest the hero."""
    level, here = world.level, world.at(hero)
    ways_up = sorted(cell for cell in level.links if level.grid[cell].stairs == "up")
    stairs = min(ways_up, key=lambda cell: world.metric.distance(cell, here))
    brood = [(s.monster, s.weight) for s in world.content.branches[NEST].monsters if s.first == 1]
    for _, cell in zip(range(_BROOD), free_cells_near(level, stairs), strict=False):
        alert(world, spawn(world, world.rng.weighted(brood), cell, Worth(0)), here)
    world.emit(Ambushed(who(world, hero)))
