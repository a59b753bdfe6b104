"""Where a creature that is knocked back, or pulled, comes to rest."""

from collections.abc import Collection

from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle.lines import crossed, distance
from crawl_py.tools.fuzz.oracle.state import Creature, State


def pushed_to(state: State, victim: Creature, origin: Cell, cells: int) -> tuple[Cell, Cell | None]:
    """Straight away from `origin`. Returns its last cell, and any that stopped it."""
    start = end = victim.at
    if "stationary" in victim.traits or start == origin:
        return start, None
    away = (2 * start[0] - origin[0], 2 * start[1] - origin[1])
    for step in range(1, cells + 1):
        # Of two cells, it takes a free one, or else runs into a body sooner than a wall.
        ahead = min(
            crossed(start, away, step),
            key=lambda c: (
                2 if not state.can_stand_or_cling(victim.traits, c) else c in state.bodies
            ),
        )
        if ahead in state.bodies or not state.can_stand_or_cling(victim.traits, ahead):
            return end, ahead
        end = ahead
    return end, None


def pulled_to(
    state: State, victim: Creature, start: Cell, goal: Cell, cells: int, free: Collection[Cell]
) -> Cell:
    """Straight toward `goal`, for as long as there is a `free` cell that it can stand on."""
    end = start
    for step in range(0 if "stationary" in victim.traits else min(cells, distance(start, goal))):
        ahead = crossed(start, goal, step + 1)
        if not (room := [c for c in ahead if c in free and state.can_stand(victim.traits, c)]):
            break
        end = room[0]
    return end
