"""Laying out the open choices, or a menu opened in their place, as fully as the room allows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from attrs import Factory, evolve

from crawl_py.core.columns import width_of, wrap
from crawl_py.core.records import define
from crawl_py.delve.screens.wording import figure
from crawl_py.delve.view import Barred, Choice, Menu, View
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import wrapped
from crawl_py.ui.theme import Ink

Entry = Choice | Menu

_GAP = 2
_LEAST_NOTE = 24
_MOVES = {"up": -1, "down": 1, " ": 1, "page-up": -8, "page-down": 8}
_ENDS = {"home": 0, "end": -1}
_NOTE_ROWS = 2
_TRAIN = "t"


def note_of(entry: Entry) -> str:
    """A menu has the note that all its entries share, if there is one."""
    if isinstance(entry, Choice):
        return entry.note
    first, *rest = map(note_of, entry.entries)
    return first if all(note == first for note in rest) else ""


def refusal(barred: Barred) -> str:
    return f"{barred.label}: {barred.why}."


def out_of_reach(barred: Sequence[Barred], width: int) -> list[Row]:
    """A line naming what the party cannot yet afford."""
    names = ", ".join(each.label for each in barred if each.wanted)
    lines = wrap(f"Out of reach: {names}", width, max_lines=2, placeholder=" ...")
    return [[(line, "darkgrey")] for line in lines if names]


def _cell(entry: Entry, selected: Entry | None) -> Row:
    cursor = "" if selected is None else ">" if entry is selected else " "
    ink: Ink = "yellow" if entry is selected else "value"
    row: Row = [
        (cursor + entry.key, "key"),
        (f" - {entry.label}{'...' if isinstance(entry, Menu) else ''}", ink),
    ]
    each = entry.odds if isinstance(entry, Choice) else ()
    for number, odds in enumerate(each):
        ink = "lightred" if odds.label == "risk" and odds.chance else "heading"
        row += [(", " if number else " (", "label"), (f"{odds.label} {figure(odds)}", ink)]
    return [*row, (")" if each else "", "label")]


def _length(row: Row) -> int:
    return sum(width_of(text) for text, _ in row)


def keys_in(row: Row) -> Iterator[tuple[int, int, str]]:
    """The column of each key, its width with the words that follow, and its name."""
    for index, ((name, ink), (words, _)) in enumerate(pairwise(row)):
        if ink == "key":
            unmarked = name[1:] if name[0] in " >" and name[1:] else name  # By the cursor.
            yield _length(row[:index]), width_of(name + words.rstrip()), unmarked


def _padded(row: Row, width: int) -> Row:
    return [*row, (" " * (width - _length(row)), "lightgrey")]


def listed(entries: Sequence[Entry], width: int, selected: Entry | None = None) -> list[Row]:
    """A row for each choice, with its note beside it; or none, if the notes have no room."""
    cells = [_cell(entry, selected) for entry in entries]
    column = max(map(_length, cells), default=0) + _GAP
    if width - column < _LEAST_NOTE:
        return []
    notes = list(map(note_of, entries))
    told = [
        "As above." if note == before and width_of(note) > width - column else note
        for before, note in pairwise(["", *notes])
    ]
    return [
        [*_padded([] if index else cell, column), (text, "label")]
        for note, cell in zip(told, cells, strict=True)
        for index, text in enumerate(wrap(note, width - column) or [""])
    ]


def columns(
    entries: Sequence[Entry], width: int, selected: Entry | None = None, least_depth: int = 1
) -> list[Row]:
    """In the fewest rows that fit, reading down each column."""
    cells = [_cell(entry, selected) for entry in entries]
    for depth in range(least_depth, len(cells) + 1):
        stacks = [cells[first : first + depth] for first in range(0, len(cells), depth)]
        widths = [max(map(_length, stack)) + _GAP for stack in stacks]
        if sum(widths) - _GAP <= width:
            rows: list[Row] = [[] for _ in range(depth)]
            for stack, column in zip(stacks, widths, strict=True):
                for row, cell in zip(rows, stack, strict=False):
                    row += _padded(cell, column)
            return rows
    return cells


@define
class Submenu:
    """The open menu, kept as a path of keys, since the rules rebuild menus after each choice."""

    path: list[Key] = Factory(list)
    cursor: int = 0
    _keys: dict[str, Key] = Factory(dict)  # By id, as they were when the outer menu was opened.

    def opened(self, view: View) -> list[Menu]:
        """As many of the menus on the path as the rules still offer."""
        menus: list[Menu] = []
        for key in self.path:
            entries = menus[-1].entries if menus else view.menu
            found = next((entry for entry in entries if entry.key == key), None)
            if not isinstance(found, Menu):
                break
            menus.append(found)
        return menus

    def entries(self, view: View) -> Sequence[Entry]:
        menus = self.opened(view)
        if not menus:
            return view.menu
        return self._as_opened(menus[0].entries) if len(menus) == 1 else menus[-1].entries

    def _as_opened(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """Keep the keys that entries had at first, so that selling out one moves no other."""
        known = [each for each in entries if isinstance(each, Choice) and each.id in self._keys]
        if len(known) < len(entries):
            return entries
        return [evolve(choice, key=self._keys[choice.id]) for choice in known]

    def selected(self, view: View) -> Entry:
        entries = self.entries(view)
        return entries[self.cursor % len(entries)]

    def point_at(self, key: Key, view: View) -> None:
        """Move the cursor to an entry, so that the note after a purchase is of that item."""
        if self.path:
            self.cursor = [entry.key for entry in self.entries(view)].index(key)

    def enter(self, menu: Menu) -> None:
        if not self.path:
            self._keys = {each.id: each.key for each in menu.entries if isinstance(each, Choice)}
        self.path, self.cursor = [*self.path, menu.key], 0

    def refresh(self, view: View) -> None:
        """After a choice. A shop stays open, as does training while there are XP rolls."""
        stays = view.stage == "town" or (view.stage == "explore" and self.path[:1] == [_TRAIN])
        kept = self.opened(view)[:1] if stays else []
        if len(kept) != len(self.path):
            self.cursor = 0
        self.path = [menu.key for menu in kept]

    def press(self, key: Key) -> bool:
        """Whether the key moved the cursor, or went back."""
        if key in ("escape", "backspace", "left"):
            self.path, self.cursor = self.path[:-1], 0
            return True
        self.cursor = _ENDS.get(key, self.cursor + _MOVES.get(key, 0))
        return key in _MOVES or key in _ENDS

    def rows(self, view: View, width: int, room: int) -> list[Row]:
        """Every note if they differ and there is room, and else that of the chosen entry."""
        entries = self.entries(view)
        selected = entries[self.cursor % len(entries)]
        rows = listed(entries, width, selected)
        is_one_note = len(entries) > 1 and len(set(map(note_of, entries))) == 1
        if rows and len(rows) <= room and not is_one_note:
            return rows
        size = max(1, room - _NOTE_ROWS)
        rows = columns(entries, width, selected, least_depth=min(size, len(entries)))
        if len(rows) > size:
            rows, size = columns(entries, width, selected, len(entries)), max(1, size - 1)
            first = entries.index(selected) // size * size
            more = f"Page {first // size + 1} of {ceil(len(rows) / size)}: the arrows scroll"
            rows = [*rows[first : first + size], [(more, "label")]]
        note = wrapped([note_of(selected)], width)
        note += [("", "lightgrey")] * (_NOTE_ROWS - len(note))
        return [*rows, *([line] for line in note)]
