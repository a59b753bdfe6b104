"""What the foes' shown attacks would cost a hero, cell by cell."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.intents import after_guard, incoming, shown_attacks
from crawl_py.geometry.point import Point


class Threat(NamedTuple):
    damage: int = 0  # Before guard.
    loss: int = 0  # After it, with each blow rounded the worse way.


def threatened(
    board: Board, hero: int, *, hero_at: Callable[[Point], Unit] | None = None
) -> Mapping[Point, Threat]:
    """`hero_at` gives the hero with the guard that it would have on a cell."""
    toll: dict[Point, Threat] = {}
    for shown in shown_attacks(board):
        for cell in shown.cells:
            there = hero_at(cell) if hero_at else board.units[hero]
            damage, loss = toll.get(cell, Threat())
            toll[cell] = Threat(damage + shown.damage, loss + after_guard(there, shown.damage))
    return toll


def imperilled(board: Board) -> Iterator[Unit]:
    """The heroes whom the end of the phase may kill."""
    losses = incoming(board)
    return (hero for hero in board.heroes if is_deadly(hero, losses.get(hero.id, 0)))


def is_deadly(unit: Unit, loss: int) -> bool:
    """The unit's own poison bites before the foes do."""
    poison = unit.conditions.get("poisoned")
    dose = after_guard(unit, poison.doses[0]) if poison and poison.doses else 0
    return loss + dose >= unit.hp + unit.shield
