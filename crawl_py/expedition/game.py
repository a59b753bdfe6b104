"""An expedition: commands go in; events, views and messages come out."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from attrs import field

from crawl_py.core.errors import UserError
from crawl_py.core.patches import Patch
from crawl_py.core.plain import typed
from crawl_py.core.recorded_tables import cached_by_tables
from crawl_py.core.records import define
from crawl_py.core.words import sentence
from crawl_py.engine.commands import Abandon, Command
from crawl_py.engine.events import Ending, Event, Refused
from crawl_py.engine.playable import Data, Playable
from crawl_py.engine.saving import SavedWorld, WorldLoader, catch_up, copy_world, load_world
from crawl_py.engine.step import settle, step
from crawl_py.engine.world import World
from crawl_py.expedition import records
from crawl_py.expedition.catalogue import catalogue, tables_json
from crawl_py.expedition.components import Member, Progress
from crawl_py.expedition.events import FloorReached
from crawl_py.expedition.morgue import Note, Story, morgue_text, sheets_of_the_fallen
from crawl_py.expedition.narration import tell
from crawl_py.expedition.perks import lasting_perks
from crawl_py.expedition.records import CRYSTAL_LOST
from crawl_py.expedition.run.rules import ORDERS, expedition_rules, new_world
from crawl_py.expedition.run.state import all_of, get_record
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.setup import Setup, Unlocks, check_setup
from crawl_py.expedition.shown import Shown, read_shown, view_as_shown
from crawl_py.expedition.tactics.commands import COMMANDS
from crawl_py.expedition.tactics.sight import look_without_remembering
from crawl_py.expedition.view import View

_ENDINGS = {"won": "winning", "abandoned": "quitting", "died": "mon"}


@define(eq=False)
class Game(Playable):
    setup_type: ClassVar = Setup
    commands: ClassVar = (*COMMANDS, *ORDERS, Abandon)
    first_milestone: ClassVar = "set out with the crystal."

    setup: Setup
    world: World
    story_record: Story = field(factory=Story)
    _view: View | None = field(default=None, init=False)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        check_setup(setup)
        game = cls(setup, new_world(setup))
        game.say("Open the dungeon door by door, and carry the crystal to each exit.", "omen")
        game._told(settle(game.world))
        return game

    def do(self, command: Command) -> list[Event]:
        events = self._told(step(self.world, command))
        if not self.has_tried(type(command)) and not any(isinstance(e, Refused) for e in events):
            self.story_record.tried.append(type(command).__name__)
        return events

    def has_tried(self, kind: type[Command]) -> bool:
        return kind.__name__ in self.story_record.tried

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.world)
        return self._view

    @property
    def unlocks(self) -> Unlocks:
        """Those of the setup, and those earned since."""
        return get_record(self.world, Progress).unlocks

    def copy_state(self) -> SavedWorld:
        return copy_world(self.world)

    def catch_up(self, copy: SavedWorld) -> tuple[SavedWorld, Patch | None]:
        return catch_up(copy, self.world)

    def shown(self) -> Shown:
        return read_shown(self.world)

    def tables_json(self) -> str:
        return tables_json()

    @classmethod
    def as_shown(cls, setup: Setup, state: Data, story: Data, shown: Data) -> Self:
        game = cls(setup, _replay_loader().load(state), typed(story, Story))
        game._view = view_as_shown(game.world, typed(shown, Shown))
        return game

    @classmethod
    def restore(cls, setup: Setup, state: Data, story: Data) -> Self:
        game = cls(setup, load_world(state, expedition_rules()), typed(story, Story))
        try:  # These look up every class, hero and piece of gear.
            look_without_remembering(game.world)
            for member in all_of(game.world, Member).values():
                lasting_perks(member)
        except KeyError as error:
            raise UserError(f"needs {error}, which this release's tables lack") from error
        return game

    @property
    def turn(self) -> int:
        return self.world.turn

    @property
    def ending(self) -> Ending | None:
        return self.world.ending

    @property
    def headline(self) -> str:
        view = self.view
        return f"Expedition of {len(view.members)}, floor {view.depth}, {view.floor.name}"

    @property
    def is_in_fight(self) -> bool:
        return not self.view.calm

    @property
    def fate(self) -> str:
        return records.fate(self.view)

    def is_arrival(self, events: Sequence[Event]) -> bool:
        return any(isinstance(event, FloorReached) for event in events)

    def standing(self) -> dict[str, str]:
        """A party that has been wiped out goes by the heroes that it began with."""
        view, party = self.view, self.setup.party
        heroes = [view.hero(n) for n in view.members] or [catalogue().heroes[h] for h in party]
        return {
            "char": "".join(hero.calling[0].upper() for hero in heroes),
            "cls": "Expedition",
            "party": ",".join(hero.id for hero in heroes),
            "xl": str(view.progress.tallies.get("level", 1)),
            "place": f"Floor:{view.depth}",
            "kills": str(view.progress.tallies.get("kills", 0)),
        }

    def outcome(self) -> dict[str, str]:
        fields = {"sc": str(records.score(self.view)), "ktyp": _ENDINGS.get(self.ending or "", "")}
        if self.ending != "died":
            return fields
        cause = self.view.progress.undoing
        return fields | ({"ktyp": "crystal"} if cause == CRYSTAL_LOST else {"killer": cause})

    def milestones(self, events: Sequence[Event]) -> Iterable[tuple[str, str]]:
        return records.milestones(events)

    def morgue(self) -> str:
        return morgue_text(self.view, self.setup, self.turn, self.story_record)

    def _told(self, events: list[Event]) -> list[Event]:
        self._view, depth = None, get_record(self.world, Progress).depth
        for message in tell(events):
            self.log.add(message, self.turn)
        for _, deed in records.milestones(events):
            self.story_record.notes.append(Note(self.turn, depth, sentence(deed)))
        self.story_record.fallen += sheets_of_the_fallen(events, depth)
        return events


@cached_by_tables()
def _replay_loader() -> WorldLoader:
    return WorldLoader(expedition_rules())
