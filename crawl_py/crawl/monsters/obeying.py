"""What an ally does about its orders when it has no foe to fight."""

from crawl_py.crawl.components import Orders
from crawl_py.crawl.monsters.closing_in import close_in
from crawl_py.crawl.monsters.steering import approach
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import (
    has_trait,
    heroes,
    sees,
    side_of,
)
from crawl_py.engine.world import World


def give_up_lost_target(world: World, ally: int) -> bool:
    """One that its hero no longer sees either. Returns whether that has ended its orders."""
    orders = _orders_to_move(world, ally)
    if orders is None or orders.target is None:
        return False
    leaders = heroes(world, side_of(world, ally))
    if is_alive(world, orders.target) and any(sees(world, h, orders.target) for h in leaders):
        return False
    world.entities.drop(ally, Orders)
    return True


def obey(world: World, ally: int) -> int | None:
    """It goes to its post, or after a target that only its hero sees."""
    if (orders := _orders_to_move(world, ally)) is None:
        return None
    if orders.post:
        is_taken = orders.post in world.level.bodies
        if world.metric.distance(world.at(ally), orders.post) <= (1 if is_taken else 0):
            return TURN
        return approach(world, ally, orders.post) or TURN
    return None if orders.target is None else close_in(world, ally, orders.target)


def _orders_to_move(world: World, ally: int) -> Orders | None:
    orders = world.entities.find(ally, Orders)
    return orders if orders and not has_trait(world, ally, "stationary") else None
