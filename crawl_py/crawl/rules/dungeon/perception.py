"""Keeping each side's memory up with what its heroes see."""

import numpy as np

from crawl_py.crawl.events import Discovered, Mapped
from crawl_py.crawl.rules.items.identification import as_seen
from crawl_py.crawl.rules.items.shop_signs import sign_over
from crawl_py.engine.components import Position
from crawl_py.engine.creatures import (
    creatures_on,
    has_trait,
    heroes,
    is_concealed,
    side_of,
    teams,
    who,
)
from crawl_py.engine.events import Sighted
from crawl_py.engine.grid import UNSEEN, Codes
from crawl_py.engine.level import Level, Memory
from crawl_py.engine.sight import Outlook
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import point_table


def perceive(world: World) -> None:
    level = world.level
    for side, team in teams(world).items():
        memory = level.memory(side)
        in_view: set[int] = set()
        for hero in team:
            at = world.at(hero)
            outlook = level.grid.outlook(at)
            if memory.looked_from.get(at) != level.grid.revision:
                memory.looked_from[at] = level.grid.revision
                _remember_terrain(world, side, memory, outlook, at)
            _remember_items(world, side, memory, outlook, at)
            in_view.update(_visible(world, hero, outlook))
        before, memory.in_view = memory.in_view, tuple(sorted(in_view))
        if memory.in_view != before:
            new = [c for c in memory.in_view if c not in before and side_of(world, c) != side]
            if new:
                world.emit(Sighted(side, tuple(who(world, foe) for foe in new)))


def creatures_in_sight(world: World, viewer: int) -> list[int]:
    return _visible(world, viewer, world.level.grid.outlook(world.at(viewer)))


def _visible(world: World, viewer: int, outlook: Outlook) -> list[int]:
    present = creatures_on(world, outlook.seen)
    if present == [viewer]:
        return present
    return [c for c in present if c == viewer or not is_concealed(world, c, viewer)]


def reveal_level(world: World, side: str) -> None:
    """Give a side the terrain of every open cell, and of the walls beside them."""
    memory, terrain = world.level.memory(side), _lasting_terrain(world.level)
    shown = grown(~world.level.grid.palette.opaque[terrain])
    memory.terrain[shown] = terrain[shown]
    world.emit(Mapped(side))


def _lasting_terrain(level: Level) -> Codes:
    """Patches are never remembered, so none can be left behind on a map."""
    if not level.patches:
        return level.grid.codes
    codes = level.grid.codes.copy()
    for cell, patch in level.patches.items():
        codes[cell.y, cell.x] = level.grid.palette.code_of[patch.under]
    return codes


def _remember_terrain(world: World, side: str, memory: Memory, outlook: Outlook, at: Point) -> None:
    level, grid = world.level, world.level.grid
    actual, known = _lasting_terrain(level)[outlook.window], memory.terrain[outlook.window]
    memory.surveyed[outlook.window] |= outlook.mask
    changed = outlook.mask & (known != actual)
    if np.count_nonzero(changed):
        finds = changed & (known == UNSEEN) & grid.palette.notable.take(actual)
        known[changed] = actual[changed]
        for cell in point_table(grid.width, grid.height)[outlook.window][finds]:
            if cell != at:
                sign = sign_over(world.seed, level.place, level.storefronts, cell, grid[cell].id)
                world.emit(Discovered(side, cell, terrain=grid[cell].id, sign=sign))


def _remember_items(world: World, side: str, memory: Memory, outlook: Outlook, at: Point) -> None:
    actual = world.level.items
    for cell in sorted(outlook.seen.intersection([*actual, *memory.items])):
        before = memory.items.pop(cell, ())
        if cell in actual:
            memory.items[cell] = actual[cell]
            for item in actual[cell]:
                if item not in before and cell != at:
                    seen = as_seen(world, heroes(world, side)[0], item)
                    world.emit(Discovered(side, cell, item=seen))


def notice_arrivals(world: World, *creatures: int) -> None:
    """Look round if any of these is newly in sight, so that its arrival is told first."""
    known = {creature for memory in world.level.memories.values() for creature in memory.in_view}
    if not known.issuperset(creatures):
        perceive(world)


def foes_in_view(world: World, hero: int) -> list[int]:
    """Those that `View.foes` would hold."""
    side = side_of(world, hero)
    return [
        other
        for other in world.level.memory(side).in_view
        if other != hero and world.entities.has(other, Position)
        if side_of(world, other) != side and not has_trait(world, other, "intangible")
    ]
