"""`crawl-py replay`: play a recorded game again, and check that it comes out the same."""

from collections.abc import Iterator
from pathlib import Path

from crawl_py import __version__
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import digest
from crawl_py.engine.events import Event, log_record
from crawl_py.engine.saving import dump_world
from crawl_py.modes.crawl.game import Game
from crawl_py.storage.replays import Checkpoint, read_replay
from crawl_py.tools.eventlog import Record, state_record


class Divergence(Exception):
    """The game came out differently from its recording."""


class Playback:
    def __init__(self, path: Path) -> None:
        self.path, self.replay = path, read_replay(path)
        self.commands = self.checks = 0
        try:
            self.game = Game.new(self.replay.setup)
        except UserError as error:
            raise FileError(path, 1, str(error)) from error

    def steps(self) -> Iterator[list[Event]]:
        """The events of each command. Raises Divergence at the first checkpoint that differs."""
        for line, entry in self.replay.entries:
            if not isinstance(entry, Checkpoint):
                self.commands += 1
                yield self.game.do(entry)
            elif digest(dump_world(self.game.world)) == entry.digest:
                self.checks += 1
            else:
                raise Divergence(f"{self.path}:{line}: {self._mismatch()}")

    def _mismatch(self) -> str:
        cause = f"the game differs from its recording by turn {self.game.world.turn}"
        if self.replay.release == __version__:
            return cause
        return f"{cause}; it was played on release {self.replay.release!r}, with other rules"

    def records(self) -> Iterator[Record]:
        for index, events in enumerate(self.steps()):
            for record in map(log_record, events):
                yield {"event": record["event"], "step": index, **record}
        yield {"event": "state", "step": max(0, self.commands - 1), **state_record(self.game.world)}
