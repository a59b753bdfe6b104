"""How large each number, formula, text and list may be."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from crawl_py.content.branches import Branch, Spawn
from crawl_py.content.combinations import Combination
from crawl_py.content.creatures import Blow, Follower, Monster, ResistScale, StatusKind
from crawl_py.content.items import Bonuses, Brand, ItemKind, Weapon
from crawl_py.content.magic import Knockback, Pull, Spell, Summon
from crawl_py.content.origins import Background, Kit, Species
from crawl_py.content.refinements import Refinement
from crawl_py.content.shapes import Chain
from crawl_py.core.controls import control_fault
from crawl_py.core.dice import Formula

TOP_POWER = 200
MILLION = 1_000_000

_Range = tuple[int, int]
_BONUS = -1000, 1000
_PERCENT = 0, 1000
_PIPS = -9, 9

# For a formula, this is the most that it may roll. Any other number is from 0 to a million.
_RANGES: Mapping[type, Mapping[str, _Range]] = {
    Background: dict.fromkeys(("strength", "intelligence", "dexterity"), _BONUS),
    Blow: {"damage": (0, 1000), "knockback": (0, 100)},
    Bonuses: {"resist": _PIPS},
    Branch: dict.fromkeys(("groups", "items", "gold", "traps", "webs"), (0, 200))
    | {"band": (0, 30), "hero_level": (0, 27)},
    Brand: {"extra": _PERCENT},
    Chain: {"arcs": (0, 200)},
    Follower: {"count": (0, 100)},
    ItemKind: {"encumbrance": (0, 100)},
    Kit: {"skills": (0, 27)},
    Knockback: {"cells": (0, 200)},
    Monster: {"resist": _PIPS},
    Pull: {"cells": (0, 200)},
    ResistScale: {"default": _PERCENT, "elements": _PERCENT},
    Spawn: {"first": (1, 1000), "last": (1, 1000)},
    Species: {"aptitudes": (-4, 20), "ac_per_level": _BONUS},
    StatusKind: {
        "speed": (1, 1000),
        **dict.fromkeys(("ac", "ev", "melee", "power"), _PERCENT),
        **dict.fromkeys(("mr", "regeneration"), _BONUS),
        "resist": _PIPS,
        "grip": (0, 100),
    },
    Summon: {"hd": (0, 200)},
    Weapon: {"damage": (0, 1000), "accuracy": _BONUS, "delay": (2, 1000)},
}
_BONUSES = (
    "ac", "ev", "mr", "mp", "strength", "intelligence", "dexterity", "regeneration", "stealth",
    "slaying",
)  # fmt: skip

# These stand within sentences and columns, so they are short, and never blank.
_NAMES = ("id", "name", "title", "label", "adjective", "cause", "aliases", "cut_by", "deed")
_LONGEST_NAME = 60
_LONGEST_TEXT = 2000
_LONGEST_LIST = 1000


def power_of(record: Any, outer: int) -> int:
    """The most that P can be in a record's formulas, where it is `outer` around the record."""
    match record:
        case Spell():
            return record.cap
        case Branch():
            return record.depth
        case ItemKind() | StatusKind() | Refinement() | Combination():
            return TOP_POWER
    return outer


def excess(record: Any, name: str, value: Any, power: int) -> str | None:
    """What is wrong with the size of a field, or of one member of it."""
    if isinstance(value, str):
        return _text_fault(record, name, value)
    if isinstance(value, tuple) and len(value) > _LONGEST_LIST:
        return f"is longer than the limit of {_LONGEST_LIST:,} members"
    if isinstance(value, int):
        low, high = _range(record.__class__, name)
        return None if low <= value <= high else f"must be from {low} to {high}, not {value}"
    if isinstance(value, Formula):
        most, high = value.bounds(power)[1], _range(record.__class__, name)[1]
        return None if most <= high else f"can roll {most:,}, and the limit is {high:,}"
    return None


@cache
def _range(record: type, name: str) -> _Range:
    if issubclass(record, Bonuses) and name in _BONUSES:
        return _BONUS
    tables = (_RANGES.get(kind, {}) for kind in record.__mro__)
    return next((table[name] for table in tables if name in table), (0, MILLION))


def _text_fault(record: Any, name: str, text: str) -> str | None:
    is_name = name in _NAMES or (name == "verb" and not isinstance(record, Spell))
    if len(text) > (limit := _LONGEST_NAME if is_name else _LONGEST_TEXT):
        return f"is longer than the limit of {limit:,} characters"
    if text.isprintable() and (not is_name or (text and text == text.strip())):
        return None
    if is_name and not any(c.isprintable() and c != " " for c in text):
        return "must not be blank"
    if is_name and text != text.strip(" "):
        return "must not start or end with a space"
    return control_fault(text, one_line=True)
