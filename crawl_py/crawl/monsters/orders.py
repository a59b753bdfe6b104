"""A hero's orders to allies: giving them, and their lapsing. `obeying.py` carries them out."""

from crawl_py.crawl.commands import OrderAllies
from crawl_py.crawl.components import Orders
from crawl_py.crawl.events import AlliesOrdered
from crawl_py.crawl.magic.refusals import refuse_if_raging
from crawl_py.crawl.monsters.finding_foes import distance_between, foes_of
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.dungeon.perception import creatures_in_sight
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Brain
from crawl_py.engine.creatures import are_foes, has_trait, heroes, sees, side_of, who
from crawl_py.engine.events import Damaged, Missed
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import has_status
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.sight import SIGHT

_RETREAT_TIME = 10 * TURN


def order_allies(world: World, command: OrderAllies) -> int:
    hero, order = command.actor, command.order
    refuse_if_raging(world, hero)
    allies = [other for other in creatures_in_sight(world, hero) if _obeys(world, other, hero)]
    if not allies:
        raise Refusal("No ally in view takes orders. Summon one, or go back to yours.")
    target = _foe_at(world, hero, command.aim) if order == "attack" else None
    refuge = _refuge(world, hero, command.aim) if order == "retreat" else None
    for ally in allies:
        old = world.entities.find(ally, Orders)
        if refuge:
            orders = Orders(order, post=refuge, until=world.time + _RETREAT_TIME)
        elif order == "guard":
            orders = Orders(order, post=world.at(ally))
        elif order == "stop" and old and old.order in ("guard", "stop"):
            orders = Orders(order, post=old.post)
        else:
            orders = Orders(order, target)
        world.entities.put(ally, orders)
    world.emit(AlliesOrdered(who(world, hero), order, who(world, target) if target else None))
    return TURN


def _obeys(world: World, creature: int, hero: int) -> bool:
    """An orb or a prism has no mind to hear with, and the berserk do not listen."""
    is_deaf = has_trait(world, creature, "conjured") or has_status(world, creature, "berserk")
    return world.entities.has(creature, Brain) and not (is_deaf or are_foes(world, creature, hero))


def _foe_at(world: World, hero: int, aim: Point | None) -> int:
    """An unseen foe gets the same refusal as an empty cell."""
    body = world.level.bodies.get(aim) if aim else None
    if body is None or not (are_foes(world, body, hero) and sees(world, hero, body)):
        raise Refusal("You see no foe there. Choose one in view.")
    return body


def _refuge(world: World, hero: int, aim: Point | None) -> Point:
    """The open ground in view that lies farthest in the direction of `aim`."""
    here, grid = world.at(hero), world.level.grid
    if aim is None or aim == here:
        raise Refusal("A retreat needs a direction. Aim away from your own cell.")
    (dx, dy), distance = aim.minus(here), world.metric.distance(here, aim)
    horizon = here.plus(Point(round(dx * SIGHT / distance), round(dy * SIGHT / distance)))
    ground = sorted(cell for cell in grid.outlook(here).reach if can_stand((), grid[cell]))
    return min(ground, key=lambda cell: squared_distance(cell, horizon), default=here)


def clear_the_way(world: World, ally: int) -> int | None:
    """One that cannot get to the foe that it was set on fights whoever is beside it."""
    orders = world.entities.find(ally, Orders)
    if orders is None or orders.order != "attack":
        return None
    beside = [foe for foe in foes_of(world, ally) if distance_between(world, ally, foe) == 1]
    return attack(world, ally, beside[0]) if beside else None


@needs(Orders)
def expire_orders(world: World) -> None:
    for ally in world.entities.ids(Orders):
        orders = world.entities.get(ally, Orders)
        is_late = orders.until is not None and orders.until <= world.time
        is_won = orders.target is not None and not (
            is_alive(world, orders.target) and are_foes(world, ally, orders.target)
        )
        is_masterless = not heroes(world, side_of(world, ally)) or has_status(
            world, ally, "berserk"
        )
        if is_late or is_won or is_masterless:
            world.entities.drop(ally, Orders)


def resume_fighting(world: World, event: Damaged | Missed) -> None:
    """An ally that was called off fights again once its hero attacks, or it is attacked."""
    source, target = event.source, event.target
    if source is None or source.side == target.side or event.cause == "poison":
        return
    for ally in world.entities.ids(Orders):
        orders = world.entities.get(ally, Orders)
        if orders.order in ("stop", "follow") and (source.is_hero or target.id == ally):
            if orders.post:
                world.entities.put(ally, Orders("guard", post=orders.post))
            else:
                world.entities.drop(ally, Orders)
