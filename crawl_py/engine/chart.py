"""A level as a side remembers it."""

from collections.abc import Mapping

from attrs import frozen

from crawl_py.content.items import Item
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import Point


@frozen(eq=False)
class Chart:
    grid: Grid
    items: Mapping[Point, tuple[Item, ...]]
    wares: Mapping[Point, tuple[Item, ...]]  # Of the shops that have been entered.
