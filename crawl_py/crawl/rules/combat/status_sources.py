"""Ending a grip, an aura or the like as soon as no creature behind it can keep it up."""

from collections.abc import Mapping

from crawl_py.content.creatures import SourceNeed
from crawl_py.crawl.components import Asleep
from crawl_py.engine.components import Fallen, Identity, Status, Statuses, Who
from crawl_py.engine.creatures import effective_stats
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import active, end_status, held_by, holds_of
from crawl_py.engine.world import World

_TOO_DISTRACTED_TO_GRIP = frozenset({"helpless", "confused", "fleeing"})


@needs(Statuses)
def end_sourceless_statuses(world: World) -> None:
    """A status that no creature gave, such as a trap's, just runs its time."""
    for creature in world.entities.summary(Statuses, _with_a_source):
        for status in active(world, creature):
            if need := world.content.statuses[status.id].needs_source:
                _drop_failed_holds(world, creature, status, need)


def _drop_failed_holds(world: World, creature: int, status: Status, need: SourceNeed) -> None:
    holds = holds_of(status)
    kept = [
        hold
        for hold in holds
        # The last hold to run out is left for `expire_statuses`, which tells of it.
        if (hold.until > world.time or hold.until == status.until)
        and (hold.source is None or _keeps_up(world, hold.source, creature, need))
    ]
    if not kept:
        end_status(world, creature, status.id)
    elif len(kept) < len(holds):
        now = (held_by(s, kept) if s.id == status.id else s for s in active(world, creature))
        world.entities.put(creature, Statuses(tuple(now)))


def _with_a_source(table: Mapping[int, Statuses]) -> list[int]:
    return sorted(c for c, has in table.items() if any(s.source or s.holds for s in has.active))


def _keeps_up(world: World, source: Who, victim: int, need: SourceNeed) -> bool:
    entities = world.entities
    identity = entities.find(source.id, Identity)
    if identity is None or identity.kind != source.kind or entities.has(source.id, Fallen):
        return False
    here, there = world.at(source.id), world.at(victim)
    if need == "in-sight":
        return there in world.level.grid.outlook(here).seen
    return (
        world.metric.distance(here, there) <= 1
        and not entities.has(source.id, Asleep)
        and _TOO_DISTRACTED_TO_GRIP.isdisjoint(effective_stats(world, source.id).traits)
    )
