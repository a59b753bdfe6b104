"""Macros as text, and their file. Both are in the form of DCSS's macro.txt."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import ascii_lowercase

from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.core.textfile import read_text
from crawl_py.storage.files import write_whole
from crawl_py.ui.keys import FUNCTION_KEYS, RUNS, STEPS, Key
from crawl_py.ui.options.keymap import key_named

LONGEST_MACRO = 40  # Keys.
MOST_MACROS = 100

# The ways out, the way to clear a macro, and the keys that never reach the main screen.
_RESERVED = ("escape", "~", "ctrl-d", "ctrl-c", "ctrl-s", "ctrl-r", "ctrl-l", "ctrl-z")
_NAMED = (*STEPS, *RUNS, *FUNCTION_KEYS, "escape", "shift-tab")
_BY_NAME = {
    **{key: key for key in _NAMED if len(key) > 1},
    **{f"ctrl-{letter}": f"ctrl-{letter}" for letter in ascii_lowercase},
    **{str(-265 - index): key for index, key in enumerate(FUNCTION_KEYS)},  # DCSS's, in a terminal.
    "esc": "escape",
    "27": "escape",
}
_SPELT_KEY = re.compile(r"\\\{([^{}]*)\}|\\?(\\)|(.)", re.DOTALL)


def key_label(key: Key) -> str:
    return "Space" if key == " " else key if len(key) == 1 else key.title()


def spelt(keys: Iterable[Key]) -> str:
    """A key that is no visible character is named in braces: `za\\{Enter}`."""
    labels = map(key_label, keys)
    return "".join(f"\\{{{name}}}" if name[1:] else name.replace("\\", "\\\\") for name in labels)


def keys_in(text: str) -> tuple[Key, ...]:
    keys = []
    for found in _SPELT_KEY.finditer(text):
        name = found[1]
        if name is None:
            key = key_named(found[2] or found[3])
        else:
            key = _BY_NAME.get(name.lower()) or key_named(found[0] if name.isdecimal() else name)
        if key is None:
            shown = found[0][:20] if found[0].isprintable() else ascii(found[0][:20])
            raise UserError(f"{shown} is no key")
        keys.append(key)
    if len(keys) > LONGEST_MACRO:
        raise UserError(f"a macro has at most {LONGEST_MACRO} keys")
    return tuple(keys)


def check_trigger(key: Key) -> None:
    if not key.isprintable():
        raise UserError("that key cannot have a macro")
    if key in _RESERVED:
        raise UserError(f"{key_label(key)} cannot have a macro")


@frozen
class MacroFile:
    """What is not a usable macro, such as a comment or a keymap, is kept as it was written."""

    macros: Mapping[Key, tuple[Key, ...]]
    other_lines: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # Each one's line, and the reason.


def read_macros(path: Path) -> MacroFile:
    lines = read_text(path).split("\n") if os.access(path, os.F_OK) else []
    macros: dict[Key, tuple[Key, ...]] = {}
    used, skipped = set(), []
    for index, line in enumerate(lines):
        if not line or line.startswith(("#", "A:")):
            continue
        try:
            trigger, keys = _macro_from(line, "".join(lines[index + 1 : index + 2]))
            _add(macros, trigger, keys)
            used |= {index, index + 1}
        except UserError as error:
            skipped.append(f"line {index + 1}: {error}")
    others = (line for index, line in enumerate(lines) if line and index not in used)
    return MacroFile(macros, tuple(others), tuple(skipped))


def _macro_from(line: str, next_line: str) -> tuple[Key, tuple[Key, ...]]:
    if not (line.startswith("M:") and next_line.startswith("A:")):
        raise UserError("a macro is a line M:KEY, and then a line A:KEYS")
    if next_line.startswith("A:==="):
        raise UserError("it calls Lua")
    trigger, keys = keys_in(line[2:]), keys_in(next_line[2:])
    if len(trigger) != 1 or not keys:
        raise UserError("M: takes one key, and A: at least one")
    check_trigger(trigger[0])
    return trigger[0], keys


def _add(macros: dict[Key, tuple[Key, ...]], trigger: Key, keys: tuple[Key, ...]) -> None:
    if trigger not in macros and len(macros) >= MOST_MACROS:
        raise UserError(f"you can have at most {MOST_MACROS} macros")
    macros[trigger] = keys


def change_macros(path: Path, changes: Mapping[Key, tuple[Key, ...]]) -> None:
    """No keys clear a macro. The file is read afresh, since another game may have changed it."""
    old = read_macros(path)
    macros = dict(old.macros)
    for trigger, keys in changes.items():
        if keys:
            _add(macros, trigger, keys)
        else:
            macros.pop(trigger, None)
    pairs = (f"M:{spelt([trigger])}\nA:{spelt(keys)}\n" for trigger, keys in macros.items())
    write_whole(path, "\n".join([*old.other_lines, *pairs]))
