"""Typed values as plain JSON data, and back.

cattrs reads them. It would write the same bytes, and as fast once warm. But a new game writes a
save at once and reads none, and importing cattrs and compiling its writers would add 22 ms to
that start. So the writer is ours.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from crawl_py.core.dice import Formula

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
K = TypeVar("K")
Writer = Callable[[Any], Any]
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)  # Plain data has no loops.
NOT_STORED = {"stored": False}  # The metadata of a field that has its default in any stored record.


class Table(dict[K, T]):
    """A dict whose order means nothing. It is written in order of key, so equal ones read alike."""


def key_text(key: Any) -> Any:
    """JSON has no place for a key that is a point, so that is written `x,y`."""
    return ",".join(map(str, key)) if isinstance(key, tuple) else key


def plain(value: Any) -> Any:
    """Defaults are written out, so that a later release may change them without changing a save."""
    kind: type = type(value)
    return _writer(kind)(value)


@cache
def _writer(hint: Any) -> Writer:
    """Where a type leaves it open what a value is, the value's own class decides."""
    origin, parts = get_origin(hint) or hint, get_args(hint)
    is_flat = parts and all(map(_is_plain, parts))  # Most of a save, and so copied whole.
    if hint is Formula:
        return lambda formula: formula.text
    if hint is Fraction:
        return str
    if _is_table(hint):
        return lambda table: {key_text(key): plain(table[key]) for key in sorted(table)}
    if origin in (list, tuple):
        return list if is_flat else lambda members: list(map(plain, members))
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return dict if is_flat else lambda table: {key: plain(table[key]) for key in table}
    if parts or hint is Any:
        return plain
    return _record_writer(hint) if attrs.has(hint) else lambda value: value


def stored_fields(kind: type) -> list[Any]:
    fields = attrs.fields(attrs.resolve_types(kind))
    return [field for field in fields if field.init and field.metadata.get("stored", True)]


def _record_writer(kind: type) -> Writer:
    fields = stored_fields(kind)
    names = [field.name for field in fields]
    nested = [(field.name, _writer(field.type)) for field in fields if not _is_plain(field.type)]

    def write(record: object) -> dict[str, Any]:
        data = {}
        for name in names:
            data[name] = getattr(record, name)
        for name, writer in nested:
            if data[name] is not None:
                data[name] = writer(data[name])
        return data

    return write


def _is_table(hint: Any) -> bool:
    return (get_origin(hint) or hint) is Table


def _is_plain(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType):
        return all(map(_is_plain, get_args(hint)))
    if hasattr(hint, "_fields"):  # A named tuple, such as a point.
        return all(map(_is_plain, get_type_hints(hint).values()))
    return hint in (int, str, bool, NoneType, ...) or get_origin(hint) is Literal


def copied(value: Any) -> Any:
    """A copy that later changes to `value` cannot reach. Frozen parts are shared, not copied."""
    kind: type = type(value)
    return _copier(kind)(value)


@cache
def _copier(hint: Any) -> Writer:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (list, dict):
        member = _copier(parts[-1])
        if member is _same:
            return lambda members: members.copy()
        if origin is list:
            return lambda members: list(map(member, members))
        return lambda table: {key: member(table[key]) for key in table}
    if attrs.has(hint) and hint.__hash__ is None:  # attrs gives a mutable class no hash.
        fields = [(f.name, _copier(f.type)) for f in attrs.fields(attrs.resolve_types(hint))]
        return lambda record: hint(*[copy(getattr(record, name)) for name, copy in fields])
    return _same


def _same(value: T) -> T:
    return value


def typed(data: Any, kind: type[T]) -> T:
    return _converter().structure(data, kind)


@cache
def _converter() -> "Converter":
    from cattrs.preconf.json import make_converter  # Slow to import, and a new game reads nothing.

    converter = make_converter(forbid_extra_keys=True)
    converter.register_structure_hook(Formula, lambda text, _: Formula.parse(text))
    converter.register_structure_hook(Fraction, lambda text, _: _fraction(text))
    converter.register_structure_hook_func(_is_table, _typed_table)
    converter.register_structure_hook_factory(_unstored_names, _reader_of_stored_fields)
    return converter


def _unstored_names(kind: Any) -> Any:
    fields = attrs.fields(kind) if isinstance(kind, type) and attrs.has(kind) else ()
    return [field.name for field in fields if field.metadata == NOT_STORED]


def _reader_of_stored_fields(kind: type) -> Callable[[Any, Any], Any]:
    from cattrs.gen import make_dict_structure_fn, override

    omitted: dict[str, Any] = dict.fromkeys(_unstored_names(kind), override(omit=True))
    return make_dict_structure_fn(kind, _converter(), _cattrs_forbid_extra_keys=True, **omitted)


def _fraction(text: str) -> Fraction:
    """`Fraction(text)` would also take `1e999999999`, and never finish."""
    above, _, below = text.partition("/")
    return Fraction(int(above), int(below or 1))


def _typed_table(data: Mapping[Any, Any], hint: Any) -> Table[Any, Any]:
    key_kind, kind = get_args(hint)

    def key_of(text: Any) -> Any:
        is_point = issubclass(key_kind, tuple)
        return key_kind(*map(int, text.split(","))) if is_point else key_kind(text)

    read = _converter().get_structure_hook(kind)
    return Table({key_of(key): read(value, kind) for key, value in data.items()})


def to_json(data: Any) -> str:
    return _ENCODER.encode(data)


def digest_of_json(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
