"""Monsters' pathfinding: a step toward a goal, round a crowd, or away."""

from functools import lru_cache

from crawl_py.content.brains import LONGEST_DETOUR
from crawl_py.content.terms import Trait
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.hazards import hazards_at
from crawl_py.crawl.rules.dungeon.movement import open_door, walk
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import effective_stats
from crawl_py.engine.grid import Grid, Palette
from crawl_py.engine.walking import can_occupy, can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.paths import UNREACHABLE, window_around
from crawl_py.geometry.point import SQUARE, Point, squared_distance
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import Mask
from crawl_py.geometry.spots import cell_of, spot_of
from crawl_py.geometry.step_map import StepMap

_MOVEMENT_TRAITS: tuple[Trait, ...] = ("flying", "swims", "clings", "opens-doors")
_NEAR, _FAR = 10, 200  # The radius of the quick search, and of the one if that fails.
_MAPS_KEPT = 16


@lru_cache(maxsize=64)
def _open_kinds(palette: Palette, movement: tuple[Trait, ...]) -> Mask:
    opens = "opens-doors" in movement
    return palette.where(lambda kind: can_stand(movement, kind) or (opens and kind.opens_to))


@lru_cache(maxsize=256)
def _movement_traits(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(trait for trait in _MOVEMENT_TRAITS if trait in traits)


def _open_in(grid: Grid, movement: tuple[Trait, ...], window: tuple[slice, slice]) -> Mask:
    codes = grid.codes[window]
    is_open = _open_kinds(grid.palette, movement).take(codes)
    if "clings" in movement:
        is_open |= grown(grid.palette.opaque[codes]) & ~grid.palette.solid[codes]
    return is_open


def _map_to(world: World, monster: int, goal: Point, radius: int) -> StepMap:
    """Monsters that move alike share one map for each goal."""
    level, movement = world.level, _movement_traits(effective_stats(world, monster).traits)
    key = goal, movement, radius, level.grid.revision
    distances: StepMap | None = level.paths.pop(key, None)
    if distances is None:
        if len(level.paths) >= _MAPS_KEPT:
            del level.paths[next(iter(level.paths))]  # The one longest unused.
        _, window = window_around(goal, radius)
        distances = StepMap(_open_in(level.grid, movement, window), goal, radius, world.metric)
    level.paths[key] = distances
    return distances


def approach(world: World, monster: int, goal: Point) -> int | None:
    """Take a step toward `goal`. Returns the aut taken, or None if there is no way."""
    here = spot_of(world.at(monster))
    distances = _map_to(world, monster, goal, _NEAR)
    if (direct := distances.at(here)) == UNREACHABLE:
        distances = _map_to(world, monster, goal, _FAR)
        direct = distances.at(here)
    if cell := _step_closer(world, monster, distances) or _flank(world, monster, goal, direct):
        return step_to(world, monster, cell)
    has_way = distances.step_closer(here, lambda _: False) is not None
    return TURN if has_way else None


def _step_closer(world: World, monster: int, distances: StepMap) -> Point | None:
    here = spot_of(world.at(monster))
    spot = distances.step_closer(here, lambda to: not would_step_on(world, monster, cell_of(to)))
    return cell_of(spot) if spot else None


def _flank(world: World, monster: int, goal: Point, direct: int) -> Point | None:
    """With the straight way blocked, look for a short way round the crowd."""
    here, radius, bodies = world.at(monster), LONGEST_DETOUR + 1, world.level.bodies
    if direct > LONGEST_DETOUR or world.metric.is_hemmed_in(here, bodies):
        return None
    if direct > 1 and world.metric.is_hemmed_in(goal, bodies):
        return None
    _, window = window_around(goal, radius)
    movement = _movement_traits(effective_stats(world, monster).traits)
    is_open = _open_in(world.level.grid, movement, window)
    others = [spot_of(cell) for cell in SQUARE.within(goal, radius, bodies) if cell != here]
    around = StepMap(is_open, goal, radius, world.metric, others)
    if around.at(spot_of(here)) > direct + LONGEST_DETOUR:
        return None
    return _step_closer(world, monster, around)


def would_step_on(world: World, monster: int, cell: Point) -> bool:
    """Monsters keep out of clouds that would hurt them. A bog looks like any other ground."""
    level = world.level
    if cell in level.bodies:
        return False
    stats, terrain = effective_stats(world, monster), level.grid[cell]
    if "stationary" in stats.traits:
        return False
    if terrain.opens_to:
        return "opens-doors" in stats.traits
    if cell in level.clouds and world.at(monster) not in level.clouds:
        cloud = world.content.clouds[level.clouds[cell].kind].hazard
        if cloud and is_harmed_by(stats, cloud):
            return False
    return can_occupy(level.grid, stats.traits, cell)


def free_steps(world: World, monster: int) -> list[Point]:
    """The cells beside it that it could walk onto at once."""
    around, grid = world.metric.neighbours(world.at(monster)), world.level.grid
    return [cell for cell in around if would_step_on(world, monster, cell) and not grid[cell].solid]


def step_to(world: World, monster: int, cell: Point) -> int:
    opens = world.level.grid[cell].opens_to
    return open_door(world, monster, cell) if opens else walk(world, monster, cell)


def retreat(world: World, monster: int, danger: Point) -> int | None:
    here = world.at(monster)
    options = [c for c in world.metric.neighbours(here) if would_step_on(world, monster, c)]
    best = max(options, key=lambda cell: squared_distance(cell, danger), default=here)
    if world.metric.distance(best, danger) <= world.metric.distance(here, danger):
        return None
    return step_to(world, monster, best)


def wander(world: World, monster: int) -> int:
    cell = world.at(monster).plus(world.rng.choice(world.metric.steps))
    safe = would_step_on(world, monster, cell) and not hazards_at(world, cell)
    return walk(world, monster, cell) if safe and not world.level.grid[cell].solid else TURN
