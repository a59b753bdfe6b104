"""Laying the marks of an attack, lifting them, and striking them a turn later."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from crawl_py.content.brains import LEAPS
from crawl_py.content.ids import StatusId
from crawl_py.content.terms import Trait
from crawl_py.crawl.components import Threat
from crawl_py.crawl.events import Moved
from crawl_py.crawl.monsters.events import CellsMarked, MarksStruck
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.melee import strike
from crawl_py.crawl.rules.dungeon.ground import vents_due
from crawl_py.crawl.rules.dungeon.hazards import hazards_at
from crawl_py.engine.creatures import are_foes, effective_stats, has_trait, heroes, who
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import active, end_status
from crawl_py.engine.walking import can_occupy, can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.rays import ray

_DISTRACTIONS: frozenset[Trait] = frozenset({"confused", "fleeing", "blind"})


def is_distracted(world: World, monster: int) -> bool:
    """Whether it is in no state to aim. If so, this also lifts its marks."""
    distracted = not _DISTRACTIONS.isdisjoint(effective_stats(world, monster).traits)
    if distracted:
        world.entities.drop(monster, Threat)
    return distracted


@needs(Threat)
def lift_marks_of_the_disabled(world: World) -> None:
    """Marks go as soon as their maker is in no state to strike them."""
    for monster in world.entities.ids(Threat):
        if is_distracted(world, monster) or has_trait(world, monster, "helpless"):
            world.entities.drop(monster, Threat)


@needs(Threat)
def lift_marks_with_no_way_out(world: World) -> None:
    """After a mark is laid, another foe may take the hero's last way out, or net the hero."""
    for monster in world.entities.ids(Threat):
        threat = world.entities.get(monster, Threat)
        if not is_due(world, threat):
            marked = (hero for hero in heroes(world) if world.at(hero) in threat.cells)
            if any(not any(_each_safe_exit(world, hero)) for hero in marked):
                world.entities.drop(monster, Threat)


@needs(Threat)
def lift_marks_of_the_displaced(world: World, event: Moved) -> None:
    """Marks are laid out from where their maker stands, so they go if it is pushed."""
    world.entities.drop(event.actor.id, Threat)


def is_recovering(world: World, monster: int, status: StatusId) -> bool:
    """Whether it still has the status that a miss gave it. One that has run out is ended."""
    for each in active(world, monster):
        if each.id == status:
            if each.until > world.time:
                return True
            end_status(world, monster, status)
    return False


def is_due(world: World, threat: Threat) -> bool:
    """However slow the prey is, it gets one action between the mark and the blow."""
    return world.turn > threat.turn


def lane(world: World, monster: int, toward: Point, length: int) -> list[Point]:
    """The cells that it could run through in a straight line."""
    grid, traits = world.level.grid, effective_stats(world, monster).traits
    return ray(world.at(monster), toward, length, lambda cell: can_occupy(grid, traits, cell))


def cross(middle: Point) -> list[Point]:
    return [middle, *DIAMOND.neighbours(middle)]


def mark(world: World, monster: int, foe: int, patterns: Mapping[str, list[Point]]) -> bool:
    """Mark one of the patterns that are fair. Returns whether any is."""
    here, there = world.at(monster), world.at(foe)
    fair = [name for name, cells in patterns.items() if is_fair(world, monster, foe, cells)]
    if not fair or there not in (reach := world.level.grid.outlook(here).reach):
        return False
    manner = world.rng.choice(fair)
    cells = tuple(cell for cell in patterns[manner] if cell in reach and cell != here)
    lay_marks(world, monster, Threat(cells, manner, world.turn))
    return True


def is_fair(world: World, monster: int, foe: int, cells: list[Point]) -> bool:
    """Whether the foe is on these cells with a safe step out, and at most one friend is."""
    return (
        world.at(foe) in cells
        and _friends_on(world, monster, cells) <= 1
        and bool(safe_exits(world, foe) - set(cells))
        and not any(would_trap(world, hero, cells) for hero in heroes(world))
    )


def would_trap(world: World, hero: int, cells: Collection[Point]) -> bool:
    """Marks that are meant for an ally may cover a hero too, or a hero's last way out of others."""
    here, exits = world.at(hero), safe_exits(world, hero)
    is_marked = here in marked_cells(world)
    return (here in cells or (is_marked and bool(exits))) and exits <= set(cells)


def safe_exits(world: World, foe: int) -> set[Point]:
    """The cells that it could step to unharmed. New marks on it must leave one of them."""
    return set(_each_safe_exit(world, foe))


def _each_safe_exit(world: World, foe: int) -> Iterator[Point]:
    if has_trait(world, foe, "held"):
        return
    level, threats = world.level, world.entities.table(Threat).values()
    for cell in world.metric.neighbours(world.at(foe)):
        if cell in level.bodies or any(cell in threat.cells for threat in threats):
            continue
        ground = level.grid[cell]
        is_safe = not (ground.snare or ground.trap or hazards_at(world, cell))
        if can_stand((), ground) and is_safe and not (ground.vent and cell in marked_cells(world)):
            yield cell


def marked_cells(world: World) -> set[Point]:
    """With the vents that will blow after a hero's next action."""
    grid = world.level.grid
    vents = (vents_due(grid, grid.outlook(world.at(hero)), world.turn) for hero in heroes(world))
    threats = world.entities.table(Threat).values()
    return {cell for threat in threats for cell in threat.cells}.union(*vents)


def lay_marks(world: World, monster: int, threat: Threat, beat: int = 0) -> None:
    world.entities.put(monster, threat)
    world.emit(CellsMarked(who(world, monster), threat.manner, threat.cells, beat))


def _friends_on(world: World, monster: int, cells: list[Point]) -> int:
    bodies = (world.level.bodies.get(cell, monster) for cell in cells)
    return sum(body != monster and not are_foes(world, monster, body) for body in bodies)


def strike_marks(world: World, monster: int, threat: Threat) -> list[int]:
    """Lift the marks, and leap if the attack does. Returns all on them, even its friends."""
    bodies = world.level.bodies
    world.entities.drop(monster, Threat)
    caught = [bodies[cell] for cell in threat.cells if bodies.get(cell, monster) != monster]
    world.emit(MarksStruck(who(world, monster), threat.manner, threat.cells, bool(caught)))
    if threat.landing:  # The player was shown it, so only a foe may draw the leap off it.
        _leap(world, monster, threat, [body for body in caught if are_foes(world, monster, body)])
    elif threat.manner in LEAPS:
        _leap(world, monster, threat, caught)
    return caught


def maul(world: World, monster: int, caught: list[int], times: int = 2) -> None:
    """Every blow, so many times over. It cannot fumble, and it follows a pushed victim."""
    for victim in caught:
        for blow in effective_stats(world, monster).blows * times:
            if is_alive(world, victim) and is_alive(world, monster):
                strike(world, monster, victim, blow)


def free_among(world: World, creature: int, cells: Iterable[Point]) -> list[Point]:
    level, traits = world.level, effective_stats(world, creature).traits
    return [c for c in cells if c not in level.bodies and can_occupy(level.grid, traits, c)]


def _leap(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    """Land on a mark: beside the first one caught, or else on its landing, the first or last."""
    cells = (threat.landing, *threat.cells) if threat.landing else threat.cells
    room = free_among(world, monster, cells)
    if caught:
        here, there = world.at(monster), world.at(caught[0])
        room = [] if world.metric.distance(here, there) == 1 else room
        room = [cell for cell in room if world.metric.distance(cell, there) == 1]
    elif LEAPS.get(threat.manner) == "last":
        room.reverse()
    if room:
        relocate(world, monster, room[0], "leap")
