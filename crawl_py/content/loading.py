"""Reading the content tables, and checking that every id they mention exists."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args

import attrs

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Follower, Kit, Monster, Trail
from crawl_py.content.items import ItemKind
from crawl_py.content.magic import Cure, Effect, Fill, Inflict, Shape
from crawl_py.content.places import Branch, Spawn, Terrain
from crawl_py.core.dice import Formula
from crawl_py.core.errors import unknown
from crawl_py.core.schema import Key, TomlFile, strict_converter
from crawl_py.core.textfile import read_text

BUILT_IN = Path(__file__).with_name("data")

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

# Which fields hold ids, and of which table.
_REFERENCES: Mapping[type, Mapping[str, str]] = {
    Branch: {"parent": "branches", "wall": "terrain", "entrance": "terrain"},
    Cure: {"statuses": "statuses"},
    Fill: {"cloud": "clouds"},
    Follower: {"monster": "monsters"},
    Inflict: {"status": "statuses"},
    ItemKind: {"spells": "spells"},
    Kit: {"spells": "spells", "library": "spells"},
    Monster: {"spells": "spells", "resist_scale": "resistances"},
    Spawn: {"monster": "monsters"},
    Terrain: {"opens_to": "terrain", "closes_to": "terrain"},
    Trail: {"terrain": "terrain"},
}


@cache
def load_content(*extra: Path) -> Content:
    """The built-in tables, with the entries of the `extra` folders added or put in their place."""
    converter = strict_converter(Shape, Effect)
    tables: dict[str, dict[str, Any]] = {}
    sources: list[tuple[TomlFile, str, object]] = []
    for table in attrs.fields(Content):
        entries = tables[table.name] = {}
        kind = get_args(table.type)[1]
        paths = (folder / f"{table.name}.toml" for folder in (BUILT_IN, *extra))
        for file in (TomlFile(str(path), read_text(path)) for path in paths if path.exists()):
            for key, values in file.data.items():
                entries[key] = file.structure(
                    converter, _entry(file, key, values, kind), kind, [key]
                )
                sources.append((file, key, entries[key]))
    content = Content(**tables)
    for file, key, entry in sources:
        for place, cause in _broken_references(content, entry, [key]):
            raise file.error(place, cause)
    return content


def _entry(file: TomlFile, key: str, values: object, kind: type) -> dict[str, Any]:
    """An entry's values, with its id, and a name made from that unless it has its own."""
    if not _ID.fullmatch(key):
        raise file.error([key], "an id is lower-case words joined by hyphens")
    if not isinstance(values, dict):
        raise file.error([key], f"expected a table, headed [{key}]")
    named = {"name": key.replace("-", " ")} if "name" in attrs.fields_dict(kind) else {}
    return named | values | {"id": key}


def _broken_references(content: Content, value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    if isinstance(value, tuple | dict):
        for part, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _broken_references(content, member, [*key, part])
    elif attrs.has(type(value)) and not isinstance(value, Formula):
        yield from _broken_fields(content, value, key)
        for field in attrs.fields(type(value)):
            member = getattr(value, field.name)
            if member and not isinstance(member, str | int):
                yield from _broken_references(content, member, [*key, field.name])


def _broken_fields(content: Content, value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    for name, table in _REFERENCES.get(type(value), {}).items():
        held = getattr(value, name) or ()
        for word in (held,) if isinstance(held, str) else held:
            if word not in getattr(content, table):
                yield [*key, name], unknown("id", word, getattr(content, table))
    if isinstance(value, Monster | Terrain) and not re.fullmatch(r"[ -~]", value.glyph):
        yield [*key, "glyph"], "expected one printable ASCII character"
    if isinstance(value, Kit):
        for spec in value.items:
            try:
                content.item(spec)
            except ValueError as error:
                yield [*key, "items"], str(error)
