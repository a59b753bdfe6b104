"""Noticing that a table of content has been saved."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class TableWatcher:
    """It polls: the files are few, and editors that save by renaming need no special care."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = tuple(folders)
        self._stamps = self._read_stamps()

    def has_changed(self) -> bool:
        """Since it was last asked."""
        earlier, self._stamps = self._stamps, self._read_stamps()
        return earlier != self._stamps

    def _read_stamps(self) -> dict[Path, tuple[int, int, int]]:
        stamps = {}
        for folder in self._folders:
            for path in (*folder.glob("*"), *folder.glob("*/*")):
                if path.suffix.lower() == ".toml" and not path.name.startswith("."):
                    with suppress(OSError):  # An editor may have just renamed it.
                        stat = path.stat()
                        stamps[path] = stat.st_ino, stat.st_size, stat.st_mtime_ns
        return stamps
