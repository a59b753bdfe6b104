"""Importing only the parts of tcod that a terminal game uses."""

import sys
from importlib import reload
from importlib.util import find_spec, module_from_spec
from typing import Any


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
