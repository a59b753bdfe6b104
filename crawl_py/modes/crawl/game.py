"""A game as its player has it: commands go in; events, views and messages come out."""

from typing import Self

from attrs import define, field

from crawl_py.chronicle.chronicle import Chronicle
from crawl_py.chronicle.grammar import Narrator
from crawl_py.chronicle.log import Message, Tone
from crawl_py.chronicle.morgue import morgue_text
from crawl_py.core.words import counted
from crawl_py.engine.commands import Command
from crawl_py.engine.creatures import side_of
from crawl_py.engine.events import Event
from crawl_py.engine.step import settle, step
from crawl_py.engine.view import View
from crawl_py.engine.viewing import view_of
from crawl_py.engine.world import World
from crawl_py.hellspider.saga import Saga
from crawl_py.levels.library import library_of
from crawl_py.modes.crawl.beginning import new_world
from crawl_py.modes.crawl.setup import Setup, content_for


@define(eq=False)
class Game:
    setup: Setup
    world: World
    hero: int
    chronicle: Chronicle = field(factory=Chronicle)
    _view: View | None = field(default=None, init=False)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        game = cls(setup, *new_world(content_for(setup), setup))
        goal = "Take the rune from the bottom of the Spider's Nest, and climb back out."
        game.say(f"Welcome, {setup.name}. {goal}", "omen")
        game.say("Press ? for the keys: o explores, Tab fights, z casts.")
        content = game.world.content
        if content.folders and (unplayable := len(library_of(content).reasons)):
            left_out = counted(unplayable, "unplayable vault")
            game.say(f"Left out: {left_out}. crawl-py des check says why.", "warning")
        game.begin()
        return game

    def begin(self) -> list[Event]:
        """Run a fresh world up to its first command."""
        return self._told(settle(self.world))

    def do(self, command: Command) -> list[Event]:
        return self._told(step(self.world, command))

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.world, self.hero)
        return self._view

    @property
    def saga(self) -> Saga | None:
        """What the Hellspider has learned, all of which the player has been told."""
        return self.world.record(Saga)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.chronicle.log.add(Message(text, tone), self.world.turn)

    def morgue(self) -> str:
        return morgue_text(self.view, self.chronicle, self.world.seed)

    def _told(self, events: list[Event]) -> list[Event]:
        world, self._view = self.world, None
        voice = Narrator(world.content, self.hero, side_of(world, self.hero))
        self.chronicle.record(voice, events, world.turn, world.level.place)
        return events
