"""Making the view."""

from collections.abc import Collection

from crawl_py.engine.world import World
from crawl_py.expedition import components
from crawl_py.expedition.run.state import all_of, get_record, siege_of
from crawl_py.expedition.tables import FindKind
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.view import battle_view
from crawl_py.expedition.view import Hint, View
from crawl_py.geometry.point import DIAMOND

_TREASURE = ("chest", "key", "switch", "artifact", "rune")
_SIGNS: tuple[FindKind, ...] = (
    "stranger",
    "switch",
    "artifact",
    "merchant",
    "chest",
    "key",
    "rune",
    "dust",
)


def view_of(world: World) -> View:
    battle = battle_view(world)
    rooms = {n: room for n, room in all_of(world, components.Room).items() if room.opened}
    doors = {n: door for n, door in all_of(world, components.Door).items() if door.room in rooms}
    finds = all_of(world, components.Find)
    return View(
        battle=battle,
        stores=get_record(world, components.Stores),
        progress=get_record(world, components.Progress),
        crystal=get_record(world, components.Crystal),
        grudge=get_record(world, components.Grudge),
        members=all_of(world, components.Member),
        rooms=rooms,
        doors=doors,
        finds={
            n: find
            for n, find in finds.items()
            if (find.room in rooms and find.kind != "rune")
            or (find.kind in _TREASURE and battle.senses_treasure(find.at))
        },
        modules=all_of(world, components.Module),
        lurking={
            n: _sensed(world.entities.get(door.beyond, components.Room), hero)
            for hero in battle.heroes
            if "sensing" in hero.conditions
            for n, door in doors.items()
            if DIAMOND.distance(hero.at, door.cells[0]) <= hero.kit.numbers["shadowsense"]["reach"]
        },
        hints={n: _hint(world, door, finds.values()) for n, door in doors.items() if battle.calm},
        humming=tuple(f.room for f in finds.values() if f.kind == "rune" and f.room in rooms),
        siege=siege_of(world),
        breaches=tuple(all_of(world, components.Breach).values()),
        seed=world.seed,
        ending=world.ending,
    )


def _hint(world: World, door: components.Door, finds: Collection[components.Find]) -> Hint:
    kinds = [
        foe_kinds()[guard] for guard in world.entities.get(door.beyond, components.Room).guards
    ]
    worst = max(kinds, key=lambda kind: kind.danger, default=None)
    held = {find.kind for find in finds if find.room == door.beyond}
    signs = [kind for kind in _SIGNS if kind in held][:1]
    room = next((find.room for find in finds if find.kind == "exit"), None)
    while room is not None and room != door.beyond:
        room = world.entities.get(room, components.Room).parent
    signs += [] if room is None else ["exit"]
    is_loud = any(kind.rank == "elite" for kind in kinds)
    return Hint(worst.family if worst else "", is_loud, tuple(signs))


def _sensed(room: components.Room, hero: Unit) -> tuple[str, ...]:
    """Guards are not on the board until their door opens, so tactics cannot show them."""
    tells_elites = hero.kit.numbers["shadowsense"]["ranks"]
    kinds = (foe_kinds()[guard] for guard in room.guards)
    return tuple(kind.name if tells_elites else kind.family for kind in kinds)
