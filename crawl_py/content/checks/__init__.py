"""Checking that well-formed content can be played, and does something.

These are not attrs validators, so that a game's recorded tables can be opened without them.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import attrs

from crawl_py.content.catalogue import Content
from crawl_py.content.checks import (
    dungeon,
    entries,
    gear,
    gods,
    ground,
    limits,
    magic,
    portals,
    ranks,
    refinements,
    tricks,
)
from crawl_py.content.checks.fault import Fault
from crawl_py.content.refinements import Refinement
from crawl_py.core.dice import Formula
from crawl_py.core.schema import Source, TomlFile

_LEAVES = (str, int, Formula)


def check_playable(content: Content, sources: Sequence[Source]) -> None:
    """Raise the first fault. `sources` are in the order read, with those that were replaced."""
    first: dict[tuple[type, str], Any] = {}
    latest: dict[tuple[type, str], Source] = {}
    for source in sources:
        file, key, entry = source
        first.setdefault((type(entry), key), entry)
        earlier = latest.pop((type(entry), key), (file,))[0]
        if earlier.name != file.name and _folder(content, earlier) == _folder(content, file):
            raise file.error([key], f"is also at {earlier.name}:{earlier.line_of([key])}")
        if file.data[key].get("id", key) != key:
            raise file.error([key, "id"], "an entry's id is its heading")
        latest[type(entry), key] = source
    # A user's entries were read last. They go first, since a fault may spread to built-in ones.
    in_force = list(latest.values())[::-1]
    # With a user's folders, only their entries are measured: they cannot enlarge built-in ones.
    is_own = cache(lambda file: not content.folders or _folder(content, file))
    for file, key, entry in in_force:
        if is_own(file) and (excess := _record_excess(entry, limits.power_of(entry, 0))):
            raise file.error([key, *excess.key], excess.cause)
    only_adds = len(in_force) == len(sources)
    for file, key, entry in in_force:
        if isinstance(entry, Refinement) and only_adds and not is_own(file):
            continue  # Its sets are slow to check, and only a replaced entry can break them.
        for fault in _faults(content, entry, first[type(entry), key]):
            other = fault.about and (type(fault.about), fault.about.id)
            if other and first[other] is not fault.about and first[type(entry), key] is entry:
                raise latest[other][0].error([other[1]], f"{key} needs it: {fault.cause}")
            raise file.error([key, *fault.key], fault.cause)


def _folder(content: Content, file: TomlFile) -> Path | None:
    """A table's files lie in a folder of content, or one level down."""
    return next((path for path in Path(file.name).parents[:2] if path in content.folders), None)


def _faults(content: Content, entry: Any, original: Any) -> Iterator[Fault]:
    yield from entries.replacement_faults(entry, original)
    yield from dungeon.faults(content, entry)
    yield from entries.faults(content, entry)
    yield from gear.faults(content, entry)
    yield from gods.faults(content, entry)
    yield from ground.faults(content, entry)
    yield from magic.faults(content, entry)
    yield from ranks.faults(content, entry)
    yield from portals.faults(content, entry)
    yield from refinements.faults(content, entry)
    yield from tricks.faults(content, entry)


def _record_excess(record: Any, power: int) -> Fault | None:
    for name, default in _defaults(record.__class__):
        value = getattr(record, name)
        if value is not default and (fault := _field_excess(record, name, value, power)):
            return fault.under(name)
    return None


@cache
def _defaults(kind: type) -> list[tuple[str, Any]]:
    return [(field.name, field.default) for field in attrs.fields(kind)]


def _field_excess(record: Any, name: str, value: Any, power: int) -> Fault | None:
    if cause := limits.excess(record, name, value, power):
        return Fault((), cause)
    if isinstance(value, _LEAVES):
        return None
    if not isinstance(value, dict | tuple):
        return _record_excess(value, limits.power_of(value, power))
    for part, member in value.items() if isinstance(value, dict) else enumerate(value):
        if fault := _field_excess(record, name, member, power):
            return fault.under(part)
    return None
