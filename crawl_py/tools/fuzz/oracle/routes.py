"""The shortest flights to a foe, through the free cells in the caster's reach."""

from collections.abc import Mapping

from crawl_py.tools.fuzz.arena import Arena, Cell, Role
from crawl_py.tools.fuzz.oracle.lines import as_the_crow_flies, neighbours, reach

_NEVER = 10_000


class Routes:
    """Of foes as near to a cell, it goes for the one nearest to the caster, and then the oldest."""

    def __init__(self, arena: Arena, bodies: Mapping[Cell, Role]) -> None:
        self.free = reach(arena) - {*bodies, arena.caster}
        foes = [cell for cell, role in bodies.items() if not role.ally and cell in reach(arena)]
        foes.sort(key=lambda cell: as_the_crow_flies(cell, arena.caster))
        self._nearest = {foe: (0, foe) for foe in foes}
        edges, steps = {foe: {foe} for foe in foes}, 0
        while any(edges.values()):
            steps += 1
            for foe, edge in edges.items():
                around = {cell for each in edge for cell in neighbours(each)}
                edges[foe] = (around & self.free).difference(self._nearest)
                self._nearest |= dict.fromkeys(edges[foe], (steps, foe))

    def rank(self, cell: Cell) -> tuple[int, int]:
        steps, foe = self._nearest.get(cell, (_NEVER, cell))
        return steps, as_the_crow_flies(cell, foe)

    def route(self, start: Cell) -> list[Cell]:
        """From beside `start` to its foe, by the cells that are straightest."""
        steps, foe = self._nearest.get(start, (0, start))
        if not steps:
            return []
        onward = [c for c in neighbours(start) if self._nearest.get(c) == (steps - 1, foe)]
        cell = min(onward, key=self.rank)
        return [cell, *self.route(cell)]
