"""Laying out the open choices, as fully as the room allows."""

import textwrap
from collections.abc import Sequence

from crawl_py.modes.delve.view import Choice, Menu
from crawl_py.ui.delve.wording import odds_of
from crawl_py.ui.logview import Row

Entries = Sequence[Choice | Menu]

_GAP = 2
_LEAST_NOTE = 16


def _cell(entry: Choice | Menu) -> Row:
    odds = odds_of(entry)
    more = "..." if isinstance(entry, Menu) and not entry.label.endswith("...") else ""
    return [
        (entry.key, "yellow"),
        (f" - {entry.label}{more}", "white"),
        (f" ({odds})" if odds else "", "lightcyan"),
    ]


def _length(row: Row) -> int:
    return sum(len(text) for text, _ in row)


def _padded(row: Row, width: int) -> Row:
    return [*row, (" " * (width - _length(row)), "lightgrey")]


def listed(entries: Entries, width: int) -> list[Row]:
    """One choice to a row, with as much of its note as fits."""
    cells = [_cell(entry) for entry in entries]
    column = max(map(_length, cells), default=0) + _GAP
    rows = []
    for entry, cell in zip(entries, cells, strict=True):
        note = entry.note if isinstance(entry, Choice) else ""
        start = column if len(note) <= width - column else _length(cell) + _GAP
        if width - start >= _LEAST_NOTE:
            note = textwrap.shorten(note, width - start, placeholder="...")
            cell = [*_padded(cell, start), (note, "lightgrey")]
        rows.append(cell)
    return rows


def columns(entries: Entries, width: int) -> list[Row]:
    """In the fewest rows that fit, reading down each column."""
    cells = [_cell(entry) for entry in entries]
    for depth in range(1, len(cells) + 1):
        stacks = [cells[first : first + depth] for first in range(0, len(cells), depth)]
        widths = [max(map(_length, stack)) + _GAP for stack in stacks]
        if sum(widths) - _GAP <= width:
            rows: list[Row] = [[] for _ in range(depth)]
            for stack, column in zip(stacks, widths, strict=True):
                for row, cell in zip(rows, stack, strict=False):
                    row += _padded(cell, column)
            return rows
    return cells
