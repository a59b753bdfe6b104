"""Putting a game together from those of its files that are still sound. Nothing here writes.

The replay holds every command up to the last snapshot, and the journal the rest. So with the
snapshot before, or even with none, a damaged save need cost no turn.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import evolve

from crawl_py.core.errors import FileError
from crawl_py.core.plain import digest
from crawl_py.core.records import frozen
from crawl_py.core.words import is_name
from crawl_py.engine.commands import Command
from crawl_py.modes.playable import AnySetup, Playable
from crawl_py.modes.registry import game_type
from crawl_py.storage import formats
from crawl_py.storage.annals import is_finished
from crawl_py.storage.journal import read_journal
from crawl_py.storage.replays import Checkpoint, entries_of, read_opening
from crawl_py.storage.shelf import Shelf
from crawl_py.storage.snapshot import Bookmark, read_snapshot

Source = Literal["snapshot", "previous", "replay"]


class MissingSave(formats.DamagedFile):
    """What is left may still hold the game."""

    def __init__(self, save: Path) -> None:
        super().__init__(
            save, None, "is missing. Start that name again, to recover it or start anew"
        )


@frozen
class _Stretch:
    commands: tuple[Command, ...]
    digest: str | None
    bookmark: Bookmark  # At its end.


@frozen
class Salvage:
    """`game` is the latest that is sound, and the commands after it have yet to be played.

    It `is_whole` if those are known to reach the last turn played.
    """

    source: Source
    game: Playable
    bookmark: Bookmark
    stretches: Sequence[_Stretch]
    journal: Sequence[Command]
    is_whole: bool

    @property
    def commands(self) -> int:
        return sum(len(stretch.commands) for stretch in self.stretches) + len(self.journal)


def is_lost(shelf: Shelf, wished: AnySetup | None = None) -> bool:
    """Whether a game that has not ended is without its save, and can be brought back."""
    if not shelf.has_remains:
        return False
    try:
        return _latest_sound(shelf, wished) is not None
    except FileError:  # Another release could read it, or this one with the game's content.
        return True


def lost_games(home: Path) -> list[Shelf]:
    try:
        names = sorted({path.stem for path in (home / "saves").iterdir()})
    except OSError:
        return []
    return [shelf for name in names if is_name(name) and is_lost(shelf := Shelf(home, name))]


def survey(shelf: Shelf, wished: AnySetup | None, trusted: int | None = None) -> Salvage | None:
    """What can be had, found without playing. Only `trusted` stretches of the replay are taken."""
    if (start := _latest_sound(shelf, wished)) is None:
        return None
    source, game, bookmark = start
    stretches = _stretches(shelf, game.setup.mode, bookmark)[:trusted]
    journal: list[Command] = []
    end, is_whole = stretches[-1].bookmark if stretches else bookmark, False
    with suppress(formats.DamagedFile):  # What came before the damage stays in the list.
        journal.extend(read_journal(shelf.journal, game, end))
        is_whole = source == "snapshot" or shelf.journal.exists()
        is_whole |= bool(stretches) and _ends_replay(shelf, end)
    return Salvage(source, game, bookmark, stretches, journal, is_whole)


def _ends_replay(shelf: Shelf, bookmark: Bookmark) -> bool:
    return shelf.replay(bookmark.started).stat().st_size == bookmark.replay_bytes


def rebuild(shelf: Shelf, wished: AnySetup | None, trusted: int | None = None) -> Salvage | None:
    """As `survey`, with the stretches played. Under changed rules, only those that still hold."""
    if (salvage := survey(shelf, wished, trusted)) is None:
        return None
    game, bookmark = salvage.game, salvage.bookmark
    for index, stretch in enumerate(salvage.stretches):
        for command in stretch.commands:
            game.do(command)
        if stretch.digest and stretch.digest != digest(game.state()):
            return rebuild(shelf, wished, index)
        bookmark = stretch.bookmark
    return evolve(salvage, bookmark=bookmark, stretches=())


def _latest_sound(
    shelf: Shelf, wished: AnySetup | None
) -> tuple[Source, Playable, Bookmark] | None:
    """Nothing earlier than its save is taken of a game that the logfile has."""
    with suppress(formats.DamagedFile):
        if shelf.save.exists():
            return "snapshot", *read_snapshot(shelf.save, wished)
    with suppress(formats.DamagedFile):
        if shelf.previous.exists():
            game, bookmark = read_snapshot(shelf.previous, wished)
            has_ended = is_finished(shelf.home, game.setup.name, bookmark.started)
            return None if has_ended else ("previous", game, bookmark)
    started = shelf.last_started()
    if started and not is_finished(shelf.home, shelf.name, started):
        with suppress(formats.DamagedFile):
            path = shelf.replay(started)
            setup, _ = read_opening(path, formats.read_stored(path, "replay"))
            return "replay", game_type(setup.mode).new(setup), Bookmark(started)
    return None


def _stretches(shelf: Shelf, mode: str, bookmark: Bookmark) -> list[_Stretch]:
    """Those after the bookmark, as far as they are sound."""
    found: list[_Stretch] = []
    if bookmark.commands and not bookmark.replay_bytes:  # The replay was given up.
        return found
    path = shelf.replay(bookmark.started)
    with suppress(FileError):
        raw = formats.read_stored(path, "replay")
        for piece in formats.pieces(path, raw, bookmark.replay_bytes):
            entries = [entry for _, entry in entries_of(path, piece, mode)]
            commands = tuple(entry for entry in entries if isinstance(entry, Command))
            check = next((e.digest for e in entries if isinstance(e, Checkpoint)), None)
            total = bookmark.commands + len(commands)
            bookmark = evolve(bookmark, commands=total, replay_bytes=piece.end)
            found.append(_Stretch(commands, check, bookmark))
    return found
