"""Changing cells, by choice or by force: pushes, blinks, and being put out of the world."""

from attrs import evolve

from crawl_py.crawl.events import Gait, Moved
from crawl_py.crawl.rules.combat.damage import apply_damage, restore
from crawl_py.crawl.rules.combat.odds import can_be_banished
from crawl_py.crawl.rules.combat.push_path import pushed_to
from crawl_py.crawl.rules.dungeon.hazards import hazards_at
from crawl_py.engine.components import Blame, Position
from crawl_py.engine.creatures import effective_stats, has_trait, is_concealed, status_kinds, who
from crawl_py.engine.events import Missed
from crawl_py.engine.statuses import end_status, inflict
from crawl_py.engine.walking import can_occupy
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


def relocate(world: World, actor: int, cell: Point, gait: Gait) -> None:
    """Every move within a level comes through here, whatever caused it."""
    for kind in status_kinds(world, actor):
        if "held" in kind.traits:
            end_status(world, actor, kind.id)
    origin, before = world.at(actor), who(world, actor)
    world.level.put(actor, cell)
    # One who blinks out of sight was still seen to go.
    world.emit(Moved(before if before.seen_by else who(world, actor), origin, cell, gait))
    if not world.entities.has(actor, Position):
        return  # Arriving was its end, as for an orb that bursts.
    snare = world.level.grid[cell].snare
    if snare and not any(has_trait(world, actor, t) for t in ("web-walker", "intangible")):
        patch = world.level.patches.pop(cell, None)
        world.level.grid[cell] = patch.under if patch else "floor"
        inflict(world, actor, snare)


def landing_cells(world: World, actor: int, *, as_seen: bool = False) -> list[Point]:
    """Where a random blink may put a creature: in reach, two or more steps off, and safe.

    With `as_seen`, the cell of a foe that it cannot see counts as empty.
    """
    origin, traits, level = world.at(actor), effective_stats(world, actor).traits, world.level
    bodies = level.bodies
    return sorted(
        cell
        for cell in level.grid.outlook(origin).reach
        if world.metric.distance(origin, cell) >= 2
        and (cell not in bodies or (as_seen and is_concealed(world, bodies[cell], actor)))
        and can_occupy(level.grid, traits, cell)
        and not hazards_at(world, cell)
        and not level.grid[cell].trap
    )


def blink(world: World, actor: int) -> None:
    if not has_trait(world, actor, "anchored") and (cells := landing_cells(world, actor)):
        relocate(world, actor, world.rng.choice(cells), "blink")


def can_trade_places(world: World, one: int, other: int) -> bool:
    def can_be_put(creature: int, cell: Point) -> bool:
        traits = effective_stats(world, creature).traits
        is_fixed = "anchored" in traits or "stationary" in traits
        return not is_fixed and can_occupy(world.level.grid, traits, cell)

    return can_be_put(one, world.at(other)) and can_be_put(other, world.at(one))


def trade_places(world: World, one: int, other: int) -> None:
    moves = (other, world.at(one)), (one, world.at(other))
    world.level.vacate(one)
    for creature, cell in moves:
        relocate(world, creature, cell, "blink")


def push(world: World, target: int, origin: Point, cells: int) -> Point | None:
    """Drive a creature straight away from `origin`. Returns the cell that stopped it, if any."""
    level, start, traits = world.level, world.at(target), effective_stats(world, target).traits
    end, obstacle = pushed_to(level.grid, level.bodies, traits, start, origin, cells)
    if end != start:
        relocate(world, target, end, "knockback")
    return obstacle


def banish(world: World, target: int, blame: Blame) -> None:
    if can_be_banished(effective_stats(world, target)):
        world.dying.setdefault(target, evolve(blame, manner="banished"))
    else:
        shrug_off(world, target, blame)


def shrug_off(world: World, target: int, blame: Blame) -> None:
    if blame.source:
        world.emit(Missed(blame.source, who(world, target), blame.cause, "immune"))


def distort(world: World, target: int, blame: Blame) -> None:
    """What a weapon of distortion adds to a hit: mostly harm, sometimes a journey."""
    outcome = world.rng.weighted([("bend", 45), ("warp", 25), ("blink", 20), ("banish", 10)])
    if outcome == "blink":
        blink(world, target)
    elif outcome == "banish":
        banish(world, target, blame)
    else:
        amount = world.rng.between(1, 7) if outcome == "bend" else world.rng.between(3, 26)
        if has_trait(world, target, "heals-from-distortion"):
            restore(world, target, hp=amount)
        else:
            apply_damage(world, target, blame, amount)


def lose_grip(world: World, clinger: int, blame: Blame) -> None:
    """The wall is gone from one who clung to it over deep water."""
    if has_trait(world, clinger, "jumps-clear") and (cells := landing_cells(world, clinger)):
        relocate(world, clinger, world.rng.choice(cells), "leap")
    else:
        world.dying.setdefault(clinger, evolve(blame, manner="drowned"))
