"""What each setting does to the options, and the values that it takes."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from attrs import field, fields

from crawl_py.content.terms import Category
from crawl_py.core.records import define
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.options.filters import MessageFilter, PickupRule
from crawl_py.ui.options.keymap import COMMANDS, context_of, key_named
from crawl_py.ui.options.settings import Options
from crawl_py.ui.theme import Colours, ThemeName

_RANGES = {
    "autofight_stop": (0, 100),
    "hp_warning": (0, 100),
    "rest_wait_percent": (0, 100),
    "travel_delay": (-1, 2000),
    "explore_delay": (-1, 2000),
}
_SWITCHES = [option.name for option in fields(Options) if option.type is bool]
_ANIMATIONS = (
    "beam", "range", "hp", "monster_in_sight", "pickup", "monster", "player", "branch_entry",
)  # fmt: skip
_NO_ANIMATIONS = ("0", "false", "no", "none", "off")
_SYMBOLS: Mapping[str, Category] = {
    ")": "weapon", "(": "missile", "➹": "missile", "[": "armour", "/": "wand", "?": "scroll",
    '"': "jewellery", "=": "jewellery", "°": "jewellery", "!": "potion", "+": "book", ":": "book",
    "∞": "book", "$": "gold", "€": "gold", "£": "gold", "¥": "gold",
}  # fmt: skip
_OTHER_SYMBOLS = "|\\0}%&Xx♦, \t"  # Of items that only DCSS has, and separators.

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# For each option that takes one of a few words, what each word means.
_CHOICES: Mapping[str, Mapping[str, object]] = {
    "theme": {name: name for name in get_args(ThemeName)},
    "colours": {"auto": None} | {name: name for name in get_args(Colours)},
    "char_set": {"default": None, "ascii": "ascii", "unicode": "unicode"},
    "square_cells": {"auto": None} | _TRUTH,
}
_COMMA = re.compile(r"(?<!\\),")
_MOST_PATTERNS = 2000
_BINDING = re.compile(r"\[(.{1,40}?)\]\s*(\w+)\s*(#.*)?")
COMMENT = re.compile(r"\s#.*")

# For each list option, the field that it fills, and what makes a member of it.
_LISTS: Mapping[str, tuple[str, Callable[[str], MessageFilter | PickupRule]]] = {
    "force_more_message": ("force_more_message", MessageFilter.of),
    "runrest_stop_message": ("runrest_stop_message", MessageFilter.of),
    "runrest_ignore_message": ("runrest_stop_message", partial(MessageFilter.of, wanted=False)),
    "autopickup_exceptions": ("autopickup_exceptions", PickupRule.of),
    "ban_pickup": ("autopickup_exceptions", lambda text: PickupRule.of(f">{text}")),
}


class Unusable(Exception):
    """A setting that is to be skipped, and why. A ValueError stops the game instead."""

    def __init__(self, reason: str, *, in_part: bool = False) -> None:
        super().__init__(f"in part: {reason}" if in_part else reason)


def members(value: str) -> list[str]:
    return [part.strip().replace("\\,", ",") for part in _COMMA.split(value) if part.strip()]


def _switch(name: str, value: str) -> bool:
    if value.lower() not in _TRUTH:
        raise ValueError(f"{name} must be true or false, not {value[:40]!r}")
    return _TRUTH[value.lower()]


def _choice(name: str, value: str) -> object:
    """Another word is skipped, since DCSS has had other values of char_set."""
    if value.lower() not in _CHOICES[name]:
        raise Unusable(f"it takes one of {', '.join(_CHOICES[name])}")
    return _CHOICES[name][value.lower()]


def _number(name: str, value: str) -> int:
    """An unusable number is skipped, since releases of DCSS differ. Other text is an error."""
    low, high = _RANGES[name]
    if re.fullmatch(r"[-+]?[0-9]{1,18}", value):
        if name == "autofight_stop":  # DCSS takes any, and those beyond the ends act like them.
            return max(low, min(int(value), high))
        if low <= int(value) <= high:
            return int(value)
    if re.match(r"[-+]?\.?[0-9]", value):
        raise Unusable(f"not a whole number from {low} to {high}")
    raise ValueError(f"{name} must be a number from {low} to {high}, not {value[:40]!r}")


@define
class Draft:
    """The fields of an Options, as far as they have been set."""

    fields: dict[str, Any] = field(factory=dict)
    _patterns: int = 0

    def apply(self, name: str, operator: str, whole: str) -> None:
        """Apply as much of a setting as is usable, then raise Unusable for any that is not."""
        value = whole.partition("#")[0].strip()
        if name in _LISTS:
            self._list(name, operator, COMMENT.sub("", whole))
        elif name == "bindkey":
            self._bind(whole.strip())
        elif name == "autopickup":
            self._autopickup(operator, value)
        elif name == "use_animations":
            self._animations(operator, members(value.lower()))
        elif name not in (*_SWITCHES, *_RANGES, *_CHOICES):
            raise Unusable("crawl-py has no such option")
        elif operator != "=":
            raise Unusable(f"{name} is no list, and takes a plain =")
        elif value.startswith("$"):
            raise Unusable("that variable is not set")
        else:
            read = _number if name in _RANGES else _choice if name in _CHOICES else _switch
            self.fields[name] = read(name, value)

    def _list(self, name: str, operator: str, value: str) -> None:
        key, member_of = _LISTS[name]
        new, problems = [], []
        for part in members(value):
            self._patterns += 1
            if self._patterns > _MOST_PATTERNS:
                problems.append(f"only the first {_MOST_PATTERNS} patterns are used")
                break
            try:
                new.append(member := member_of(part))
            except ValueError as error:
                problems.append(str(error))
                continue
            if isinstance(member, PickupRule) and member.unseen and operator != "-=":
                problems.append(f"an exception sees only an item's kind, not {member.unseen}")
        old = self.fields.get(key, ())
        if name == "ban_pickup" and operator == "=":  # It resets only the bans.
            old, operator = tuple(rule for rule in old if rule.wanted), "+="
        self.fields[key] = _combined(old, operator, tuple(new))
        if problems:
            is_part = len(members(value)) > len(problems)
            raise Unusable("; ".join(list(dict.fromkeys(problems))[:3]), in_part=is_part)

    def _autopickup(self, operator: str, value: str) -> None:
        named = tuple(_SYMBOLS[mark] for mark in value if mark in _SYMBOLS)
        wrong = [c for c in value if c not in _SYMBOLS and c not in _OTHER_SYMBOLS]
        if named or not wrong:
            usual = (kind for kind in _SYMBOLS.values() if kind not in ("weapon", "armour"))
            chosen = _combined(self.fields.get("autopickup", tuple(usual)), operator, named)
            self.fields["autopickup"] = tuple(sorted(set(chosen)))
        if wrong:
            raise Unusable(f"no item has the symbol {wrong[0]}", in_part=bool(named))

    def _animations(self, operator: str, kinds: list[str]) -> None:
        """All of ours are of the kind that DCSS calls `beam`."""
        wrong = [k for k in kinds if k not in (*_ANIMATIONS, *_NO_ANIMATIONS)]
        if "beam" in kinds or (operator == "=" and not wrong):
            self.fields["animations"] = "beam" in kinds and operator != "-="
        elif not wrong:
            raise Unusable("crawl-py's only kind of animation is beam")
        if wrong:
            problem = f"it takes kinds of animation, such as beam, and not {wrong[0][:40]}"
            raise Unusable(problem, in_part="beam" in kinds)

    def _bind(self, value: str) -> None:
        """A key bound to a command that we lack does nothing, rather than keep its old meaning."""
        if not (found := _BINDING.fullmatch(value)):
            raise ValueError(
                f"bindkey takes a key and a command, as in [^D] CMD_REST, not {value[:40]!r}"
            )
        key, command = key_named(found[1]), found[2]
        if not command.startswith("CMD_"):
            raise Unusable("the name of a command starts with CMD_")
        if (context := context_of(command)) is None:
            raise Unusable("menus keep their keys")
        if key is None:
            raise Unusable(f"the key {found[1]} cannot be rebound")
        self.fields.setdefault("keys", {})[context, key] = COMMANDS.get(command, NOTHING)
        if command not in COMMANDS:
            raise Unusable("crawl-py has no such command, so the key does nothing")


def _combined(old: tuple[Any, ...], operator: str, new: tuple[Any, ...]) -> tuple[Any, ...]:
    if operator == "-=":
        return tuple(member for member in old if member not in new) if new else old
    return {"=": new, "+=": old + new, "^=": new + old}[operator]
