"""Hypothesis strategies for users' content, made from the types of the tables' own fields."""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import attrs
from hypothesis import strategies as st

from crawl_py.content import loading
from crawl_py.content.loading import TABLES
from crawl_py.core.dice import Formula
from crawl_py.core.words import tag_of

_NUMBERS = (1, 2, 3, 0, 5, 7, 9, 10, 20, 27, 50, 100, 200, 1000, 100_000, 10**6, -1, -4, -9, -1000)
_FORMULAS = ("1", "3", "2d6", "0", "P", "P/4", "r(2)", "a(9)", "9<P>", "1d(P/300)", "50", "999999")
_WORDS = ("x", "Old Tom", "", "{", "{0} {name}", "%s", "of", "the", "大きな鼠", "é", "w" * 60, "a.")
# The table whose ids a field of this name holds.
_IDS = {
    "monster": "monsters", "status": "statuses", "statuses": "statuses", "barred_by": "statuses",
    "cloud": "clouds", "becomes": "clouds", "parent": "branches", "resist_scale": "resistances",
    "opposes": "properties",
    **dict.fromkeys(("spells", "library", "ability"), "spells"),
    **dict.fromkeys(("items", "weapons", "loot", "spoils"), "items"),
    **dict.fromkeys(("terrain", "altar", "wall", "entrance", "opens_to", "closes_to"), "terrain"),
}  # fmt: skip


@cache
def built_in():
    return list(loading.read_folder(loading.BUILT_IN))


@cache
def _written(table):
    return {key: file.data[key] for file, key, entry in built_in() if type(entry) is TABLES[table]}


@st.composite
def entries(draw):
    """A table, an id, and a built-in entry with a few keys changed. The id is its own, or new."""
    table = draw(st.sampled_from([*TABLES, "spells", "spells", "monsters", "monsters", "items"]))
    key = draw(st.sampled_from(list(_written(table))))
    entry = deepcopy(_written(table)[key])
    for _ in range(draw(st.integers(1, 3))):
        _change(draw, entry, TABLES[table])
    return table, draw(st.sampled_from([key, key, "new", f"{key}-trap", "player"])), entry


@st.composite
def _pictures(draw, *, has_caster):
    width, height = (draw(st.sampled_from([1, 3, 3, 5, 7])) for _ in "xy")
    marks = draw(
        st.lists(st.sampled_from("x.oX"), min_size=width * height, max_size=width * height)
    )
    if has_caster:
        marks[draw(st.integers(0, len(marks) - 1))] = "@"
    return ["".join(marks[start : start + width]) for start in range(0, len(marks), width)]


@st.composite
def drawn_entries(draw):
    """A technique, or a spell with a picture or `by_distance`. Few random keys would make one."""
    aim = draw(st.sampled_from(["direction", "none", "cell", "by_distance", "technique"]))
    pictures = _pictures(has_caster=aim != "cell")
    if aim == "technique":
        key = draw(st.sampled_from([*_written("techniques"), "fighting"]))
        drawn = {"rows": draw(pictures), "diagonal": draw(pictures)}
        knockback = draw(st.integers(0, 7))
        return "techniques", key, {"name": "x", "description": "x", "knockback": knockback, **drawn}
    spell = deepcopy(draw(st.sampled_from(list(_written("spells").values()))))
    spell.pop("by_distance", None)
    if aim == "by_distance":
        spell["by_distance"] = draw(_values(str, "by_distance"))
        spell["shape"] = draw(st.sampled_from(_shapes_by_distance()))
    else:
        spell["shape"] = {"kind": "pattern", "aim": aim, "rows": draw(pictures)}
        if aim == "cell":
            spell["shape"]["range"] = draw(_values(Formula, "range"))
        if aim != "none" and draw(st.booleans()):
            spell["shape"]["diagonal"] = draw(pictures)
    return "spells", f"drawn-{aim.replace('_', '-')}", spell


def _shapes_by_distance():
    return [spell["shape"] for spell in _written("spells").values() if "by_distance" in spell]


def _change(draw, record, kind):
    if not _fields(kind):
        return None
    field = draw(st.sampled_from(_fields(kind)))
    held, inner = record.get(field.name), _present(field.type)
    while isinstance(held, list | dict) and held and draw(st.booleans()):
        if get_origin(inner) is tuple:
            held, inner = draw(st.sampled_from(held)), get_args(inner)[0]
        elif get_origin(inner) is Mapping:
            held, inner = draw(st.sampled_from(list(held.values()))), get_args(inner)[1]
        else:
            members = {tag_of(member): member for member in get_args(inner)}
            return _change(draw, held, members.get(held.get("kind"), inner))
    if field.name in record and draw(st.integers(0, 5)) == 5:
        del record[field.name]
    else:
        record[field.name] = deepcopy(draw(_values(field.type, field.name)))
    return None


def _fields(kind):
    return [field for field in attrs.fields(kind) if field.name != "id"]


def _present(kind):
    parts = get_args(kind)
    return reduce(or_, [p for p in parts if p is not NoneType]) if NoneType in parts else kind


@cache
def _values(kind, name):
    kind = _present(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if name in ("rows", "diagonal"):
        return _pictures(has_caster=True) | _pictures(has_caster=False)
    if name == "by_distance":
        return st.text("oxX", min_size=1, max_size=9)
    if origin is tuple:
        return st.lists(_values(parts[0], name), max_size=3)
    if origin is Mapping:
        return st.dictionaries(_values(parts[0], name), _values(parts[1], name), max_size=3)
    if origin in (Union, UnionType):
        return st.one_of([_records(member, kind=st.just(tag_of(member))) for member in parts])
    if origin is Literal:
        return st.sampled_from(parts)
    simple = {bool: (True, False), int: _NUMBERS, Formula: _FORMULAS, str: _words(name)}
    return st.sampled_from(simple[kind]) if kind in simple else _records(kind)


def _words(name):
    if name == "kits":
        return "dungeon", "nest"
    if name not in _IDS:
        return _WORDS
    ids = [*_written(_IDS[name]), "new"]
    if _IDS[name] == "items":
        ids += [f"{key} {how}" for key in ids[::3] for how in ("q:9999", "plus:99", "ego:venom")]
    return ids


def _records(record, /, **tag):
    needed, optional = tag, {}
    for field in _fields(record):
        keys = needed if field.default is attrs.NOTHING else optional
        keys[field.name] = _values(field.type, field.name)
    return st.fixed_dictionaries(needed, optional=optional)


def write(folder, entries):
    folder.mkdir(exist_ok=True)
    for table in TABLES:
        chosen = {key: entry for its_table, key, entry in entries if its_table == table}
        lines = (f"{key} = {_toml(entry)}\n" for key, entry in chosen.items())
        (folder / f"{table}.toml").write_text("".join(lines), encoding="utf-8")


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
