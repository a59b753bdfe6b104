"""Entities are ids. Their components are frozen values, in one dict for each type."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from crawl_py.core.plain import Table
from crawl_py.core.words import tag_of

C = TypeVar("C")
R = TypeVar("R")


class Entities:
    def __init__(self) -> None:
        self._tables: defaultdict[type, dict[int, Any]] = defaultdict(dict)
        self.present: frozenset[type] = frozenset()  # The types of which there is any component.
        self._results: dict[object, Any] = {}  # Summaries, and what is `derived`.
        self._made_from: dict[type, set[object]] = {}  # The results that each type outdates.
        self._changed: set[type] = set()  # Since `copy_tables` was last called.
        self._copies: Table[str, Table[int, Any]] = Table()

    def copy(self) -> "Entities":
        entities = Entities()
        entities.present = self.present
        for kind, table in self._tables.items():
            entities.put_all(kind, table)
        return entities

    def table(self, kind: type[C]) -> Mapping[int, C]:
        """All components of one type, to read. Its order means nothing: rules go by `ids`."""
        return self._tables[kind]

    def summary(self, kind: type[C], summarise: Callable[[Mapping[int, C]], R]) -> R:
        """`summarise(table)`, worked out again only once a component of this type has changed."""
        key = summarise, kind
        if key not in self._results:
            self._keep(key, (kind,), summarise(self._tables[kind]))
        summary: R = self._results[key]
        return summary

    def joint_summary(self, kinds: tuple[type, ...], summarise: Callable[..., R]) -> R:
        """As `summary`, of several tables."""
        key = summarise, kinds
        if key not in self._results:
            self._keep(key, kinds, summarise(*map(self.table, kinds)))
        summary: R = self._results[key]
        return summary

    def derived(
        self, entity: int, kinds: tuple[type, ...], derive: Callable[..., R], *others: object
    ) -> R:
        """`derive(*others, *parts)`, worked out again only once one of these types has changed."""
        key = derive, entity, kinds, others
        if (result := self._results.get(key)) is None:
            result = derive(*others, *self.parts(entity, kinds))
            self._keep(key, kinds, result)
        return result

    def _keep(self, key: object, kinds: tuple[type, ...], result: object) -> None:
        self._results[key] = result
        for kind in kinds:
            self._made_from.setdefault(kind, set()).add(key)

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
            kind = type(component)
            self._tables[kind][entity] = component
            self._note_change(kind)

    def put_all(self, kind: type[C], components: Mapping[int, C]) -> None:
        self._tables[kind].update(components)
        self._note_change(kind)

    def change(self, entity: int, kind: type, /, **changes: object) -> None:
        self.put(entity, evolve(self._tables[kind][entity], **changes))

    def drop(self, entity: int, kind: type) -> None:
        if self._tables[kind].pop(entity, None) is not None:
            self._note_change(kind)

    def remove(self, entity: int) -> list[object]:
        """Take an entity out whole, and return its components."""
        components = [table.pop(entity) for table in self._tables.values() if entity in table]
        for component in components:
            self._note_change(type(component))
        return components

    def _note_change(self, kind: type) -> None:
        for key in self._made_from.pop(kind, ()):
            self._results.pop(key, None)
        self._changed.add(kind)
        if (kind in self.present) != bool(self._tables[kind]):
            self.present ^= {kind}

    def copy_tables(self) -> Table[str, Table[int, Any]]:
        """By the tag of their type. A table that has not changed is the same copy as last time."""
        if self._changed:
            copies = self._copies = Table(self._copies)
            for kind in self._changed:
                if table := self._tables[kind]:
                    copies[tag_of(kind)] = Table(table)
                else:
                    copies.pop(tag_of(kind), None)
            self._changed.clear()
        return self._copies
