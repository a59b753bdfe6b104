"""Carrying out the combinations that a hero's magic sets off."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from crawl_py.content.combinations import Combination
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.combinations import combinations_in
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.engine.creatures import side_of
from crawl_py.engine.statuses import inflict
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


@contextmanager
def combining(world: World, stages: Sequence[tuple[Casting, Plan]]) -> Iterator[None]:
    """Around the stages' blows. The ground changes last, so that pulls go as they were shown."""
    casting, level, found = stages[0][0], world.level, dict[Point, Combination]()
    if casting.blame.source and casting.blame.source.is_hero:
        clouds = {cell: cloud.kind for cell, cloud in level.clouds.items()}
        reach = level.grid.outlook(casting.origin).reach
        planned = [(stage.magic, outcome) for stage, outcome in stages]
        found = combinations_in(world.content, level.grid, clouds, reach, planned)
    yield
    for cell in sorted(found):
        _combine(world, casting, cell, found[cell])


def _combine(world: World, casting: Casting, cell: Point, combination: Combination) -> None:
    level, source = world.level, casting.blame.source
    # A foe that was pulled or pushed there may have torn a web away by now.
    if combination.becomes and level.grid[cell].id in combination.terrain:
        patch = level.patches.pop(cell, None)  # Ground that was laid for a time only goes early.
        level.grid[cell] = patch.under if patch else combination.becomes
    if cell in level.clouds and level.clouds[cell].kind in combination.clouds:
        del level.clouds[cell]
    if fill := combination.leaves:  # No friend was asked about it, so it spares them all.
        lay_cloud(world, cell, fill.cloud, fill.turns.roll(world.rng, casting.power), source)
    body = level.bodies.get(cell)
    is_foe = body and is_alive(world, body) and side_of(world, body) != casting.side
    if combination.inflicts and body and is_foe:
        inflict(world, body, combination.inflicts, casting.power, source)
