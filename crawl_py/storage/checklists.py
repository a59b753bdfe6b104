"""A player's ticked ids, such as the lessons solved: one a line, so damage costs only its lines."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from crawl_py.core.errors import FileError
from crawl_py.core.records import frozen
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.storage.files import write_whole

_VERSION = 1
_ID = r"[a-z0-9-]+"


@frozen
class Checklist:
    """The file `NAME.txt` in a home. One that cannot be read is never written over."""

    home: Path
    name: str
    syncs: bool = True  # As in `write_whole`. Without it, a tick is only a line added.

    @property
    def _path(self) -> Path:
        return self.home / f"{self.name}.txt"

    @property
    def _header(self) -> str:
        return f"crawl-py-{self.name} {_VERSION}"

    def read(self) -> set[str]:
        try:
            self._path.stat()
        except OSError:
            return set()
        text = read_bytes(self._path, MEGABYTE).decode(errors="replace")
        lines = [line.strip() for line in text.split("\n")]
        header = re.fullmatch(rf"crawl-py-{self.name} (\d{{1,9}})", lines[0])
        if header and int(header[1]) > _VERSION:
            cause = f"is from a newer crawl-py (format {header[1]}; this one reads {_VERSION})"
            raise FileError(self._path, None, cause)
        return {line for line in lines if re.fullmatch(_ID, line)}

    def tick(self, id_: str) -> None:
        if not self.syncs and self._append(id_):
            return
        if id_ not in (ticked := self.read()):
            self._write({*ticked, id_})

    def clear(self) -> None:
        if self.read():
            self._write(())

    def _append(self, id_: str) -> bool:
        """False unless the file is new, or is of this version and ends with a whole line."""
        header, line = f"{self._header}\n".encode(), f"{id_}\n".encode()
        with suppress(OSError), self._path.open("a+b", buffering=0) as file:
            if (size := file.tell()) == 0:
                return file.write(header + line) == len(header + line)
            file.seek(0)
            if size < MEGABYTE and (old := file.read()).startswith(header) and old.endswith(b"\n"):
                return b"\n" + line in old or file.write(line) == len(line)
        return False

    def _write(self, ids: Iterable[str]) -> None:
        text = "\n".join([self._header, *sorted(ids), ""])
        write_whole(self._path, text, syncs=self.syncs)
