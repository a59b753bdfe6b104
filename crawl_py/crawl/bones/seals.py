"""Breaking the seal of a ghost's vault. It is no door, so no monster, explore or travel uses it."""

from crawl_py.content.ids import GHOST_SEAL
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl.bones.record import Bones, Readied
from crawl_py.crawl.commands import Move
from crawl_py.crawl.monsters.events import SealBroken
from crawl_py.crawl.rules.dungeon.movement import move
from crawl_py.engine.components import TURN, Brain
from crawl_py.engine.creatures import has_trait, who
from crawl_py.engine.world import Rulebook, World

with deferred_imports():
    from crawl_py.crawl.bones import brain

_BRAIN = "player-ghost"


def _move_or_break_seal(world: World, command: Move) -> int:
    hero, step = command.actor, command.step
    cell = world.at(hero).plus(step)
    is_at_seal = step in world.metric.steps and world.level.grid[cell].id == GHOST_SEAL
    if not is_at_seal or has_trait(world, hero, "confused"):
        return move(world, command)
    world.confirm("Really break the seal, and let the ghost out?")
    world.level.grid[cell] = "floor"
    world.emit(SealBroken(who(world, hero)))
    for ghost in world.entities.ids(Bones):  # A level has at most one.
        free_ghost(world, ghost)
    return TURN


def free_ghost(world: World, ghost: int) -> None:
    world.entities.put(ghost, Brain(_BRAIN))
    world.rules.scheduler.enlist(world, ghost)


def _fight(world: World, ghost: int) -> int:
    """Naming the brain itself in the rulebook would import it."""
    return brain.fight_as_ghost(world, ghost)


PLAYER_GHOSTS = Rulebook(
    handlers={Move: _move_or_break_seal},
    brains={_BRAIN: _fight},
    saved_types=(Bones, Readied),
    replaces=(Move,),
)
