"""The clock. Each new level buys time, and running out of it withers the hero for good."""

from crawl_py.core.records import frozen
from crawl_py.crawl.components import Character, Skills
from crawl_py.crawl.events import ClockStruck, Travelled
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import heroes, who
from crawl_py.engine.world import Rulebook, World

PER_LEVEL = 3000
_MOST_BANKED = 2 * PER_LEVEL
_GRACE = 1000
_WARNINGS = (1000, 500, 100)
_WITHERING = 10
_MOST_WITHERED = 70


@frozen
class Clock:
    due: int = _MOST_BANKED * TURN


_AT_FIRST = Clock()


def add_time(world: World, event: Travelled) -> None:
    if event.first_visit:
        due = (world.record(Clock) or _AT_FIRST).due + PER_LEVEL * TURN
        world.keep(Clock(min(due, world.time + _MOST_BANKED * TURN)))


def tick(world: World) -> None:
    left = ((world.record(Clock) or _AT_FIRST).due - world.time) // TURN
    if left > 0 and left not in _WARNINGS:
        return
    if left <= 0:
        world.keep(Clock(world.time + _GRACE * TURN))
    for hero in heroes(world):
        if world.entities.has(hero, Skills):
            if left <= 0:
                withered = world.entities.get(hero, Character).withered + _WITHERING
                world.entities.change(hero, Character, withered=min(withered, _MOST_WITHERED))
                refresh(world, hero)
            world.emit(ClockStruck(who(world, hero), max(0, left)))


CLOCK = Rulebook(each_turn=(tick,), reactions=((Travelled, add_time),), saved_types=(Clock,))
