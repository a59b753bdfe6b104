"""Magic that statuses work later: trails, and what happens when a status runs out."""

from crawl_py.content.magic import Magic
from crawl_py.engine.events import Moved, StatusEnded
from crawl_py.engine.hazards import lay_patch
from crawl_py.engine.statuses import active
from crawl_py.engine.world import World
from crawl_py.magic.effects import Working, affect, affect_area


def leave_trail(world: World, event: Moved) -> None:
    for status in active(world, event.actor.id):
        trail = world.content.statuses[status.id].trail
        if trail and event.origin != event.to:
            turns = trail.turns.roll(world.rng, status.power)
            lay_patch(world, event.origin, trail.terrain, turns, event.actor)


def conclude_status(world: World, event: StatusEnded) -> None:
    if event.expired and (effects := world.content.statuses[event.status].then):
        working = Working(event.target.id, Magic(effects=effects), event.status, 0)
        affect(world, working, working.caster)
        affect_area(world, working, frozenset())
