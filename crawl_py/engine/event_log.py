"""Events as JSON: the records of an event log, and the fuller ones that a replay stores.

A stored event is its log record, with each creature in full instead of by its label. So the log of
an old game reads as it did then, even where its events' classes have since changed.
"""

from collections.abc import Callable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any

import attrs

from crawl_py.core.plain import plain, typed
from crawl_py.core.words import tag_of
from crawl_py.engine.components import Who
from crawl_py.engine.events import EVENT_KINDS, Event
from crawl_py.geometry.point import Point

Record = dict[str, Any]

_UNLOGGED = "unlogged"  # The key of the fields that only animations need.
_SIMPLE = frozenset({int, str, bool, type(None)})
_LABEL = itemgetter("label")


def log_record(event: Event) -> Record:
    """The event as one line of the JSON log."""
    return logged(_record(event))


def dump_event(event: Event) -> Record:
    record = _record(event)
    kind: type = type(event)
    if names := _unlogged_fields(kind):
        record[_UNLOGGED] = {name: plain(getattr(event, name)) for name in names}
    return record


def logged(stored: Mapping[str, Any]) -> Record:
    """The log's record of a stored event."""
    return {
        key: value if type(value) in _SIMPLE else _map_creatures(value, _LABEL)
        for key, value in stored.items()
        if key != _UNLOGGED
    }


def load_event(stored: Mapping[str, Any]) -> Event:
    """It raises what `typed` does, or KeyError, if this release has no such event."""
    kind: Any = EVENT_KINDS[stored["event"]]
    found = ((name, stored[key]) for name, key in _logged_fields(kind) if key in stored)
    values = {name: _map_creatures(value, lambda fields: fields) for name, value in found}
    event: Event = typed(values | stored.get(_UNLOGGED, {}), kind)
    return event


def _record(event: Event) -> Record:
    kind: type = type(event)
    record = {"event": event.tag or tag_of(kind)}
    for name, key in _logged_fields(kind):
        value = getattr(event, name)
        record[key] = value if type(value) in _SIMPLE else _stored(value)
    return record


@cache
def _logged_fields(kind: type) -> list[tuple[str, str]]:
    fields = (field for field in attrs.fields(kind) if not field.metadata.get("secret"))
    return [(field.name, field.metadata.get("logged_as", field.name)) for field in fields]


@cache
def _unlogged_fields(kind: type) -> list[str]:
    secrets = (field for field in attrs.fields(kind) if field.metadata.get("secret"))
    return [field.name for field in secrets if field.default is attrs.NOTHING]


def _stored(value: Any) -> Any:
    if isinstance(value, Point):
        return list(value)
    if isinstance(value, Who):
        return {"who": plain(value)}
    if isinstance(value, tuple):
        return [member if type(member) in _SIMPLE else _stored(member) for member in value]
    return attrs.asdict(value) if attrs.has(type(value)) else value


def _map_creatures(value: Any, convert: Callable[[Record], Any]) -> Any:
    """A stored value, with each creature in it replaced by what `convert` makes of its fields."""
    if isinstance(value, list):
        return [_map_creatures(member, convert) for member in value]
    return convert(value["who"]) if isinstance(value, dict) and value.keys() == {"who"} else value
