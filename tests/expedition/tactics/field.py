"""Fights as pictures, with dice that the test holds.

@ is the hero under test, and x, y and z are other heroes with no defences. All are 40 short of
full health. a to d are foes that do nothing, e is such an elite, and m and n walk 4 and hit for 8.
Every foe has 100 health. # is a wall, : a chasm, and * and digits name cells of floor.
"""

from bisect import bisect_left
from collections import defaultdict

from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.engine.components import Health
from crawl_py.engine.events import Refused
from crawl_py.engine.step import settle, step
from crawl_py.expedition.tactics import party, spawning
from crawl_py.expedition.tactics.commands import EndPhase, UseAbility, Walk
from crawl_py.expedition.tactics.components import FOES, Hero
from crawl_py.expedition.tactics.conditions import afflict
from crawl_py.expedition.tactics.effects import Affliction
from crawl_py.expedition.tactics.foes import fight
from crawl_py.expedition.tactics.intents import shown_attacks
from crawl_py.expedition.tactics.kinds import Attack, Kind
from crawl_py.expedition.tactics.plans import plan
from crawl_py.expedition.tactics.sight import watch
from crawl_py.expedition.tactics.staging import empty_field
from crawl_py.expedition.tactics.units import all_units, is_present, unit_of
from crawl_py.expedition.tactics.view import battle_view
from crawl_py.geometry.point import Point

DUMMY = Kind("dummy", "dummy", "a", "white", 100)
ELITE = evolve(DUMMY, rank="elite")
MAULER = evolve(DUMMY, speed=4, attack=Attack("maul", 8))
SNIPER = evolve(DUMMY, attack=Attack("shoot", 8, range=6))
CAST = {**dict.fromkeys("abcd", DUMMY), "e": ELITE, "m": MAULER, "n": MAULER}
CAST |= dict.fromkeys("xyz", "archer")
LUCKY, UNLUCKY = 0, 99.75

PROOFS = defaultdict(list)


def proves(*ids):
    """Names the abilities and upgrades that a test is about. `test_proofs` holds it to that."""

    def register(test):
        for each in ids:
            PROOFS[test.__module__.rpartition("_")[2], each].append(test)
        return test

    return register


def of(family, kind=DUMMY):
    return evolve(kind, family=family)


class Dice(Rng):
    """Every roll is the same, from 0 to 100. A chance comes off if it is greater than the roll."""

    def __init__(self, roll):
        super().__init__(0)
        self.roll = roll

    def below(self, limit):
        return int(limit * self.roll / 100)


def odds(happens):
    """The exact percentage of rolls for which `happens(roll)`."""
    return bisect_left(range(200), True, key=lambda half: not happens(half / 2 + 0.25)) / 2


class Field:
    def __init__(self, calling, picture, *upgrades, roll=UNLUCKY, lit=True, pools=(), **cast):
        self.rows = picture.split()
        self.world = world = empty_field(self.rows)
        self.marks = {c: Point(x, y) for y, row in enumerate(self.rows) for x, c in enumerate(row)}
        self.ids, self.events = {}, []
        for letter, role in ({"@": calling} | CAST | cast).items():
            if letter in self.marks:
                self.ids[letter] = self._spawn(letter, role)
        self.hero = self.ids["@"]
        for upgrade in upgrades:
            self.learn(upgrade)
        self.fill(**dict(pools))
        if lit:
            width = len(self.rows[0])
            watch(world, [Point(x, y) for y in range(len(self.rows)) for x in range(width)])
        party.set_alarm(world, True)
        world.rng = world.rng if roll is None else Dice(roll)
        settle(world)
        self.began = {letter: self[letter].hp for letter in self.ids}

    def _spawn(self, letter, role):
        world, cell = self.world, self.marks[letter]
        if letter not in "@xyz":
            return spawning.spawn_foe(world, role, cell)
        if isinstance(role, Kind):
            return spawning.spawn_ally(world, role, cell)
        hero = spawning.spawn_hero(world, role.title(), role, cell, health=100)
        world.entities.change(hero, Health, hp=unit_of(world, hero).hp - 40)
        return hero

    def learn(self, upgrade):
        party.upgrade(self.world, self.hero, upgrade)

    def fill(self, **pools):
        self.world.entities.change(self.hero, Hero, pools={**self["@"].pools, **pools})
        return self

    def give(self, letter, condition, turns=1):
        dice, self.world.rng = self.world.rng, Dice(UNLUCKY)
        afflict(self.world, self.ids[letter], Affliction(condition, turns * 100))
        self.world.rng = dice
        return self

    def set_hp(self, letter, hp):
        self.world.entities.change(self.ids[letter], Health, hp=hp)
        self.began[letter] = hp
        return self

    def __getitem__(self, letter):
        return unit_of(self.world, self.ids[letter])

    def cell(self, mark):
        if mark is None or isinstance(mark, tuple):
            return mark and Point(*mark)
        return self[mark].at if mark in self.ids else self.marks[mark]

    def do(self, command):
        self.events = step(self.world, command)
        assert not self.saw(Refused), self.events
        return self

    def use(self, ability, aim=None, by="@"):
        return self.do(UseAbility(self.ids[by], ability, self.cell(aim)))

    def walk(self, to, by="@"):
        return self.do(Walk(self.ids[by], self.cell(to)))

    def aim(self):
        """Each foe moves and shows its attack, as guards do when their door opens."""
        for foe in all_units(self.world).values():
            if foe.attack and foe.side == FOES:
                fight(self.world, foe.id)
        self.events = settle(self.world)
        return self

    def gift(self, talent, level=1):
        self.world.entities.change(self.hero, Hero, talent=talent, level=level)
        return self

    def end(self, rounds=1):
        for _ in range(rounds):
            self.do(EndPhase(self.view.heroes[0].id))
        return self

    @property
    def view(self):
        return battle_view(self.world)

    def plan(self, ability, aim=None):
        return plan(self.view.board, self.hero, ability, self.cell(aim))

    def refuses(self, command):
        return [event.reason for event in step(self.world, command) if isinstance(event, Refused)]

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def is_dead(self, letter):
        return not is_present(self.world, self.ids[letter])

    def lost(self, letters):
        """The health lost by one unit, or by each of several."""
        toll = [self.began[c] - (0 if self.is_dead(c) else self[c].hp) for c in letters]
        return toll[0] if len(letters) == 1 else toll

    def gained(self, letters):
        return -self.lost(letters) if len(letters) == 1 else [-n for n in self.lost(letters)]

    def has(self, letter, condition):
        return condition in self[letter].conditions

    def turns_with(self, letter, condition):
        """How many of the foes' phases begin before it wears off."""
        turns = 0
        while self.has(letter, condition) and turns < 20:
            turns += 1
            self.end()
        return turns

    def pool(self, name=None):
        pools = self["@"].pools
        return pools[name or next(iter(pools))]

    @property
    def summons(self):
        return [unit for unit in all_units(self.world).values() if unit.summon]

    @property
    def marked(self):
        """The picture, with a ! on each cell that a shown attack covers."""
        cells = {cell for shown in shown_attacks(self.view.board) for cell in shown.cells}
        rows = enumerate(self.picture.split())
        return " ".join(
            "".join("!" if (x, y) in cells else c for x, c in enumerate(row)) for y, row in rows
        )

    @property
    def picture(self):
        letters = {unit: letter for letter, unit in self.ids.items()}
        units = all_units(self.world).values()
        glyphs = {unit.at: letters.get(unit.id, unit.glyph) for unit in units}
        return " ".join(
            "".join(glyphs.get((x, y), c if c in "#:" else ".") for x, c in enumerate(row))
            for y, row in enumerate(self.rows)
        )


def span(make, ability, *upgrades, at="a", **more):
    """The least and the greatest distance at which an ability may be aimed at `at`, up to 24."""
    field = make(f"@{at}{'.' * 23}", *upgrades, **more)
    allowed = []
    for x in range(1, 25):
        board = field.view.board
        if at in field.ids:
            board = board.moved(field.ids[at], Point(x, 0))
        if not plan(board, field.hero, ability, Point(x, 0)).refusal:
            allowed.append(x)
    return allowed[0], allowed[-1]


def cover(make, ability, *upgrades, at="."):
    """The area of an ability aimed two cells off in open ground, as rows cut to fit."""
    rows = ["." * 9] * 4 + [f"..@.{at}...."] + ["." * 9] * 4
    cells = make(" ".join(rows), *upgrades).plan(ability, (4, 4)).cells
    across = range(min(x for x, _ in cells), max(x for x, _ in cells) + 1)
    down = range(min(y for _, y in cells), max(y for _, y in cells) + 1)
    return " ".join("".join(".*"[(x, y) in cells] for x in across) for y in down)


CROSS = ".*. *** .*."
SQUARE_OF_9 = "*** *** ***"
DIAMOND_OF_13 = "..*.. .***. ***** .***. ..*.."
DIAMOND_OF_25 = "...*... ..***.. .*****. ******* .*****. ..***.. ...*..."
