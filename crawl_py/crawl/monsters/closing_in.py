"""Walking up to a foe and striking it."""

from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.finding_foes import distance_between, has_a_line_to
from crawl_py.crawl.monsters.orders import clear_the_way
from crawl_py.crawl.monsters.steering import approach
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import (
    are_foes,
    has_trait,
    who,
)
from crawl_py.engine.world import World


def close_in(world: World, monster: int, foe: int) -> int:
    here, there = world.at(monster), world.at(foe)
    if world.metric.distance(here, there) == 1:
        return attack(world, monster, foe)
    if has_trait(world, monster, "stationary"):
        return TURN
    aut = approach(world, monster, there) or TURN
    is_blocked = world.level.bodies.get(here) == monster
    return (is_blocked and (_jab(world, monster, foe) or clear_the_way(world, monster))) or aut


def _jab(world: World, monster: int, foe: int) -> int | None:
    """Over a friend, so that a corridor does not turn every band into a queue of duels."""
    if not has_trait(world, monster, "jabs") or distance_between(world, monster, foe) != 2:
        return None
    here, there, bodies = world.at(monster), world.at(foe), world.level.bodies
    between = world.metric.between(here, there)
    friends = [
        bodies[c] for c in between if c in bodies and not are_foes(world, monster, bodies[c])
    ]
    if not friends or not has_a_line_to(world, monster, foe):
        return None
    world.emit(TrickPlayed(who(world, monster), "jab", who(world, friends[0])))
    return attack(world, monster, foe)
