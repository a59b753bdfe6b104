"""The saved shape of a mode, as lines of text that change whenever a stored file would."""

import json
from collections.abc import Iterator
from enum import Enum
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from unittest.mock import patch

import attrs

from crawl_py.core import plain
from crawl_py.core.dice import Formula
from crawl_py.engine.playable import Playable
from crawl_py.storage.replays import Stretch
from crawl_py.storage.snapshot import Bookmark


def shape_of(game: Playable) -> str:
    """Every class that a file can hold, even those of which this game has none yet."""
    keys = [f"state: {', '.join(game.state())}", f"story: {', '.join(game.story())}"]
    return "\n".join([*keys, *sorted(_stored_classes(game).values()), ""])


def words_of(game: Playable) -> str:
    """The members of each stored Literal. Adding one changes no old file, so it is no new shape."""
    lines = set()
    for kind in _stored_classes(game):
        for name, hint in _fields(kind).items():
            lines.update(f"{kind.__name__}.{name}: {word}" for word in _literals(hint))
    return "\n".join([*sorted(lines), ""])


def _literals(hint: Any) -> Iterator[object]:
    if get_origin(hint) is Literal:
        yield from get_args(hint)
    else:
        for member in get_args(hint):
            yield from _literals(member)


def _stored_classes(game: Playable) -> dict[type, str]:
    roots = [game.setup_type, Bookmark, Stretch, type(game.shown()), *game.commands]
    roots += _classes_restored(game)
    if world := getattr(game, "world", None):
        roots += world.rules.book.saved_types
    found: dict[type, str] = {}
    for root in roots:
        _describe(root, found)
    return found


def _classes_restored(game: Playable) -> list[Any]:
    converter, kinds = plain._converter(), []

    class Spy:
        def __getattr__(self, name):
            return getattr(converter, name)

        def structure(self, data, kind):
            kinds.append(kind)
            return converter.structure(data, kind)

    stored = json.loads(plain.to_json([game.state(), game.story()]))
    with patch.object(plain, "_converter", Spy):
        game.restore(game.setup, *stored)
    return kinds


def _describe(kind: Any, found: dict[type, str]) -> None:
    members = list(get_args(kind))
    if isinstance(kind, type) and kind not in found and kind is not Formula:  # Stored as its text.
        if issubclass(kind, Enum):
            found[kind] = f"{kind.__name__}: {[member.value for member in kind]}"
        elif fields := _fields(kind):
            members = list(fields.values())
            words = (f"{name}: {_spelled(hint)}" for name, hint in fields.items())
            found[kind] = f"{kind.__name__}({', '.join(words)})"
        elif attrs.has(kind):
            found[kind] = f"{kind.__name__}()"
    for member in members:
        _describe(member, found)


def _spelled(hint: Any) -> str:
    """The same in any Python, wherever its classes live and however its choices are ordered."""
    origin, members = get_origin(hint), [_spelled(member) for member in get_args(hint)]
    if origin is Literal:
        return "Literal"
    if origin in (Union, UnionType):
        return " | ".join(sorted(set(members)))
    if origin:
        return f"{origin.__name__}[{', '.join(members)}]"
    return "..." if hint is ... else getattr(hint, "__name__", repr(hint))


def _fields(kind: type) -> dict[str, Any]:
    if attrs.has(kind):
        names = [field.name for field in plain.stored_fields(kind)]
    else:
        names = getattr(kind, "_fields", ())
    hints = get_type_hints(kind) if names else {}
    return {name: hints[name] for name in names}


def outline(data: Any, path: str = "") -> Iterator[str]:
    """The path and JSON type of each value. It covers what is saved by hand, with no class."""
    yield f"{path}: {type(data).__name__}"
    if isinstance(data, dict):
        for key, value in data.items():
            yield from outline(value, f"{path}/{key}")
    elif isinstance(data, list):
        for value in data:
            yield from outline(value, f"{path}/*")
