"""Options, from `key = value` lines under DCSS's names."""

import re
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from crawl_py.core.errors import FileError
from crawl_py.core.textfile import read_text
from crawl_py.core.words import counted

_RANGES = {"autofight_stop": (0, 100), "hp_warning": (0, 100), "travel_delay": (-1, 2000)}
_SWITCHES = ("show_more", "animations")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SETTING = re.compile(r"(\w+)\s*=\s*(.*?)\s*(#.*)?")
_LUA_ENDS = {"{": "}", "<": ">", "L<": ">"}


@frozen
class Options:
    autofight_stop: int = 50
    hp_warning: int = 30
    travel_delay: int = 0
    show_more: bool = True
    animations: bool = True
    notice: str = ""


def read_options(path: Path) -> Options:
    """What we have no use for, Lua included, is skipped with one notice."""
    options, skipped = Options(), []
    lua_end: str | None = None
    for number, raw in enumerate(read_text(path).split("\n"), 1):
        line = raw.strip()
        found = _SETTING.fullmatch(line)
        if lua_end:
            lua_end = None if raw == lua_end else lua_end
        elif found and found[1].lower() in (*_RANGES, *_SWITCHES):
            try:
                options = _with(options, found[1].lower(), found[2])
            except ValueError as error:
                raise FileError(path, number, str(error)) from error
        elif line and not line.startswith("#"):
            lua_end = _LUA_ENDS.get(line)
            skipped.append(number)
    if not skipped:
        return options
    lines = counted(len(skipped), "setting")
    return evolve(options, notice=f"Skipped {lines} that crawl-py lacks, from line {skipped[0]}.")


def _with(options: Options, name: str, value: str) -> Options:
    changes: dict[str, Any] = {}
    if name in _SWITCHES:
        if value.lower() not in _TRUTH:
            raise ValueError(f"{name} must be true or false, not {value!r}")
        changes[name] = _TRUTH[value.lower()]
    else:
        low, high = _RANGES[name]
        if not re.fullmatch(r"-?\d{1,6}", value) or not low <= int(value) <= high:
            raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")
        changes[name] = int(value)
    return evolve(options, **changes)
