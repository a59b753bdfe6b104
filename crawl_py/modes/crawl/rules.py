"""The solo game's rules, assembled from the shared parts."""

from collections.abc import Callable

from crawl_py.ai import brains
from crawl_py.content.catalogue import Content
from crawl_py.engine import commands, components, events, inventory, movement
from crawl_py.engine.commands import Abandon, TakeStairs
from crawl_py.engine.components import TURN, Inventory
from crawl_py.engine.damage import regenerate
from crawl_py.engine.experience import train
from crawl_py.engine.features import Place
from crawl_py.engine.hazards import expire_hazards, suffer_hazards
from crawl_py.engine.level import Level
from crawl_py.engine.noise import notice_heroes
from crawl_py.engine.poison import suffer_poison
from crawl_py.engine.schedulers import EnergyScheduler
from crawl_py.engine.stairs import link_underfoot, take_stairs
from crawl_py.engine.statuses import expire_statuses
from crawl_py.engine.world import Rules, World
from crawl_py.geometry.point import SQUARE
from crawl_py.hellspider import encounters, tactics
from crawl_py.hellspider.forms import Saga
from crawl_py.magic import casting, lingering, study, wisps


def crawl_rules(content: Content, build_level: Callable[[World, Place], Level]) -> Rules:
    return Rules(
        content=content,
        metric=SQUARE,
        scheduler=EnergyScheduler(),
        handlers={
            commands.Move: movement.move,
            commands.Wait: movement.wait,
            commands.CloseDoor: movement.close_door,
            commands.TakeStairs: _climb,
            commands.Cast: casting.cast,
            commands.Use: casting.use,
            commands.PickUp: inventory.pick_up,
            commands.Drop: inventory.drop,
            commands.Equip: inventory.equip,
            commands.Unequip: inventory.unequip,
            commands.Memorise: study.memorise,
            commands.Forget: study.forget,
            commands.Quiver: study.quiver,
            commands.Train: train,
            commands.Abandon: _abandon,
        },
        brains={
            "hunter": brains.hunter,
            "stalker": brains.stalker,
            "idle": brains.idle,
            "wisp": wisps.fly,
            "hellspider": tactics.hellspider,
        },
        each_turn=(
            suffer_hazards,
            suffer_poison,
            regenerate,
            expire_hazards,
            expire_statuses,
            notice_heroes,
            encounters.keep_watch,
        ),
        reactions=(
            (events.Moved, lingering.leave_trail),
            (events.Moved, wisps.walk_into_wisps),
            (events.Moved, encounters.unmask_rune),
            (events.Moved, inventory.look_underfoot),
            (events.StatusEnded, lingering.conclude_status),
            (events.Damaged, encounters.learn),
            (events.Damaged, tactics.retaliate),
            (events.Repelled, encounters.end_fight),
            (events.Died, encounters.end_fight),
        ),
        build_level=build_level,
        saved_types=(*components.ALL, wisps.Wisp, encounters.Incarnation, tactics.Poise, Saga),
    )


def _climb(world: World, command: TakeStairs) -> int:
    """Stairs that lead to no level lead to the surface, and end the game."""
    if link_underfoot(world, command).to is not None:
        return take_stairs(world, command)
    if encounters.RUNE in world.entities.get(command.actor, Inventory).items.values():
        world.end("won")
    else:
        world.confirm("Leave without the rune, and end the game?")
        world.end("left")
    return TURN


def _abandon(world: World, command: Abandon) -> int:
    world.end("abandoned")
    return 0
