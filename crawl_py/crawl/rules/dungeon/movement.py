"""Steps and doors."""

from crawl_py.core.words import bare, in_the_way, the
from crawl_py.crawl.commands import CloseDoor, Move, Wait
from crawl_py.crawl.events import UNSEEN_IN_THE_WAY, DoorMoved, Struggled, Thwarted
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.hazards import accept_hazards, hazards_at, spares
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Who
from crawl_py.engine.creatures import (
    are_foes,
    effective_stats,
    has_trait,
    is_concealed,
    status_kinds,
    who,
)
from crawl_py.engine.walking import can_stand, step_aut
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

_USUAL_GRIP = 33


def wait(world: World, command: Wait) -> int:
    return TURN


def move(world: World, command: Move) -> int:
    actor, step = command.actor, command.step
    if step not in world.metric.steps:
        raise Refusal("That is not a single step. Choose a cell beside you.")
    if has_trait(world, actor, "confused"):
        _confirm_stumble(world, actor)
        return stumble(world, actor, step)
    cell = world.at(actor).plus(step)
    terrain = world.level.grid[cell]
    if (foe := seen_foe_at(world, actor, cell)) is not None:
        return attack(world, actor, foe)
    if terrain.opens_to:
        return open_door(world, actor, cell)
    if not can_stand(effective_stats(world, actor).traits, terrain):
        raise Refusal(f"{in_the_way(terrain.name)} Go round.")
    body = world.level.bodies.get(cell)
    if body is not None and not are_foes(world, actor, body) and not _can_swap(world, actor, body):
        raise Refusal("There is no room to change places. Go round.")
    confirm_hazard(world, actor, cell)
    # Only now, or a free refusal or question would show that nobody is there.
    if body is not None and are_foes(world, actor, body):
        world.emit(Thwarted(who(world, actor), UNSEEN_IN_THE_WAY))
        return attack(world, actor, body)
    return walk(world, actor, cell)


def seen_foe_at(world: World, actor: int, cell: Point) -> int | None:
    body = world.level.bodies.get(cell)
    if body is None or not are_foes(world, actor, body) or is_concealed(world, body, actor):
        return None
    return body


def _can_swap(world: World, actor: int, ally: int) -> bool:
    traits = effective_stats(world, ally).traits
    return "stationary" not in traits and can_stand(traits, world.level.grid[world.at(actor)])


def confirm_hazard(world: World, actor: int, cell: Point) -> None:
    if (terrain := world.level.grid[cell]).trap:
        world.confirm(f"Really step onto {the(terrain.name)}?")
    for name, _ in _new_hazards(world, actor, cell):
        world.confirm(f"Really step into {the(name)}?")


def _confirm_stumble(world: World, actor: int) -> None:
    for cell in world.metric.neighbours(world.at(actor)):
        for name, owner in _new_hazards(world, actor, cell):
            if owner and owner.id == actor:
                world.confirm(f"You may stumble into your own {bare(name)}. Move anyway?")


def _new_hazards(world: World, actor: int, cell: Point) -> list[tuple[str, Who | None]]:
    """The name and owner of each harm on the cell that the actor is not suffering already."""
    if not (there := hazards_at(world, cell)):
        return []
    here = hazards_at(world, world.at(actor))
    suffered = [hazard for hazard, owner in here if not spares(world, actor, hazard, owner)]
    return [
        (world.content.cause_name(hazard.cause).lower(), owner)
        for hazard, owner in there
        if hazard not in suffered and is_harmed_by(effective_stats(world, actor), hazard)
    ]


def stumble(world: World, actor: int, intended: Point) -> int:
    """A confused step goes astray two times in three, and hits whoever is there."""
    step = world.rng.choice(world.metric.steps) if world.rng.chance(2, 3) else intended
    cell = world.at(actor).plus(step)
    if step != intended and effective_stats(world, actor).heroic:
        world.emit(Struggled(who(world, actor), "confusion"))
    if (body := world.level.bodies.get(cell)) is not None:
        return attack(world, actor, body)
    if can_stand(effective_stats(world, actor).traits, world.level.grid[cell]):
        return walk(world, actor, cell)
    world.emit(Struggled(who(world, actor), "wall", world.level.grid[cell].id))
    return TURN


def walk(world: World, actor: int, cell: Point) -> int:
    """Step to a neighbouring cell, changing places with an ally there. Returns the aut taken."""
    traits = effective_stats(world, actor).traits
    if "held" in traits and world.rng.chance(_grip(world, actor)):
        world.emit(Struggled(who(world, actor), "hold"))
        return TURN
    origin = world.at(actor)
    if (ally := world.level.bodies.get(cell)) is not None:
        world.level.vacate(actor)
        relocate(world, ally, origin, "swap")
    accept_hazards(world, actor, cell)
    relocate(world, actor, cell, "walk")
    return step_aut(traits, world.level.grid[cell], cell.minus(origin))


def stride_onto(world: World, actor: int, cell: Point) -> bool:
    """The step of a stride, onto a cell that looks free. Returns False if it was only a bump."""
    if cell in world.level.bodies:
        world.emit(Thwarted(who(world, actor), UNSEEN_IN_THE_WAY))
        return False
    walk(world, actor, cell)
    return True


def _grip(world: World, actor: int) -> int:
    return max((kind.grip for kind in status_kinds(world, actor)), default=0) or _USUAL_GRIP


def open_door(world: World, actor: int, cell: Point) -> int:
    world.level.grid[cell] = world.level.grid[cell].opens_to or "floor"
    world.emit(DoorMoved(who(world, actor), cell, opened=True))
    return TURN


def close_door(world: World, command: CloseDoor) -> int:
    cell = world.at(command.actor).plus(command.step)
    closed = world.level.grid[cell].closes_to
    if closed is None or command.step not in world.metric.steps:
        raise Refusal("There is no open door there. Stand beside one.")
    body = world.level.bodies.get(cell)
    unseen = body is not None and is_concealed(world, body, command.actor)
    if cell in world.level.items or (body is not None and not unseen):
        raise Refusal("Something is in the doorway. Clear it, and then close the door.")
    if unseen:
        world.emit(Thwarted(who(world, command.actor), UNSEEN_IN_THE_WAY))
        return TURN
    world.level.grid[cell] = closed
    world.level.clouds.pop(cell, None)
    world.emit(DoorMoved(who(world, command.actor), cell, opened=False))
    return TURN
