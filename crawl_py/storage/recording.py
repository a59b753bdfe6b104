"""Keeping a living game's replay up with its snapshots."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crawl_py.core.records import frozen
from crawl_py.engine.commands import Command
from crawl_py.modes.playable import AnySetup
from crawl_py.storage.replays import extend_replay, opening_line, stretch_text
from crawl_py.storage.snapshot import Bookmark

GIVEN_UP = "This game's replay was deleted or cut, so recording stops. The game is safe."


@frozen
class Recording:
    """A replay as the last snapshot left it. One that has been given up has length 0."""

    path: Path
    setup: AnySetup
    bookmark: Bookmark

    @property
    def is_broken(self) -> bool:
        """Whether it has lost commands, and has yet to be given up."""
        return bool(self.bookmark.commands and self.bookmark.replay_bytes and not self._sound_bytes)

    @property
    def _sound_bytes(self) -> int:
        length = self.bookmark.replay_bytes
        return length if self.path.is_file() and self.path.stat().st_size >= length else 0

    def extend(self, commands: Sequence[Command], fingerprint: str) -> int:
        """Gives the new length."""
        length = self._sound_bytes
        if not length and self.bookmark.commands:
            return 0
        if not length:
            text = stretch_text(commands, fingerprint, opening_line(self.setup))
        elif commands:
            text = stretch_text(commands, fingerprint)
        elif self.path.stat().st_size == length:
            return length
        else:
            text = ""  # There is only the remnant of an unfinished save to cut off.
        return extend_replay(self.path, length, text)

    def crash_text(self, commands: Sequence[Command], traceback: str) -> str:
        earlier = ""
        with suppress(OSError, UnicodeError):
            earlier = self.path.read_bytes()[: self.bookmark.replay_bytes].decode()
        opening = "" if earlier else opening_line(self.setup)
        return earlier + stretch_text(commands, None, opening, traceback=traceback.splitlines())
