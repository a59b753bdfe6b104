"""The tables that a replay brings with it, which take the place of today's while it is shown.

Names, glyphs and numbers come from tables, and an author or a release may since have changed them.
Expedition's are looked up from anywhere, so they are swapped for a `with` block, not passed along.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from crawl_py.core.schema import TomlFile
from crawl_py.core.textfile import read_text

P = ParamSpec("P")
R = TypeVar("R")

_in_force: ContextVar["RecordedTables | None"] = ContextVar("recorded tables", default=None)


class RecordedTables:
    """`data` has each table as its TOML file gave it, by name.

    Equal tables are one key of a cache, so most replays share what is made from them.
    """

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self._digest = hashlib.sha256(json.dumps(data).encode()).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordedTables) and other._digest == self._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)


def recorded_table(name: str) -> Any:
    """None outside a replay, or if the replay is older than this table."""
    tables = _in_force.get()
    return tables.data.get(name) if tables else None


def table_file(path: Path) -> TomlFile:
    """A TOML file of a party mode, as recorded if it is."""
    if (data := recorded_table(_name_of(path))) is None:
        return TomlFile(str(path), read_text(path))
    file = TomlFile(f"the replay's {path.name}", "")
    file.data = data
    return file


def tables_under(*folders: Path) -> dict[str, Any]:
    """What to record, for `table_file` to find."""
    paths = sorted(path for folder in folders for path in folder.rglob("*.toml"))
    return {_name_of(path): table_file(path).data for path in paths}


def _name_of(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"


def cached_by_tables(size: int = 8) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache`, for a result that depends on which tables are in force."""

    def decorate(work: Callable[P, R]) -> Callable[P, R]:
        cached: Callable[..., R] = lru_cache(size)(lambda _, *args, **named: work(*args, **named))

        @wraps(work)
        def look_up(*args: P.args, **named: P.kwargs) -> R:
            return cached(_in_force.get(), *args, **named)

        return look_up

    return decorate
