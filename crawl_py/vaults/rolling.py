"""Rolling a vault: run its operations, interpret its final glyphs, then mirror or rotate it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import assert_never

from attrs import evolve, field

from crawl_py.core.records import define, frozen
from crawl_py.core.rng import Rng
from crawl_py.geometry.point import Point
from crawl_py.vaults import model
from crawl_py.vaults.tiles import Tile, flags_of, interpret
from crawl_py.vaults.turning import Turn, turns_for
from crawl_py.vaults.values import flag_names

LEVEL = Point(model.LEVEL_WIDTH, model.LEVEL_HEIGHT)

_MOST_SUBVAULTS = 500
_MOST_WORK = 2_000_000  # Of all the subvaults of one roll: cells times operations.

# Picks a vault that has the given tags and passes the given test, if there is one.
Supplier = Callable[[str, Callable[[model.Vault], bool], Rng], model.Vault | None]


class Unrollable(Exception):
    """A SUBVAULT could not be filled."""

    def __init__(self, remark: model.Remark) -> None:
        super().__init__(remark.text)
        self.remark = remark


@frozen(eq=False)
class Roll:
    """A vault's cells from (0, 0), without those that it leaves alone."""

    vault: model.Vault
    size: Point
    tiles: Mapping[Point, Tile]
    subvaults: tuple[model.Vault, ...] = ()

    def turned(self, turn: Turn) -> "Roll":
        return evolve(self, size=turn.size(self.size), tiles=turn.applied(self.tiles, self.size))


def roll(vault: model.Vault, rng: Rng, supplier: Supplier | None = None) -> Roll:
    rolled = roll_upright(vault, rng, supplier)
    return rolled.turned(rng.choice(turns_for(vault, LEVEL) or [Turn()]))


def roll_upright(vault: model.Vault, rng: Rng, supplier: Supplier | None = None) -> Roll:
    """Roll it without mirroring or rotating it."""
    inner: list[model.Vault] = []
    return Roll(vault, vault.size, _Canvas(vault, rng, supplier, inner).rolled(), tuple(inner))


@define
class _Canvas:
    vault: model.Vault
    rng: Rng
    supplier: Supplier | None
    inner: list[model.Vault]  # Every subvault so far, at any depth.
    glyphs: dict[Point, str] = field(factory=dict)
    colours: dict[Point, str] = field(factory=dict)
    flags: dict[Point, frozenset[str]] = field(factory=dict)
    frozen_tiles: dict[Point, Tile] = field(factory=dict)  # Later operations cannot touch these.

    def rolled(self) -> dict[Point, Tile]:
        for y, row in enumerate(self.vault.rows):
            self.glyphs.update((Point(x, y), glyph) for x, glyph in enumerate(row) if glyph != " ")
        for operation in self.vault.operations:
            self._apply(operation)
        tiles = interpret(self.vault, self.glyphs, self.rng) | self.frozen_tiles
        for cell, colour in self.colours.items():
            if cell in tiles and colour != "none" and not tiles[cell].colour:
                tiles[cell] = evolve(tiles[cell], colour=colour)
        for cell, flags in self.flags.items():
            if cell in tiles:
                tiles[cell] = evolve(tiles[cell], flags=tiles[cell].flags | flags)
        return tiles

    def _apply(self, operation: model.Operation) -> None:
        match operation:
            case model.Subst(glyphs, options, once):
                self.glyphs.update(self._choose(self._holding(glyphs), options, once))
            case model.NSubst(glyphs, deals):
                pool = self.rng.shuffled(self._holding(glyphs))
                for deal in deals:
                    count = len(pool) if deal.count is None else deal.count
                    self.glyphs.update(self._choose(pool[:count], deal.options, deal.once))
                    del pool[:count]
            case model.Shuffle(blocks):
                pairs = zip("".join(blocks), "".join(self.rng.shuffled(blocks)), strict=True)
                swap = dict(reversed(list(pairs)))  # A repeated glyph goes by its first place.
                self.glyphs = {cell: swap.get(g, g) for cell, g in self.glyphs.items()}
            case model.Clear(glyphs):
                for cell in self._holding(glyphs):
                    del self.glyphs[cell]
            case model.Paint(glyphs, options, once):
                self.colours.update(self._choose(self._holding(glyphs), options, once))
            case model.Prop(glyphs, options, once):
                for cell, names in self._choose(self._holding(glyphs), options, once).items():
                    self.flags[cell] = self.flags.get(cell, frozenset()).union(flag_names(names))
            case model.Subvault(glyphs):
                if cells := self._holding(glyphs):
                    self._embed(operation, cells)
            case _:
                assert_never(operation)

    def _holding(self, glyphs: str) -> list[Point]:
        return [cell for cell, glyph in self.glyphs.items() if glyph in glyphs]

    def _choose(
        self, cells: Iterable[Point], options: model.Options, once: bool
    ) -> dict[Point, str]:
        if once or len(options) == 1:
            return dict.fromkeys(cells, self.rng.weighted(options))
        # As `Rng.weighted` draws, but with the weights added up only once.
        totals = list(accumulate(weight for _, weight in options))
        return {c: options[bisect_right(totals, self.rng.below(totals[-1]))][0] for c in cells}

    def _embed(self, operation: model.Subvault, cells: list[Point]) -> None:
        xs, ys = zip(*cells, strict=True)
        corner = Point(min(xs), min(ys))
        room = Point(max(xs) + 1, max(ys) + 1).minus(corner)
        child = self._pick(operation, room)
        self.inner.append(child)
        tiles = _Canvas(child, self.rng, self.supplier, self.inner).rolled()

        def laid(turn: Turn) -> dict[Point, Tile]:
            slack = room.minus(turn.size(child.size))
            offset = corner.plus(Point(self.rng.below(slack.x + 1), self.rng.below(slack.y + 1)))
            moved = {c.plus(offset): tile for c, tile in turn.applied(tiles, child.size).items()}
            return {cell: moved[cell] for cell in cells if cell in moved}

        # Where the glyphs are not a rectangle, the turn that loses the fewest cells wins.
        turns = self.rng.shuffled(turns_for(child, room))
        best = max(map(laid, turns[:1] if len(cells) == room.x * room.y else turns), key=len)
        outer = {glyph: flags_of(self.vault, glyph) for glyph in operation.glyphs}
        for cell, tile in best.items():
            flags = tile.flags - {"opaque"} | outer[self.glyphs.pop(cell)]
            self.frozen_tiles[cell] = tile if flags == tile.flags else evolve(tile, flags=flags)

    def _pick(self, operation: model.Subvault, room: Point) -> model.Vault:
        line = operation.source.line
        if len(self.inner) >= _MOST_SUBVAULTS:
            raise Unrollable(model.Remark(line, f"it needs more than {_MOST_SUBVAULTS} subvaults"))
        tags = self.rng.weighted(operation.tags)
        child = self.supplier and self.supplier(tags, lambda v: bool(turns_for(v, room)), self.rng)
        if child is None:
            cause = f"no playable vault tagged {tags!r} fits in {room.x}x{room.y}"
            raise Unrollable(model.Remark(line, cause))
        if sum(map(_work, (*self.inner, child))) > _MOST_WORK:
            cause = f"its subvaults have more than {_MOST_WORK:,} cells times operations"
            raise Unrollable(model.Remark(line, cause))
        return child


def _work(vault: model.Vault) -> int:
    return vault.size.x * vault.size.y * (1 + len(vault.operations))
