"""Who fights beside her: an escort of her own, and none of those that were asleep nearby."""

from collections.abc import Iterable

from crawl_py.content.ids import MonsterId
from crawl_py.crawl.components import Asleep, Conjured, Hunting
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.monsters.finding_foes import foes_of
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.engine.components import Brain
from crawl_py.engine.creatures import are_foes, has_trait
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.trackers.events import SubjectsScattered

_EARSHOT = 10
_BAND = 8


def call_escort(world: World, saga: Saga, her: int, kinds: Iterable[MonsterId]) -> None:
    """They go when she does, and give no experience. None takes a cell beside her foes."""
    if saga.alone:
        return
    here, foes = world.at(her), [world.at(foe) for foe in foes_of(world, her)]
    cells = free_cells_near(world.level, here)
    room = (cell for cell in cells if all(world.metric.distance(cell, at) > 1 for at in foes))
    for kind, cell in zip(kinds, room, strict=False):
        follower = spawn(world, kind, cell, Conjured(her), Hunting(here, world.time))
        if world.entities.has(her, Asleep):
            fall_asleep(world, follower)


def scatter_sleepers(world: World, her: int, post: Point) -> None:
    """Those in earshot go to sleep far off, a band together. A band's ids are consecutive."""
    level, distance = world.level, world.metric.distance
    sleepers = [
        monster
        for monster in world.entities.ids(Asleep)
        if monster != her and world.entities.has(monster, Brain)
        if distance(world.at(monster), post) <= _EARSHOT and not are_foes(world, monster, her)
        if not has_trait(world, monster, "stationary")
    ]
    far = [
        cell
        for cell in (open_cells(level) if sleepers else ())
        if distance(cell, post) > 2 * _EARSHOT and cell not in level.no_monsters
        if all(distance(cell, way) > SIGHT for way in level.links)
    ]
    if not far:
        return
    for first in range(0, len(sleepers), _BAND):
        beds = free_cells_near(level, world.rng.choice(far))
        for monster, cell in zip(sleepers[first : first + _BAND], beds, strict=False):
            level.put(monster, cell)
    world.emit(SubjectsScattered())
