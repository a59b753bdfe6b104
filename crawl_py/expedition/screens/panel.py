"""The panel beside the map: the stores, the party, and one hero's abilities."""

from collections.abc import Iterator, Mapping, Sequence

from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.panel_rows import (
    ROOMY,
    bar_width,
    clipped,
    fitted,
    health_bar,
    room_left,
)
from crawl_py.expedition.screens.picture import Picture
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.view import View
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line
from crawl_py.ui.theme import Ink

WIDTH = 30
HEAD_ROWS = 3


def head(picture: Picture, losses: Mapping[int, int]) -> list[Row]:
    view, stores = picture.view, picture.view.stores
    floor = _labelled("Floor", f"{view.depth}/{len(catalogue().floors)}", ", ")
    purse = [*_labelled("Food", stores.food), *_labelled("Industry", stores.industry)]
    return [
        [*floor, (view.floor.name, "heading")],
        purse + (_labelled("Keys", stores.keys) if stores.keys else []),
        [*_labelled("Dust", view.free_dust), *_crystal(picture, losses)],
    ]


def _labelled(label: str, value: object, after: str = "  ") -> Row:
    return [(f"{label} ", "label"), (f"{value}{after}", "value")]


def _crystal(picture: Picture, losses: Mapping[int, int]) -> Row:
    crystal = picture.units.get(picture.view.crystal.unit or 0)
    if crystal is None:
        return [(wording.crystal(picture.view, crystal), "lightcyan")]
    loss = losses.get(crystal.id, 0)
    row: Row = [("Crystal ", "label"), health_bar(crystal, 0, loss)]
    return [*row, (f" !{loss}", "lightred")] if loss else row


def turn_left(view: View, unit: Unit, is_done: bool) -> list[str]:
    member = view.members.get(unit.id)
    order: list[str] = [member.standing.kind] if member and member.standing else []
    order += ["hold"] if member and member.holds_fire else []
    if view.calm:
        return order or [unit.calling]
    if unit.is_helpless:
        return []
    board = view.battle.board
    grip = board.grip_on(board.units[unit.id]) if unit.id in board.units else ""
    left = [grip] if grip else [f"mv{unit.steps}"] if unit.steps else []
    left += ["act"] if unit.can_act else []
    return [*(["done"] if is_done or not left else left), *order]


def party(
    picture: Picture,
    hero: int | None,
    done: Sequence[int],
    notes: Mapping[int, Line],
    losses: Mapping[int, int],
    width: int,
) -> Iterator[Row]:
    heroes = [unit for unit in picture.units.values() if unit.hero]
    bar = bar_width(heroes, width)
    for unit in heroes:
        row: Row = [(f"{'>' if unit.id == hero else ' '}{unit.name:<8} ", unit.colour)]
        row.append(health_bar(unit, bar, losses.get(unit.id, 0)))
        conditions = wording.conditions(unit)
        words = [*turn_left(picture.view, unit, unit.id in done), *conditions]
        words += [wording.pools(unit)] if width >= ROOMY else []
        yield row + fitted(notes.get(unit.id), words, room_left(row, width), conditions)


def abilities(view: View, unit: Unit, aimed: str, width: int) -> Iterator[Row]:
    row: Row = [(f"{unit.kit.calling.name} {unit.level}  ", unit.colour)]
    row.append((wording.pools(unit), "value"))
    yield row + fitted(None, wording.conditions(unit), room_left(row, width))
    for number, ability in enumerate(unit.kit.abilities, 1):
        cost, is_open = wording.cost(view.battle.board, unit, ability.id)
        is_aimed = ability.id == aimed
        tone: Ink = "yellow" if is_aimed else "lightgrey" if is_open else "darkgrey"
        row = [
            (str(number), "key" if is_open else tone),
            (f"{'>' if is_aimed else ' '}{ability.name:<14}", tone),
            (f"{cost:<14}", "lightblue" if is_open else tone),
        ]
        if width >= ROOMY:
            row.append((clipped(unit.kit.describe(ability.id), width - WIDTH), "label"))
        yield row
