"""Building every level of many games, to find what cannot be reached and what never appears."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from attrs import field

from crawl_py.content.catalogue import Content
from crawl_py.content.terms import NEST
from crawl_py.core.records import define
from crawl_py.crawl.hellspider.body import RUNE
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import places_of, vaults_for
from crawl_py.crawl.levels.connection import region_of, walkable
from crawl_py.crawl.levels.library import library_of
from crawl_py.crawl.route.model import Route
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level


@define
class Survey:
    content: Content
    route: Route
    seeds: int = 0
    faults: list[str] = field(factory=list)
    appearances: Counter[str] = field(factory=Counter)
    crowded_out: int = 0  # Vaults that were dealt, and found no room.
    milliseconds: list[float] = field(factory=list)

    def add(self, seed: int) -> None:
        content, route = self.content, self.route
        library_of(content)  # Reading the files is no part of a level's time.
        self.seeds += 1
        for place in route.places:
            start = time.process_time()
            hand = vaults_for(content, seed, route, place)
            built = build_with(content, seed, route, place, count(1).__next__, hand)
            self.milliseconds.append(1000 * (time.process_time() - start))
            for rolled in built.corners:
                self.appearances.update(v.name for v in (rolled.vault, *rolled.subvaults))
            self.crowded_out += len(hand.required) + len(hand.optional) - len(built.corners)
            where = f"seed {seed}, {place.title(content)}"
            self.faults += (f"{where}: {fault}" for fault in faults_of(route, built.level))

    def as_json(self) -> dict[str, Any]:
        expected = places_of(self.content, library_of(self.content))
        return {
            "seeds": self.seeds,
            "levels": len(self.milliseconds),
            "faults": self.faults,
            "median_ms": round(statistics.median(self.milliseconds), 1),
            "slowest_ms": round(max(self.milliseconds), 1),
            "appearances": dict(sorted(self.appearances.items())),
            "crowded_out": self.crowded_out,
            "unseen": sorted(
                vault.name
                for vault in expected
                if vault.name not in self.appearances and "dummy" not in vault.tags
            ),
        }

    def lines(self) -> list[str]:
        facts = self.as_json()
        unseen = facts["unseen"]
        rarest = ", ".join(f"{name} ({n})" for name, n in self.appearances.most_common()[:-4:-1])
        return [
            *self.faults,
            f"{facts['levels']} levels from {self.seeds} seeds: {len(self.faults)} faults.",
            f"CPU time a level: median {facts['median_ms']} ms, slowest {facts['slowest_ms']} ms.",
            f"{len(self.appearances)} vaults were placed {self.appearances.total()} times; "
            f"{self.crowded_out} more times, one found no room.",
            f"Rarest: {rarest}.",
            f"Never seen: {', '.join(unseen[:20]) or 'none'}"
            + (f", and {len(unseen) - 20} more." if len(unseen) > 20 else "."),
        ]


def faults_of(route: Route, level: Level) -> Iterator[str]:
    """All must be within a walker's reach of one staircase."""
    place, grid = level.place, level.grid
    neighbours = {route.above(place), *(p for p in route.places if route.above(p) == place)}
    neighbours.update(gate.inner for gate in route.gates_on(place))
    if {link.to for link in level.links.values() if link.slot is not None} != neighbours:
        yield "its stairs do not lead to just the levels above and below"
    reached = region_of(walkable(grid), *list(level.links)[:1])
    for cell in level.links:
        if not (reached[cell.y, cell.x] and grid[cell].stairs):
            yield f"the stairs at {cell.x},{cell.y} cannot be reached"
    if place == Place(NEST, route.last_depth(NEST)):
        runes = [cell for cell, pile in level.items.items() if RUNE in pile]
        if not any(reached[y, x] for x, y in runes):
            yield "the rune cannot be reached"
