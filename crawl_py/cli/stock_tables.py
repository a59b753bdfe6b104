"""The built-in content and vaults, checked once and then kept in the start's cache."""

import os
import pickle
from pathlib import Path

import attrs

import crawl_py
from crawl_py.cli.quickstart import read_cache, write_cache
from crawl_py.content.loading import load_content
from crawl_py.levels.library import built_in_files, library_of

_NAME = "tables"


def recall_stock_tables() -> None:
    """Any change to a file of the game, code or data, has them read and checked afresh."""
    stamp = _stamp()
    if kept := read_cache(_NAME).get(stamp):
        content, library = pickle.loads(kept)
        load_content.offer(content)
        library_of.offer(library, load_content())
    else:
        write_cache(_NAME, {stamp: pickle.dumps((load_content(), library_of(load_content())))})


def _stamp() -> bytes:
    files = [attrs.__file__, *map(str, built_in_files())]
    for folder, subfolders, names in os.walk(Path(crawl_py.__file__).parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        files += [f"{folder}/{name}" for name in sorted(names) if name.endswith((".py", ".toml"))]
    stats = zip(files, map(os.stat, files), strict=True)
    return ascii([(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats]).encode()
