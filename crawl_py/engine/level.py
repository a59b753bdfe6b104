"""One level: its terrain, its entities, and what each side remembers of it."""

from typing import Any, Self

import numpy as np
from attrs import evolve, field, setters

from crawl_py.content.items import Item
from crawl_py.content.terms import Colour
from crawl_py.core.records import define
from crawl_py.engine.components import Position, Stats
from crawl_py.engine.features import Cloud, Corpse, Link, Patch, Place, Storefront
from crawl_py.engine.grid import Codes, Grid
from crawl_py.engine.store import Entities
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import Mask


@define(eq=False)
class Memory:
    """The map as a side remembers it. Magic mapping adds `terrain` that is not yet `surveyed`."""

    terrain: Codes
    surveyed: Mask
    items: dict[Point, tuple[Item, ...]] = field(factory=dict)
    in_view: tuple[int, ...] = ()
    # The grid's revision at the last look from each cell. Another look would show nothing new.
    looked_from: dict[Point, int] = field(factory=dict)  # Not saved.

    def copy(self) -> "Memory":
        arrays = self.terrain.copy(), self.surveyed.copy()
        return Memory(*arrays, dict(self.items), self.in_view, dict(self.looked_from))

    @classmethod
    def blank(cls, grid: Grid) -> Self:
        return cls(np.zeros_like(grid.codes), np.zeros(grid.codes.shape, dtype=np.bool_))


@define(eq=False)
class Level:
    place: Place
    grid: Grid
    entities: Entities = field(factory=Entities, on_setattr=setters.frozen)  # World has it too.
    items: dict[Point, tuple[Item, ...]] = field(factory=dict)
    links: dict[Point, Link] = field(factory=dict)
    clouds: dict[Point, Cloud] = field(factory=dict)
    patches: dict[Point, Patch] = field(factory=dict)
    tints: dict[Point, Colour] = field(factory=dict)  # Colours that a vault gave to terrain.
    corpses: dict[Point, Corpse] = field(factory=dict)
    shops: dict[Point, tuple[Item, ...]] = field(factory=dict)
    storefronts: dict[Point, Storefront] = field(factory=dict)  # Those that vaults describe.
    no_teleports: frozenset[Point] = frozenset()  # Where vaults let nobody land at random.
    no_monsters: frozenset[Point] = frozenset()  # Where they let none be placed at random.
    memories: dict[str, Memory] = field(factory=dict)
    left_at: int = 0

    # Derived, and so not saved: the tangible creature on each cell, cached path maps, and each
    # creature's cached `Figure`, with the components that it was made from.
    bodies: dict[Point, int] = field(factory=dict, init=False)
    paths: dict[Any, Any] = field(factory=dict, init=False)
    figures: dict[int, tuple[list[Any], Any]] = field(factory=dict, init=False)

    def copy(self) -> "Level":
        tables = ("items", "links", "clouds", "patches", "tints", "corpses", "shops", "storefronts")
        level = evolve(
            self,
            grid=self.grid.copy(),
            entities=self.entities.copy(),
            memories={side: memory.copy() for side, memory in self.memories.items()},
            **{name: getattr(self, name).copy() for name in tables},
        )
        level.bodies, level.paths, level.figures = (
            self.bodies.copy(), self.paths.copy(), self.figures.copy()
        )  # fmt: skip
        return level

    def memory(self, side: str) -> Memory:
        if side not in self.memories:
            self.memories[side] = Memory.blank(self.grid)
        return self.memories[side]

    def put(self, entity: int, cell: Point) -> None:
        self.vacate(entity)
        self.entities.put(entity, Position(cell))
        if "intangible" not in self.entities.get(entity, Stats).traits:
            self.bodies[cell] = entity

    def vacate(self, entity: int) -> None:
        position = self.entities.find(entity, Position)
        if position and self.bodies.get(position.cell) == entity:
            del self.bodies[position.cell]

    def remove(self, entity: int) -> list[object]:
        self.vacate(entity)
        self.figures.pop(entity, None)
        return self.entities.remove(entity)

    def add_item(self, cell: Point, item: Item) -> None:
        self.items[cell] = (*self.items.get(cell, ()), item)

    def set_items(self, cell: Point, items: tuple[Item, ...]) -> None:
        if items:
            self.items[cell] = items
        else:
            self.items.pop(cell, None)
