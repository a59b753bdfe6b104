"""`crawl-py replay --verify`: give a recorded game's commands again, under today's rules."""

import json
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from crawl_py import __version__
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import to_json
from crawl_py.engine.commands import Command
from crawl_py.engine.event_log import log_record, logged
from crawl_py.engine.events import Event
from crawl_py.engine.modes import game_type
from crawl_py.engine.playable import Data
from crawl_py.engine.saving import load_command
from crawl_py.storage import formats
from crawl_py.storage.migrations import migrated
from crawl_py.storage.replays import steps_of
from crawl_py.storage.snapshot import Saved
from crawl_py.storage.unfinished_replays import open_replay


class Divergence(Exception):
    """Under today's rules or content, the recorded commands play out differently."""


class Verifier:
    def __init__(self, path: Path) -> None:
        self.path, self.replay = path, open_replay(path)
        self.commands = self.checks = self._stretch = 0
        self._recorded = Saved(self.replay.setup, 0, "", {})
        try:
            self.game = game_type(self.replay.setup.mode).new(self.replay.setup)
        except UserError as error:
            raise FileError(path, 1, str(error)) from error

    def steps(self) -> Iterator[list[Event]]:
        """The events of each command. Raises Divergence where they, or a checkpoint, differ."""
        for number, stretch in enumerate(self.replay.stretches):
            self._stretch = number
            for command, recorded in self._commands():
                self.commands += 1
                events = self.game.do(command)
                if recorded is not None and not _same_events(recorded, events):
                    raise self._divergence()
                yield events
            if not stretch.traceback:
                self._check_state()

    def _commands(self) -> Iterator[tuple[Command, list[Data] | None]]:
        """Each with the log of what it did, unless it crashed."""
        stretch, mode = self.replay.stretches[self._stretch], self.replay.setup.mode
        self._recorded = evolve(self._recorded, version=stretch.version, release=stretch.release)
        try:
            for step in steps_of(stretch):
                is_first = not self._recorded.parts
                self._recorded = self._recorded.after(step["changes"])
                if is_first and stretch.first_command:  # A later part of a replay.
                    self.game = self._recorded.restore(self.path)
                if "do" in step:
                    data = migrated(step["do"], "command", mode, stretch.version)
                    log = [*map(logged, step["events"])] if "events" in step else None
                    yield load_command(data, self.game.commands), log
        except formats.DAMAGE as error:
            line, cause = self.replay.line_of(self._stretch), "this stretch does not hold a game"
            raise formats.not_understood(self.path, line, stretch.release, cause) from error

    def _check_state(self) -> None:
        """The recording is loaded and written again, which gives it today's shape."""
        if self._recorded.restore(self.path).state() != self.game.state():
            raise self._divergence()
        self.checks += 1

    def _divergence(self) -> Divergence:
        release = self.replay.stretches[self._stretch].release
        played = f" It was played on release {release!r}." if release != __version__ else ""
        return Divergence(
            f"{self.path}:{self.replay.line_of(self._stretch)}: the game differs from its recording"
            f" by turn {self.game.turn}: today's rules or content are not those that it had."
            f"{played} It can still be watched as it was played"
        )


def _same_events(recorded: list[Data], events: list[Event]) -> bool:
    """An event may have gained fields since."""
    today = [*map(log_record, events)]
    if today == recorded:  # As nearly always. It spares turning today's tuples into lists.
        return True
    today = json.loads(to_json(today))
    pairs = zip(recorded, today, strict=False)
    return len(recorded) == len(today) and all(old.items() <= new.items() for old, new in pairs)
