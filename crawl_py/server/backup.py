"""Backing up a server's database, host key, content and players, even while it runs.

The server's logfile and milestones are not copied: the database writes them again, byte for byte.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from crawl_py.core.errors import FileError
from crawl_py.server.database import transaction
from crawl_py.server.folder import ServerFolder
from crawl_py.storage.files import writing

_TRIES = 10


def back_up(server: ServerFolder, home: Path) -> None:
    """`home` becomes a crawl-py home from which a server can start."""
    copy = ServerFolder(home.absolute() / server.root.name)
    if copy.root.exists():
        raise FileError(copy.root, None, "exists already. Back up to a new folder")
    if copy.root.resolve().is_relative_to(server.root.resolve()):
        raise FileError(home, None, "is inside the server's own folder")
    copy.create()
    with writing(copy.database):
        with transaction(server) as db, closing(sqlite3.connect(copy.database)) as target:
            db.backup(target)
        copy.database.chmod(0o600)
        if server.host_key.exists():
            shutil.copy2(server.host_key, copy.host_key)
        if server.content.exists():
            shutil.copytree(server.content, copy.content)
        for folder in sorted(server.players.glob("*")):
            _copy_player(folder, copy.players / folder.name)


def _copy_player(folder: Path, target: Path) -> None:
    """Start again if a game is saved during the copy, since a journal fits only one snapshot."""
    for _ in range(_TRIES):
        with suppress(FileNotFoundError):
            before = _snapshots(folder)
            shutil.rmtree(target, ignore_errors=True)
            for path in folder.rglob("*"):
                if path.is_file() and path.suffix not in (".tmp", ".lock"):
                    copied = target / path.relative_to(folder)
                    copied.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(path, copied)
            if _snapshots(folder) == before:
                return
    raise FileError(folder, None, "keeps changing, and cannot be copied. Try again")


def _snapshots(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.glob("*/saves/*.save")}
