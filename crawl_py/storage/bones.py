"""A home's store of the dead: a file for each, so that damage to one loses no other."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from crawl_py.core.errors import FileError
from crawl_py.core.rng import Rng
from crawl_py.engine.modes import SOLO
from crawl_py.engine.playable import Data
from crawl_py.storage import formats
from crawl_py.storage.files import locked, write_whole

KEPT_PER_LEVEL = 4  # Of experience, so that many early deaths never push out the few deep ones.


def keep_bones(home: Path, game_id: str, bones: Data) -> None:
    """To do it again changes nothing. A failure costs only the ghost, so the game can still end."""
    folder, shelf = home / "bones", f"xl{bones['level']:02}"
    path = folder / f"{shelf}-{game_id}.bones"
    with suppress(FileError, OSError), locked(folder):
        write_whole(path, formats.sealed(formats.header("bones", SOLO) | {"bones": bones}))
        others = set(folder.glob(f"{shelf}-*.bones")) - {path}
        latest_first = sorted(others, key=lambda other: -other.lstat().st_mtime_ns)
        for old in latest_first[KEPT_PER_LEVEL - 1 :]:
            old.unlink()


def read_bones(home: Path, rng: Rng) -> Iterator[Data]:
    """In a random order, each as it is asked for. One that is damaged, or has gone, is skipped."""
    try:
        paths = sorted(filter(Path.is_file, (home / "bones").glob("*.bones")))
    except OSError:
        return
    for path in rng.shuffled(paths):
        try:
            bones = dict(json.loads(formats.read_whole(path, "bones"))["bones"])
        except (FileError, *formats.DAMAGE):
            continue
        yield bones
