"""All that the party knows. Screens and the bot read it, and so do the run's prices and odds."""

from collections.abc import Mapping

from crawl_py.core.records import frozen
from crawl_py.engine.events import Ending
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import (
    Breach,
    Crystal,
    Door,
    Find,
    Grudge,
    Member,
    Module,
    Progress,
    Room,
    Siege,
    Stores,
)
from crawl_py.expedition.perks import lasting_perks
from crawl_py.expedition.tables import FindKind, FloorKind, Hero, Perk
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.view import BattleView
from crawl_py.geometry.point import DIAMOND, Point


@frozen
class Output:
    """What a major module makes at one door. `extra` is its operator's doing."""

    module: str
    gains: Stores
    operator: int | None
    extra: Stores


@frozen
class Hint:
    """What can be told of a room from its shut door.

    `heard` is the family of its worst guard, and `signs` are its best find and the way to the exit.
    """

    heard: str
    is_loud: bool  # An elite is among the guards.
    signs: tuple[FindKind, ...]


@frozen(kw_only=True, eq=False)
class View:
    """The mappings go by entity id, oldest first. A member's id is also that of its unit."""

    battle: BattleView
    stores: Stores
    progress: Progress
    crystal: Crystal
    grudge: Grudge
    members: Mapping[int, Member]
    rooms: Mapping[int, Room]  # Those that are open. The first is the crystal's.
    doors: Mapping[int, Door]  # Those that are shut, and lead out of an open room.
    finds: Mapping[int, Find]  # In open rooms, or sensed through walls.
    modules: Mapping[int, Module]
    lurking: Mapping[int, tuple[str, ...]]  # The guards that Shadowsense shows behind each door.
    hints: Mapping[int, Hint]  # For each door, between battles.
    humming: tuple[int, ...]  # The open rooms in which a rune is buried.
    siege: Siege
    breaches: tuple[Breach, ...]
    seed: int  # For what is drawn ahead and announced: a siege's foes, and a level's upgrades.
    ending: Ending | None

    @property
    def depth(self) -> int:
        return self.progress.depth

    @property
    def floor(self) -> FloorKind:
        return catalogue().floors[self.depth - 1]

    @property
    def calm(self) -> bool:
        return self.battle.calm

    @property
    def free_dust(self) -> int:
        """The crystal's own room needs none."""
        powered = sum(room.powered for room in self.rooms.values())
        return self.stores.dust - (powered - 1) * catalogue().economy.room_dust

    @property
    def home(self) -> int:
        """The room where the crystal began."""
        return next(iter(self.rooms))

    @property
    def exit(self) -> Find | None:
        return next(iter(self.found("exit").values()), None)

    @property
    def crystal_at(self) -> Point | None:
        """Nowhere, once it is destroyed."""
        unit = self.battle.board.units.get(self.crystal.bearer or self.crystal.unit or 0)
        return unit.at if unit else None

    @property
    def walkers(self) -> list[int]:
        """The heroes who go along when the party walks: all but those at a post."""
        free = [n for n, m in self.members.items() if not m.standing or m.standing.kind != "post"]
        return free or list(self.members)

    @property
    def buildable(self) -> list[str]:
        return [module for module in catalogue().modules if module in self.progress.tiers]

    def hero(self, member: int) -> Hero:
        return catalogue().heroes[self.members[member].hero]

    def at(self, unit: int) -> Point:
        return self.battle.board.units[unit].at

    def room_at(self, cell: Point) -> int | None:
        return next((n for n, room in self.rooms.items() if room.holds(cell)), None)

    def found(self, kind: FindKind) -> dict[int, Find]:
        return {n: f for n, f in self.finds.items() if f.kind == kind and f.room in self.rooms}

    def way_home(self, room: int) -> list[int]:
        """This room, and each on the way from it to the crystal's."""
        parent = self.rooms[room].parent
        return [room, *(() if parent is None else self.way_home(parent))]

    def empty_sockets(self, room: int, size: str) -> list[Point]:
        sockets = (self.rooms[room].major,) if size == "major" else self.rooms[room].minors
        return [cell for cell in sockets if all(m.at != cell for m in self.modules.values())]

    def runes_in_reach(self, hero: Unit) -> list[int]:
        """The rooms whose runes this hero's Shadowsense would find from where she stands."""
        numbers = hero.kit.numbers.get("shadowsense")
        gaps = {n: DIAMOND.distance(hero.at, self.rooms[n].centre) for n in self.humming}
        return [n for n, gap in gaps.items() if numbers and gap <= numbers["reach"]]

    def best(self, perk: Perk) -> int:
        return max((lasting_perks(member)[perk] for member in self.members.values()), default=0)

    def stations(self, room: int | None) -> dict[int, int | None]:
        """The room that each hero would be in, if the party walked to this one."""
        walkers = self.walkers
        return {
            n: self.room_at(member.standing.to) if member.standing and n not in walkers else room
            for n, member in self.members.items()
        }

    def outputs(self, room: int | None = None) -> list[Output]:
        """Of each powered major module, if a door were opened from this room."""
        data, stations, outputs = catalogue(), self.stations(room), []
        for module in self.modules.values():
            yields = data.modules[module.kind].yields
            if yields and self.rooms[module.room].powered:
                strength = data.economy.tiers[self.progress.tiers[module.kind] - 1]
                present = [n for n in self.members if stations[n] == module.room]
                wits = {n: lasting_perks(self.members[n])["wits"] for n in present}
                operator = max(wits, key=wits.__getitem__, default=None)
                bonus = wits[operator] * data.economy.operating if operator else 0
                made = {resource: n * strength // 100 for resource, n in yields.items()}
                extra = {resource: -(-n * bonus // 100) for resource, n in made.items()}
                outputs.append(Output(module.kind, Stores(**made), operator, Stores(**extra)))
        return outputs

    def door_yield(self, room: int | None = None) -> Stores:
        """What opening a door from this room would bring."""
        total = Stores(self.floor.food, self.floor.industry)
        for perks in map(lasting_perks, self.members.values()):
            total = total.plus(Stores(perks["food"], perks["industry"], perks["dust"]))
        for output in self.outputs(room):
            total = total.plus(output.gains).plus(output.extra)
        return total
