"""Where a creature that is knocked back comes to rest."""

from collections.abc import Collection

from crawl_py.tools.fuzz.arena import DEEP_WATER, Arena, Cell, Role
from crawl_py.tools.fuzz.oracle.lines import crossed


def pushed_to(arena: Arena, start: Cell, role: Role, cells: int, taken: Collection[Cell]) -> Cell:
    """Straight away from the caster, until a wall, deep water or somebody is in the way."""
    if "stationary" in role.traits:
        return start
    away = (2 * start[0] - arena.caster[0], 2 * start[1] - arena.caster[1])
    end = start
    for step in range(1, cells + 1):
        free = [
            cell
            for cell in crossed(start, away, step)
            if arena.is_open(cell)
            and cell not in taken
            and (arena.glyph(cell) != DEEP_WATER or "flying" in role.traits)
        ]
        if not free:
            break
        end = free[0]
    return end
