"""Entities are ids. Their components are frozen values, in one dict for each type."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve

C = TypeVar("C")
R = TypeVar("R")


class Entities:
    def __init__(self) -> None:
        self._tables: defaultdict[type, dict[int, Any]] = defaultdict(dict)
        self._digests: dict[type, dict[object, Any]] = {}

    def table(self, kind: type[C]) -> dict[int, C]:
        """All components of one type. Its order means nothing: rules iterate over `ids`."""
        return self._tables[kind]

    def digest(self, kind: type[C], summarise: Callable[[Mapping[int, C]], R]) -> R:
        """`summarise(table)`, worked out again only once a component of this type has changed."""
        known = self._digests.setdefault(kind, {})
        if summarise not in known:
            known[summarise] = summarise(self._tables[kind])
        summary: R = known[summarise]
        return summary

    def ids(self, kind: type) -> list[int]:
        return sorted(self._tables[kind])

    def has(self, entity: int, kind: type) -> bool:
        return entity in self._tables[kind]

    def get(self, entity: int, kind: type[C]) -> C:
        component: C = self._tables[kind][entity]
        return component

    def find(self, entity: int, kind: type[C]) -> C | None:
        component: C | None = self._tables[kind].get(entity)
        return component

    def parts(self, entity: int, kinds: tuple[type, ...]) -> list[Any]:
        """What `find` gives for each kind."""
        tables = self._tables
        return [tables[kind].get(entity) for kind in kinds]

    def put(self, entity: int, *components: object) -> None:
        for component in components:
            self._tables[type(component)][entity] = component
            self._digests.pop(type(component), None)

    def change(self, entity: int, kind: type, /, **changes: object) -> None:
        self.put(entity, evolve(self._tables[kind][entity], **changes))

    def drop(self, entity: int, kind: type) -> None:
        self._tables[kind].pop(entity, None)
        self._digests.pop(kind, None)

    def remove(self, entity: int) -> list[object]:
        """Take an entity out whole, and return its components."""
        self._digests.clear()
        return [table.pop(entity) for table in self._tables.values() if entity in table]

    def kinds(self) -> list[type]:
        return [kind for kind, table in self._tables.items() if table]
