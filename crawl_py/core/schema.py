"""Strict structuring of hand-written TOML into attrs classes, with located errors."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn

from crawl_py.core.dice import Formula
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.words import tag_of

T = TypeVar("T")
Key = Sequence[str | int]
Hook = Callable[[Any, Any], Any]

_EXPECTED = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a table",
}


class BadKey(ValueError):
    """A fault in the value of `key`, below the table being structured."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def within(low: int, high: int) -> Callable[[Any, "attrs.Attribute[Any]", int | None], None]:
    """An attrs validator for a number that users type."""

    def check(_: Any, attribute: "attrs.Attribute[Any]", value: int | None) -> None:
        if value is not None and not low <= value <= high:
            raise BadKey(attribute.name, f"must be from {low} to {high}, not {value}")

    return check


def _expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"expected {_EXPECTED[kind]}, not {value!r:.40}")
    return value


def _guarded(kind: type, hook: Hook) -> Hook:
    return lambda value, target: hook(_expect(value, kind), target)


def _literal(value: Any, target: Any) -> Any:
    if value not in get_args(target):
        raise ValueError(unknown("value", value, get_args(target)))
    return value


def _formula(value: Any, _: Any) -> Formula:
    return Formula.parse(value if type(value) is int else _expect(value, str))


def _has_origin(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def strict_converter(*unions: Any) -> Converter:
    """A converter that coerces nothing. Members of `unions` are told apart by a `kind` key."""
    converter = Converter()
    converter.register_structure_hook_factory(
        lambda kind: isinstance(kind, type) and attrs.has(kind),
        lambda kind: _guarded(
            dict, make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True)
        ),
    )
    converter.register_structure_hook_factory(
        _has_origin(tuple, Mapping),
        lambda kind: _collection(converter, kind),
    )
    converter.register_structure_hook_func(_has_origin(Literal), _literal)
    for scalar in (int, str, bool):
        converter.register_structure_hook(scalar, _expect)
    converter.register_structure_hook(Formula, _formula)
    for union in unions:
        converter.register_structure_hook(union, _tagged(converter, union))
    return converter


def _collection(converter: Converter, kind: Any) -> Hook:
    def entry(key: str | int, value: Any, target: Any) -> Any:
        try:
            return converter.structure(value, target)
        except Exception as error:
            raise _Below(key) from error

    if get_origin(kind) is tuple:
        member = get_args(kind)[0]
        return _guarded(
            list, lambda values, _: tuple(entry(n, v, member) for n, v in enumerate(values))
        )
    keys, member = get_args(kind)
    return _guarded(
        dict, lambda table, _: {entry(k, k, keys): entry(k, v, member) for k, v in table.items()}
    )


class _Below(Exception):
    """Adds one step to the key of the error that caused it."""

    def __init__(self, key: str | int) -> None:
        self.key = key


def _tagged(converter: Converter, union: Any) -> Hook:
    members = {tag_of(member): member for member in get_args(union)}

    def structure(value: Any, _: Any) -> Any:
        table = dict(_expect(value, dict))
        tag = table.pop("kind", None)
        if not isinstance(tag, str) or tag not in members:
            raise BadKey("kind", unknown("kind", tag, members))
        return converter.structure(table, members[tag])

    return structure


def _faults(error: BaseException, key: Key) -> Iterator[tuple[Key, str]]:
    match error:
        case ClassValidationError():
            noted, others = error.group_exceptions()
            # A misspelt key also shows as a missing one, so extra keys are told first.
            for inner in others:
                yield from _faults(inner, key)
            for inner, note in noted:
                yield from _faults(inner, [*key, note.name])
        case _Below(__cause__=Exception() as inner):
            yield from _faults(inner, [*key, error.key])
        case ForbiddenExtraKeysError():
            extra = min(error.extra_fields)
            yield [*key, extra], unknown("key", extra, attrs.fields_dict(error.cl))
        case BadKey():
            yield [*key, error.key], str(error)
        case KeyError():
            yield key, "is missing"
        case _:
            yield key, str(error)


class TomlFile:
    """A parsed TOML file that can point at the line of any of its keys."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines = text.split("\n")
        try:
            self.data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
            found = re.match(r"line (\d+)", place)
            line = int(found[1]) if found else len(text.rstrip().split("\n"))
            raise FileError(name, line, f"not valid TOML: {cause}") from error

    def structure(self, converter: Converter, value: Any, kind: type[T], key: Key = ()) -> T:
        try:
            return converter.structure(value, kind)
        except (ClassValidationError, ValueError, _Below) as error:
            raise self.error(*next(_faults(error, key))) from error

    def error(self, key: Key, cause: str) -> FileError:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        return FileError(self.name, self.line_of(key), f"{path[1:]}: {cause}" if key else cause)

    def line_of(self, key: Key) -> int | None:
        """The line of the deepest part of `key` that is written in the file."""
        line = None
        for part in key:
            if isinstance(part, str):
                written = re.compile(rf"""(^|[\[{{,.])\s*["']?{re.escape(part)}["']?\s*[=.\]]""")
                line = self.find(written, line or 1) or line
        return line

    def find(self, pattern: re.Pattern[str], first: int = 1) -> int | None:
        numbered = enumerate(self.lines[first - 1 :], first)
        return next((number for number, text in numbered if pattern.search(text)), None)
