"""Clouds and temporary terrain: laying them, suffering them, and their end."""

from collections.abc import Callable, Iterable

from attrs import evolve

from crawl_py.content.places import Hazard
from crawl_py.crawl.rules.combat.damage import is_alive, roll_damage
from crawl_py.crawl.rules.combat.friendly_fire import is_protected
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.combat.poison import envenom
from crawl_py.engine.components import TURN, Blame, Who
from crawl_py.engine.creatures import effective_stats
from crawl_py.engine.features import Cloud, Patch
from crawl_py.engine.level import Level
from crawl_py.engine.statuses import inflict
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

_SMOULDERING = 2 * TURN


def lay_cloud(
    world: World,
    cell: Point,
    kind: str,
    turns: int,
    owner: Who | None,
    risked: tuple[int, ...] = (),
) -> None:
    """A cloud with `becomes` changes after its maker's next action, or at once if laid twice."""
    clouds, becomes = world.level.clouds, world.content.clouds[kind].becomes
    if becomes and (cell not in clouds or clouds[cell].kind != kind):
        clouds[cell] = Cloud(kind, world.time + _SMOULDERING, owner, turns, risked)
    else:
        clouds[cell] = Cloud(becomes or kind, world.time + turns * TURN, owner, risked=risked)


def lay_patch(world: World, cell: Point, terrain: str, turns: int, owner: Who | None) -> None:
    """Change a cell for a time. Stairs, altars, shops, doors and deep water stay as they are."""
    level = world.level
    ground = level.grid[cell]
    is_door = ground.closes_to or ground.opens_to
    if ground.stairs or ground.notable or is_door or ground.water == "deep":
        return
    if world.content.terrain[terrain].solid:
        level.clouds.pop(cell, None)
    elif ground.solid:
        return
    under = level.patches[cell].under if cell in level.patches else ground.id
    level.patches[cell] = Patch(under, world.time + turns * TURN, owner)
    level.grid[cell] = terrain


def hazards_at(world: World, cell: Point) -> list[tuple[Hazard, Who | None]]:
    level = world.level
    found: list[tuple[Hazard, Who | None]] = []
    if hazard := level.grid[cell].hazard:
        found.append((hazard, level.patches[cell].owner if cell in level.patches else None))
    if (cloud := level.clouds.get(cell)) and (hazard := world.content.clouds[cloud.kind].hazard):
        found.append((hazard, cloud.owner))
    return found


def suffer_hazards(world: World) -> None:
    level = world.level
    if not (level.clouds or level.grid.has_hazard_on(level.bodies)):
        return
    bodies = level.bodies.items()
    exposed = [body for cell, body in bodies if cell in level.clouds or level.grid[cell].hazard]
    for creature in sorted(exposed):
        for hazard, owner in hazards_at(world, world.at(creature)):
            harmed = is_alive(world, creature) and is_harmed_by(
                effective_stats(world, creature), hazard
            )
            if harmed and not spares(world, creature, hazard, owner):
                suffer(world, creature, hazard, Blame(owner, hazard.cause))


def spares(world: World, creature: int, hazard: Hazard, owner: Who | None) -> bool:
    """Whether a friend's hazard leaves the creature alone, since nobody agreed to its being hit."""
    cell = world.at(creature)
    cloud = world.level.clouds.get(cell)
    is_cloud = cloud and world.content.clouds[cloud.kind].hazard is hazard
    laid = cloud if is_cloud else world.level.patches.get(cell)
    return is_protected(world, creature, owner, laid.risked if laid else ())


def accept_hazards(world: World, actor: int, cell: Point) -> None:
    """The actor enters the cell by choice, so what it has laid there may now hurt it."""
    level = world.level
    if cell not in level.clouds and cell not in level.patches:
        return
    stats = effective_stats(world, actor)

    def is_new_risk(laid: Cloud | Patch, hazard: Hazard | None) -> bool:
        is_own = laid.owner is not None and laid.owner.id == actor
        return bool(is_own and actor not in laid.risked and hazard and is_harmed_by(stats, hazard))

    cloud = level.clouds.get(cell)
    if cloud and is_new_risk(cloud, world.content.clouds[cloud.kind].hazard):
        level.clouds[cell] = evolve(cloud, risked=(*cloud.risked, actor))
    if (patch := level.patches.get(cell)) and is_new_risk(patch, level.grid[cell].hazard):
        level.patches[cell] = evolve(patch, risked=(*patch.risked, actor))


def suffer(world: World, creature: int, hazard: Hazard, blame: Blame) -> None:
    roll_damage(world, creature, hazard.damage, 0, blame)
    if hazard.poison and is_alive(world, creature):
        envenom(world, creature, hazard.poison, blame)
    if hazard.inflicts and is_alive(world, creature):
        inflict(world, creature, hazard.inflicts)


def expire_hazards(world: World) -> None:
    level = world.level
    if not (level.clouds or level.patches or level.corpses):
        return
    for cell, cloud in list(level.clouds.items()):
        if cloud.fuel and cloud.until <= world.time and cell not in level.bodies:
            lay_cloud(world, cell, cloud.kind, cloud.fuel, cloud.owner, cloud.risked)
    end_lingering(level, lambda thing: thing.until <= world.time)
    for cell in [cell for cell, corpse in level.corpses.items() if corpse.until <= world.time]:
        del level.corpses[cell]


def lift_patches(level: Level, cells: Iterable[Point], terrain: str) -> None:
    for cell in cells:
        if cell in level.patches and level.grid[cell].id == terrain:
            level.grid[cell] = level.patches.pop(cell).under


def end_lingering(level: Level, is_over: Callable[[Cloud | Patch], bool]) -> None:
    for cell in [cell for cell, cloud in level.clouds.items() if is_over(cloud)]:
        del level.clouds[cell]
    for cell in [cell for cell, patch in level.patches.items() if is_over(patch)]:
        level.grid[cell] = level.patches.pop(cell).under
