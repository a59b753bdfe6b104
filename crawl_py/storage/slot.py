"""Saving and loading: one character's files, from the first turn to the morgue.

Each command is added to the journal. Now and then a snapshot replaces the save, and the journal's
steps move into the replay. `recovery.py` rebuilds a game whose save is damaged or missing.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from attrs import evolve

from crawl_py.core.errors import UserError
from crawl_py.core.plain import to_json
from crawl_py.core.textfile import MEGABYTE
from crawl_py.core.words import checked_name, is_name
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.engine.modes import game_type, title_of
from crawl_py.engine.playable import AnySetup, Playable
from crawl_py.storage.bones import keep_bones
from crawl_py.storage.files import take_lock, write_whole, writing
from crawl_py.storage.hidden_seeds import shown_morgue
from crawl_py.storage.journal import Backlog, Journal, read_journal
from crawl_py.storage.logfile import GameLog, morgue_path, timestamp
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.recording import Recording
from crawl_py.storage.recovery import MissingSave, find_recovery, is_lost
from crawl_py.storage.snapshot import Bookmark, edition_of, read_saved, saved_mode, snapshot_text
from crawl_py.storage.steps import Recorder, Step, changed_nothing, unfinished, whole_game_step
from crawl_py.storage.xlog import Record

_MOST_JOURNAL_STEPS = 1000
_MOST_JOURNAL_BYTES = MEGABYTE
_LONGEST_PAUSE = 30  # Seconds. A longer pause is time away from the game.
_NEW_PART = "This game's replay was deleted or damaged, so recording goes on in a new file."


def saved_names(home: Path) -> list[str]:
    """The characters with a save, the latest played first."""
    try:
        saves = sorted((home / "saves").glob("*.save"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return []
    return [path.stem for path in saves if is_name(path.stem)]


def mode_saved_as(home: Path, name: str) -> str | None:
    return saved_mode(GamePaths(home, name).save)


def _check_mode(home: Path, name: str, wished: str | None) -> None:
    saved = mode_saved_as(home, name)
    if saved and wished and saved != wished:
        remedy = "Give only --name to go on with it, or choose another name"
        raise UserError(f"{name} has a saved {title_of(saved)} game. {remedy}")


class Slot:
    """Holds the character's lock from `open` or `recover` until `release`, or a `with` ends."""

    game: Playable
    _recorder: Recorder

    def __init__(self, home: Path, name: str) -> None:
        self.home, self.name = home, checked_name(name)
        self._paths = GamePaths(home, name)
        self.save_path = self._paths.save
        self._bookmark = Bookmark(timestamp())
        self._unsaved: list[Step] = []
        self._running_command: Command | None = None  # Being carried out, and not yet a step.
        self._unsaved_seconds, self._last_moment = 0.0, time.monotonic()
        self._journal: Journal | None = None
        self._is_mid_change = False  # The game has begun to change, and the files do not say so.
        self.record: Record | None = None  # Its line of the logfile, once it is finished.
        # Given the type and words of a command's milestones, once they are on disk.
        self.on_milestones: Callable[[list[tuple[str, str]]], None] | None = None
        lock = take_lock(home / "locks" / f"{name}.lock")
        if lock is None:
            raise UserError(f"{name} is being played in another crawl-py. Close that one first")
        self._lock = lock

    def __enter__(self) -> "Slot":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @classmethod
    def open(
        cls, home: Path, name: str, setup: AnySetup | None = None, mode: str | None = None
    ) -> "Slot":
        """Resume the character if it has a save, or else start it from `setup`.

        A save must be of the setup's mode, or with no setup of `mode`, if that is given.
        It raises DamagedFile, having changed nothing, where `recover` can help.
        """
        with ExitStack() as unless_opened:
            slot = unless_opened.enter_context(cls(home, name))
            _check_mode(home, name, setup.mode if setup else mode)
            if is_lost(slot._paths):
                raise MissingSave(slot.save_path)
            if setup is None or slot.save_path.exists():
                slot._resume(setup)
            else:
                slot.begin(game_type(setup.mode).new(setup))
            unless_opened.pop_all()
        return slot

    @classmethod
    def recover(cls, home: Path, name: str, wished: AnySetup | None = None) -> "Slot | None":
        """Go on from all that is sound, and keep the rest aside. None if nothing is sound."""
        with ExitStack() as unless_recovered:
            slot = unless_recovered.enter_context(cls(home, name))
            if slot._recover(wished):
                unless_recovered.pop_all()
                return slot
        return None

    @classmethod
    def give_up(cls, home: Path, name: str) -> None:
        """Free the name of a game whose save is missing, and keep its other files aside."""
        with cls(home, name) as slot:
            slot._paths.clear_leftovers()

    @property
    def replay_path(self) -> Path:
        return self._recording.path

    @property
    def _recording(self) -> Recording:
        bookmark = evolve(self._bookmark, seconds=self._seconds)
        return Recording(self._paths, self.game.setup, bookmark)

    @property
    def _game_log(self) -> GameLog:
        return GameLog(self.home, self.game, self._bookmark.started, self._seconds)

    @property
    def _seconds(self) -> int:
        return self._bookmark.seconds + int(self._unsaved_seconds)

    def begin(self, game: Playable) -> None:
        """Give the name to a game that has no files yet."""
        self.game, self._recorder = game, Recorder(game)
        while self.replay_path.exists():
            self._bookmark = Bookmark(self._bookmark.started + "+")
        self._paths.clear_leftovers()
        self.checkpoint()
        self._mark_beginning()

    def _mark_beginning(self) -> None:
        self._game_log.mark([("begin", self.game.first_milestone)])

    def _resume(self, wished: AnySetup | None) -> None:
        saved, bookmark = read_saved(self.save_path)
        backlog = read_journal(self._paths.journal, saved, bookmark)
        if backlog.damage:
            raise backlog.damage
        self._adopt_game(backlog.saved.restore(self.save_path, wished), bookmark, backlog)
        is_current = (
            self._bookmark.edition == edition_of(self.game) and self._recording.ends_at_bookmark
        )
        if is_current and not backlog.steps:
            self._open_journal()
        else:
            self.checkpoint()
        if not self.game.ending:
            self.game.say(f"Welcome back, {self.name}.", "omen")

    def _recover(self, wished: AnySetup | None) -> bool:
        """A kill at any point leaves the game either recovered, or to be offered again."""
        paths, recovery = self._paths, find_recovery(self._paths, wished)
        if recovery is None:
            paths.copy_to_damaged()
            paths.clear()
            return False
        paths.copy_to_damaged(Recording(paths, recovery.game.setup, recovery.bookmark).path)
        if not recovery.backlog.steps:  # A stale journal could be taken for the new snapshot's.
            self._forget_journal()
        self._adopt_game(recovery.game, recovery.bookmark, recovery.backlog)
        self._snapshot(keep_old=recovery.source == "snapshot")
        self._open_journal()
        if not self.game.ending:
            self.game.say(f"{self.name} is recovered, at turn {self.game.turn}.", "omen")
        return True

    def _adopt_game(self, game: Playable, bookmark: Bookmark, backlog: Backlog) -> None:
        """A journal's steps go into the replay as they are, in the format that they came in."""
        self.game, self._bookmark = game, bookmark
        if not bookmark.commands and not backlog.steps:
            self._mark_beginning()
        self._game_log.mark(backlog.last_milestones)
        restores_exactly = backlog.saved.restores_exactly(game)
        if self._recording.is_garbled:
            game.say(_NEW_PART, "warning")
            self._bookmark = evolve(bookmark, replay_bytes=0)
        self._recorder = Recorder(game)
        if backlog.steps:
            self._bookmark = self._recording.extended(backlog.closed_steps, backlog.saved).bookmark
        # New patches would not fit the replay, so have it take the whole game.
        if not restores_exactly:
            self._bookmark = evolve(self._bookmark, edition="")

    def do(self, command: Command) -> list[Event]:
        """Carry out a command. By the time that its events come back, it is on disk."""
        earlier, self._last_moment = self._last_moment, time.monotonic()
        self._unsaved_seconds += min(self._last_moment - earlier, _LONGEST_PAUSE)
        self._is_mid_change, self._running_command = True, command
        game = self.game
        events = game.do(command)
        if changed_nothing(command, events):
            milestones, step = [], self._recorder.remarks(game)
        else:
            milestones = list(game.milestones(events))
            step = self._recorder.command(game, command, events, milestones)
        self._running_command = None
        if step:
            self._keep(step)
        if milestones:
            self._game_log.mark(milestones)
        self._is_mid_change = False
        if step and (step.is_arrival or self._is_journal_full):
            self.checkpoint()
        if milestones and self.on_milestones:
            self.on_milestones(milestones)
        return events

    def keep_remarks(self) -> None:
        """Journal what the interface has added since the last command, before it is shown."""
        if (
            self._journal
            and not self._is_mid_change
            and (step := self._recorder.remarks(self.game))
        ):
            self._is_mid_change = True
            self._keep(step)
            self._is_mid_change = False
            if self._is_journal_full:
                self.checkpoint()

    def _keep(self, step: Step) -> None:
        self._unsaved.append(step)
        if self._journal:
            self._journal.append(step)

    @property
    def _is_journal_full(self) -> bool:
        size = self._journal.size if self._journal else 0
        return len(self._unsaved) >= _MOST_JOURNAL_STEPS or size >= _MOST_JOURNAL_BYTES

    def save(self) -> None:
        """Leave a snapshot and no journal, and let go of the character."""
        with self:
            # After a fault in mid-command the files are right, and the game in memory is not.
            if not self._is_mid_change and not self._lock.closed:
                self._snapshot()
                self._forget_journal()

    def finish(self) -> Path:
        """The game is over: log it, write its morgue, and only then remove its save.

        After a kill at any point of this, the next resume does it again, and nothing is doubled.
        """
        self._snapshot()
        self.record = self._game_log.close()
        morgue = morgue_path(self.home, self.record)
        write_whole(morgue, shown_morgue(self.home, self.game))
        if bones := self.game.bones():
            keep_bones(self.home, self.record["id"], bones)
        self._close_journal()
        self._paths.clear()
        self.release()
        return morgue

    def dump(self) -> Path:
        path = self.home / "morgue" / f"{self.name}.txt"
        write_whole(path, shown_morgue(self.home, self.game))
        return path

    def report_crash(self, details: str) -> Path:
        """Write a replay of the whole game that ends with the command that was running."""
        path = self.home / "crashes" / f"crash-{self.name}-{timestamp()}.replay"
        running = [unfinished(self._running_command)] if self._running_command else []
        before_crash = self._recorder.before_crash(self.game)
        write_whole(path, self._recording.crash_text(self._unsaved, before_crash, running, details))
        return path

    def release(self) -> None:
        self._close_journal()
        self._lock.close()

    def checkpoint(self) -> None:
        """Take a snapshot, and play on."""
        self._snapshot()
        self._open_journal()

    def _snapshot(self, *, keep_old: bool = True) -> None:
        game, recording = self.game, self._recording
        if recording.is_cut_short:
            game.say(_NEW_PART, "warning")
        if remarks := self._recorder.remarks(game):
            self._keep(remarks)
        if self._unsaved:
            self._unsaved.append(self._recorder.closing(game))
            recording = recording.extended(self._unsaved)
        state, edition = to_json(game.state()), edition_of(game)
        if (
            recording.needs_new_part
            or not recording.ends_at_bookmark
            or edition != recording.bookmark.edition
        ):
            recording = recording.restated(whole_game_step(game, state), edition)
        previous = self._paths.previous if keep_old else None
        write_whole(self.save_path, snapshot_text(game, state, recording.bookmark), previous)
        self._bookmark, self._unsaved = recording.bookmark, []
        self._unsaved_seconds %= 1

    def _open_journal(self) -> None:
        self._close_journal()
        self._journal = Journal(self._paths.journal, self.game.setup.mode, self._bookmark)

    def _close_journal(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None

    def _forget_journal(self) -> None:
        self._close_journal()
        with writing(self._paths.journal):
            self._paths.journal.unlink(missing_ok=True)
