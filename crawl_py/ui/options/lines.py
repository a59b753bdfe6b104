"""Telling an rc file's settings from its comments and its Lua."""

import re
from collections.abc import Iterator

from crawl_py.core.records import frozen

_BLOCKS = {"{": "}", "<": ">", "L<": ">"}
_SETTING = re.compile(r"(\$?\w+)\s*([-+^:]?=)(.*)")
_LUA_TOKEN = re.compile(r"""--.*|"[^"]*"?|'[^']*'?|\w+""")
_LUA_DEPTH = {"if": 1, "do": 1, "function": 1, "end": -1}


@frozen
class Setting:
    """With no `name`, it is Lua or hangs on a Lua condition, or is no setting at all."""

    line: int
    name: str = ""
    operator: str = "="
    value: str = ""


def settings_in(text: str) -> Iterator[Setting]:
    block_end, depth = "", 0
    for number, raw in enumerate(text.replace("\N{NO-BREAK SPACE}", " ").splitlines(), 1):
        line = raw.strip()
        if block_end:
            block_end = "" if _closes(raw, block_end) else block_end
        elif opener := next((mark for mark in _BLOCKS if line.startswith(mark)), None):
            block_end = "" if line.endswith(_BLOCKS[opener]) else _BLOCKS[opener]
            yield Setting(number)
        elif line.startswith(":"):
            if not depth:
                yield Setting(number)
            depth = max(0, depth + sum(_LUA_DEPTH.get(t, 0) for t in _LUA_TOKEN.findall(line)))
        elif line and not line.startswith("#"):
            found = None if depth else _SETTING.fullmatch(line)
            if found:
                yield Setting(number, found[1].lower(), found[2], found[3].strip())
            else:
                yield Setting(number)


def _closes(raw: str, mark: str) -> bool:
    """An indented brace closes a Lua table, and not the block."""
    return raw.rstrip() == mark
