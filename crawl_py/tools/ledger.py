"""Reading the Hellspider's events back from a log of JSON lines."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import attrs

from crawl_py.content.terms import Element
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, structure
from crawl_py.core.textfile import MEGABYTE, stream_lines
from crawl_py.core.words import tag_of, to_id
from crawl_py.crawl.hellspider.history import NEST_DEPTHS, SAGA_EVENTS
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.engine.components import Who
from crawl_py.engine.events import Damaged, Event, Means, StrideWay, WeaponClass
from crawl_py.geometry.point import Point
from crawl_py.trackers import events as ev
from crawl_py.trackers.offence import LIMBS
from crawl_py.trackers.terms import HELLSPIDER

T = TypeVar("T", bound=attrs.AttrsInstance)

_LONGEST_LINE = 8 * MEGABYTE  # Room for the closing state of the largest scene.
_MOST_GAINS = 1000  # Each copies those before it. No game has a tenth as many.
_HARDEST_BLOW = 10**9
_FARTHEST = 1000
_HER = Who(0, HELLSPIDER, HELLSPIDER, "", HELLSPIDER)
_IDS = ("event", "target_kind", "element")
_KINDS = {kind.tag or tag_of(kind): kind for kind in SAGA_EVENTS}


@frozen
class _Target:
    target_kind: str


@frozen
class _Damage:
    """The part of a `damage` line that she learns from."""

    amount: int
    cause: str = ""
    element: Element = "physical"
    elemental: int = 0
    by_ally: bool = False
    hexed: bool = False
    stab: bool = False
    weapon: WeaponClass = ""
    means: Means = ""
    shape: str = ""
    distance: int = 0
    stride: StrideWay = ""


def read_events(path: Path) -> Iterator[Event]:
    """The events that she learns from. Every line must be an event, but others are passed over."""
    gains = 0
    for number, line in stream_lines(path, _LONGEST_LINE):
        try:
            if line and (event := _event(_record(line))):
                gains = 0 if isinstance(event, ev.SagaBegan) else gains
                gains += isinstance(event, ev.PowerGained | ev.GiftGained)
                if gains > _MOST_GAINS:
                    raise ValueError(f"she gains more than the limit of {_MOST_GAINS:,} powers")
                yield event
        except ValueError as error:
            raise FileError(path, number, str(error)) from error


def _record(line: str) -> dict[str, Any]:
    if not line.lstrip().startswith("{"):
        raise ValueError('expected one JSON object on each line, such as {"event": "damage", ...}')
    try:
        record: dict[str, Any] = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON: {error.msg.lower()} (column {error.colno})") from error
    except ValueError as error:
        raise ValueError("not an event: it holds far too large a number") from error
    except RecursionError as error:
        raise ValueError("not an event: it is nested too deeply") from error
    if not isinstance(record.get("event"), str):
        raise ValueError('event: is missing; expected a line such as {"event": "damage", ...}')
    return record | {key: _id(key, record[key]) for key in _IDS if isinstance(record.get(key), str)}


def _id(key: str, text: str) -> str:
    """A line that is passed over for a stray capital or full stop would change the odds unseen."""
    if not re.fullmatch(r"[a-z0-9-]+", to_id(text)):
        raise ValueError(f"{key}: expected letters, digits and hyphens, not {text!r:.40}")
    return to_id(text)


def _event(record: Mapping[str, Any]) -> Event | None:
    kind = _KINDS.get(record["event"])
    if kind is not Damaged:
        return _checked(_built(record, kind)) if kind else None
    if _built(record, _Target).target_kind != HELLSPIDER:
        return None
    damage = _built(record, _Damage)
    if damage.amount < 0:
        raise ValueError(f"amount: must not be below 0, not {damage.amount}")
    _within("amount", damage.amount, range(_HARDEST_BLOW + 1))
    _within("elemental", damage.elemental, range(damage.amount + 1))
    _within("distance", damage.distance, range(_FARTHEST + 1))
    return Damaged(
        source=None, target=_HER, target_kind=HELLSPIDER, at=Point(0, 0), **attrs.asdict(damage)
    )


def _built(record: Mapping[str, Any], kind: type[T]) -> T:
    """A null counts as absent, and keys that `kind` lacks are passed over."""
    values = {}
    for name, field in attrs.fields_dict(kind).items():
        if record.get(name) is not None:
            try:
                values[name] = structure(record[name], field.type)  # type: ignore[arg-type]
            except ValueError as error:
                cause = "is not as the game writes it" if isinstance(error, BadKey) else error
                raise ValueError(f"{name}: {cause}") from error
        elif field.default is attrs.NOTHING:
            raise ValueError(f"{name}: is missing from this {record['event']} event")
    return kind(**values)


def _checked(event: Event) -> Event:
    match event:
        case ev.SagaBegan():
            _within("fights", event.fights, NEST_DEPTHS)
            if event.preset not in PRESETS:
                raise ValueError(unknown("preset", event.preset, PRESETS))
            if len(event.brands) not in (0, len(LIMBS)):
                raise ValueError(f"brands: expected none or {len(LIMBS)}, not {len(event.brands)}")
        case ev.HellspiderArrived() | ev.FightEnded():
            _within("fight", event.fight, range(1, NEST_DEPTHS.stop))
        case ev.PowerGained():
            for fight in event.fights:
                _within("fights", fight, range(1, NEST_DEPTHS.stop))
        case ev.LimbMet():
            _within("step", event.step, range(101))
    return event


def _within(name: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise ValueError(f"{name}: must be from {allowed[0]} to {allowed[-1]}, not {value}")
