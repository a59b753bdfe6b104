"""Start-up shortcuts: pause the garbage collector, and import only the parts of tcod in use."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import reload
from importlib.util import find_spec, module_from_spec
from typing import Any


@contextmanager
def garbage_collector_paused() -> Iterator[None]:
    """What is built in the block lives until exit, so it is also hidden from later collections."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def defer_tcod_package() -> None:
    """Let `import tcod.console` load that module alone.

    The package's `__init__` imports all of tcod, half of which is for windows. It is run when a
    name that only it defines is first asked for. Running it at once would add 43 ms to the
    start.
    """
    if "tcod" in sys.modules or (spec := find_spec("tcod")) is None:
        return
    package = sys.modules["tcod"] = module_from_spec(spec)

    def finish(name: str) -> Any:
        del vars(package)["__getattr__"]
        return getattr(reload(package), name)

    vars(package)["__getattr__"] = finish
