"""What the built-in content costs, and what it does once a user's folder makes it tenfold."""

import json
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, get_args

from crawl_py.content.brains import BoundBrain
from crawl_py.content.loading import load_content
from crawl_py.core.deferred_imports import finish_imports
from crawl_py.crawl.levels.builder import build_level
from crawl_py.crawl.levels.library import built_in_files, library_of
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.tools.bench.figures import Figure, amount
from crawl_py.tools.bench.timed_game import BenchContext
from crawl_py.tools.processes import mebibytes

_TIMES, _LEVELS = 10, 8
_COSTS = (("loading", "ms"), ("memory", "MiB"), ("a level", "ms"))


def tenfold(context: BenchContext) -> list[Figure]:
    finish_imports()  # These are no cost of the content.
    before = mebibytes(os.getpid())
    usual = _costs(context, before)
    write_copies(context.home, _TIMES - 1)
    grown = _costs(context, before, context.home)
    figures = []
    for (name, unit), few, many in zip(_COSTS, usual, grown, strict=True):
        note = f"from {amount(few, unit)} to {amount(many, unit)}"
        figures.append(Figure(f"Ten times the content: {name}", many / few, "x", _TIMES, note=note))
    return figures


def _costs(context: BenchContext, memory_before: float, *folders: Path) -> tuple[float, ...]:
    with context.profiler:
        began = context.clock()
        library_of(content := load_content(*folders))
        loaded, memory = context.clock(), mebibytes(os.getpid()) - memory_before
        route = whole_route(content)
        for place in route.places[:_LEVELS]:
            build_level(content, 1, route, place, count(1).__next__)
        return 1000 * (loaded - began), memory, 1000 * (context.clock() - loaded) / _LEVELS


def write_copies(folder: Path, copies: int) -> None:
    """Of the built-in monsters, spells, spells' refinements and vaults, under new names."""
    tables = json.loads(load_content().tables_json)
    for number in range(copies):
        mark = f"copy{number}"
        for table in ("monsters", "spells", "refinements"):
            (folder / table).mkdir(exist_ok=True)
            text = "\n".join(_copied_entries(table, tables[table], mark))
            (folder / table / f"{mark}.toml").write_text(text, "utf-8")
        for index, file in enumerate(built_in_files()):
            text = re.sub(r"(?m)^NAME: *", rf"\g<0>{mark}_", file.read_text("utf-8"))
            (folder / f"{mark}-{index}.des").write_text(text, "utf-8")


def _copied_entries(table: str, entries: dict[str, Any], mark: str) -> Iterator[str]:
    for key, entry in entries.items():
        if entry.get("brain") in get_args(BoundBrain) or entry.get("techniques"):
            continue  # The rules for these know them by name.
        copy = entry | {"id": f"{mark}-{key}", "name": f"{mark} {entry['name']}"}
        if table == "refinements":
            copy["spell"] = f"{mark}-{entry['spell']}"
            copy["excludes"] = [f"{mark}-{other}" for other in entry.get("excludes", ())]
        yield f"{copy['id']} = {_toml(copy)}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(value[key])}" for key in value) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
