"""The panel's rows for foes: their health, what a preview would take, and what each will do."""

from collections.abc import Iterator, Sequence

from crawl_py.core.words import counted
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.panel_rows import (
    ROOMY,
    bar_width,
    fitted,
    health_bar,
    room_left,
)
from crawl_py.expedition.screens.picture import Marks, Picture
from crawl_py.expedition.screens.siege_panel import waves_due
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.intents import shown_attack, victims
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, packed
from crawl_py.ui.theme import Ink

_LONGEST_NAME = 11  # In a narrow panel. The capital glyph still tells an elite.


def foe_rows(picture: Picture, marks: Marks, width: int, room: int) -> list[Row]:
    """One to a row if they fit. Else those that show no attack go by kind, and then all do."""
    units = [unit for unit in picture.units.values() if unit.side == FOES]
    units.sort(key=lambda u: (u.rank != "boss", u.id not in marks.notes, u.intent is None))
    board = marks.after or picture.view.battle.board
    waves: list[Row] = [[(text, "lightred")] for text in waves_due(picture.view)]
    sensed = picture.view.battle.traces
    last: list[Row] = [[(f"{counted(len(sensed), 'foe')} sensed", "label")]] if sensed else []
    noted = [unit for unit in units if unit.rank == "boss" or unit.id in marks.notes]
    for apart in (units, [unit for unit in units if unit in noted or unit.intent], noted):
        kinds: dict[str, list[Unit]] = {}
        for unit in (unit for unit in units if unit not in apart):
            kinds.setdefault(unit.kind, []).append(unit)
        alone = apart + [group[0] for group in kinds.values() if len(group) == 1]
        groups = [_group_row(board, group, width) for group in kinds.values() if len(group) > 1]
        rows = [*waves, *_rows_of(board, alone, marks, width), *groups, *last]
        if len(rows) <= room:
            return rows
    return [*rows[: room - 1], [(f"{len(units)} foes in all: Ctrl-X", "label")]]


def _rows_of(board: Board, units: Sequence[Unit], marks: Marks, width: int) -> Iterator[Row]:
    is_roomy = width >= ROOMY
    names = [
        u.name if is_roomy or len(u.name) <= _LONGEST_NAME else u.name.split()[-1] for u in units
    ]
    column, bar = max(map(len, names), default=0), bar_width(units, width)
    for unit, name in zip(units, names, strict=True):
        note, conditions = marks.notes.get(unit.id), wording.conditions(unit)
        row: Row = [(unit.glyph, unit.colour), (f" {name:<{column}} ", "lightgrey")]
        row.append(health_bar(unit, bar, marks.tolls.get(unit.id, 0)))
        row += fitted(note, [], width)
        spare = room_left(row, width) - sum(len(word[:4]) + 1 for word in conditions[:1])
        doing = _doing(board, [unit], spare - 1)
        yield row + fitted(doing, conditions, room_left(row, width), conditions)
        if resists := wording.resistances(unit):
            for text in packed(["resists", *resists], width - 2):
                yield [(f"  {text}", "lightmagenta")]


def _group_row(board: Board, units: Sequence[Unit], width: int) -> Row:
    first = units[0]
    row: Row = [(first.glyph, first.colour), (f" {counted(len(units), first.name)}", "lightgrey")]
    room = room_left(row, width)
    doing = _doing(board, units, room - 1) if any(unit.intent for unit in units) else None
    return row + fitted(doing, [str(unit.hp) for unit in units], room)


def _doing(board: Board, units: Sequence[Unit], room: int) -> Line | None:
    """What these foes of one kind are about to do on this board, in the most words that fit."""
    foes = [board.units[unit.id] for unit in units if unit.id in board.units]
    attacks = [shown for foe in foes if (shown := shown_attack(board, foe))]
    if not attacks:
        if not any(foe.speed and not foe.is_helpless for foe in foes):
            return None
        goal = ["makes for the crystal"] if foes[0].quarry else []
        return next(((f, "label") for f in (*goal, "advances") if len(f) <= room), None)
    prey = victims(board, tuple(cell for shown in attacks for cell in shown.cells))
    verb, names = attacks[0].attack.name, wording.names_of(prey)
    forms = [f"!{names}"]
    if len(foes) == 1:
        harm = [f"will {verb} {names} for {attacks[0].damage}"] if prey else []
        forms = [*harm, f"will {verb} {names}", *forms]
    forms += (f"!{' '.join(unit.name[:3] for unit in prey)}", f"!{len(prey)} hit") if prey else ()
    ink: Ink = "label" if all(unit.side == FOES for unit in prey) else "lightred"
    return next(((form, ink) for form in forms if len(form) <= room), None)
