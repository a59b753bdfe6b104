"""Mirroring and rotating a vault."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple, TypeVar

from crawl_py.geometry.point import Point
from crawl_py.vaults.model import PINS, Vault

T = TypeVar("T")


class Turn(NamedTuple):
    """One of a square's eight symmetries: the flips come first, then x and y change places."""

    flip_x: bool = False
    flip_y: bool = False
    swap: bool = False

    def size(self, size: Point) -> Point:
        return Point(size.y, size.x) if self.swap else size

    def direction(self, step: Point) -> Point:
        x, y = -step.x if self.flip_x else step.x, -step.y if self.flip_y else step.y
        return self.size(Point(x, y))

    def applied(self, cells: Mapping[Point, T], size: Point) -> dict[Point, T]:
        xs = range(size.x)[:: -1 if self.flip_x else 1]
        ys = range(size.y)[:: -1 if self.flip_y else 1]
        if self.swap:
            return {Point(ys[y], xs[x]): value for (x, y), value in cells.items()}
        return {Point(xs[x], ys[y]): value for (x, y), value in cells.items()}


def turns_for(vault: Vault, room: Point) -> list[Turn]:
    """Those that its tags allow, that fit in `room`, and that keep it on its ORIENT's side."""
    flips_x = (False,) if "no_hmirror" in vault.tags else (False, True)
    flips_y = (False,) if "no_vmirror" in vault.tags else (False, True)
    turns = {Turn(x, y) for x, y in product(flips_x, flips_y)}
    if "no_rotate" not in vault.tags:
        # A quarter turn, either way, is a swap with one more flip.
        turns |= {t for x, y, _ in turns for t in (Turn(not x, y, True), Turn(x, not y, True))}
    pin = PINS.get(vault.orient or "", Point(0, 0))
    return [
        turn
        for turn in sorted(turns)
        if turn.direction(pin) == pin
        if turn.size(vault.size).x <= room.x and turn.size(vault.size).y <= room.y
    ]
