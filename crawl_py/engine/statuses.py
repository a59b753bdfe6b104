"""Conditions that last for a time."""

from crawl_py.content.magic import Inflict
from crawl_py.engine.components import TURN, Status, Statuses, Who
from crawl_py.engine.creatures import has_trait, who
from crawl_py.engine.events import StatusBegan, StatusEnded
from crawl_py.engine.world import World


def active(world: World, creature: int) -> tuple[Status, ...]:
    statuses = world.entities.find(creature, Statuses)
    return statuses.active if statuses else ()


def give_status(
    world: World, creature: int, status: str, turns: int, power: int = 0, source: Who | None = None
) -> None:
    """Start a status, or make it last longer. Durations never add up."""
    before = active(world, creature)
    until = max([world.time + turns * TURN, *(old.until for old in before if old.id == status)])
    since = next((old.since for old in before if old.id == status), world.time)
    others = tuple(old for old in before if old.id != status)
    world.entities.put(creature, Statuses((*others, Status(status, until, power, source, since))))
    if len(others) == len(before):
        world.emit(StatusBegan(who(world, creature), status))


def inflict(
    world: World, creature: int, effect: Inflict, power: int = 0, source: Who | None = None
) -> None:
    if effect.only and not has_trait(world, creature, effect.only):
        return
    if world.rng.chance(effect.chance):
        turns = effect.turns.roll(world.rng, power)
        give_status(world, creature, effect.status, turns, power, source)


def end_status(world: World, creature: int, status: str, *, expired: bool = False) -> None:
    before = active(world, creature)
    others = tuple(old for old in before if old.id != status)
    if len(others) == len(before):
        return
    if others:
        world.entities.put(creature, Statuses(others))
    else:
        world.entities.drop(creature, Statuses)
    world.emit(StatusEnded(who(world, creature), status, expired))


def expire_statuses(world: World) -> None:
    for creature in world.entities.ids(Statuses):
        for status in active(world, creature):
            if status.until <= world.time:
                end_status(world, creature, status.id, expired=True)
