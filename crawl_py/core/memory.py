"""Asking less of the garbage collector, and giving freed memory back."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# One preview makes more than Python's own 700, and frees them all as it closes.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


@contextmanager
def garbage_collector_paused() -> Iterator[None]:
    """What is built in the block lives until exit, so no collection looks at it, then or later."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def collect_garbage_less_often() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def release_freed_memory() -> None:
    """glibc keeps what is freed in the middle of its heap, unless it is asked for it."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
