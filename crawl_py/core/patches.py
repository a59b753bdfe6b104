"""What changed between two values, as a JSON patch that turns the first's data into the second's.

    [value]                              the value is replaced, or added
    []                                   it is removed
    {key: patch, ...}                    these members of an object change
    ["list", dropped, length, {i: ...}]  a list loses its first items, and these others change
    ["text", offset, piece, ...]         pieces of a long text are overwritten

Most of a game is frozen values that a command leaves alone, so finding a patch costs little more
than the patch is long.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

import attrs
import numpy as np

from crawl_py.core.dice import Formula
from crawl_py.core.plain import Table, key_text, plain, stored_fields

Patch = Any
_Comparer = Callable[[Any, Any], Patch | None]

_LONG_TEXT = 200  # A shorter one is replaced whole.
_NEAR = 8  # Changed characters this close share a piece.
_MOST_DROPPED = 64
_ABSENT = object()


def changes(old: Any, new: Any) -> Patch | None:
    """The patch from `plain(old)` to `plain(new)`, or None if they are the same."""
    kind: type = type(new)
    compare = _comparer(kind)
    return compare(old, new) if type(old) is kind else [plain(new)]


def update(record: Any, **values: Any) -> dict[str, Patch]:
    """Give a record these values. Returns the patch that does the same to its data."""
    patch = {}
    for name, after in values.items():
        before = getattr(record, name)
        setattr(record, name, after)
        if before is not after and (change := changes(before, after)) is not None:
            patch[name] = change
    return patch


@cache
def _comparer(kind: type) -> _Comparer:
    if kind is str:
        return _text_changes
    if kind is Table:
        return _table_changes
    if kind is dict:
        return _dict_changes
    if kind in (list, tuple):
        return _list_changes
    if attrs.has(kind) and kind is not Formula:
        return _record_comparer(kind)
    return _leaf_changes


def _leaf_changes(old: Any, new: Any) -> Patch | None:
    return None if old == new else [plain(new)]


def _record_comparer(kind: type) -> _Comparer:
    names = [field.name for field in stored_fields(kind)]
    values = attrgetter(*names, "__class__", "__class__")  # The extra two keep it a tuple.

    def record_changes(old: Any, new: Any) -> Patch | None:
        patch = {}
        for name, before, after in zip(names, values(old), values(new), strict=False):
            if before is after or before == after:
                continue
            if change := [after] if type(after) is int else changes(before, after):
                patch[name] = change
        return patch or None

    return record_changes


def _table_changes(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Patch | None:
    patch: dict[Any, Patch] = {}
    added = 0
    for key, after in new.items():
        before = old.get(key, _ABSENT)
        if before is not after and (change := changes(before, after)) is not None:
            patch[key_text(key)] = change
            added += before is _ABSENT
    if len(old) + added != len(new):  # Some keys have been removed.
        patch |= {key_text(key): [] for key in old if key not in new}
    return patch or None


def _dict_changes(old: dict[Any, Any], new: dict[Any, Any]) -> Patch | None:
    """A patch adds keys at the end. Any other change of order replaces the whole."""
    keys = list(new)
    if list(old) != keys:
        kept = [key for key in old if key in new]
        if keys[: len(kept)] != kept:
            return [plain(new)]
    return _table_changes(old, new)


def _list_changes(old: Sequence[Any], new: Sequence[Any]) -> Patch | None:
    if not old or not new:
        return _leaf_changes(old, new)
    dropped = 0
    if old[0] is not new[0] and isinstance(old, list):  # A log drops its oldest messages.
        dropped = next((n for n, item in enumerate(old[:_MOST_DROPPED]) if item is new[0]), 0)
    kept = old[dropped:] if dropped else old
    items = {}
    for index in compress(count(), map(is_not, kept, new)):
        if (change := changes(kept[index], new[index])) is not None:
            items[index] = change
    for index in range(len(kept), len(new)):
        items[index] = [plain(new[index])]
    if not items and len(old) == len(new):
        return None
    return ["list", dropped, len(new), items]


def _text_changes(old: str, new: str) -> Patch | None:
    """A map is one long text, in which a step changes a few cells."""
    if old == new:
        return None
    if len(old) != len(new) or len(new) < _LONG_TEXT or not (old.isascii() and new.isascii()):
        return [new]
    before, after = np.frombuffer(old.encode(), np.uint8), np.frombuffer(new.encode(), np.uint8)
    places: list[int] = (before != after).nonzero()[0].tolist()
    if len(places) > len(new) // 4:
        return [new]
    patch: list[str | int] = ["text"]
    start = last = places[0]
    for place in places:
        if place - last > _NEAR:
            patch += start, new[start : last + 1]
            start = place
        last = place
    return [*patch, start, new[start : last + 1]]


def patched(data: Any, patch: Patch) -> Any:
    """Both are as read from JSON. `data` is left alone, and shares all that has not changed.

    A patch that does not fit raises LookupError, TypeError or ValueError.
    """
    if isinstance(patch, dict):
        members = {**data}
        for key, change in patch.items():
            if change == []:
                del members[key]
            else:
                members[key] = patched(members.get(key), change)
        return members
    match patch:
        case [value]:
            return value
        case ["list", dropped, length, dict(changed)]:
            items = [*data[dropped : dropped + length]]
            for key, change in changed.items():
                index = int(key)
                if index == len(items):
                    items.append(None)
                items[index] = patched(items[index], change)
            return items
        case ["text", *pieces]:
            parts, end = list[str](), 0
            for offset, piece in zip(pieces[::2], pieces[1::2], strict=True):
                if offset < end:
                    raise ValueError("the pieces of a text are out of order")
                parts += data[end:offset], piece
                end = offset + len(piece)
            return "".join([*parts, data[end:]])
    raise ValueError("this is not a patch")
