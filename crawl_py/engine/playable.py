"""What every mode's game offers, so that saves, replays, scores and the server serve them all."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Protocol, Self

from crawl_py.core.patches import Patch, changes
from crawl_py.core.plain import plain
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Ending, Event
from crawl_py.engine.log import Log, Message, Tone

Data = dict[str, Any]  # Plain JSON data.


class AnySetup(Protocol):
    """A frozen attrs value which, with the commands given, decides a whole game."""

    mode: ClassVar[str]

    @property
    def name(self) -> str: ...

    @property
    def seed(self) -> int: ...

    @property
    def is_seed_chosen(self) -> bool: ...


class Playable(ABC):
    setup_type: ClassVar[type[Any]]
    commands: ClassVar[tuple[type[Command], ...]]  # Stored under their class names.
    first_milestone: ClassVar[str]

    setup: AnySetup

    @classmethod
    @abstractmethod
    def new(cls, setup: Any) -> Self:
        """Raises UserError for a bad setup."""

    @abstractmethod
    def do(self, command: Command) -> list[Event]:
        """All that changes the game. A refusal is a lone `Refused`, and changes no `state`."""

    @abstractmethod
    def copy_state(self) -> Any:
        """All that the rules act on, in values that later play leaves alone. It has an `rng`."""

    def catch_up(self, copy: Any) -> tuple[Any, Patch | None]:
        """An up-to-date copy of the state, and the patch that leads to it from this earlier one.

        A mode may save time by reusing the earlier copy, so its caller must keep only the new one.
        """
        latest = self.copy_state()
        return latest, changes(copy, latest)

    @property
    @abstractmethod
    def story_record(self) -> Any:
        """What else a save keeps: a `log`, notes and so on. The rules never read it."""

    @abstractmethod
    def shown(self) -> Any:
        """The figures on the screen that rules work out from the state, for a replay to keep."""

    @abstractmethod
    def tables_json(self) -> str:
        """The tables that it is played with, for a replay to keep."""

    def state(self) -> Data:
        """Equal games give equal data."""
        state: Data = plain(self.copy_state())
        return state

    def story(self) -> Data:
        story: Data = plain(self.story_record)
        return story

    @classmethod
    @abstractmethod
    def as_shown(cls, setup: Any, state: Data, story: Data, shown: Data) -> Self:
        """A moment of a replay, to look at and not to play on. Its tables must be in force."""

    @classmethod
    @abstractmethod
    def restore(cls, setup: Any, state: Data, story: Data) -> Self:
        """Raises UserError, worded to follow the save's name, if it cannot be opened here."""

    @classmethod
    def resumed_setup(cls, saved: Any, wished: Any) -> Any:
        """The setup to go on with, where the flags of a new game were given for a saved one."""
        return saved

    @property
    def log(self) -> Log:
        log: Log = self.story_record.log
        return log

    @property
    @abstractmethod
    def turn(self) -> int: ...

    @property
    @abstractmethod
    def ending(self) -> Ending | None: ...

    @property
    @abstractmethod
    def headline(self) -> str:
        """Who is where, in under 50 columns."""

    @property
    def is_in_fight(self) -> bool:
        """Whether this is a bad moment to be stopped. A server that is draining waits it out."""
        return False

    @property
    @abstractmethod
    def fate(self) -> str:
        """How it ended, or how it stands, with no full stop."""

    @abstractmethod
    def is_arrival(self, events: Sequence[Event]) -> bool:
        """Whether a new place was entered: saves take a snapshot there, and replays skip to it."""

    @abstractmethod
    def standing(self) -> dict[str, str]:
        """Fields for every xlog line: at least `char`, `cls`, `xl`, `place` and `kills`."""

    @abstractmethod
    def outcome(self) -> dict[str, str]:
        """Fields for the logfile once it has ended: at least `sc` and `ktyp`."""

    @abstractmethod
    def milestones(self, events: Sequence[Event]) -> Iterable[tuple[str, str]]:
        """The type and the words of each deed of note among these events."""

    @abstractmethod
    def morgue(self) -> str: ...

    def bones(self) -> Data | None:
        """What a finished game leaves to haunt later ones, if anything: at least its `level`."""
        return None

    def closing_record(self) -> Data:
        """The last line of an event log."""
        return {"event": "state", "turn": self.turn, "ending": self.ending}

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.log.add(Message(text, tone), self.turn)
