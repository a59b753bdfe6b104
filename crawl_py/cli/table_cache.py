"""The built-in content and vaults, read once and then kept in the home's cache."""

import hashlib
import hmac
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

import attrs

import crawl_py
from crawl_py.content.loading import load_content
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.errors import FileError
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.crawl.levels.library import built_in_files, library_of
from crawl_py.storage.files import default_home

with deferred_imports():
    from crawl_py.content import vetted

# The tables are made by these packages alone: the layers let `content` and `vaults` use no others.
_SOURCE_PACKAGES = ("core", "geometry", "content", "vaults", "crawl/levels", "crawl/route")
_MOST_BYTES = 16 * MEGABYTE  # Many times what is ever written.
_SEAL_BYTES = 32


def load_cached_tables() -> None:
    """Any change to the data, or to the code that reads it, has them read afresh."""
    path, key = default_home() / "cache" / "tables", _installation_key()
    if kept := _read(path, key):
        content, library = pickle.loads(kept)
        load_content.offer(content)
        library_of.offer(library, load_content())
    else:
        load_content.offer(vetted.load_built_in_content())
        _write(path, key, pickle.dumps((load_content(), library_of(load_content()))))


def _installation_key() -> bytes:
    """No other installation has it, so nothing is unpickled from a home that someone has sent."""
    files = [attrs.__file__, *map(str, built_in_files())]
    for package in _SOURCE_PACKAGES:
        for folder, _, names in os.walk(Path(crawl_py.__file__).parent / package):
            files += [f"{folder}/{name}" for name in names if name.endswith((".py", ".toml"))]
    files.sort()
    stats = zip(files, map(os.stat, files), strict=True)
    marks = [(file, stat.st_ino, stat.st_size, stat.st_mtime_ns) for file, stat in stats]
    return hashlib.sha256(ascii((sys.version, marks)).encode()).digest()


def _seal(body: bytes, key: bytes) -> bytes:
    return hmac.digest(key, body, "sha256")


def _read(path: Path, key: bytes) -> bytes | None:
    with suppress(OSError, FileError):
        raw = read_bytes(path, _MOST_BYTES) if path.is_file() else b""  # A pipe would never open.
        if raw[:_SEAL_BYTES] == _seal(body := raw[_SEAL_BYTES:], key):
            return body
    return None


def _write(path: Path, key: bytes, body: bytes) -> None:
    """A write that fails or is torn costs nothing but time: its seal will be wrong."""
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)  # The home itself is for a game to make.
        path.unlink(missing_ok=True)  # Whatever is there: nothing is written through a link.
        path.write_bytes(_seal(body, key) + body)
