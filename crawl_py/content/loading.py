"""Reading the content tables, and checking that every id they mention exists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_args, get_origin

import attrs

from crawl_py.content.brains import BoundBrain
from crawl_py.content.branches import Branch, Ground, Spawn, UniqueSpawn
from crawl_py.content.catalogue import Content
from crawl_py.content.combinations import Combination
from crawl_py.content.creatures import Follower, Monster, Trail
from crawl_py.content.gods import Boon, God
from crawl_py.content.ids import NAMED_IDS
from crawl_py.content.items import ANY_ARTEFACT, ItemKind
from crawl_py.content.magic import Cure, Fill, Inflict, Spell, Summon
from crawl_py.content.origins import Kit
from crawl_py.content.patterns import MarkedPattern
from crawl_py.content.places import CloudKind, GivingWay, Terrain
from crawl_py.content.portals import Shift
from crawl_py.content.ranks import Plight
from crawl_py.content.refinements import Refinement
from crawl_py.content.shapes import Fringe, Ring
from crawl_py.content.techniques import TechniqueKind
from crawl_py.content.tricks import Footing, Signature
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.dice import Formula
from crawl_py.core.errors import FileError, near_misses, unknown
from crawl_py.core.leniency import is_strict, lenient
from crawl_py.core.memo import Memo
from crawl_py.core.plain import to_json
from crawl_py.core.schema import Key, Source, TomlFile
from crawl_py.core.textfile import read_text

with deferred_imports():
    from crawl_py.content import checks

BUILT_IN = Path(__file__).with_name("data")
_BOUND = get_args(BoundBrain)
_LEAVES = (str, int, Formula)

TABLES = {
    field.name: get_args(field.type)[1]
    for field in attrs.fields(Content)
    if get_origin(field.type) is Mapping
}
_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

# Which fields hold ids, and of which table.
_REFERENCES: Mapping[type, Mapping[str, str]] = {
    Boon: {"ability": "spells", "storm": "spells", "spells": "spells", "barred_by": "statuses"},
    God: {"altar": "terrain"},
    Branch: {
        "parent": "branches",
        "instead_of": "branches",
        "wall": "terrain",
        "entrance": "terrain",
    },
    CloudKind: {"becomes": "clouds"},
    Combination: {"terrain": "terrain", "clouds": "clouds", "becomes": "terrain"},
    Cure: {"statuses": "statuses"},
    Fill: {"cloud": "clouds"},
    Follower: {"monster": "monsters"},
    Footing: {"status": "statuses", "on": "terrain", "beside": "monsters"},
    Fringe: {"terrain": "terrain"},
    GivingWay: {"terrain": "terrain"},
    Ground: {"terrain": "terrain"},
    UniqueSpawn: {"monster": "monsters"},
    Inflict: {"status": "statuses"},
    ItemKind: {"spells": "spells"},
    Kit: {"spells": "spells", "library": "spells"},
    MarkedPattern: {"leaves": "terrain"},
    Monster: {"spells": "spells", "resist_scale": "resistances"},
    Plight: {"status": "statuses"},
    Refinement: {"spell": "spells", "techniques": "techniques", "excludes": "refinements"},
    Ring: {"terrain": "terrain"},
    Shift: {"gates": "terrain"},
    Signature: {"leaves": "terrain", "cloud": "clouds"},
    Summon: {"monster": "monsters"},
    Spawn: {"monster": "monsters"},
    Terrain: {"opens_to": "terrain", "closes_to": "terrain"},
    Trail: {"terrain": "terrain"},
}
# Which fields hold items, as kits write them.
_ITEM_FIELDS: Mapping[type, tuple[str, ...]] = {
    Boon: ("items", "weapons"),
    Branch: ("prizes",),
    Kit: ("items",),
    Monster: ("loot", "spoils"),
}


@Memo
def load_content(*extra: Path) -> Content:
    """The built-in tables, with the entries of the `extra` folders added or put in their place."""
    return checked_content(_sources(extra), extra)


@Memo
def load_unchecked_content(*extra: Path) -> Content:
    """For a saved game that is older than `checks`, whose content may not pass them."""
    with lenient():
        return attrs.evolve(assembled_content(_sources(extra), extra), skips_checks=True)


def _sources(extra: tuple[Path, ...]) -> list[Source]:
    for folder in extra:
        _check_folder(folder)
    return [source for folder in (BUILT_IN, *extra) for source in read_folder(folder)]


def read_folder(folder: Path) -> Iterator[Source]:
    """Its entries, each well formed by itself."""
    paths = _visible(folder)
    for table, kind in TABLES.items():
        for path in _files(paths, table):
            yield from _entries_in(str(path), read_text(path), kind, is_strict())


@lru_cache(maxsize=512)
def _entries_in(name: str, text: str, kind: type, _strictly: bool) -> tuple[Source, ...]:
    """Kept, since the built-in files are read again for each set of a user's folders."""
    file = TomlFile(name, text)
    return tuple(
        (file, key, file.structure(_entry(file, key, values, kind), kind, [key]))
        for key, values in file.data.items()
    )


def checked_content(sources: Sequence[Source], folders: tuple[Path, ...]) -> Content:
    sources = _in_force(sources)
    checks.check_playable(content := _assemble(sources, folders), sources)
    return content


def assembled_content(sources: Sequence[Source], folders: tuple[Path, ...]) -> Content:
    """Every id in it exists, but it has not been through `checks`."""
    return _assemble(_in_force(sources), folders)


def _in_force(sources: Sequence[Source]) -> list[Source]:
    """A spell or a technique that is replaced loses the refinements that were made for it alone."""
    kept: list[Source] = []
    earlier: dict[tuple[type, str], object] = {}
    for source in sources:
        _, key, entry = source
        if isinstance(entry, Spell | TechniqueKind):
            if earlier.get((type(entry), key), entry) != entry:
                kept = [each for each in kept if not _is_made_for(each[2], entry)]
            earlier[type(entry), key] = entry
        kept.append(source)
    return kept


def _is_made_for(entry: object, subject: Spell | TechniqueKind) -> bool:
    if not isinstance(entry, Refinement):
        return False
    return entry.subjects == (subject.id,) and bool(entry.spell) == isinstance(subject, Spell)


def _assemble(sources: Sequence[Source], folders: tuple[Path, ...]) -> Content:
    """A later entry takes the place of an earlier one with its id."""
    tables: dict[str, Any] = {}
    written = {}
    for table, kind in TABLES.items():
        own = [(file, key, entry) for file, key, entry in sources if type(entry) is kind]
        tables[table] = {key: entry for _, key, entry in own}
        written[table] = {key: _entry(file, key, file.data[key], kind) for file, key, _ in own}
    content = Content(**tables, folders=folders, tables_json=to_json(written))
    # A user's entries were read last. They go first, since a fault may spread to built-in ones.
    for file, key, value in reversed(sources):
        for place, cause in _broken_references(content, value, [key]):
            raise file.error(place, cause)
    for table, ids in NAMED_IDS.items():
        if missing := [name for name in ids if name not in tables[table]]:
            raise FileError(BUILT_IN, None, f"{table} lacks {missing[0]!r}, which the rules name")
    return content


def table_files(folder: Path) -> list[Path]:
    """Those that `read_folder` reads."""
    paths = _visible(folder)
    return [path for table in TABLES for path in _files(paths, table)]


def _files(paths: list[Path], table: str) -> list[Path]:
    """Names may be in any case, as they may on Windows and macOS."""
    inner = (p for path in paths if path.name.lower() == table for p in _visible(path))
    alone = (path for path in paths if path.stem.lower() == table)
    return [path for path in (*alone, *inner) if path.suffix.lower() == ".toml"]


def _visible(folder: Path) -> list[Path]:
    """Editors and archivers leave hidden files, such as `.#a.toml` and `._a.toml`."""
    return sorted(path for path in folder.glob("*") if not path.name.startswith("."))


def _check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise FileError(folder, None, "is not a folder of content")
    paths = _visible(folder)
    for path in paths if is_strict() else ():
        # Scenes may lie beside the tables, but a near miss is a table that would go unread.
        name = path.name.lower()
        if name.endswith(".toml.txt") and name.partition(".")[0] in TABLES:
            raise FileError(path, None, f"would go unread; name it {path.stem}")
        is_toml = name.endswith(".toml") or any(path.glob("*.toml"))
        stem = name.removesuffix(".toml")
        if is_toml and stem not in TABLES and near_misses(stem, TABLES, cutoff=0.8):
            raise FileError(path, None, unknown("table", path.stem, TABLES))
    if not any(_files(paths, table) for table in TABLES) and not any(folder.rglob("*.des")):
        raise FileError(folder, None, "holds no content, such as spells.toml or a .des file")


def _entry(file: TomlFile, key: str, values: object, kind: type) -> dict[str, Any]:
    """An entry's values, with its id, and a name made from that unless it has its own."""
    if not _ID.fullmatch(key):
        raise file.error([key], "an id is lower-case words joined by hyphens")
    if not isinstance(values, dict):
        raise file.error([key], f"expected a table, headed [{key}]")
    named = {"name": key.replace("-", " ")} if "name" in _field_names(kind) else {}
    if isinstance(description := values.get("description"), str):
        values = values | {"description": " ".join(description.split())}  # It may span lines.
    return named | values | {"id": key}


def _broken_references(content: Content, value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    members: Iterable[tuple[str | int, Any]] = ()
    if isinstance(value, dict):
        members = value.items()
    elif isinstance(value, tuple):
        members = enumerate(value)
    elif names := _field_names(value.__class__):
        yield from _broken_fields(content, value, key)
        members = [(name, getattr(value, name)) for name in names]
    for part, member in members:
        if member and not isinstance(member, _LEAVES):
            yield from _broken_references(content, member, [*key, part])


@cache
def _field_names(kind: type) -> list[str]:
    return list(attrs.fields_dict(kind)) if attrs.has(kind) else []


def _misplaced_brains(content: Content, value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    if isinstance(value, Monster):
        owner = "battlesphere" if value.brain == "sphere" else value.brain
        is_excused = "conjured" in value.traits and not is_strict()
        if value.brain in _BOUND and value.id != owner and not is_excused:
            yield [*key, "brain"], f"the brain {value.brain!r} needs rules of its own to place it"
    elif isinstance(value, Follower | UniqueSpawn | Spawn | Summon):
        placed = content.monsters.get(value.monster)
        if placed and placed.brain in _BOUND:
            yield [*key, "monster"], f"only its own rules can place the monster {placed.id!r}"


def _broken_fields(content: Content, value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    for name, table in _REFERENCES.get(type(value), {}).items():
        held = getattr(value, name)
        for word in (held,) if isinstance(held, str) else held or ():
            if word not in getattr(content, table) and (word or is_strict()):
                yield [*key, name], unknown("id", word, getattr(content, table))
    if isinstance(value, Monster | Terrain) and not re.fullmatch(r"[ -~]", value.glyph):
        yield [*key, "glyph"], "expected one printable ASCII character"
    yield from _misplaced_brains(content, value, key)
    for name in _ITEM_FIELDS.get(type(value), ()):
        for spec in getattr(value, name):
            try:
                if spec != ANY_ARTEFACT or isinstance(value, Kit | Branch):
                    content.item(spec)
            except ValueError as error:
                yield [*key, name], str(error)
