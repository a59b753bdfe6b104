"""A short game in which some entries of content are all met, used and shown."""

import json
from random import Random
from typing import get_args

from attrs import evolve

from crawl_py.content.hellspider import Gift
from crawl_py.content.magic import Spell
from crawl_py.core.plain import to_json
from crawl_py.crawl import commands, components
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.game import Game
from crawl_py.crawl.gods.piety import change_piety
from crawl_py.crawl.hellspider.body import arrive, hellspider_on
from crawl_py.crawl.rules.dungeon import hazards
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.screens.info import lookup
from crawl_py.crawl.screens.new_game import PartialSetup, ask, show_game
from crawl_py.crawl.setup import Setup, content_for, route_of
from crawl_py.engine import statuses
from crawl_py.engine.commands import Abandon, Answer
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import who
from crawl_py.engine.features import Link
from crawl_py.geometry.point import COMPASS
from crawl_py.ui.app import App

_PAGES = "i%@A^ImM\\xX$_Et{~"
_BOUND = ("wisp", "orb", "prism", "sphere", "hellspider")


class Tour:
    """`wanted` holds pairs of a table and an id."""

    def __init__(self, folder, wanted, seed):
        self.rng, self.wanted = Random(seed), wanted
        setup = Setup(seed=seed, content=(str(folder),), start=self.rng.choice(["dungeon", "nest"]))
        self.content = content_for(setup)
        for table, key in wanted:
            choice = {"species": "species", "backgrounds": "background"}.get(table)
            setup = evolve(setup, **{choice: key}) if choice else setup
        self.game = Game.new(setup)
        self.world, self.hero = self.game.world, self.game.hero
        self.app = App(folder / "home")
        self.app.resize(80, 24)
        ask(self.app, PartialSetup(content=setup.content))
        self.app.draw()
        self.app.press("S")
        self.app.draw()
        show_game(self.app, self.game)
        self.play = self.app.screens[-1]

    def run(self):
        for table, key in self.wanted:
            self._look_up(getattr(self.content, table)[key])
            if not self.world.ending:
                self._monsters(self.content.monsters["orc"])
                getattr(self, f"_{table}", lambda _: None)(getattr(self.content, table)[key])
                self._wander(4)
        self._meet_hellspider()
        self._terrain(self.content.terrain["shop"])
        self.app.options = evolve(self.app.options, screen_reader=self.rng.random() < 0.3)
        self._keys(*(part for key in _PAGES for part in (key, "a", "escape", "escape")))
        bot = Bot(POLICIES[DEFAULT_POLICY])
        for _ in range(5):
            if not self._refreshed().ending:
                self._do(bot.choose(self.game.view))
        state, story = json.loads(to_json([self.game.state(), self.game.story()]))
        Game.restore(self.game.setup, state, story)
        self.game.do(Abandon(self.hero))
        assert self.game.setup.name in self.game.morgue()

    def _meet_hellspider(self):
        if (cell := self._spot()) and hellspider_on(self.world.level) is None:
            self.world.keep(saga := evolve(self.game.saga, fight=3, gifts=get_args(Gift)))
            arrive(self.world, saga, cell, cell, "webs")
            self._keys(*["tab"] * 6)

    def _look_up(self, entry):
        for _, topics in lookup.SUBJECTS.values():
            for topic in topics(self.game.view):
                if topic.name == getattr(entry, "name", None):
                    topic.text()

    def _refreshed(self):
        """After the world has been changed by hand. The hero is healed, to see the whole tour."""
        if not self.world.ending:
            most = self.world.entities.get(self.hero, Health).maximum
            self.world.entities.put(self.hero, Health(max(most, 500), max(most, 500)))
            self.world.entities.change(self.hero, components.Mana, mp=50, maximum=50)
        self.game.begin()
        return self.game.view

    def _do(self, command):
        if not self._refreshed().ending:
            self.game.do(command)
            if self.world.pending:
                self.game.do(Answer(self.hero, yes=True))
            self.app.draw()

    def _keys(self, *keys):
        for key in keys:
            if not self._refreshed().ending:
                self.app.press(key)
                self.app.draw()
        self.app.screens[-1:] = [self.play]
        del self.app.screens[self.app.screens.index(self.play) + 1 :]

    def _wander(self, turns):
        for _ in range(turns):
            step = self.rng.choice(list(COMPASS.values()))
            self._do(self.rng.choice([commands.Wait(self.hero), commands.Move(self.hero, step)]))

    def _spot(self, traits=()):
        near = free_cells_near(self.world.level, self._refreshed().hero.at, traits)
        cells = [cell for _, cell in zip(range(self.rng.choice([3, 30])), near, strict=False)]
        return self.rng.choice(cells) if cells and not self.world.ending else None

    def _aim(self):
        foes = self._refreshed().foes
        return self.rng.choice(foes).at if foes and self.rng.random() < 0.7 else self._spot()

    def _monsters(self, kind, *extras):
        if kind.brain in _BOUND or "conjured" in kind.traits:
            for spell in self.content.spells.values():
                if kind.id in repr(spell).lower():
                    self._spells(spell, by_monster=False)
            return None
        if (cell := self._spot(kind.traits)) is None:
            return None
        monster = spawn(self.world, kind.id, cell, *extras)
        if kind.id != "orc":
            self._wander(3)
            self._keys("x", "+", "v", "escape", "escape", "ctrl-x", "escape", "tab", "tab")
            for spell in ("magic-dart", "fireball"):
                self._spells(self.content.spells[spell], by_monster=False)
        return monster

    def _spells(self, spell: Spell, by_monster=True):
        if self.world.ending:
            return
        self.world.entities.change(self.hero, components.Spellbook, memorised={"a": spell.id})
        power = self.rng.choice([0, 1, 50, 200])
        self.world.entities.change(self.hero, components.Talent, fixed_power=power)
        self._keys("Z", "a", "+", "l", "escape")
        self._do(commands.Cast(self.hero, spell.id, self._aim(), forced=True))
        self._do(commands.Wait(self.hero))
        step = self.rng.choice(list(COMPASS.values()))
        self._do(commands.Cast(self.hero, spell.id, self._aim(), forced=True, step=step))
        if by_monster:
            self._monsters(self.content.monsters["orc"], components.Repertoire((spell.id,)))
            self._keys("I", "a", "escape", "escape")

    def _items(self, kind, **how):
        if kind.is_disguise:
            return
        letter = self.rng.choice("ab")
        self._do(commands.Unequip(self.hero, letter))
        if self.world.ending:
            return
        here = self.world.at(self.hero)
        self.world.level.add_item(here, evolve(self.content.item(kind.id), **how))
        self._keys(";")
        self._do(commands.PickUp(self.hero, len(self.world.level.items.get(here, "x")) - 1))
        for letter, item in self.game.view.pack.items.items():
            if item.kind == kind.id or self.content.items[item.kind].is_disguise:
                self._keys("i", letter, "escape", "escape")
                self._keys("{", letter, "!", "*", "enter")
                self._do(commands.Equip(self.hero, letter))
                self._do(commands.Use(self.hero, letter, self._aim()))
                self._keys("tab")

    def _techniques(self, technique):
        for kind in self.content.items.values():
            if kind.weapon and kind.weapon.skill == technique.id:
                self._items(kind)
                break
        for step in COMPASS.values():
            self._monsters(self.content.monsters["orc"])
            self._do(commands.Technique(self.hero, step))

    def _brands(self, brand):
        self._items(self.content.items["dagger"], brand=brand.id)

    def _properties(self, extra):
        self._items(self.content.items["dagger"], title="Test", properties=(extra.id,))

    def _statuses(self, status):
        victims = [self._monsters(self.content.monsters["orc"]), self.hero]
        for victim in victims:
            if victim and not self.world.ending:
                source = self.rng.choice([None, who(self.world, self.hero)])
                statuses.give_status(self.world, victim, status.id, 3, 50, source)
        self._keys("@", "tab", "tab")

    def _clouds(self, cloud):
        for cell in (self._spot(), self.game.view.hero.at, *(f.at for f in self.game.view.foes)):
            if cell:
                hazards.lay_cloud(self.world, cell, cloud.id, 3, None)

    def _terrain(self, terrain):
        if terrain.id == "unseen" or terrain.stairs:
            return
        level, here = self.world.level, self._refreshed().hero.at
        for step in COMPASS.values():
            cell = here.plus(step)
            if level.grid[cell].id == "floor" and cell not in level.bodies:
                level.grid[cell] = terrain.id
                self._do(commands.Move(self.hero, step))
                self._do(commands.Worship(self.hero))
                break

    def _gods(self, god):
        self._terrain(self.content.terrain[god.altar])
        if self.world.entities.has(self.hero, components.Faith) and not self.world.ending:
            change_piety(self.world, self.hero, 200)
            self._keys("^", "escape", "a", "a", "escape", "escape")
            for boon in god.boons:
                if boon.ability:
                    self._do(commands.Invoke(self.hero, boon.ability, self._aim()))

    def _branches(self, branch):
        places = [
            p for p in route_of(self.content, self.game.setup).places if p.branch == branch.id
        ]
        if places and (place := self.rng.choice(places)) != self.world.level.place:
            travel(self.world, self.hero, Link(place))
        self._keys("ctrl-o", "escape", "G", "escape")
