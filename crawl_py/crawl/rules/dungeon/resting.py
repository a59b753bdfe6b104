"""Deep rest: a hero who waits in peace recovers several times as fast."""

from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Hunting, Poison
from crawl_py.crawl.rules.combat.damage import recover
from crawl_py.crawl.rules.dungeon.perception import creatures_in_sight
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes
from crawl_py.engine.needs import needs
from crawl_py.engine.world import Handler, Rulebook, World

DEEP_REST = 5  # The turns of recovery that one such wait gives.
_TRAIL_GOES_COLD = 10 * TURN


@needs(Wait)
def _rest_deeply(handler: Handler, world: World, command: Wait) -> int:
    aut = handler(world, command)
    if _is_at_peace(world, command.actor):
        now, extra = world.time // TURN, DEEP_REST - 1  # The turn itself gives one.
        recover(world, command.actor, (now - 1) * extra, now * extra)
    return aut


def _is_at_peace(world: World, hero: int) -> bool:
    if world.entities.has(hero, Poison):
        return False
    trails = world.entities.table(Hunting).items()
    hunters = [hunter for hunter, trail in trails if world.time - trail.since <= _TRAIL_GOES_COLD]
    return not any(are_foes(world, hero, c) for c in (*hunters, *creatures_in_sight(world, hero)))


RESTING = Rulebook(wrappers=(_rest_deeply,))
