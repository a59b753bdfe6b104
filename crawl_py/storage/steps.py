"""A step is what one command did: its events, and what it changed. Journals and replays hold steps.

They are read back without any rule, so a game stays as it was whatever the rules become. A step
with no command holds what the interface added, such as a note or "Done exploring".
"""

from collections.abc import Sequence
from typing import NamedTuple

from crawl_py.core.patches import Patch, changes
from crawl_py.core.plain import copied, plain, to_json
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.event_log import dump_event
from crawl_py.engine.events import Event, Refused
from crawl_py.engine.playable import Data, Playable
from crawl_py.engine.saving import dump_command

Milestones = Sequence[tuple[str, str]]


class Step(NamedTuple):
    """The random stream is 2.5 KB that will not compress, and changes every few turns.

    So its patch, `rng`, is kept out of `text`: a journal takes it, and a replay does not.
    """

    text: str
    is_command: bool = False
    is_arrival: bool = False
    rng: Patch | None = None


class Recorder:
    """Makes steps, by comparing a game with the copy that it took last time."""

    def __init__(self, game: Playable) -> None:
        self._state, self._story = game.copy_state(), copied(game.story_record)
        self._shown: object = None  # Today's rules may show a resumed game otherwise.

    def command(
        self, game: Playable, command: Command, events: Sequence[Event], milestones: Milestones
    ) -> Step:
        self._state, state_patch = game.catch_up(self._state)
        changed = self._changes(game, state_patch)
        rng = state_patch.pop("rng", None) if state_patch else None
        step = {
            "do": dump_command(command),
            "turn": game.turn,
            "events": list(map(dump_event, events)),
            "changes": changed,
        }
        if is_arrival := game.is_arrival(events):
            step["arrival"] = True
        if milestones:
            step["milestones"] = milestones
        return Step(to_json(step), True, is_arrival, rng)

    def remarks(self, game: Playable) -> Step | None:
        """What the interface has added since the last step, such as messages and notes."""
        patch = self._story_changes(game)
        return Step(to_json({"changes": {"story": patch}})) if patch else None

    def closing(self, game: Playable) -> Step:
        """The last step before a snapshot. It brings a replay exactly up to that snapshot."""
        earlier, self._state = self._state, game.copy_state()
        changed = self._changes(game, changes(earlier, self._state))
        changed["state"] = changed.get("state", {}) | {"rng": [self._state.rng]}
        return Step(to_json({"changes": changed}))

    def before_crash(self, game: Playable) -> Step:
        """The whole game as it was before a command that crashed."""
        state_json, story = to_json(plain(self._state)), plain(self._story)
        return _whole(state_json, story, plain(self._shown or game.shown()), game.tables_json())

    def _changes(self, game: Playable, state_patch: Patch | None) -> Data:
        changed = {"state": state_patch} if state_patch else {}
        if story_patch := self._story_changes(game):
            changed["story"] = story_patch
        earlier, self._shown = self._shown, game.shown()
        if shown_patch := changes(earlier, self._shown):
            changed["shown"] = shown_patch
        return changed

    def _story_changes(self, game: Playable) -> Patch | None:
        if game.story_record == self._story:  # As at most keys, and quicker to tell than to copy.
            return None
        old, self._story = self._story, copied(game.story_record)
        return changes(old, self._story)


def changed_nothing(command: Command, events: Sequence[Event]) -> bool:
    """A refused command is not recorded. A refused answer is, since it ends its question."""
    return len(events) == 1 and isinstance(events[0], Refused) and not isinstance(command, Answer)


def unfinished(command: Command) -> Step:
    """For a crash report: the command that never returned."""
    return Step(to_json({"do": dump_command(command), "changes": {}}), is_command=True)


def rng_step(rng: str) -> Step:
    return Step(to_json({"changes": {"state": {"rng": [rng]}}}))


def whole_game_step(game: Playable, state_json: str) -> Step:
    """The whole game: for the start of a replay, and after a change of release or tables."""
    return _whole(state_json, game.story(), plain(game.shown()), game.tables_json())


def _whole(state_json: str, story: Data, shown: Data, tables_json: str) -> Step:
    small = to_json({"story": [story], "shown": [shown]})[:-1]
    return Step(f'{{"changes":{small},"state":[{state_json}],"tables":[{tables_json}]}}}}')
