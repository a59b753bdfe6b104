"""How a god's grades change the strength of a cell, from the manual's wording."""

from collections.abc import Iterable

from crawl_py.content.gods import Grade
from crawl_py.tools.fuzz.arena import Arena, Cell
from crawl_py.tools.fuzz.oracle import pictures
from crawl_py.tools.fuzz.oracle.lines import distance, neighbours, sees_wall

_WEAK_PLAIN_STRONG = (50, 100, 150)


def regraded(arena: Arena, grades: Iterable[Grade], cell: Cell, percent: int) -> int:
    for grade in grades if cell != arena.caster else ():
        if _is_named(arena, grade.where, cell):
            percent = pictures.PERCENT[grade.marks[_WEAK_PLAIN_STRONG.index(percent)]]
    return percent


def _is_named(arena: Arena, where: str, cell: Cell) -> bool:
    def is_known_wall(at: Cell) -> bool:
        return at in arena.glyphs and not arena.is_open(at) and sees_wall(arena, at)

    if where == "cornered":
        dx, dy = pictures.facing(arena.caster, cell, True)
        return is_known_wall((cell[0] + dx, cell[1] + dy))
    if where == "open":
        return not any(map(is_known_wall, neighbours(cell)))
    steps = distance(arena.caster, cell)
    shorter = min(abs(cell[0] - arena.caster[0]), abs(cell[1] - arena.caster[1]))
    return {
        "anywhere": True,
        "straight": shorter == 0,
        "diagonal": shorter == steps,
        "askew": 0 < shorter < steps,
        "beside": steps == 1,
        "far": steps >= 4,
    }[where]
