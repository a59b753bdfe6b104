"""Two places to meet her: a picture with a saga of the test's choosing, and a real Nest."""

from attrs import evolve

from crawl_py.api import Game, Setup, TakeStairs, Wait
from crawl_py.crawl.hellspider.body import RUNE, arrive, hellspider_on
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.rules.combat.damage import apply_damage
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near
from crawl_py.engine.components import Blame, Health, Stats
from crawl_py.engine.creatures import who
from crawl_py.geometry.point import Point
from crawl_py.trackers.defence import Defence
from tests.stage import field, staged

STURDY = Health(100_000, 100_000)


class Arena:
    """`log` keeps every event."""

    def __init__(self, game):
        self.game, self.world, self.hero, self.log = game, game.world, game.hero, []

    @property
    def her(self):
        return next((foe for foe in self.game.view.foes if foe.kind == "hellspider"), None)

    @property
    def saga(self):
        return self.game.saga

    @property
    def messages(self):
        return [message.text for message in self.game.chronicle.log.messages]

    def do(self, command):
        events = self.game.do(command)
        self.log += events
        return events

    def wait(self, turns=1):
        return [event for _ in range(turns) for event in self.do(Wait(self.hero))]

    def of(self, kind):
        return [event for event in self.log if isinstance(event, kind)]

    def equip(self, **stats):
        self.world.entities.change(self.hero, Stats, **stats)

    def hurt_her(self, amount, element="fire", **details):
        """By no means that she can guard against, or take for a habit."""
        blame = Blame(who(self.world, self.hero), "test")
        plain, elemental = (amount, 0) if element == "physical" else (0, amount)
        apply_damage(
            self.world, hellspider_on(self.world.level), blame, plain, element, elemental, **details
        )
        self.wait()

    def put_her_out(self, manner):
        blame = Blame(who(self.world, self.hero), "test", manner=manner)
        self.world.dying[hellspider_on(self.world.level)] = blame
        self.wait()


def duel(saga=None, picture=None, at=(10, 7), powers=(), gifts=(), fight=2, **scene):
    arena = Arena(staged(picture or field(15), **scene))
    world = arena.world
    arena.wait()
    world.keep(evolve(saga or Saga(5, fight, Defence(powers=powers), gifts), alone=True))
    world.entities.put(arena.hero, STURDY)
    arrive(world, arena.saga, Point(*at), Point(*at), "webs")
    alert(world, hellspider_on(world.level), world.at(arena.hero))
    arena.wait()
    return arena


class Nest(Arena):
    """A real Nest, and a sturdy hero who gets about by magic and sweeps the rest away."""

    def __init__(self, preset, **setup):
        super().__init__(Game.new(Setup(start="nest", hellspider=preset, **setup)))
        self.sweep()

    def sweep(self):
        for creature in list(self.world.level.bodies.values()):
            if creature not in (self.hero, hellspider_on(self.world.level)):
                self.world.level.remove(creature)
        self.world.entities.put(self.hero, STURDY)

    def stairs(self, direction):
        level = self.world.level
        ways = (cell for cell, link in level.links.items() if link.slot is not None)
        return [cell for cell in ways if level.grid[cell].stairs == direction]

    def posts(self):
        items = self.world.level.items
        return self.stairs("down") or [cell for cell, pile in items.items() if RUNE in pile]

    def go_to(self, cell):
        self.sweep()
        if cell != self.world.at(self.hero):
            room = next(free_cells_near(self.world.level, cell))
            relocate(self.world, self.hero, room, "teleport")
        self.wait()

    def take(self, direction):
        """Step onto some stairs that are free, and take them at once."""
        free = (c for c in self.stairs(direction) if c not in self.world.level.bodies)
        relocate(self.world, self.hero, next(free), "teleport")
        events = self.do(TakeStairs(self.hero, direction))
        self.sweep()
        return events
