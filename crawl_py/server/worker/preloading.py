"""Warming up the fork server, so that workers share its memory pages instead of copying them."""

import tempfile
from contextlib import suppress
from pathlib import Path

from crawl_py.core.deferred_classes import finish_classes
from crawl_py.core.deferred_imports import finish_imports
from crawl_py.core.errors import UserError
from crawl_py.crawl.setup import Setup
from crawl_py.frontends.terminal import Terminal
from crawl_py.ui.app import App
from crawl_py.ui.open_game import enter_game
from crawl_py.ui.options.filters import Pattern

# Python rewrites a function's code as it warms up, so one game is not enough.
_STARTS = ("dungeon",) * 3 + ("nest",)
_KEYS = b"hjkl.\t@"
_PLUG_BYTES = 1 << 19
_PLUG_SIZES = (30_000, 8000, 4000, 2000, 1000, 600, *range(479, 0, -16))


def preload() -> None:
    """Start, play, save and resume a few games, to fill every cache before the first fork.

    That also imports what a local game puts off until it is needed.
    """
    Pattern.of("any player's filter")
    # On a full disk the server must still start, if only to say so.
    with suppress(OSError, UserError), tempfile.TemporaryDirectory() as home:
        for seed, start in enumerate(_STARTS):
            name = f"Hero{seed}"
            for setup in (Setup(name=name, seed=seed, start=start), None):
                app = App(Path(home))
                enter_game(app, name, setup)
                terminal = Terminal(app)
                for key in _KEYS:
                    terminal.receive(bytes([key]))
                app.quit()
    finish_imports()
    finish_classes()


def fill_heap_gaps() -> list[object]:
    """Objects of every size that fill the heap's gaps, for the caller to keep.

    A worker's new objects would otherwise be scattered over pages that it could have shared.
    """
    plugs: list[object] = [
        bytes(size) for size in _PLUG_SIZES for _ in range(_PLUG_BYTES // (size + 32))
    ]
    return plugs + [float(number) for number in range(_PLUG_BYTES // 32)]
