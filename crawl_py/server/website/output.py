"""The folder that a website is written to. It may also hold the host's own files.

A manifest there lists what has been written, with each file's hash. Nothing is replaced or removed
unless it still has that hash. A file is listed before it is put in place, so that a run that is
killed leaves none that the next would take for the host's.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.storage.files import take_lock, write_whole, writing

_OWN_FOLDER = ".crawl-py"
# A file's name, its hash, and the stamp of what it was made from.
_ENTRY = re.compile(r"^((?:[a-z]+/)?[\w-]+\.[a-z]+) (\w{64}) (\w{64})$", re.ASCII | re.MULTILINE)


def stamp_of(*sources: object) -> str:
    return hashlib.sha256(ascii(sources).encode()).hexdigest()


def versions_of(*paths: Path) -> list[tuple[int, int]]:
    """Enough to tell that these files have changed, without reading them."""
    with suppress(OSError):
        return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, paths)]
    return []


class Output:
    def __init__(self, folder: Path, listed: str, manifest: TextIO) -> None:
        self._folder, self._manifest = folder, manifest
        self._stamps: dict[str, dict[str, str]] = {}  # By name, and then by hash.
        for name, digest, stamp in _ENTRY.findall(listed):
            self._stamps.setdefault(name, {})[digest] = stamp
        self._wanted: set[str] = set()
        self.written = self.removed = 0
        self.left_alone: list[Path] = []

    def keep(self, name: str, stamp: str) -> bool:
        """Keep the file, and return True, if it was made from the same sources."""
        stamps = self._stamps.get(name, {})
        is_current = list(stamps.values()) == [stamp] and (self._folder / name).exists()
        if is_current:
            self._wanted.add(name)
        return is_current

    def size_of(self, *names: str) -> int:
        return sum(size for size, _ in versions_of(*(self._folder / name for name in names)))

    def write_text(self, name: str, text: str, stamp: str = "") -> None:
        data = text.encode()
        stamp = stamp or hashlib.sha256(data).hexdigest()
        if not self.keep(name, stamp):
            self.write(name, [data], stamp)

    def write(self, name: str, chunks: Iterable[bytes], stamp: str) -> None:
        """A visitor gets either the old file or the new."""
        path, draft = self._folder / name, self._folder / _OWN_FOLDER / "draft"
        with writing(path):
            if self._may_change(name):
                with draft.open("wb") as file:
                    file.writelines(chunks)
                digest = _hash_of(draft)
                print(name, digest, stamp, file=self._manifest, flush=True)
                self._stamps.setdefault(name, {})[digest] = stamp
                draft.replace(path)
                self._stamps[name] = {digest: stamp}
                self.written += 1
        self._wanted.add(name)

    def remove_unwanted(self) -> None:
        """All that earlier runs wrote, and this one has neither written nor kept."""
        for name in sorted(self._stamps.keys() - self._wanted):
            with writing(self._folder / name):
                if self._may_change(name):
                    with suppress(FileNotFoundError):
                        (self._folder / name).unlink()
                        self.removed += 1
                    del self._stamps[name]

    def listing(self) -> str:
        entries = ((name, *pair) for name, by in self._stamps.items() for pair in by.items())
        return "".join(f"{' '.join(entry)}\n" for entry in entries)

    def _may_change(self, name: str) -> bool:
        path = self._folder / name
        if not os.path.lexists(path):
            return True
        is_plain = path.is_file() and not path.is_symlink()
        if is_plain and _hash_of(path) in self._stamps.get(name, {}):
            return True
        self.left_alone.append(path)
        return False


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def open_output(folder: Path) -> Iterator[Output]:
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, None, "is not a folder")
    path = folder / _OWN_FOLDER / "manifest"
    lock = take_lock(path.with_name("lock"))
    if lock is None:
        raise UserError(f"another publish is still writing to {folder}")
    with lock:
        with writing(path), path.open("a", encoding="ascii") as manifest:
            listed = read_bytes(path, 1024 * MEGABYTE).decode("ascii", "replace")
            manifest.write("\n")  # A kill may have left half a line.
            output = Output(folder, listed, manifest)
            yield output
        write_whole(path, output.listing())
