"""What __pycache__ does for modules, done for the methods that attrs and cattrs write.

Each start would otherwise compile them for some 400 classes. Code is found by its whole source, so
none can be stale.
"""

import gc
import hashlib
import marshal
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from crawl_py.core.errors import FileError
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.storage.files import default_home

_GENERATORS = ("attr._make", "cattrs.gen")  # The modules that call `compile`.
# attrs writes a new number into each __hash__ on every run. The last run's does as well.
_SALT = re.compile(r"hash\(\(\\n +-?\d+,")
_MOST_KEPT = 2000
_MOST_BYTES = 16 * MEGABYTE  # Many times what is ever written.
_SEAL_BYTES = 32

Results = dict[bytes, bytes]


@contextmanager
def quick_start(stage: str) -> Iterator[None]:
    """Run a stage of the start on the results of the last. What it builds lives to the end."""
    stored, fresh = read_cache(stage), Results()
    with ExitStack() as undo:
        for generator in _generators():
            vars(generator)["compile"] = partial(_compile, stored, fresh)
            undo.callback(delattr, generator, "compile")
        gc.disable()
        undo.callback(gc.enable)
        yield
        gc.freeze()  # So that no key waits on a collection of all this.
    if fresh:
        write_cache(stage, fresh if len(stored) > _MOST_KEPT else stored | fresh)


def _generators() -> list[ModuleType]:
    """If a later release moves one, the start is only slower."""
    for library in ("attrs", "cattrs"):
        import_module(library)
    return [sys.modules[name] for name in _GENERATORS if name in sys.modules]


def _compile(stored: Results, fresh: Results, *arguments: Any, **options: Any) -> Any:
    key = hashlib.sha256(_SALT.sub("", repr((arguments, options))).encode()).digest()
    if key in stored:
        return marshal.loads(stored[key])
    code = compile(*arguments, **options)
    fresh[key] = marshal.dumps(code)
    return code


def _seal(body: bytes) -> bytes:
    """Keyed to this installation, so that no code is run from a home that someone has sent."""
    source = Path(__file__).stat()
    key = hashlib.sha256(f"{sys.version} {source.st_ino} {source.st_mtime_ns}".encode()).digest()
    return hashlib.blake2b(body, key=key, digest_size=_SEAL_BYTES).digest()


def _path(name: str) -> Path:
    return default_home() / "cache" / name


def read_cache(name: str) -> Results:
    path = _path(name)
    with suppress(OSError, FileError):
        raw = read_bytes(path, _MOST_BYTES) if path.is_file() else b""  # A pipe would never open.
        if raw[:_SEAL_BYTES] == _seal(body := raw[_SEAL_BYTES:]):
            results: Results = marshal.loads(body)
            return results
    return {}


def write_cache(name: str, results: Results) -> None:
    """A write that fails or is torn costs nothing but time: its seal will be wrong."""
    path, body = _path(name), marshal.dumps(results)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)  # The home itself is for a game to make.
        path.unlink(missing_ok=True)  # Whatever is there: nothing is written through a link.
        path.write_bytes(_seal(body) + body)
