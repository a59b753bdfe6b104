"""Keeping each hero's bonuses up to date with its room, its health and its skills."""

from attrs import evolve

from crawl_py.engine.components import Health
from crawl_py.engine.events import Damaged, Restored
from crawl_py.engine.world import World
from crawl_py.expedition.bonuses import Situation, bonus_from, perks_of
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Crystal, Member, Module, Room
from crawl_py.expedition.perks import skills_of
from crawl_py.expedition.run.state import all_of, get_record, room_at
from crawl_py.expedition.tables import Perks
from crawl_py.expedition.tactics import damage
from crawl_py.expedition.tactics.components import Bonus, Hero
from crawl_py.expedition.tactics.events import Walked
from crawl_py.expedition.tactics.units import set_bonus

_SOURCE = "run"


def pass_round(world: World) -> None:
    for hero, member in all_of(world, Member).items():
        if member.fed or member.surging:
            surging = {skill: left - 1 for skill, left in member.surging.items() if left > 1}
            world.entities.put(hero, evolve(member, surging=surging, fed=False))
    for hero, perks in refresh_bonuses(world).items():
        damage.heal(world, hero, perks["regen"])


def on_walk(world: World, walk: Walked) -> None:
    is_hero = world.entities.has(walk.actor.id, Member)
    if is_hero and room_at(world, walk.origin) != room_at(world, walk.path[-1]):
        refresh_bonuses(world)


def on_health(world: World, change: Damaged | Restored) -> None:
    member = world.entities.find(change.target.id, Member)
    if member and any(s.when in ("wounded", "unhurt") for s in skills_of(member)):
        refresh_bonuses(world)


def refresh_bonuses(world: World) -> dict[int, Perks]:
    """Work out each hero's perks where it stands, and hand the fight's share of them to tactics."""
    crystal, situations = get_record(world, Crystal), {}
    for hero, member in all_of(world, Member).items():
        # One who has just joined has no talent yet, and nor has one whom an older release saved.
        if not world.entities.get(hero, Hero).talent:
            world.entities.change(hero, Hero, talent=catalogue().heroes[member.hero].talent)
        room, health = room_at(world, world.at(hero)), world.entities.get(hero, Health)
        powered = room is not None and world.entities.get(room, Room).powered
        situations[hero] = Situation(member, room, powered, health.hp, health.maximum)
    totals = perks_of(situations, crystal)
    for hero, perks in totals.items():
        set_bonus(world, hero, _SOURCE, bonus_from(perks, bearing=hero == crystal.bearer))
    for module in world.entities.table(Module).values():
        if module.unit:
            crew = (hero for hero, now in situations.items() if now.room == module.room)
            aid = sum(totals[hero]["turrets"] for hero in crew)
            set_bonus(world, module.unit, _SOURCE, Bonus(power=aid) if aid else None)
    return totals
