"""`crawl-py replay`: play a recorded game again, and check that it comes out the same."""

from collections.abc import Iterator
from pathlib import Path

from crawl_py import __version__
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import digest
from crawl_py.engine.events import Event, log_record
from crawl_py.modes.playable import Data
from crawl_py.storage.replays import Checkpoint, read_replay


class Divergence(Exception):
    """The game came out differently from its recording."""


class Playback:
    def __init__(self, path: Path) -> None:
        self.path, self.replay = path, read_replay(path)
        self.commands = self.checks = 0
        try:
            self.game = self.replay.new_game()
        except UserError as error:
            raise FileError(path, 1, str(error)) from error

    def steps(self) -> Iterator[list[Event]]:
        """The events of each command. Raises Divergence at the first checkpoint that differs."""
        for line, entry in self.replay.entries:
            if not isinstance(entry, Checkpoint):
                self.commands += 1
                yield self.game.do(entry)
            elif digest(self.game.state()) == entry.digest:
                self.checks += 1
            else:
                raise Divergence(f"{self.path}:{line}: {self._mismatch()}")

    def _mismatch(self) -> str:
        cause = f"the game differs from its recording by turn {self.game.turn}"
        if self.replay.release == __version__:
            return cause
        return f"{cause}; it was played on release {self.replay.release!r}, with other rules"

    def records(self) -> Iterator[Data]:
        for index, events in enumerate(self.steps()):
            for record in map(log_record, events):
                yield {"event": record["event"], "step": index, **record}
        yield {"event": "state", "step": max(0, self.commands - 1), **self.game.closing_record()}
