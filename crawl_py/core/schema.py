"""Strict structuring of hand-written TOML into attrs classes, with located errors."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

from crawl_py.core.controls import control_fault, escaped
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.dice import Formula
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.leniency import is_strict
from crawl_py.core.words import tag_of

with deferred_imports():
    from crawl_py.core import toml_lines

T = TypeVar("T")
Key = Sequence[str | int]
Reader = Callable[[Any], Any]

_LONGEST_FORMULA = 200
_DEEPEST = 32
_MOST_BITS = 128
_EXPECTED = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a table",
}


class BadKey(ValueError):
    """A fault in the value of `key`, below the table being structured."""

    def __init__(self, key: str | int, cause: str) -> None:
        super().__init__(cause)
        self.path = [key]


def within(low: int, high: int) -> Callable[[Any, "attrs.Attribute[Any]", int | None], None]:
    """An attrs validator for a number that users type."""

    def check(_: Any, attribute: "attrs.Attribute[Any]", value: int | None) -> None:
        if value is not None and not low <= value <= high:
            raise BadKey(attribute.name, f"must be from {low} to {high}, not {value}")

    return check


def structure(value: Any, kind: type[T]) -> T:
    """Nothing is coerced. The members of a union of classes are told apart by a `kind` key."""
    return cast(T, _reader(cast(Any, kind))(value))


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (int, str, bool):
        return partial(_expect, kind)
    if kind is Formula:
        return _formula
    if parse := getattr(kind, "parse", None):  # A class with a notation of its own.
        return cast(Reader, parse)
    if origin is Literal:
        return partial(_choice, parts)
    if origin is tuple:
        return partial(_list, _reader(parts[0]))
    if origin is Mapping:
        return partial(_mapping, *map(_reader, parts))
    if origin in (Union, UnionType):
        if NoneType in parts:
            present = _reader(reduce(or_, [part for part in parts if part is not NoneType]))
            return lambda value: None if value is None else present(value)
        return partial(_tagged, {tag_of(member): member for member in parts})
    return partial(_record, kind)


def _expect(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(f"expected {_EXPECTED[kind]}, not {value!r:.40}")
    return value


def _formula(value: Any) -> Formula:
    text = str(value) if type(value) is int else _expect(str, value)
    if len(text) > _LONGEST_FORMULA and is_strict():
        raise ValueError(f"a formula is longer than the limit of {_LONGEST_FORMULA} characters")
    return Formula.parse(text)


def _choice(choices: tuple[Any, ...], value: Any) -> Any:
    if value not in choices:
        raise ValueError(unknown("value", value, choices))
    return value


def _list(member: Reader, values: Any) -> tuple[Any, ...]:
    return tuple(_at(n, member, value) for n, value in enumerate(_expect(list, values)))


def _mapping(key: Reader, member: Reader, table: Any) -> dict[Any, Any]:
    return {_at(k, key, k): _at(k, member, value) for k, value in _expect(dict, table).items()}


def _tagged(members: Mapping[str, type], value: Any) -> Any:
    table = dict(_expect(dict, value))
    tag = table.pop("kind", None)
    if not isinstance(tag, str) or tag not in members:
        raise BadKey("kind", unknown("kind", tag, members))
    return _record(members[tag], table)


def _record(kind: type, table: Any) -> Any:
    fields, values = _fields(kind), {}
    # A misspelt key also shows as a missing one, so extra keys are told first.
    if extra := _expect(dict, table).keys() - fields.keys():
        raise BadKey(min(extra), unknown("key", min(extra), fields))
    for name, (reader, is_required) in fields.items():
        if name in table:
            values[name] = _at(name, reader, table[name])
        elif is_required:
            raise BadKey(name, "is missing")
    return kind(**values)


@cache
def _fields(kind: type) -> Mapping[str, tuple[Reader, bool]]:
    """How to read each field, and whether it must be given."""
    fields = attrs.fields(attrs.resolve_types(kind))
    return {field.name: (_reader(field.type), field.default is attrs.NOTHING) for field in fields}


def _at(key: str | int, reader: Reader, value: Any) -> Any:
    """Read a value, and add its key to any fault in it."""
    try:
        return reader(value)
    except BadKey as error:
        error.path.insert(0, key)
        raise
    except (ValueError, RecursionError) as error:
        raise BadKey(key, str(error)) from error


def _check_plain(value: Any, depth: int = 0) -> None:
    """Refuse what no key takes: control characters, and values too large to quote in an error."""
    if isinstance(value, str):
        if not value.isprintable() and (fault := control_fault(value)):
            raise ValueError(fault)
    elif isinstance(value, dict | list):
        if depth > _DEEPEST:
            raise ValueError(f"is nested deeper than the limit of {_DEEPEST}")
        check = partial(_check_plain, depth=depth + 1)
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if not (type(member) is str and member.isprintable()):
                _at(key, check, member)
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise ValueError("is far too large a number")


def _at_text(rest: str) -> str:
    """A word processor's quotes and spaces look like plain ones, so they are named."""
    if rest and not rest[0].isascii():
        return f", at a {unicodedata.name(rest[0], ascii(rest[0])).lower()}"
    return f", at {rest[:20]!r}" if rest else ""


def key_path(key: Key) -> str:
    """As in `starburst.effects[0].dice`."""
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in key)
    return escaped(path, one_line=True)[1:]


class TomlFile:
    """A parsed TOML file that can point at the line of any of its keys."""

    def __init__(self, name: str, text: str) -> None:
        import tomli  # A start that finds the tables in its cache parses none.

        self.name = name
        self.text = text
        self.lines = text.split("\n")
        try:
            self.data = tomli.loads(text)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
            found = re.match(r"line (\d+), column (\d+)", place)
            line = int(found[1]) if found else len(text.rstrip().split("\n"))
            rest = self.lines[line - 1][int(found[2]) - 1 :] if found else ""
            raise FileError(name, line, f"not valid TOML: {cause:.200}{_at_text(rest)}") from error
        try:
            _check_plain(self.data)
        except BadKey as error:
            raise self.error(error.path, str(error)) from error

    def structure(self, value: Any, kind: type[T], key: Key = ()) -> T:
        try:
            return structure(value, kind)
        except ValueError as error:
            below = error.path if isinstance(error, BadKey) else []
            raise self.error([*key, *below], str(error)) from error

    def error(self, key: Key, cause: str) -> FileError:
        return FileError(
            self.name, self.line_of(key), f"{key_path(key)}: {cause}" if key else cause
        )

    def line_of(self, key: Key) -> int | None:
        return toml_lines.line_of_key(self.text, key)

    def find(self, pattern: re.Pattern[str], first: int = 1) -> int | None:
        numbered = enumerate(self.lines[first - 1 :], first)
        return next((number for number, text in numbered if pattern.search(text)), None)


Source = tuple[TomlFile, str, Any]  # An entry's file, its heading, and its value.
