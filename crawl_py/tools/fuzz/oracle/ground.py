"""Ground that makes magic strong, and ground that gives way once an action is over."""

from crawl_py.content.magic import Magic
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes
from crawl_py.tools.fuzz.oracle.spells import CARRIED, has_victims
from crawl_py.tools.fuzz.oracle.state import Creature, State


def is_made_strong(state: State, origin: Cell, magic: Magic) -> bool:
    strikes_by_itself = has_victims(magic) and not isinstance(magic.shape, CARRIED)
    return state.terrain(origin).focuses and strikes_by_itself


def note_use(state: State, cell: Cell) -> None:
    if (change := state.terrain(cell).gives_way) and change.when == "used":
        state.loose.append(cell)


def note_leaving(state: State, mover: Creature, cell: Cell) -> None:
    has_weight = "flying" not in mover.traits and "intangible" not in mover.traits
    if (change := state.terrain(cell).gives_way) and change.when == "left" and has_weight:
        state.loose.append(cell)


def give_way(state: State) -> None:
    """Nobody is dropped, or walled in."""
    while state.loose:
        cell = state.loose.pop(0)
        if change := state.terrain(cell).gives_way:
            after = state.content.terrain[change.terrain]
            if not (cell in state.bodies and (after.solid or after.water == "deep")):
                changes.lay_patch(state, cell, after.id, change.turns, None)
