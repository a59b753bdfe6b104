"""Bringing monsters into a level."""

from collections.abc import Iterator

from crawl_py.content.creatures import Monster
from crawl_py.content.terms import Trait
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Asleep, Worth
from crawl_py.engine.components import Brain, Health, Identity, Stats
from crawl_py.engine.level import Level
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.point import SQUARE, Point

MONSTERS = "monsters"


def stats_of(monster: Monster) -> Stats:
    return Stats(
        hd=monster.hd,
        ac=monster.ac,
        ev=monster.ev,
        mr=monster.mr,
        speed=monster.speed,
        accuracy=accuracy_at(monster.hd) if monster.accuracy is None else monster.accuracy,
        blows=monster.blows,
        resist=monster.resist,
        resist_scale=monster.resist_scale,
        traits=monster.traits,
        regeneration=4 + 2 * monster.hd if monster.regeneration is None else monster.regeneration,
    )


def accuracy_at(hd: int) -> int:
    return 19 + 3 * hd // 2


def xp_of(monster: Monster) -> int:
    if monster.xp is not None:
        return monster.xp
    # Toughness, times the square of HD for its offence, times a speed that counts up to 15.
    return max(1, (32 + monster.hp) * monster.hd**2 * min(monster.speed, 15) // 165)


def add_sleeper(
    level: Level, entity: int, monster: Monster, cell: Point, rng: Rng, side: str = MONSTERS
) -> None:
    """Put a monster on a level that may not be in play yet."""
    spread = monster.hp * monster.hp_spread // 100
    hp = max(1, monster.hp + rng.between(-spread, spread))
    identity = Identity(monster.id, monster.name, side, monster.glyph, monster.colour)
    level.entities.put(entity, identity, Health(hp, hp), stats_of(monster), Asleep())
    level.entities.put(entity, Worth(xp_of(monster)))
    if monster.brain:
        level.entities.put(entity, Brain(monster.brain))
    level.put(entity, cell)


def spawn(world: World, kind: str, cell: Point, *components: object, side: str = MONSTERS) -> int:
    """Put a monster into play, awake. `components` replace or add to those of its kind."""
    entity = world.new_id()
    add_sleeper(world.level, entity, world.content.monsters[kind], cell, world.rng, side)
    world.entities.drop(entity, Asleep)
    world.entities.put(entity, *components)
    world.level.put(entity, cell)
    if world.entities.has(entity, Brain):
        world.rules.scheduler.enlist(world, entity)
    return entity


def free_cells_near(level: Level, centre: Point, traits: tuple[Trait, ...] = ()) -> Iterator[Point]:
    """Cells with room for a creature, by how far they are to walk from `centre`."""
    queue, visited = [centre], {centre}
    for cell in queue:
        if cell not in level.bodies and can_stand(traits, level.grid[cell]):
            yield cell
        for neighbour in SQUARE.neighbours(cell):
            if neighbour not in visited and can_stand(traits, level.grid[neighbour]):
                visited.add(neighbour)
                queue.append(neighbour)
