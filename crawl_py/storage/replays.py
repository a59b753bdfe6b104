"""Replays: a game's setup, then its commands, with a fingerprint of the world at each save.

Each save adds a stretch: commands, and a checkpoint that seals them. A game may outlive a release,
so each checkpoint gives the format of its own stretch.
"""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from crawl_py.core.plain import plain, to_json, typed
from crawl_py.core.records import frozen
from crawl_py.engine.commands import Command
from crawl_py.engine.saving import dump_command, load_command
from crawl_py.modes.playable import AnySetup, Playable
from crawl_py.modes.registry import game_type
from crawl_py.storage import formats
from crawl_py.storage.files import writing
from crawl_py.storage.formats import DamagedFile, Piece
from crawl_py.storage.migrations import changes_since, current_version, migrated
from crawl_py.storage.snapshot import Bookmark


@frozen
class Checkpoint:
    digest: str


Entry = tuple[int, Command | Checkpoint]  # With its line in the file.


@frozen
class Replay:
    setup: AnySetup
    release: str
    entries: tuple[Entry, ...]

    def new_game(self) -> Playable:
        return game_type(self.setup.mode).new(self.setup)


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


def opening_line(setup: AnySetup) -> str:
    return to_json(formats.header("replay", setup.mode) | {"setup": plain(setup)}) + "\n"


def stretch_text(
    commands: Iterable[Command], digest: str | None, opening: str = "", **notes: object
) -> str:
    lines = "".join(to_json(dump_command(command)) + "\n" for command in commands)
    return formats.sealed({"check": digest, "version": current_version(), **notes}, opening + lines)


def with_setup(recorded: str, setup: AnySetup) -> str:
    """A sound replay under another setup that plays the same, such as one with a new name."""
    first, _, rest = recorded.partition("\n")
    opening = json.loads(opening_line(setup)) | {"release": json.loads(first)["release"]}
    commands, mark, rest = rest.partition('{"check":')
    closing, _, rest = rest.partition("\n")
    checkpoint = json.loads(mark + closing)
    del checkpoint["crc32"]
    return formats.sealed(checkpoint, f"{to_json(opening)}\n{commands}") + rest


def extend_replay(path: Path, length: int, text: str) -> int:
    """Write at `length`, over whatever a save that never finished left there. Gives the new one."""
    with writing(path), path.open("r+b" if length else "wb") as file:
        file.truncate(length)
        file.seek(length)
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
        return file.tell()


def read_replay(path: Path) -> Replay:
    raw = formats.as_written(formats.read_stored(path, "replay"))
    setup, release = read_opening(path, raw)
    stretches = formats.whole_pieces(path, raw)
    entries = (entry for stretch in stretches for entry in entries_of(path, stretch, setup.mode))
    return Replay(setup, release, tuple(entries))


def read_opening(path: Path, raw: bytes) -> tuple[AnySetup, str]:
    """The game's setup, and the release that began it."""
    version = formats.checked_version(path, raw, "replay")
    if (first := next(formats.pieces(path, raw), None)) is None:
        raise formats.cut_short(path)
    try:
        opening = json.loads(first.text.partition(b"\n")[0])
        setup = migrated(opening["setup"], "setup", opening["mode"], version)
        return typed(setup, game_type(opening["mode"]).setup_type), str(opening["release"])
    except formats.DAMAGE as error:
        raise DamagedFile(path, 1, "is damaged: the game's setup cannot be read") from error


def entries_of(path: Path, stretch: Piece, mode: str) -> list[Entry]:
    """A fingerprint of a state whose shape has since changed can tell nothing, and is left out."""
    *lines, (last, closing) = enumerate(stretch.text.splitlines(), stretch.line)
    number, kinds = last, game_type(mode).commands
    entries: list[Entry] = []
    try:
        checkpoint = json.loads(closing)
        digest, version = checkpoint["check"], checkpoint["version"]
        if version > current_version():
            raise formats.too_new(path, version)
        for number, line in lines:
            if number > 1:
                data = migrated(json.loads(line), "command", mode, version)
                entries.append((number, load_command(data, kinds)))
    except formats.DAMAGE as error:
        raise DamagedFile(path, number, "is damaged: this is not a command") from error
    if digest and not changes_since(version, "state"):
        entries.append((last, Checkpoint(digest)))
    return entries
