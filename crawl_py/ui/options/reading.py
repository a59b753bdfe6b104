"""Reading options. A wrong value is an error; what we have no use for is skipped, with a notice."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import define, field

from crawl_py.content.terms import Category
from crawl_py.core.errors import FileError
from crawl_py.core.textfile import read_text
from crawl_py.core.words import counted
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.options.keymap import COMMANDS, context_of, key_named
from crawl_py.ui.options.lines import Setting, settings_in
from crawl_py.ui.options.patterns import Pattern
from crawl_py.ui.options.settings import Options, PickupRule

_RANGES = {
    "autofight_stop": (0, 100),
    "hp_warning": (0, 100),
    "rest_wait_percent": (0, 100),
    "travel_delay": (-1, 2000),
    "explore_delay": (-1, 2000),
}
_SWITCHES = (
    "show_more", "animations", "screen_reader", "default_autopickup", "explore_auto_rest",
    "explore_greedy",
)  # fmt: skip
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SYMBOLS: Mapping[str, Category] = {
    ")": "weapon", "(": "missile", "[": "armour", "/": "wand", "?": "scroll", '"': "jewellery",
    "=": "jewellery", "!": "potion", "+": "book", ":": "book", "$": "gold",
}  # fmt: skip
_SYMBOLS_WE_LACK = "|\\0}%X, "
_MOST_PATTERNS = 2000
_MOST_FILES = 50
_CHANNEL = re.compile(r"[a-z_]+:")
_BINDING = re.compile(r"\[(.[^\]]*)\]\s*(CMD_\w+)\s*(#.*)?")
_COMMA = re.compile(r"(?<!\\),")


def _message_pattern(text: str) -> Pattern:
    """DCSS lets a channel come first, as in `danger:`. Our messages have none."""
    channel = _CHANNEL.match(text)
    if channel and channel.end() == len(text):
        raise ValueError("a whole channel")
    return Pattern.of(text[channel.end() :] if channel else text)


def _pickup_rule(text: str) -> PickupRule:
    return PickupRule(Pattern.of(text[1:] if text[0] in "<>" else text), wanted=text[0] == "<")


_LISTS: Mapping[str, Callable[[str], object]] = {
    "force_more_message": _message_pattern,
    "runrest_stop_message": _message_pattern,
    "autopickup_exceptions": _pickup_rule,
}


def read_options(path: Path) -> Options:
    return parse_options(read_text(path), str(path), path.parent)


def parse_options(text: str, source: str = "options", folder: Path | None = None) -> Options:
    """`source` names the text in errors. Without a `folder`, `include` reads no file."""
    reader = _Reader(folder, [Path(source).name])
    reader.read(text, source)
    return Options(**reader.values, notice=reader.notice())


@define
class _Reader:
    folder: Path | None
    files: list[str]
    values: dict[str, Any] = field(factory=dict)
    aliases: dict[str, str] = field(factory=dict)
    skipped: list[str] = field(factory=list)
    patterns: int = 0

    def read(self, text: str, source: str, where: str = "") -> None:
        for setting in settings_in(text):
            try:
                if not self._take(setting):
                    self.skipped.append(f"line {setting.line}{where}")
            except ValueError as error:
                raise FileError(source, setting.line, str(error)) from error

    def notice(self) -> str:
        if not self.skipped:
            return ""
        settings = counted(len(self.skipped), "setting")
        return f"Skipped {settings} that crawl-py lacks, from {self.skipped[0]}."

    def _take(self, setting: Setting) -> bool:
        """Whether all of it could be used."""
        name, operator = self.aliases.get(setting.name, setting.name), setting.operator
        value = setting.value.partition("#")[0].strip()
        if operator == ":=":
            self.aliases[setting.name] = value.lower()
        elif name in _LISTS:
            return self._list(name, operator, setting.value.partition(" #")[0])
        elif name == "bindkey":
            return self._bind(setting.value)
        elif name == "include":
            return self._include(value)
        elif name == "autopickup":
            self._autopickup(operator, value)
        elif name == "use_animations":
            return self._animations(operator, value)
        elif operator != "=" or value.startswith("$"):
            return False
        elif name in _SWITCHES:
            self.values[name] = _switch(name, value)
        elif name in _RANGES:
            self.values[name] = _number(name, value)
        else:
            return False
        return True

    def _list(self, name: str, operator: str, value: str) -> bool:
        parts = [part.strip() for part in _COMMA.split(value) if part.strip()]
        members = []
        for part in parts[: max(0, _MOST_PATTERNS - self.patterns)]:
            self.patterns += 1
            try:
                members.append(_LISTS[name](part))
            except ValueError:
                continue
        self.values[name] = _combined(self.values.get(name, ()), operator, tuple(members))
        return len(members) == len(parts)

    def _autopickup(self, operator: str, value: str) -> None:
        if wrong := [mark for mark in value if mark not in (*_SYMBOLS, *_SYMBOLS_WE_LACK)]:
            raise ValueError(f"autopickup takes the symbols {''.join(_SYMBOLS)}, not {wrong[0]!r}")
        usual = (category for mark, category in _SYMBOLS.items() if mark not in ")[")
        named = tuple(_SYMBOLS[mark] for mark in value if mark in _SYMBOLS)
        chosen = _combined(self.values.get("autopickup", tuple(usual)), operator, named)
        self.values["autopickup"] = tuple(sorted(set(chosen)))

    def _animations(self, operator: str, value: str) -> bool:
        """All of ours are of the kind that DCSS calls `beam`."""
        if operator == "=" or "beam" in value:
            self.values["animations"] = "beam" in value and operator != "-="
            return True
        return False

    def _bind(self, value: str) -> bool:
        """A key given to a command that we lack does nothing: its owner expects no other deed."""
        found = _BINDING.fullmatch(value)
        if not found:
            raise ValueError(
                f"bindkey takes a key and a command, as in [^D] CMD_REST, not {value!r}"
            )
        key, context = key_named(found[1]), context_of(found[2])
        if key is None or context is None:
            return False
        keys = self.values.setdefault("keys", {})
        if found[2] in COMMANDS:
            keys[context, key] = COMMANDS[found[2]]
        else:
            keys.setdefault((context, key), NOTHING)
        return found[2] in COMMANDS

    def _include(self, name: str) -> bool:
        """A file is read once, so that two which include each other come to an end."""
        if self.folder is None or name in self.files or len(self.files) > _MOST_FILES:
            return False
        path = self.folder / name
        try:
            if not path.is_file():
                return False
        except OSError:
            return False
        self.files.append(name)
        self.read(read_text(path), str(path), f" of {path.name}")
        return True


def _combined(old: tuple[Any, ...], operator: str, new: tuple[Any, ...]) -> tuple[Any, ...]:
    if operator == "-=":
        return tuple(member for member in old if member not in new)
    return {"=": new, "+=": old + new, "^=": new + old}[operator]


def _switch(name: str, value: str) -> bool:
    if value.lower() not in _TRUTH:
        raise ValueError(f"{name} must be true or false, not {value!r}")
    return _TRUTH[value.lower()]


def _number(name: str, value: str) -> int:
    low, high = _RANGES[name]
    if not re.fullmatch(r"-?\d{1,6}", value) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")
    return int(value)
