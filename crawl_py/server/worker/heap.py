"""Keeping down a worker's own memory. It shares each page of the fork server's until it writes."""

import ctypes
import gc
from functools import lru_cache
from typing import Any

from crawl_py.core.memory import release_freed_memory

_PLUG_BYTES = 1 << 19
_PLUG_SIZES = (30_000, 8000, 4000, 2000, 1000, 600, *range(479, 0, -16))
_LEAST_BLOCK = 24  # Bytes, of C's malloc.
_libc = ctypes.CDLL(None)


def prepare_to_share() -> list[object]:
    """For the fork server. It returns objects that fill the heap's gaps, for the caller to keep.

    A worker's new objects would otherwise be scattered over pages that it could have shared.
    """
    _empty_crowded_caches()
    gc.collect()
    plugs: list[object] = [
        bytes(size) for size in _PLUG_SIZES for _ in range(_PLUG_BYTES // (size + 32))
    ]
    plugs += (float(number) for number in range(_PLUG_BYTES // 32))
    release_freed_memory()
    for _ in range(_PLUG_BYTES // 32):  # No object is so small there, but SQLite's blocks are.
        _libc.malloc(_LEAST_BLOCK)
    gc.freeze()  # Or the collector would write to, and so copy, every shared page.
    return plugs


def _empty_crowded_caches() -> None:
    """A worker would soon evict their entries, and so copy every page that those lie on."""
    cached_function: Any = type(lru_cache(len))
    for each in gc.get_objects():
        if type(each) is cached_function:
            info = each.cache_info()
            if info.maxsize and 2 * info.currsize >= info.maxsize:
                each.cache_clear()
