"""The letters of a shop's wares, and the shopping list that names wares by them."""

from collections.abc import Iterable
from string import ascii_letters

from crawl_py.content.items import Item
from crawl_py.core.records import frozen
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point


@frozen(order=True)
class Shelf:
    """Where one ware lies: its shop, and its letter there."""

    place: Place
    cell: Point
    letter: str


@frozen
class Shopping:
    """A hero's shopping list, and the shelves that the hero has emptied."""

    listed: tuple[Shelf, ...] = ()
    emptied: tuple[Shelf, ...] = ()

    def shelves(self, place: Place, cell: Point, wares: Iterable[Item]) -> dict[Shelf, Item]:
        """A shop's wares, in order. Each keeps its letter when others are sold."""
        shelves = (Shelf(place, cell, letter) for letter in ascii_letters)
        return dict(zip((s for s in shelves if s not in self.emptied), wares, strict=False))
