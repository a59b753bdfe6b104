"""Removing the dead, once the action that killed them is over."""

from crawl_py.engine.components import Blame, Conjured, Controlled, Energy, Fallen, Poison, Worth
from crawl_py.engine.creatures import has_trait, heroes, who
from crawl_py.engine.events import Died, Faded, Repelled
from crawl_py.engine.experience import share_xp
from crawl_py.engine.perception import perceive
from crawl_py.engine.world import World


def reap(world: World) -> None:
    while world.dying:
        creature = min(world.dying)
        _die(world, creature, world.dying.pop(creature))


def _die(world: World, creature: int, blame: Blame) -> None:
    victim, cell = who(world, creature), world.at(creature)
    dismiss_conjurations(world, creature)
    if world.entities.has(creature, Controlled):
        perceive(world)  # The last screen and the morgue show the scene as the hero fell.
        world.level.vacate(creature)
        for kind in (Controlled, Energy, Poison):
            world.entities.drop(creature, kind)
        world.entities.put(creature, Fallen(blame))
        world.emit(Died(victim, blame.source, blame.cause, cell, blame.manner, blame.via))
        if not heroes(world):
            world.dying.clear()
            world.end("died")
    elif has_trait(world, creature, "deathless"):
        world.level.remove(creature)
        world.emit(Repelled(victim, blame.source, cell, blame.manner))
    else:
        worth = world.entities.find(creature, Worth)
        world.level.remove(creature)
        world.emit(Died(victim, blame.source, blame.cause, cell, blame.manner, blame.via))
        if worth and blame.source and blame.source.side != victim.side:
            share_xp(world, blame.source.side, worth.xp)


def fade(world: World, creature: int) -> None:
    event = Faded(who(world, creature), world.at(creature))
    world.dying.pop(creature, None)
    world.level.remove(creature)
    world.emit(event)


def dismiss_conjurations(world: World, owner: int) -> None:
    for creature in world.entities.ids(Conjured):
        if world.entities.get(creature, Conjured).owner == owner:
            fade(world, creature)
