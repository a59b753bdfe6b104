"""A world's JSON, with each of the descriptions that monsters have in common written once.

Those are half of a large save, and 670 monsters have under 200 between them.
"""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Any

from attrs import fields

from crawl_py.core.plain import plain, plain_table, to_json
from crawl_py.core.words import tag_of
from crawl_py.engine.components import Identity, Stats
from crawl_py.engine.saving import dump_unpeopled, levels_in_order
from crawl_py.engine.store import Entities
from crawl_py.engine.world import World

_BUT_RESIST = attrgetter(*(field.name for field in fields(Stats) if field.name != "resist"))
# Components with equal keys have the same JSON.
_KEYS: dict[type, Callable[[Any], Hashable]] = {
    Identity: lambda identity: identity,
    Stats: lambda stats: (_BUT_RESIST(stats), *stats.resist.items()),
}


def world_json(world: World) -> str:
    """The same text as `to_json(dump_world(world))`."""
    levels = levels_in_order(world)
    written: dict[Hashable, str] = {}
    head, *tails = to_json(dump_unpeopled(world)).split('"entities":{}', len(levels))
    filled = (
        f'"entities":{_entities_json(level.entities, written)}{tail}'
        for level, tail in zip(levels, tails, strict=True)
    )
    return "".join([head, *filled])


def _entities_json(entities: Entities, written: dict[Hashable, str]) -> str:
    def once(component: object) -> str:
        key = _KEYS[type(component)](component)
        return written.get(key) or written.setdefault(key, to_json(plain(component)))

    def table_json(kind: type) -> str:
        table: dict[int, object] = entities.table(kind)
        if kind in _KEYS:
            return _object((entity, once(table[entity])) for entity in sorted(table))
        return to_json(plain_table(table, kind))

    return _object((tag_of(k), table_json(k)) for k in sorted(entities.kinds(), key=tag_of))


def _object(members: Iterable[tuple[int | str, str]]) -> str:
    return "{" + ",".join([f'"{name}":{text}' for name, text in members]) + "}"
