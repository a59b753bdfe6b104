"""A Delve party set down where a test wants it, with dice that fall as it says."""

import json

from attrs import evolve

from crawl_py.core.dice import Formula
from crawl_py.core.rng import Rng
from crawl_py.delve.chart import Tile
from crawl_py.delve.commands import Choose
from crawl_py.delve.events import Rolled
from crawl_py.delve.game import Game
from crawl_py.delve.rules import effects, foes, pack, stats
from crawl_py.delve.setup import Recruit, Setup
from crawl_py.delve.state import Fight
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.loading import load_content
from crawl_py.delve.tables.schema import FoeKind
from crawl_py.engine.events import Refused

CONTENT = load_content()
WARRIORS = "warrior warrior warrior warrior"


class Loaded(Rng):
    """Each die shows the faces given for its size, and after those `rest`, or a seeded roll."""

    def __init__(self, rest=None, **faces):
        super().__init__(0)
        self.rest = rest
        self.faces = {int(die[1:]): list(queue) for die, queue in faces.items()}

    def below(self, limit):
        if self.faces.get(limit):
            return self.faces[limit].pop(0) - 1
        return min(self.rest, max(1, limit)) - 1 if self.rest else super().below(limit)


def n(amount):
    return Formula.parse(amount)


class Stage:
    """Its heroes are A, B, C and D: no traits, no plot, no gold, and only their class's kit."""

    def __init__(self, party=WARRIORS, level=1, place="dungeon", *, town=False):
        recruits = tuple(map(Recruit, party.split(), "ABCD"))
        self.game = Game.new(Setup(party=recruits))
        self.play, self.campaign = self.game.play, self.game.play.campaign
        self.a, self.b, self.c, self.d = self.heroes = list(self.campaign.heroes)
        self.campaign.goals, self.campaign.pack = {}, {"gold": 0, "food": 0, "clue": 0}
        for hero in self.heroes:
            hero.traits, hero.level, hero.entered = [], level, {10: 3, 15: 4}.get(level, 0)
            hero.life = stats.max_life(self.play, hero)
        self.events = []
        if not town:
            self.choose("enter:dungeon")
        self.campaign.place = place

    @property
    def view(self):
        """Fresh, whatever the test has changed by hand."""
        self.events += self.game.settle()
        return self.game.view

    @property
    def danger(self):
        self.game.settle()
        return self.game.danger

    @property
    def ids(self):
        return [choice.id for choice in self.view.choices]

    @property
    def foe(self):
        return self.play.fight.foe

    @property
    def said(self):
        return "\n".join(event.text for event in self.events)

    def rolls(self, purpose):
        return [e for e in self.events if isinstance(e, Rolled) and e.purpose.startswith(purpose)]

    def odds(self, choice_id):
        choice = next(choice for choice in self.view.choices if choice.id == choice_id)
        return {odds.label: odds.chance for odds in choice.odds}

    def dice(self, rest=None, **faces):
        self.play.rng = Loaded(rest, **faces)
        return self

    def choose(self, *ids):
        self.game.settle()
        self.events = [event for each in ids for event in self.game.do(Choose(each))]
        assert not any(isinstance(event, Refused) for event in self.events), (ids, self.ids)
        return self

    def apply(self, *what, to=None):
        effects.apply(self.play, what, to)
        self.events = self.game.settle()
        return self

    def script(self, name, to=None):
        return self.apply(fx.Do(name), to=to)

    def own(self, **items):
        for key, count in items.items():
            pack.add(self.play, key.replace("_", "-"), count)
        return self

    def corridor(self):
        tile = self.play.tile
        self.play.dungeon.tiles[self.play.dungeon.here] = Tile(tile.x, tile.y, tile.width, 1)
        return self

    def amend(self, **tables):
        """Add entries to the tables of this place or, failing that, of the whole game."""
        content, place = self.play.content, self.play.place
        for name, entries in tables.items():
            if hasattr(content, name):
                content = evolve(content, **{name: {**getattr(content, name), **entries}})
            else:
                place = evolve(place, **{name: {**getattr(place, name), **entries}})
        self.play.content = evolve(content, places={**content.places, self.campaign.place: place})
        return self

    def meet(self, kind=None, *, ambush=False, final=False, **fields):
        """Meet a foe of the tables, or else a dummy: by default a level 4 boss with 20 Life."""
        if kind is None:
            kind = "dummy"
            if "count" in fields:
                fields = {"rank": "minion", "life": 1} | fields | {"count": n(fields["count"])}
            usual = {"rank": "boss", "level": 4, "life": 20, "treasure": 0, "fixed": True}
            reactions = (fields.pop("reaction", "fight"),) * 6
            dummy = FoeKind(**{"name": kind, "reactions": reactions} | usual | fields)
            self.amend(foes={kind: dummy})
        foe = foes.spawn(self.play, kind)
        if final:
            foes.make_final_boss(self.play, foe)
        self.play.plan(Fight(foe, ambush=ambush))
        self.events = self.game.settle()
        return self

    def slay(self):
        self.foe.left = self.foe.leader = 0
        self.play.fight.engaged = True
        self.events = self.game.settle()
        return self

    def walk(self, shape=(4, 1), contents=(4, 5), **dice):
        """Through an arch: by default into a 3 x 3 room with nothing in it."""
        dungeon = self.play.dungeon
        dungeon.exits = [evolve(way, door=False) for way in dungeon.exits]
        between = dice.pop("d6", [])
        return self.dice(d6=[*shape, *between, *contents], **dice).choose("explore")

    def explore(self, tiles):
        for _ in range(tiles):
            self.walk(shape=(3, 1))
        return self

    def go_home(self):
        """With no ambush on the way."""
        return self.dice(5).choose("leave")


def reloaded(game):
    state, story = json.loads(json.dumps([game.state(), game.story()]))
    return Game.restore(game.setup, state, story)
