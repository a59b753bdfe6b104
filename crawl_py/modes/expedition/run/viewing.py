"""Making the view."""

from crawl_py.engine.world import World
from crawl_py.modes.expedition.components import (
    Crystal,
    Door,
    Find,
    Grudge,
    Member,
    Module,
    Progress,
    Room,
    Stores,
)
from crawl_py.modes.expedition.run.state import every, the
from crawl_py.modes.expedition.tactics.view import battle_view
from crawl_py.modes.expedition.view import View

_TREASURE = ("chest", "key", "switch", "artifact")


def view_of(world: World) -> View:
    battle = battle_view(world)
    rooms = {n: room for n, room in every(world, Room).items() if room.opened}
    return View(
        battle=battle,
        stores=the(world, Stores),
        progress=the(world, Progress),
        crystal=the(world, Crystal),
        grudge=the(world, Grudge),
        members=every(world, Member),
        rooms=rooms,
        doors={n: door for n, door in every(world, Door).items() if door.room in rooms},
        finds={
            n: find
            for n, find in every(world, Find).items()
            if find.room in rooms or (find.kind in _TREASURE and battle.senses_treasure(find.at))
        },
        modules=every(world, Module),
        ending=world.ending,
    )
