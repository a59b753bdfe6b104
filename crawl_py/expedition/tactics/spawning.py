"""Bringing units onto the board."""

from collections.abc import Container, Iterator
from itertools import islice

from attrs import evolve

from crawl_py.engine.components import HERO_KIND, TURN, Brain, Controlled, Health, Identity, Stats
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.components import (
    FOES,
    PARTY,
    Battle,
    Bonus,
    Condition,
    Conditions,
    Hero,
    Origin,
    Quarry,
    Summon,
)
from crawl_py.expedition.tactics.damage import fade
from crawl_py.expedition.tactics.events import Appeared
from crawl_py.expedition.tactics.ground import around
from crawl_py.expedition.tactics.kinds import Kind, foe_kinds
from crawl_py.expedition.tactics.sight import in_foes_phase, known_board, true_ground, who
from crawl_py.expedition.tactics.units import set_bonus, unit_of
from crawl_py.geometry.point import Point

SCALE = "scale"  # The source of the bonus that scales a unit's damage.


def spawn_hero(
    world: World,
    name: str,
    calling: str,
    cell: Point,
    level: int = 1,
    health: int = 0,
    upgrades: tuple[str, ...] = (),
) -> int:
    """`health` is what it has beyond its class's."""
    base = classes()[calling]
    kind = Kind(
        calling,
        name,
        "@",
        base.colour,
        base.health_at(level) + health,
        base.description,
        speed=base.speed,
        vision=base.vision,
        traits=base.traits,
    )
    hero = Hero(calling, level, tuple(upgrades), {pool.id: pool.start for pool in base.pools})
    unit = place_unit(world, world.new_id(), kind, PARTY, cell, hero, Controlled())
    world.rules.scheduler.enlist(world, unit)
    return unit


def spawn_foe(
    world: World,
    kind: str | Kind,
    cell: Point,
    health: int = 100,
    power: int = 100,
    quarry: int | None = None,
) -> int:
    """`health` and `power` are percentages. One that appears in the foes' phase waits a round."""
    nature = foe_kinds()[kind] if isinstance(kind, str) else kind
    parts = [Brain(nature.brain or "fighter"), Origin(health)]
    foe = _scaled(world, nature, FOES, cell, health, power, *parts)
    if quarry is not None:
        head_for(world, foe, quarry)
    world.rules.scheduler.enlist(world, foe)
    if in_foes_phase(world):
        world.rules.scheduler.spend(world, foe, TURN)
    world.keep(evolve(world.record(Battle) or Battle(), raging=True))
    return foe


def spawn_ally(world: World, kind: Kind, cell: Point, health: int = 100, power: int = 100) -> int:
    """One who stands still, and as each round begins uses its attack or heals, if it can."""
    traits = tuple(dict.fromkeys((*kind.traits, "steadfast")))
    return _scaled(world, evolve(kind, speed=0, traits=traits), PARTY, cell, health, power)


def _scaled(
    world: World, kind: Kind, side: str, cell: Point, health: int, power: int, *parts: object
) -> int:
    unit = world.new_id()
    if power != 100:
        set_bonus(world, unit, SCALE, Bonus(power=power - 100))
    kind = evolve(kind, health=max(1, (kind.health * health + 50) // 100))
    return place_unit(world, unit, kind, side, cell, *parts)


def place_unit(world: World, unit: int, kind: Kind, side: str, cell: Point, *parts: object) -> int:
    """Put a unit of this kind on the board in full health. A summon turning dire keeps its id."""
    entities = world.entities
    entities.put(unit, kind, Health(kind.health, kind.health), *parts)
    called = HERO_KIND if entities.has(unit, Hero) else kind.id
    entities.put(unit, Identity(called, kind.name, side, kind.glyph, kind.colour, kind.id))
    entities.put(unit, Stats(hd=1, traits=("intangible",) if "wall" in kind.traits else ()))
    if "lurks" in kind.traits:
        entities.put(unit, Conditions({"stealth": Condition()}))
    world.level.put(unit, cell)
    body = unit_of(world, unit)
    world.emit(Appeared(who(world, body), cell, body))
    return unit


def head_for(world: World, foe: int, target: int) -> None:
    world.entities.put(foe, Quarry(target))


def remove(world: World, unit: int) -> None:
    """Take a unit away, with its summons."""
    dismiss_summons(world, unit)
    fade(world, unit)


def dismiss_summons(world: World, owner: int | None = None) -> None:
    """Those of one hero, or of all."""
    for unit in world.entities.ids(Summon):
        if owner in (None, world.entities.get(unit, Summon).owner):
            fade(world, unit)


def free_cells_near(world: World, centre: Point, count: int) -> list[Point]:
    """Up to `count` cells of free floor, by how far they are from `centre`."""
    return list(islice(_free_cells(world, centre, world.level.bodies), count))


def make_room_near(world: World, centre: Point) -> Point:
    """The nearest cell that looks free. An unseen foe slips off it, and so is not given away."""
    cell = next(_free_cells(world, centre, known_board(world).bodies))
    if unseen := world.level.bodies.get(cell):
        world.level.put(unseen, free_cells_near(world, cell, 1)[0])
    return cell


def _free_cells(world: World, centre: Point, bodies: Container[Point]) -> Iterator[Point]:
    ground = true_ground(world)
    walls = {cell for unit in world.entities.table(Summon) for cell in unit_of(world, unit).cells}
    # From a chasm's midst the search must cross it. From the floor it must not.
    passable = ground.footing(flies=centre not in ground.floor)
    queue, visited = [centre], {centre}
    for cell in queue:
        if cell in ground.floor and cell not in bodies and cell not in walls:
            yield cell
        for onward in around(cell):
            if onward not in visited and onward in passable:
                visited.add(onward)
                queue.append(onward)
