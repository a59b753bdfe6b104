"""Runes, which lie buried until Shadowsense finds them."""

from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Find, Room, Stores
from crawl_py.expedition.events import RuneFound
from crawl_py.expedition.run.state import all_of, gain, roster_id
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.tactics.events import Acted
from crawl_py.expedition.tactics.units import unit_of


def on_ability(world: World, deed: Acted) -> None:
    if deed.ability != "shadowsense":
        return
    hero = unit_of(world, deed.actor.id)
    rooms = view_of(world).runes_in_reach(hero)
    for entity, find in all_of(world, Find).items():
        if find.kind == "rune" and find.room in rooms:
            room = world.entities.get(find.room, Room)
            world.entities.remove(entity)
            gain(world, gains := Stores(dust=catalogue().economy.room_dust))
            world.emit(RuneFound(roster_id(world, hero.id), room.name, gains))
