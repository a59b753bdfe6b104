"""Prizes: the items of a vault from which a hero may take only those on one cell."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.core.words import listed
from crawl_py.geometry.point import Point

Piles = Mapping[Point, tuple[Item, ...]]


def prizes_in(piles: Piles, choice: int) -> dict[Point, tuple[Item, ...]]:
    """`choice` is the number that they share as `Item.prize`."""
    found = {cell: tuple(i for i in pile if i.prize == choice) for cell, pile in piles.items()}
    return {cell: found[cell] for cell in sorted(found) if found[cell]}


def prize_names(content: Content, prizes: tuple[Item, ...]) -> str:
    """For a sentence that says what they are."""
    return listed(content.item_name(evolve(item, prize=0)) for item in prizes)
