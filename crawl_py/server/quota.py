"""An account's share of the disk, and which of its files can go to make room.

The quota is asked only when a game would begin. A living game is always saved, whatever it takes.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.server.folder import HOMES, RESTORABLE, home_for
from crawl_py.storage import logfile
from crawl_py.storage.files import writing
from crawl_py.storage.xlog import Record

MEBIBYTE = 1 << 20
_SPARE_FOLDERS = ("crashes", "damaged", "format-1")


class OverQuota(UserError):
    """No new game may begin."""


@frozen
class Files:
    """Some that can be deleted together."""

    paths: tuple[Path, ...]
    size: int

    @classmethod
    def of(cls, paths: Iterable[Path]) -> "Files":
        found = tuple(paths)
        return cls(found, sum(map(_size_of, found)))

    def delete(self) -> None:
        for path in self.paths:
            with writing(path):
                path.unlink(missing_ok=True)


@frozen
class Quota:
    folder: Path  # The account's.
    limit: int

    def used(self) -> int:
        return Files.of(_files_in(self.folder)).size

    def check_room(self) -> None:
        if (used := self.used()) >= self.limit:
            raise OverQuota(
                f"your files take {size_text(used)}, and an account may keep "
                f"{size_text(self.limit)}, so no new game can begin. Games in progress are safe, "
                "and can be played. To make room, press f in the lobby"
            )

    def replays(self) -> list[tuple[Record, Files]]:
        """Each finished game that has one. A living game needs its own, to be recovered."""
        found = []
        for home in HOMES:
            parts = logfile.replays_by_game(self.folder / home)
            games = logfile.finished_games(self.folder / home)
            found += [(g, Files.of(parts[g["id"]])) for g in games if g.get("id") in parts]
        return found

    def morgues(self) -> Files:
        return Files.of(path for home in HOMES for path in _files_in(self.folder / home / "morgue"))

    def backups(self) -> Files:
        return Files.of(_files_in(self.folder / home_for(RESTORABLE) / "backups"))

    def spares(self) -> Files:
        """Crash reports, and the copies that a recovery or a conversion has set aside."""
        folders = (self.folder / home / name for home in HOMES for name in _SPARE_FOLDERS)
        return Files.of(path for folder in folders for path in _files_in(folder))


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names)


def _size_of(path: Path) -> int:
    with suppress(OSError):  # Another login may be saving its game.
        return path.lstat().st_size
    return 0


def size_text(size: int) -> str:
    if size < MEBIBYTE:
        return f"{-(-size // 1024)} KiB"
    return f"{size / MEBIBYTE:.1f} MiB".replace(".0 ", " ")
