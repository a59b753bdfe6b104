"""Removing the dead, once the action that killed them is over."""

from crawl_py.crawl.components import Conjured, Poison, Worth
from crawl_py.crawl.events import Repelled
from crawl_py.crawl.rules.dungeon.perception import perceive
from crawl_py.crawl.rules.dungeon.spawning import MONSTERS
from crawl_py.crawl.rules.hero.creation import HEROES
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.engine.components import TURN, Blame, Controlled, Energy, Fallen
from crawl_py.engine.creatures import effective_stats, has_trait, heroes, who
from crawl_py.engine.events import Died, Faded
from crawl_py.engine.features import Corpse
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

_BLOODLESS = {"undead", "nonliving", "icy"}
_ROTTING = 60 * TURN


def remove_dead(world: World) -> None:
    while world.dying:
        creature = min(world.dying)
        _die(world, creature, world.dying.pop(creature))


def _die(world: World, creature: int, blame: Blame) -> None:
    victim, cell = who(world, creature), world.at(creature)
    dismiss_conjurations(world, creature, dead=True)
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
        worth, traits = (
            world.entities.find(creature, Worth),
            effective_stats(world, creature).traits,
        )
        made = world.entities.has(creature, Conjured)
        remains = tuple(world.level.remove(creature))
        if blame.manner == "wounds" and not made and not _BLOODLESS.intersection(traits):
            _leave_corpse(world, cell, victim.name)
        world.emit(Died(victim, blame.source, blame.cause, cell, blame.manner, blame.via, remains))
        if worth and not made and blame.source:
            # A monster that was led into a friend's marks counts as the heroes' kill.
            is_own_goal = blame.source.side == victim.side == MONSTERS
            if is_own_goal or blame.source.side != victim.side:
                share_xp(world, HEROES if is_own_goal else blame.source.side, worth.xp)


def _leave_corpse(world: World, cell: Point, name: str) -> None:
    if world.level.grid[cell].water != "deep":
        world.level.corpses[cell] = Corpse(name, world.time + _ROTTING)


def fade(world: World, creature: int) -> None:
    event = Faded(who(world, creature), world.at(creature))
    world.dying.pop(creature, None)
    dismiss_conjurations(world, creature, dead=True)
    world.level.remove(creature)
    world.emit(event)


def dismiss_conjurations(world: World, owner: int, *, dead: bool = False) -> None:
    for creature in world.entities.ids(Conjured):
        conjured = world.entities.find(creature, Conjured)
        if conjured and conjured.owner == owner and not (dead and conjured.outlives):
            fade(world, creature)


@needs(Conjured)
def expire_conjurations(world: World) -> None:
    for creature in world.entities.ids(Conjured):
        conjured = world.entities.find(creature, Conjured)
        if conjured and conjured.until is not None and conjured.until <= world.time:
            fade(world, creature)
