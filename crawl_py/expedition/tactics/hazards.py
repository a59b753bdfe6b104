"""Chasms and modules as weapons: what a foe suffers when it is pushed or pulled into one."""

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.effects import WHOLE, Affliction, Crash, Effect
from crawl_py.expedition.tactics.lines import Path, is_hazard, steps_along
from crawl_py.geometry.point import Point


def crash_after_push(
    board: Board, origin: Point, foe: Unit, path: Path, cells: int
) -> list[Effect]:
    """`path` is as far as a push of `cells` got."""
    if len(path) >= cells or foe.is_fixed or foe.at == origin:
        return []
    end = path[-1] if path else foe.at
    return crash_into(board, foe, end.plus(steps_along(foe.at.minus(origin))[0]))


def crash_after_pull(
    board: Board, toward: Point, foe: Unit, path: Path, cells: int
) -> list[Effect]:
    if len(path) >= cells or foe.is_fixed:
        return []
    end = path[-1] if path else foe.at
    return crash_into(board, foe, end.plus(steps_along(toward.minus(end))[0]))


def crash_into(board: Board, foe: Unit, cell: Point) -> list[Effect]:
    """A fall kills, but an elite clings to the edge at the cost of half its full health.

    A module stuns, and does half of its own full health, which grows with the floor.
    """
    if not is_hazard(board, foe, cell):
        return []
    if module := board.bodies.get(cell):
        crash, damage = Crash(cell, module.id), module.max_hp // 2
        stun = (Affliction("stunned"),)
        return [
            Effect(target=foe.id, at=foe.at, damage=damage * WHOLE, crash=crash, afflictions=stun)
        ]
    damage = foe.hp if foe.rank == "normal" else -(-foe.max_hp // 2)
    return [Effect(target=foe.id, at=foe.at, damage=damage * WHOLE, crash=Crash(cell))]
