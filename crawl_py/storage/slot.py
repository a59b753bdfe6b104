"""One character's files, from the first turn to the morgue."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import digest
from crawl_py.core.words import checked_name, is_name
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.events import Event, Refused
from crawl_py.modes.playable import AnySetup, Playable
from crawl_py.modes.registry import game_type
from crawl_py.storage import replays
from crawl_py.storage.annals import TIME_FORMAT, Annals, morgue_path
from crawl_py.storage.files import take_lock, write_whole, writing
from crawl_py.storage.journal import Journal, read_journal
from crawl_py.storage.snapshot import Bookmark, read_snapshot, saved_mode, snapshot_text
from crawl_py.storage.xlog import Record

_LONGEST_JOURNAL = 1000
_LONGEST_THOUGHT = 30  # Seconds. A longer pause is time away from the game.


def saved_names(home: Path) -> list[str]:
    """The characters with a save, the latest played first."""
    try:
        saves = sorted((home / "saves").glob("*.save"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return []
    return [path.stem for path in saves if is_name(path.stem)]


def mode_saved_as(home: Path, name: str) -> str | None:
    return saved_mode(home / "saves" / f"{name}.save")


def _timestamp() -> str:
    return datetime.now().astimezone().strftime(TIME_FORMAT)


class Slot:
    """Holds the character's lock from `start` or `resume` until `release`."""

    game: Playable

    def __init__(self, home: Path, name: str) -> None:
        self.home, self.name = home, checked_name(name)
        self.save_path = home / "saves" / f"{name}.save"
        self._previous_path = self.save_path.with_suffix(".previous")
        self._journal_path = self.save_path.with_suffix(".journal")
        self._bookmark = Bookmark(_timestamp())
        self._unsaved: list[Command] = []
        self._unsaved_seconds, self._last_moment = 0.0, time.monotonic()
        self._journal: Journal | None = None
        self._in_doubt = False  # The game has begun to change, and the files do not say so.
        self.record: Record | None = None  # Its line of the logfile, once it is finished.
        lock = take_lock(home / "locks" / f"{name}.lock")
        if lock is None:
            raise UserError(f"{name} is being played in another crawl-py. Close that one first")
        self._lock = lock

    @classmethod
    def open(cls, home: Path, name: str, setup: AnySetup | None = None) -> "Slot":
        """Resume the character if it has a save, or else start it from `setup`."""
        slot = cls(home, name)
        try:
            if setup is None or slot.save_path.exists():
                slot._resume(setup)
            else:
                slot._start(setup)
        except BaseException:
            slot.release()
            raise
        return slot

    @property
    def replay_path(self) -> Path:
        return self.home / "replays" / f"{self.name}-{self._bookmark.started}.replay"

    @property
    def _annals(self) -> Annals:
        return Annals(self.home, self.game, self._bookmark.started, self._seconds)

    @property
    def _seconds(self) -> int:
        return self._bookmark.seconds + int(self._unsaved_seconds)

    def _start(self, setup: AnySetup) -> None:
        self.game = game_type(setup.mode).new(setup)
        while self.replay_path.exists():
            self._bookmark = Bookmark(self._bookmark.started + "+")
        self._forget_journal()
        self._checkpoint()
        self._mark_beginning()

    def _mark_beginning(self) -> None:
        if not self._bookmark.commands:
            self._annals.mark([("begin", self.game.first_milestone)])

    def _resume(self, wished: AnySetup | None) -> None:
        try:
            self.game, self._bookmark = read_snapshot(self.save_path, wished)
        except FileError as error:
            if not error.cause.startswith(("is ", "cannot")) or error.file != str(self.save_path):
                raise
            raise FileError(error.file, None, f"{error.cause}. {self._advice()}") from error
        try:
            self._unsaved = read_journal(self._journal_path, self._bookmark, self.game.commands)
        except FileError as error:
            advice = "Nothing has been changed. Delete this file to go on from the last full save"
            raise FileError(error.file, error.line, f"{error.cause}. {advice}") from error
        self._mark_beginning()
        for command in self._unsaved:  # A kill may have fallen between a deed and its milestone.
            self._annals.mark(self.game.milestones(self.game.do(command)))
        self._checkpoint() if self._unsaved else self._open_journal()
        if not self.game.ending:
            self.game.say(f"Welcome back, {self.name}.", "omen")

    def _advice(self) -> str:
        if not self._previous_path.exists():
            return "It has not been changed"
        return f"It has not been changed. The save before it is {self._previous_path}"

    def do(self, command: Command) -> list[Event]:
        """Carry out a command. By the time that its events come back, it is on disk."""
        earlier, self._last_moment = self._last_moment, time.monotonic()
        self._unsaved_seconds += min(self._last_moment - earlier, _LONGEST_THOUGHT)
        self._unsaved.append(command)
        self._in_doubt = True
        events = self.game.do(command)
        if _changed_nothing(command, events):
            self._unsaved.pop()
        elif self._journal:
            self._journal.append(command)
        self._annals.mark(self.game.milestones(events))
        self._in_doubt = False
        if len(self._unsaved) >= _LONGEST_JOURNAL or self.game.is_arrival(events):
            self._checkpoint()
        return events

    def save(self) -> None:
        """Leave a snapshot and no journal, and let go of the character."""
        try:
            # After a fault in mid-command the files are right, and the game in memory is not.
            if not self._in_doubt and not self._lock.closed:
                self._snapshot()
                self._forget_journal()
        finally:
            self.release()

    def finish(self) -> Path:
        """The game is over: log it, write its morgue, and only then remove its save.

        After a kill at any point of this, the next resume does it again, and nothing is doubled.
        """
        self._snapshot()
        self.record = self._annals.close()
        morgue = morgue_path(self.home, self.record)
        write_whole(morgue, self.game.morgue())
        self._forget_journal()
        with writing(self.save_path):
            self._previous_path.unlink(missing_ok=True)
            self.save_path.unlink()
        self.release()
        return morgue

    def dump(self) -> Path:
        path = self.home / "morgue" / f"{self.name}.txt"
        write_whole(path, self.game.morgue())
        return path

    def report_crash(self, details: str) -> Path:
        """Write a replay of the whole game that ends with the command that was in hand."""
        earlier = ""
        with suppress(OSError):
            recorded = self.replay_path.read_bytes()[: self._bookmark.replay_bytes].decode()
            earlier = recorded.partition("\n")[2]
        path = self.home / "crashes" / f"crash-{self.name}-{_timestamp()}.replay"
        opening = replays.opening_line(self.game.setup, traceback=details.splitlines())
        write_whole(path, opening + earlier + replays.command_lines(self._unsaved))
        return path

    def release(self) -> None:
        self._close_journal()
        self._lock.close()

    def _checkpoint(self) -> None:
        self._snapshot()
        self._open_journal()

    def _snapshot(self) -> None:
        old, state = self._bookmark, self.game.state()
        length = self._record(digest(state))
        new = Bookmark(old.started, old.commands + len(self._unsaved), length, self._seconds)
        write_whole(self.save_path, snapshot_text(self.game, state, new), self._previous_path)
        self._bookmark, self._unsaved = new, []
        self._unsaved_seconds %= 1

    def _record(self, fingerprint: str) -> int:
        """Bring the replay up to date. One that was deleted or cut is given up, as length 0."""
        length, path = self._bookmark.replay_bytes, self.replay_path
        text = replays.command_lines(self._unsaved) + replays.checkpoint_line(fingerprint)
        if not length and not self._bookmark.commands:
            return replays.extend_replay(path, 0, replays.opening_line(self.game.setup) + text)
        if length and path.is_file() and path.stat().st_size >= length:
            return replays.extend_replay(path, length, text) if self._unsaved else length
        return 0

    def _open_journal(self) -> None:
        self._close_journal()
        self._journal = Journal(self._journal_path, self._bookmark)

    def _close_journal(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None

    def _forget_journal(self) -> None:
        self._close_journal()
        with writing(self._journal_path):
            self._journal_path.unlink(missing_ok=True)


def _changed_nothing(command: Command, events: Sequence[Event]) -> bool:
    return len(events) == 1 and isinstance(events[0], Refused) and not isinstance(command, Answer)
