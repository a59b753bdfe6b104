"""The party between fights: levels, upgrades, new rooms and floors, and the end of a battle."""

from attrs import evolve

from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import Health, Position
from crawl_py.engine.level import Level
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES, Battle, Hero, Light, Trail
from crawl_py.expedition.tactics.conditions import cure
from crawl_py.expedition.tactics.damage import heal
from crawl_py.expedition.tactics.events import BattleEnded
from crawl_py.expedition.tactics.plans import why_idle
from crawl_py.expedition.tactics.spawning import dismiss_summons, free_cells_near
from crawl_py.expedition.tactics.units import all_units, gain_resource, heroes_of, unit_of
from crawl_py.geometry.point import Point


def set_level(world: World, hero: int, level: int, health: int = 0) -> None:
    """`health` is what it has beyond its class's. Any gain in the maximum is health gained."""
    unit = unit_of(world, hero)
    maximum = max(1, unit.kit.calling.health_at(level) + health)
    hp = min(maximum, unit.hp + max(0, maximum - unit.max_hp))
    world.entities.put(hero, Health(hp, maximum))
    world.entities.change(hero, Hero, level=level)


def upgrade(world: World, hero: int, offer: str) -> None:
    kit = unit_of(world, hero).kit
    if all(each.id != offer for each in kit.ability_offers + kit.item_offers):
        raise Refusal("That upgrade is not on offer.")
    world.entities.change(hero, Hero, upgrades=(*kit.upgrades, offer))


def spend_action(world: World, hero: int) -> None:
    """Use up a hero's ability for this phase, and its move too if that has begun."""
    unit = unit_of(world, hero)
    if not unit.can_act:
        raise Refusal(why_idle(unit))
    held = world.entities.get(hero, Hero)
    world.entities.put(hero, evolve(held, acted=True, halted=held.halted or held.walked > 0))


def room_discovered(world: World) -> None:
    for hero in heroes_of(world):
        for pool in hero.pools:
            found = hero.knack("room_gain") + world.rng.divide(hero.knack("room_luck"), 100)
            gain_resource(world, hero.id, found, pool)


def move_party(world: World, level: Level, near: Point) -> None:
    """Take the heroes to a new floor, rested. All else stays behind."""
    dismiss_summons(world)
    luggage = {hero: world.level.remove(hero) for hero in world.entities.ids(Hero)}
    world.level = level
    world.records.pop(Trail, None)
    cells = free_cells_near(world, near, len(luggage))
    for (hero, parts), cell in zip(luggage.items(), cells, strict=True):
        level.entities.put(hero, *(part for part in parts if not isinstance(part, Position)))
        level.put(hero, cell)
    world.keep(Battle(raging=_any_foe(world)))
    rest(world)
    for unit in heroes_of(world):
        for pool in unit.pools:
            gain_resource(world, unit.id, unit.knack("floor_gain"), pool)


def is_calm(world: World) -> bool:
    battle = world.record(Battle)
    return not (battle and battle.raging)


def set_alarm(world: World, raised: bool) -> None:
    """While it is raised, the battle goes on even with no foe on the floor."""
    world.keep(Battle(raging=raised or not is_calm(world), alarm=raised))


def end_battle_if_won(world: World) -> None:
    """End the battle, if its last foe is gone."""
    battle = world.record(Battle)
    if battle and battle.raging and not (battle.alarm or world.ending or _any_foe(world)):
        world.keep(Battle())
        dismiss_summons(world)
        rest(world)
        world.emit(BattleEnded())


def rest(world: World) -> None:
    """Leave the party as a long wait would, and healed."""
    for light in world.entities.ids(Light):
        world.entities.remove(light)
    for hero in heroes_of(world):
        cure(world, hero.id, *hero.conditions, expired=True)
        heal(world, hero.id, hero.max_hp)
        world.entities.change(hero.id, Hero, walked=0, acted=False, halted=False, repeated=False)
        rest_pools(world, unit_of(world, hero.id))


def rest_pools(world: World, hero: Unit) -> None:
    for pool in () if "stealth" in hero.conditions else hero.kit.calling.pools:
        if pool.rested is not None:
            gain_resource(world, hero.id, pool.rested - hero.pools[pool.id], pool.id)


def _any_foe(world: World) -> bool:
    return any(unit.side == FOES for unit in all_units(world).values())
