"""The commands given since the last snapshot, one sealed line each."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from crawl_py.core.errors import FileError, os_reason
from crawl_py.engine.commands import Command
from crawl_py.engine.saving import dump_command, load_command
from crawl_py.modes.playable import Playable
from crawl_py.storage import formats
from crawl_py.storage.files import write_whole, writing
from crawl_py.storage.formats import DamagedFile
from crawl_py.storage.migrations import migrated
from crawl_py.storage.snapshot import Bookmark

_FINISHED_LINE = re.compile(rb'\n|"crc32":\d+\}')


class Journal:
    """Lines go straight to the system, which keeps them however the process ends."""

    def __init__(self, path: Path, mode: str, bookmark: Bookmark) -> None:
        self.path = path
        self._command: Command | None = None
        self._line = b""
        place = {"started": bookmark.started, "after": bookmark.commands}
        write_whole(path, formats.sealed(formats.header("journal", mode) | place))
        with writing(path):
            self._descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)

    def append(self, command: Command) -> None:
        if command != self._command:  # A rest or a run is one command, over and over.
            self._command, self._line = command, formats.sealed(dump_command(command)).encode()
        line = self._line
        try:
            while line:
                line = line[os.write(self._descriptor, line) :]
        except OSError as error:
            raise FileError(self.path, None, f"cannot be written: {os_reason(error)}") from error

    def close(self) -> None:
        os.close(self._descriptor)


def read_journal(path: Path, game: Playable, bookmark: Bookmark) -> Iterator[Command]:
    """The commands that the snapshot lacks. It raises DamagedFile on coming to a bad line.

    A last line cut short was never shown, so it goes.
    """
    if not path.exists():
        return
    raw = formats.read_stored(path, "journal")
    version = formats.checked_version(path, raw, "journal")
    lines = formats.pieces(path, raw)
    if (line := next(lines, None)) is None:
        raise formats.cut_short(path)
    try:
        opening = json.loads(line.text)
        known = bookmark.commands - opening["after"]
        if opening["started"] != bookmark.started or known < 0:
            raise DamagedFile(path, None, "does not follow on from the saved game")
        for line in lines:
            if line.line > 1 + known:
                data = json.loads(line.text)
                del data["crc32"]
                data = migrated(data, "command", game.setup.mode, version)
                yield load_command(data, game.commands)
    except formats.DAMAGE as error:
        raise DamagedFile(path, line.line, "is damaged: this is not a command") from error
    if _FINISHED_LINE.search(raw, line.end):
        raise DamagedFile(path, line.line + 1, "is damaged: this line is garbled")
