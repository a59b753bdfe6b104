"""The commands given since the last snapshot, one checksummed line each."""

import json
import os
import zlib
from pathlib import Path
from typing import Any

from crawl_py.core.errors import FileError, os_reason
from crawl_py.core.plain import to_json
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.engine.commands import Command
from crawl_py.engine.saving import dump_command, load_command
from crawl_py.storage.files import write_whole, writing
from crawl_py.storage.formats import DAMAGE, check_header, header
from crawl_py.storage.snapshot import Bookmark

_LIMIT = 16 * MEGABYTE


class Journal:
    """Lines go straight to the system, which keeps them however the process ends."""

    def __init__(self, path: Path, bookmark: Bookmark) -> None:
        self.path = path
        opening = header("journal") | {"started": bookmark.started, "after": bookmark.commands}
        write_whole(path, _line(opening))
        with writing(path):
            self._descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)

    def append(self, command: Command) -> None:
        line = _line(dump_command(command)).encode()
        try:
            while line:
                line = line[os.write(self._descriptor, line) :]
        except OSError as error:
            raise FileError(self.path, None, f"cannot be written: {os_reason(error)}") from error

    def close(self) -> None:
        os.close(self._descriptor)


def _line(data: Any) -> str:
    text = to_json(data)
    return f"{zlib.crc32(text.encode()):08x} {text}\n"


def read_journal(path: Path, bookmark: Bookmark, kinds: tuple[type[Command], ...]) -> list[Command]:
    """The commands that the snapshot lacks. A last line cut short was never shown, so it goes."""
    if not path.exists():
        return []
    *lines, _ = read_bytes(path, _LIMIT).split(b"\n")
    entries = [_entry(path, number, line) for number, line in enumerate(lines, 1)]
    check_header(path, entries[0] if entries else None, "journal")
    try:
        known = bookmark.commands - entries[0]["after"]
        if entries[0]["started"] != bookmark.started or known < 0:
            raise FileError(path, None, "does not follow on from the saved game")
        return [load_command(entry, kinds) for entry in entries[1 + known :]]
    except DAMAGE as error:
        raise FileError(path, None, "is damaged: it does not hold commands") from error


def _entry(path: Path, number: int, line: bytes) -> Any:
    checksum, _, text = line.partition(b" ")
    try:
        if int(checksum, 16) == zlib.crc32(text):
            return json.loads(text)
    except DAMAGE:
        pass
    raise FileError(path, number, "is damaged: this line's checksum is wrong")
