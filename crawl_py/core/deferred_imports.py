"""Importing a module now, and running it only when one of its names is first used."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType

_deferred: list[str] = []


class _LazyFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith("crawl_py.") else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            _deferred.append(name)
        return spec


@contextmanager
def deferred_imports() -> Iterator[None]:
    """For what a start does not need. Import whole modules in it: taking a name runs the module."""
    sys.meta_path.insert(0, finder := _LazyFinder())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def finish_imports() -> None:
    """For the server, whose games would otherwise each run and hold their own."""
    while _deferred:
        vars(sys.modules[_deferred.pop()])
