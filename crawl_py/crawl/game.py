"""A game as its player has it: commands go in; events, views and messages come out."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NoReturn, Self

from attrs import evolve, field

from crawl_py.content.recorded import content_in_force
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.patches import Patch
from crawl_py.core.plain import plain, typed
from crawl_py.core.recorded_tables import cached_by_tables
from crawl_py.core.records import define
from crawl_py.core.rng import Rng, check_seed
from crawl_py.core.words import counted
from crawl_py.crawl.assist.options import Option, Options
from crawl_py.crawl.bones.leaving import bones_of
from crawl_py.crawl.closing_state import state_record
from crawl_py.crawl.commands import ALL
from crawl_py.crawl.components import Character, Lore
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.levels.library import built_in_files, library_of
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.messages import character_sheet, logfile_fields
from crawl_py.crawl.messages.chronicle import Chronicle
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.needed_content import content_needed
from crawl_py.crawl.new_world import new_world, rules_for
from crawl_py.crawl.route.before_forks import route_before_forks
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.rulebook import crawl_rules
from crawl_py.crawl.rules.hero.refining import draw_offer
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.crawl.shown import Shown, ShownReader, view_as_shown
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.creatures import side_of
from crawl_py.engine.events import Ending, Event
from crawl_py.engine.features import Place
from crawl_py.engine.playable import Data, Playable
from crawl_py.engine.saving import SavedWorld, WorldLoader, catch_up, copy_world, load_world
from crawl_py.engine.step import settle, step
from crawl_py.engine.world import World

with deferred_imports():
    from crawl_py.crawl import boss_fights, fights
    from crawl_py.crawl.levels import ignored_words
    from crawl_py.crawl.messages import morgue


@define(eq=False)
class Game(Playable):
    setup_type: ClassVar = Setup
    commands: ClassVar = ALL
    first_milestone: ClassVar = "began the quest for the rune."

    setup: Setup
    world: World
    hero: int
    chronicle: Chronicle = field(factory=Chronicle)
    _view: View | None = field(default=None, init=False)
    _shown_reader: ShownReader = field(factory=ShownReader, init=False)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        game = cls(setup, *new_world(content_for(setup), setup))
        goal = "Take the rune from the bottom of the Spider's Nest, and climb back out."
        game.say(f"Welcome, {setup.name}. {goal}", "omen")
        game.say("Press ? for the keys.")
        if game.world.content.folders:
            game._warn_of_vaults()
        game.begin()
        return game

    @classmethod
    def fight(cls, setup: Setup, place: str = "Nest:3", foes: int = 6) -> Self:
        """A generated fight with that level's natives, which ends as `won` or `died`."""
        content = content_for(setup)
        natives_of = fights.place_named(content, place)
        game = cls(setup, *fights.fight_world(content, setup, natives_of, foes))
        game.say(f"{setup.name} faces {counted(foes, 'foe')}. Leave none standing.", "omen")
        game.begin()
        return game

    @classmethod
    def boss_fight(cls, setup: Setup, fight: int = 1, *, wands: bool = False) -> Self:
        """That fight with the Hellspider, and nobody else. It ends as `won` or `died`."""
        game = cls(setup, *boss_fights.boss_world(content_for(setup), setup, fight, wands=wands))
        game.begin()
        return game

    def copy(self, seed: int | None = None) -> Self:
        """An independent game. With a seed, its dice are rerolled from here on."""
        world = self.world.copy()
        if seed is not None:
            check_seed(seed)
            world.rng = Rng(seed, "play")
        return type(self)(self.setup, world, self.hero, self.chronicle.copy())

    def options(self) -> list[Option]:
        """Each step, the wait, and each useful attack, from only what the player knows."""
        return Options(self.view).all()

    def _warn_of_vaults(self) -> None:
        library = library_of(self.world.content)
        if library.reasons:
            left_out = counted(len(library.reasons), "unplayable vault")
            self.say(f"Left out: {left_out}. crawl-py des check says why.", "warning")
        ignored = ignored_words.IgnoredWords(self.world.content, library)
        built_in = set(map(str, built_in_files()))
        own = (vault for vault in library.playable if vault.file not in built_in)
        if count := sum(bool(ignored.of(vault)) for vault in own):
            vaults = counted(count, "vault")
            self.say(
                f"Some words do nothing in {vaults}. crawl-py des check lists them.", "warning"
            )

    def begin(self) -> list[Event]:
        """Run a fresh world up to its first command."""
        return self._narrated(settle(self.world))

    def do(self, command: Command) -> list[Event]:
        world, turn = self.world, self.world.turn
        world.loudest = 0
        events = step(world, command)
        if world.turn != turn:
            self.chronicle.noise = world.loudest
        return self._narrated(events)

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.world, self.hero)
        return self._view

    @property
    def saga(self) -> Saga | None:
        """What the Hellspider has learned, all of which the player has been told."""
        return self.world.record(Saga)

    def copy_state(self) -> SavedWorld:
        return copy_world(self.world)

    def catch_up(self, copy: SavedWorld) -> tuple[SavedWorld, Patch | None]:
        return catch_up(copy, self.world)

    @property
    def story_record(self) -> Chronicle:
        return self.chronicle

    def shown(self) -> Shown:
        return self._shown_reader.read(self.world, self.hero)

    def tables_json(self) -> str:
        return self.world.content.tables_json

    @classmethod
    def restore(cls, setup: Setup, state: Data, story: Data) -> Self:
        world = load_world(state, rules_for(content_needed(setup, state), setup))
        _ensure_route(world, setup)
        if world.entities.has(hero := _hero_of(world), Lore):
            deal_looks(world, hero)
        draw_offer(world, hero)  # A game saved before there were refinements has earned some.
        return cls(setup, world, hero, typed(story, Chronicle))

    @classmethod
    def as_shown(cls, setup: Setup, state: Data, story: Data, shown: Data) -> Self:
        world = _replay_loader().load(state)
        _ensure_route(world, setup)
        game = cls(setup, world, _hero_of(world), typed(story, Chronicle))
        game._view = view_as_shown(world, game.hero, typed(shown, Shown))
        return game

    @classmethod
    def resumed_setup(cls, saved: Setup, wished: Setup) -> Setup:
        """Folders of content take the place of those that the game began with."""
        return evolve(saved, content=wished.content or saved.content)

    @property
    def turn(self) -> int:
        return self.world.turn

    @property
    def ending(self) -> Ending | None:
        return self.world.ending

    @property
    def headline(self) -> str:
        view = self.view
        place = view.place.title(view.content)
        return f"{character_sheet.calling(view)}, level {view.character.level}, {place}"

    @property
    def is_in_fight(self) -> bool:
        return bool(self.view.foes or self.view.marked)

    @property
    def fate(self) -> str:
        return character_sheet.fate(self.view)

    def is_arrival(self, events: Sequence[Event]) -> bool:
        return Travelled in map(type, events)

    def standing(self) -> dict[str, str]:
        choices = logfile_fields.setup_fields(self.setup)
        return logfile_fields.common_fields(self.view, self.chronicle) | choices

    def outcome(self) -> dict[str, str]:
        return logfile_fields.ending_fields(self.view, self.chronicle)

    def milestones(self, events: Sequence[Event]) -> Iterable[tuple[str, str]]:
        return logfile_fields.milestones(self.world.content, events)

    def closing_record(self) -> Data:
        return state_record(self.world)

    def morgue(self) -> str:
        return morgue.morgue_text(self.view, self.chronicle, self.world.seed)

    def bones(self) -> Data | None:
        return plain(bones_of(self.view)) if self.ending == "died" else None

    def _narrated(self, events: list[Event]) -> list[Event]:
        world, self._view = self.world, None
        voice = Narrator(world.content, self.hero, side_of(world, self.hero))
        self.chronicle.record(voice, events, world.turn, world.level.place)
        return events


def _ensure_route(world: World, setup: Setup) -> None:
    """A game that was saved before routes were drawn goes on along the one that all games had."""
    if world.record(Route) is None:
        world.keep(route_before_forks(world.content, setup.start, setup.nest_depth))


def _hero_of(world: World) -> int:
    (hero,) = world.entities.ids(Character)
    return hero


@cached_by_tables()
def _replay_loader() -> WorldLoader:
    return WorldLoader(crawl_rules(content_in_force(), _build_no_level))


def _build_no_level(world: World, place: Place) -> NoReturn:
    raise RuntimeError("a moment of a replay cannot be played on")
