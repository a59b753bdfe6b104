"""Warnings about vaults that can be built, but perhaps not as their authors meant."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import unknown
from crawl_py.core.rng import Rng
from crawl_py.core.words import counted
from crawl_py.crawl.levels.choosing_vaults import places_of
from crawl_py.crawl.levels.connection import region_of, regions, walkable
from crawl_py.crawl.levels.ignored_words import IgnoredWords
from crawl_py.crawl.levels.library import Library
from crawl_py.crawl.levels.placement import Site
from crawl_py.crawl.levels.placing_prizes import ONE_PRIZE, prize_cells
from crawl_py.crawl.route.model import names_of
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of
from crawl_py.vaults.model import Clear, Paint, Prop, Remark, Vault
from crawl_py.vaults.rolling import Roll, Unrollable, roll_upright

_ROLLS = 4


class Adviser:
    def __init__(self, content: Content, library: Library, built_in: Iterable[Vault]) -> None:
        self._content, self._library = content, library
        self._built_in = {vault.name: vault for vault in built_in}
        self._branches = {n for branch in content.branches.values() for n in names_of(branch)}
        self._ignored = IgnoredWords(content, library)
        self._met = set(places_of(content, library))

    def is_met(self, vault: Vault) -> bool:
        return vault in self._met

    def warnings(self, vault: Vault) -> Iterator[Remark]:
        ours = self._built_in.get(vault.name)
        if ours and not Path(ours.file).samefile(vault.file):
            yield Remark(vault.line, "it takes the place of the built-in vault of that name")
        why_unmet = None if self.is_met(vault) else self._why_unmet(vault)
        if why_unmet:
            yield Remark(vault.depth_line, f"no game will draw it: {why_unmet}")
        yield from (remark for remark in self._ignored.of(vault) if remark.text != why_unmet)
        yield from self._by_rolling(vault)

    def _why_unmet(self, vault: Vault) -> str:
        spans = [span for span in (*vault.depths, *vault.places) if not span.denies]
        if not spans:
            return "it has no DEPTH or PLACE, and no tag that brings it in"
        if all(span.branch and span.branch not in self._branches for span in spans):
            return unknown("branch", spans[0].branch, self._branches).partition("; choose")[0]
        return "its depths, weights and tags leave it no level"

    def _by_rolling(self, vault: Vault) -> Iterator[Remark]:
        """Each kind of trouble once, from the first roll that has it."""
        found: dict[object, Remark] = {}
        for seed in range(_ROLLS if _varies(vault) else 1):
            try:
                rolled = roll_upright(vault, Rng(seed), self._library.supply)
            except Unrollable as error:
                found.setdefault("unrollable", error.remark)
                continue
            for cell, tile in rolled.tiles.items():
                if tile.feature == "#":
                    cause = "# is floor in a vault; a rock wall is x"
                    found.setdefault("hash", Remark(vault.map_line + cell.y, cause))
            is_offer = any(ONE_PRIZE in tile.flags for tile in rolled.tiles.values())
            if is_offer and len(prize_cells(rolled)) < 2:
                cause = f"{ONE_PRIZE} does nothing unless two of its cells hold items"
                found.setdefault("prizes", Remark(vault.line, cause))
            if "sealed" not in found and (cells := sealed_cells(self._content, rolled)):
                count, first = counted(len(cells), "cell"), cells[0]
                cause = f"{count} sealed off, starting in column {first.x + 1}"
                found["sealed"] = Remark(vault.map_line + first.y, cause)
        yield from found.values()


def _varies(vault: Vault) -> bool:
    """Whether its terrain can differ from one roll to the next."""
    features = (m.entries[0] for m in vault.keyed if m.layer == "feature")
    shaping = (op for op in vault.operations if not isinstance(op, Paint | Prop | Clear))
    return any(shaping) or any(len(options) > 1 for options in features)


def sealed_cells(content: Content, rolled: Roll) -> list[Point]:
    """Those that no walker can get to from outside, unless they are marked as meant to be so."""
    margin, is_level = Point(1, 1), rolled.vault.orient == "encompass"
    size = rolled.size.plus(margin, 2)
    grid = Grid.filled(palette_of(content), *size, "rock" if is_level else "floor")
    site = Site(content, next(iter(content.branches.values())), grid, Rng(0))
    site.stamp(rolled, margin)
    open_cells = walkable(grid)
    if is_level:
        reached = next(iter(regions(open_cells)), np.zeros_like(open_cells))
    else:
        reached = region_of(open_cells, Point(0, 0))
    sealed = open_cells & site.in_vault & ~reached
    if not sealed.any():
        return []
    return [cell.minus(margin) for cell in cells_of(sealed & ~site.flagged("no_tele_into"))]
