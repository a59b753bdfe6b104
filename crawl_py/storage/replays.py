"""Replays: a game's setup, then its commands, with a fingerprint of the world at each save."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from crawl_py.core.errors import FileError
from crawl_py.core.plain import plain, to_json, typed
from crawl_py.core.textfile import MEGABYTE, read_text
from crawl_py.engine.commands import Command
from crawl_py.engine.saving import dump_command, load_command
from crawl_py.modes.playable import AnySetup, Playable
from crawl_py.modes.registry import game_type
from crawl_py.storage.files import writing
from crawl_py.storage.formats import DAMAGE, check_header, header

_LIMIT = 64 * MEGABYTE


@frozen
class Checkpoint:
    digest: str


@frozen
class Replay:
    """Each entry comes with its line in the file."""

    setup: AnySetup
    release: str
    entries: tuple[tuple[int, Command | Checkpoint], ...]

    def new_game(self) -> Playable:
        return game_type(self.setup.mode).new(self.setup)


def opening_line(setup: AnySetup, **extra: object) -> str:
    return to_json(header("replay") | {"mode": setup.mode, "setup": plain(setup)} | extra) + "\n"


def command_lines(commands: Iterable[Command]) -> str:
    return "".join(to_json(dump_command(command)) + "\n" for command in commands)


def checkpoint_line(digest: str) -> str:
    return to_json({"check": digest}) + "\n"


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
    first, *rest = read_text(path, _LIMIT).split("\n")
    try:
        opening = json.loads(first)
    except DAMAGE:
        opening = None
    check_header(path, opening, "replay")
    try:
        kind = game_type(opening["mode"])
        setup = typed(opening["setup"], kind.setup_type)
    except DAMAGE as error:
        raise FileError(path, 1, "is damaged: the game's setup cannot be read") from error
    return Replay(setup, str(opening.get("release")), tuple(_entries(path, rest, kind.commands)))


def _entries(
    path: Path, lines: list[str], kinds: tuple[type[Command], ...]
) -> Iterator[tuple[int, Command | Checkpoint]]:
    for number, line in enumerate(lines, 2):
        if line:
            try:
                data = json.loads(line)
                yield (
                    number,
                    Checkpoint(data["check"]) if "check" in data else load_command(data, kinds),
                )
            except DAMAGE as error:
                raise FileError(path, number, "is damaged: this is not a command") from error
