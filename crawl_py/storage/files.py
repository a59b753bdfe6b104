"""The home folder, atomic writes, and file locks."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from crawl_py.core.errors import FileError, os_reason

_LOCK_TRIES, _LOCK_PAUSE = 500, 0.01


def default_home() -> Path:
    chosen = os.environ.get("CRAWL_PY_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("crawl-py", False)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the file's folder, and turns a failure to write into an error that names the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise FileError(path, None, f"cannot be written: {os_reason(error)}") from error


def write_whole(path: Path, text: str, previous: Path | None = None, *, syncs: bool = True) -> None:
    """The file is at all times either the old one or the new. `previous` keeps the old.

    Unless it `syncs`, the disk is not waited for, and a power cut may lose both.
    """
    draft = path.with_name(f"{path.name}.tmp")
    with writing(path):
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                if syncs:
                    os.fsync(file.fileno())
            if previous and path.exists():
                _keep_copy(path, previous)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
        if syncs:
            _sync_folder(path.parent)


def set_aside(*paths: Path, folder: Path) -> None:
    """Copy those that exist into the folder, and never over a copy that is there."""
    for path in filter(Path.is_file, paths):
        copy = folder / path.name
        while copy.exists():
            copy = copy.with_name(f"{copy.name}+")
        with writing(copy):
            # A replay is changed in place. The others are replaced whole, and may be huge.
            copy_file = shutil.copyfile if path.suffix == ".replay" else _keep_copy
            copy_file(path, copy)


def _keep_copy(path: Path, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    try:
        os.link(path, copy)
    except OSError:
        shutil.copyfile(path, copy)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Some systems cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def take_lock(path: Path) -> BinaryIO | None:
    """An open file that holds the lock until it is closed or the process ends; None if taken."""
    with writing(path):
        file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        return None
    return file


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a file that the games of a home share. No character can have its lock's name."""
    for _ in range(_LOCK_TRIES):
        if lock := take_lock(path.parent / "locks" / f"{path.name}.xlog.lock"):
            with lock:
                yield
            return
        time.sleep(_LOCK_PAUSE)
    raise FileError(path, None, "cannot be written: another crawl-py holds it")
