"""Conditions that last for a time."""

from attrs import evolve

from crawl_py.content.magic import Inflict
from crawl_py.engine.components import TURN, Hold, Status, Statuses, Who
from crawl_py.engine.creatures import effective_stats, who
from crawl_py.engine.events import StatusBegan, StatusEnded
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World


def active(world: World, creature: int) -> tuple[Status, ...]:
    statuses = world.entities.find(creature, Statuses)
    return statuses.active if statuses else ()


def has_status(world: World, creature: int, status: str) -> bool:
    return any(each.id == status for each in active(world, creature))


def give_status(
    world: World, creature: int, status: str, turns: int, power: int = 0, source: Who | None = None
) -> None:
    """Start a status, or make it last longer. Durations never add up."""
    before = active(world, creature)
    until = max([world.time + turns * TURN, *(old.until for old in before if old.id == status)])
    since = next((old.since for old in before if old.id == status), world.time)
    others = tuple(old for old in before if old.id != status)
    given = Status(status, until, power, source, since)
    if world.content.statuses[status].needs_source:
        holds = [hold for old in before if old.id == status for hold in holds_of(old)]
        other_holds = [hold for hold in holds if _id_of(hold.source) != _id_of(source)]
        own_until = max(
            [world.time + turns * TURN, *(h.until for h in holds if h not in other_holds)]
        )
        given = held_by(given, [*other_holds, Hold(source, own_until, power)])
    world.entities.put(creature, Statuses((*others, given)))
    if len(others) == len(before):
        world.emit(StatusBegan(who(world, creature), status))


def _id_of(source: Who | None) -> int | None:
    return source.id if source else None


def holds_of(status: Status) -> tuple[Hold, ...]:
    return status.holds or (Hold(status.source, status.until, status.power),)


def held_by(status: Status, holds: list[Hold]) -> Status:
    """It lasts as long as the longest hold. The latest sets its power and takes the blame."""
    latest, until = holds[-1], max(hold.until for hold in holds)
    several = tuple(holds) if len(holds) > 1 else ()
    return evolve(status, source=latest.source, power=latest.power, until=until, holds=several)


def inflict(
    world: World,
    creature: int,
    effect: Inflict,
    power: int = 0,
    source: Who | None = None,
    strength: int = 100,
) -> None:
    """`strength` is the percentage of its rolled turns that the status lasts, rounded up."""
    chance = effect.chance_on(effective_stats(world, creature).traits)
    if chance and world.rng.chance(chance):
        turns = -(-effect.turns.roll(world.rng, power) * strength // 100)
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


@needs(Statuses)
def expire_statuses(world: World) -> None:
    for creature in world.entities.ids(Statuses):
        for status in active(world, creature):
            if status.until <= world.time:
                end_status(world, creature, status.id, expired=True)
