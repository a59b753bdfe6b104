"""Short cuts to a state of the run. The orders under test still go through `Game.do`."""

from attrs import evolve

from crawl_py.engine.components import Blame, Health
from crawl_py.engine.events import Refused
from crawl_py.engine.step import settle
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Breach, Door, Member, Progress, Room, Siege, Stores
from crawl_py.expedition.floorplan import plan_floor
from crawl_py.expedition.game import Game
from crawl_py.expedition.offers import menus
from crawl_py.expedition.run import floors, hero_bonuses, roster
from crawl_py.expedition.run.state import all_of, get_record, update_record
from crawl_py.expedition.setup import Setup, Unlocks
from crawl_py.expedition.tactics.commands import EndPhase
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.damage import lose_health
from crawl_py.expedition.tactics.foes import fight
from crawl_py.expedition.tactics.party import end_battle_if_won, move_party, set_alarm
from crawl_py.expedition.tactics.resolving import relocate
from crawl_py.expedition.tactics.spawning import free_cells_near, remove, spawn_foe
from crawl_py.expedition.tactics.units import all_units, unit_of

RICH = 5000


class Camp:
    """The first floor's rooms are numbered as its script has them. `lead` is the first hero."""

    def __init__(self, *party, seed=0, depth=1, rich=True, unlocks=None):
        party = party or ("brannoch", "ignace")
        unlocks = unlocks or Unlocks(tuple(sorted(party)))
        self.game = Game.new(Setup(seed=seed, party=party, unlocks=unlocks))
        self.world = self.game.world
        self.lead, self.second = self.view.members
        if depth > 1:
            self.go_to(depth)
        if rich:
            self.stock(food=RICH, industry=RICH)

    @property
    def view(self):
        self.game._view = None
        return self.game.view

    def do(self, command):
        events = self.game.do(command)
        assert not of(events, Refused), events
        return events

    def refusal(self, command):
        before = self.game.state()
        (event,) = self.game.do(command)
        assert self.game.state() == before
        return event.reason

    def end_phase(self):
        return self.do(EndPhase(next(iter(self.view.members))))

    def settled(self):
        end_battle_if_won(self.world)
        hero_bonuses.refresh_bonuses(self.world)
        return settle(self.world)

    def stock(self, **amounts):
        update_record(self.world, Stores, **amounts)

    def pack(self, *gear):
        update_record(self.world, Progress, pack=gear)

    def go_to(self, depth):
        plans = plan_floor(self.world.seed, depth)
        level = floors.bare_level(self.world.content, depth, plans)
        move_party(self.world, level, floors.landing(plans))
        floors.furnish(self.world, plans)
        self.settled()

    def room(self, number):
        return list(all_of(self.world, Room))[number]

    def centre(self, number):
        return self.world.entities.get(self.room(number), Room).centre

    def parent_of(self, number):
        return self.world.entities.get(self.room(number), Room).parent

    def door_to(self, number):
        doors = all_of(self.world, Door).items()
        return next(entity for entity, door in doors if door.beyond == self.room(number))

    def open(self, *numbers):
        """Whatever their locks, and with no fight to follow. Returns the last door's events."""
        for number in numbers:
            self.world.entities.change(self.door_to(number), Door, lock="")
            events = self.do(do.OpenDoor(self.lead, self.door_to(number)))
            events += self.clear()
        return events

    def open_all(self, but=0):
        rooms = all_of(self.world, Room)
        self.open(*range(1, len(rooms) - but))

    def unbar(self):
        for door in self.view.doors:
            self.world.entities.change(door, Door, lock="")

    def find(self, kind):
        return next(iter(self.view.found(kind)))

    def unit(self, unit):
        return unit_of(self.world, unit)

    def foes(self):
        return [unit for unit in all_units(self.world).values() if unit.side == FOES]

    def clear(self):
        """No foe is left but a boss, no wave is to come, and there is no unrest."""
        for breach in all_of(self.world, Breach) if self.view.crystal.carried is None else ():
            self.world.entities.remove(breach)
            set_alarm(self.world, False)
        update_record(self.world, Siege, unrest=0)
        for foe in self.foes():
            if foe.rank != "boss":
                remove(self.world, foe.id)
        return self.settled()

    def kill(self, unit):
        lose_health(self.world, unit, self.unit(unit).hp, Blame(None, "test"))
        return self.settled()

    def hurt(self, unit, to):
        self.world.entities.change(unit, Health, hp=to)
        self.settled()

    def place(self, unit, cell):
        relocate(self.world, unit, tuple(free_cells_near(self.world, cell, 1)), "march")
        self.settled()

    def dummy(self, near, hp=500):
        """A foe that neither moves nor strikes, and so keeps a battle going."""
        kind = evolve(catalogue().units["crystal"], id="dummy", name="dummy", health=hp, traits=())
        unit = spawn_foe(self.world, kind, free_cells_near(self.world, near, 1)[0])
        self.settled()
        return unit

    def aim(self):
        """Each foe moves and shows its attack, as guards do when their door opens."""
        for foe in self.foes():
            fight(self.world, foe.id)
        self.settled()
        return self

    def join(self, hero):
        cell = free_cells_near(self.world, self.world.at(self.lead), 1)[0]
        unit = roster.enrol(self.world, catalogue().heroes[hero], cell)
        self.settled()
        return unit

    def train(self, hero, level):
        while self.world.entities.get(hero, Member).level < level:
            self.do(menus.levels(self.view, hero)[0].command)

    def escape(self):
        """Open the whole floor, and carry the crystal out by teleport."""
        while doors := self.view.doors:
            self.open(list(all_of(self.world, Room)).index(next(iter(doors.values())).beyond))
        if her := self.view.grudge.unit:
            self.kill(her)
            self.clear()
        self.do(do.Lift(self.lead))
        self.clear()
        for hero in self.view.members:
            self.place(hero, self.view.exit.at)
        return self.do(do.Leave(self.lead))

    def tally(self, name):
        return get_record(self.world, Progress).tallies.get(name, 0)


def of(events, kind):
    return [event for event in events if isinstance(event, kind)]
