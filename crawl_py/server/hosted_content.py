"""`serve --content`: the server plays from its own copy of each folder.

A copy is named by what it holds and is never changed. So a game keeps the content that it began
with, whatever becomes of the designer's folder or of the flag.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import chdir
from pathlib import Path

from crawl_py.content.loading import load_content, table_files
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.crawl.levels.library import files_in, library_of
from crawl_py.server.folder import ServerFolder
from crawl_py.storage.files import writing

_LARGEST_FILE = 64 * MEGABYTE


def host_content(server: ServerFolder, folders: Sequence[Path]) -> tuple[str, ...]:
    """Check and copy the folders. Raises UserError, naming the designer's own file and line.

    It returns the copies' paths from any player's folder. Being relative, these still hold in a
    backup, and a save that stores them tells nothing of the host's disk.
    """
    if not folders:
        return ()
    library_of(load_content(*folders))
    copies = [_copy(folder, server.content) for folder in folders]
    paths = [Path("..", "..", copy.relative_to(server.root)) for copy in copies]
    with chdir(copies[0]):  # It is as deep as a player's folder. Workers inherit what is loaded.
        library_of(load_content(*paths))
    return tuple(map(str, paths))


def title_of_copy(path: str) -> str:
    """The name of the folder that it was made from."""
    return Path(path).name.rpartition("-")[0]


def _copy(folder: Path, store: Path) -> Path:
    paths = sorted([*table_files(folder), *files_in([folder])])
    files = {path.relative_to(folder): read_bytes(path, _LARGEST_FILE) for path in paths}
    title = re.sub(r"[^\w-]", "_", folder.resolve().name, flags=re.ASCII)[:30]
    copy = store / f"{title}-{_digest(files)}"
    if not copy.exists():
        draft = copy.with_suffix(".tmp")
        shutil.rmtree(draft, ignore_errors=True)
        for name, data in files.items():
            with writing(draft / name):
                (draft / name).write_bytes(data)
        with writing(copy):
            draft.rename(copy)
    return copy


def _digest(files: Mapping[Path, bytes]) -> str:
    whole = hashlib.sha256()
    for name, data in files.items():
        whole.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
    return whole.hexdigest()[:10]
