"""Reading the tables, and checking that every id they mention exists."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import attrs

from crawl_py.core.dice import Formula
from crawl_py.core.errors import unknown
from crawl_py.core.plain import to_json
from crawl_py.core.recorded_tables import cached_by_tables, table_file, tables_under
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, Key, TomlFile
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables import schema
from crawl_py.delve.tables.rolls import check_cover
from crawl_py.delve.tables.schema import Content, Place, Shape

BUILT_IN = Path(__file__).parents[1] / "data"

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LOCAL = ("foes", "traps", "features", "zones", "tables", "scripts")
_CARRIED = ("items", "conditions")
_NEEDED = {
    "tables": ("rooms", "corridors", "wanderers", "treasure", "search", "doors", "help"),
    "scripts": ("rest",),
    "foes": ("turned-werewolf",),
}
_NEEDED_RANKS = ("minion", "boss")

# Which fields hold ids, and of what.
_REFERENCES: Mapping[type, Mapping[str, str]] = {
    fx.Cure: {"conditions": "conditions"},
    fx.Do: {"script": "scripts"},
    fx.Enter: {"zone": "zones"},
    fx.Find: {"feature": "features"},
    fx.Gain: {"item": "items"},
    fx.Give: {"condition": "conditions"},
    fx.Meet: {"foe": "foes", "rank": "ranks"},
    fx.Roll: {"table": "tables"},
    fx.Trap: {"trap": "traps", "guards": "tables"},
    schema.Calling: {"kit": "items", "powers": "powers", "skills": "skills"},
    schema.Condition: {"barred_by": "conditions", "leaves": "conditions"},
    schema.FoeKind: {"hates": "classes", "provoked_by": "marks"},
    schema.Item: {"casts": "powers"},
    schema.Talent: {"classes": "classes", "powers": "powers"},
    schema.Zone: {"contents": "tables"},
}


@frozen
class _Source:
    """Part of a file, and the one place where it is used, if it is not used in all."""

    file: TomlFile
    key: Key
    value: object
    place: str | None = None


@cached_by_tables()
def load_content(folder: Path = BUILT_IN) -> Content:
    tables: dict[str, Any] = {}
    sources = []
    for name, kind in get_type_hints(Content).items():
        if name not in ("shapes", "places"):
            file = table_file(folder / f"{name}.toml")
            tables[name] = file.structure(file.data, kind)
            sources.append(_Source(file, [], tables[name]))

    file = table_file(folder / "common.toml")
    common = file.structure({"name": "", "order": 0} | file.data, Place)
    sources.append(_Source(file, [], common))
    common, places = _with_plots(common, tables["plots"]), {}
    for path in sorted((folder / "places").glob("*.toml")):
        file = table_file(path)
        place = file.structure(file.data, Place)
        sources.append(_Source(file, [], place, path.stem))
        bestiary = table_file(folder / "foes" / path.name)
        foes = bestiary.structure(bestiary.data, get_type_hints(Place)["foes"])
        sources.append(_Source(bestiary, [], foes, path.stem))
        place = attrs.evolve(place, foes=foes)
        for name in _CARRIED:
            for key, entry in getattr(place, name).items():
                if tables[name].setdefault(key, entry) is not entry:
                    raise file.error([name, key], "another file has this id")
                sources.append(_Source(file, [name, key], entry))
        shared: dict[str, Any] = {
            name: {**getattr(common, name), **getattr(place, name)} for name in _LOCAL
        }
        places[path.stem] = attrs.evolve(place, **shared)
        _check_place(file, bestiary, places[path.stem])

    ordered = dict(sorted(places.items(), key=lambda pair: pair[1].order))
    content = Content(**tables, shapes=_shapes(folder), places=ordered)
    _check_references(content, sources)
    _check_sense(content, sources)
    return content


@cache
def tables_json() -> str:
    return to_json(tables_under(BUILT_IN))


def _with_plots(common: Place, plots: Mapping[str, schema.Plot]) -> Place:
    villains = {key: plot.villain for key, plot in plots.items() if plot.villain}
    finales = {key: plot.finale for key, plot in plots.items() if plot.finale}
    foes, features = {**common.foes, **villains}, {**common.features, **finales}
    return attrs.evolve(common, foes=foes, features=features)


def _shapes(folder: Path) -> tuple[Shape, ...]:
    file = table_file(folder / "shapes.toml")
    shapes = file.structure(file.data.get("shapes"), tuple[Shape, ...], ["shapes"])
    try:
        check_cover("shapes", "d66", (shape.roll for shape in shapes))
    except BadKey as error:
        raise file.error(error.path, str(error)) from error
    return shapes


def _ranks(place: Place) -> list[str]:
    return [foe.rank for foe in place.foes.values() if not foe.rare]


def _check_place(file: TomlFile, bestiary: TomlFile, place: Place) -> None:
    for table, keys in _NEEDED.items():
        for key in keys:
            if key not in getattr(place, table):
                raise file.error([table, key], "is missing")
    for rank in _NEEDED_RANKS:
        if rank not in _ranks(place):
            raise bestiary.error([], f"needs a {rank} that is not rare")
    if not place.traps:
        raise file.error(["traps"], "is missing")


def _check_references(content: Content, sources: list[_Source]) -> None:
    known = {key: _ids(content, place) for key, place in content.places.items()}
    for source in sources:
        for key, value in walk(source.value, source.key):
            for name in value if isinstance(value, Mapping) else ():
                if not _ID.fullmatch(name):
                    raise source.file.error([*key, name], "an id is lower case, with hyphens")
            for field, table in _REFERENCES.get(type(value), {}).items():
                named = getattr(value, field) or ()
                for name in [named] if isinstance(named, str) else named:
                    for place in [source.place] if source.place else known:
                        if name not in known[place][table]:
                            cause = unknown("id", name, known[place][table])
                            raise source.file.error([*key, field], f"{cause} ({place}'s {table})")


def _check_sense(content: Content, sources: list[_Source]) -> None:
    """What can be checked only once every id is known to exist."""
    for source in sources:
        if isinstance(source.value, Place):
            users = [content.places[source.place]] if source.place else content.places.values()
            for place in users:
                for name in source.value.scripts:
                    if name in _scripts_run(place, name, set()):
                        raise source.file.error(["scripts", name], "runs itself, so may never end")
        elif source.value is content.classes:
            for name, calling in content.classes.items():
                slots = [content.items[key].slot for key in calling.kit]
                if "weapon" not in slots or None in slots:
                    raise source.file.error([name, "kit"], "needs a weapon, and holds only gear")


def _scripts_run(place: Place, name: str, found: set[str]) -> set[str]:
    for _, effect in walk(place.scripts[name]):
        if isinstance(effect, fx.Do) and effect.script not in found:
            found.add(effect.script)
            _scripts_run(place, effect.script, found)
    return found


def _ids(content: Content, place: Place) -> dict[str, set[str]]:
    return {
        **{
            name: set(getattr(content, name)) for name in ("classes", "powers", "skills", *_CARRIED)
        },
        **{name: set(getattr(place, name)) for name in _LOCAL},
        "ranks": set(_ranks(place)),
        "marks": {value.mark for _, value in walk(place) if isinstance(value, fx.Mark)},
    }


def walk(value: object, key: Key = ()) -> Iterator[tuple[Key, object]]:
    """A value and every table, list and entry within it, each with its key."""
    parts: Mapping[Any, object]
    if isinstance(value, Mapping):
        parts = value
    elif isinstance(value, tuple):
        parts = dict(enumerate(value))
    elif attrs.has(kind := type(value)) and not isinstance(value, Formula):
        parts = {field.name: getattr(value, field.name) for field in attrs.fields(kind)}
    else:
        return
    yield key, value
    for name, part in parts.items():
        if part and not isinstance(part, str | int):
            yield from walk(part, [*key, name])
