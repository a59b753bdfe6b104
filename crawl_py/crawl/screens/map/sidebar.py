"""What a larger terminal has room for: the spells and the pack, always in sight."""

from functools import partial

from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, padded
from crawl_py.crawl.messages.character_sheet import damage_range, item_line
from crawl_py.crawl.screens.map import panel
from crawl_py.crawl.view import View
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.kept_picture import KeptPicture
from crawl_py.ui.paint import Line, write, write_rule, write_spans

_COLUMN = 42
_WIDE, _TALL = 140, 40
_ROWS_FOR_CREATURES = 5
_LEAST_HEIGHT = 28
_SPELLS = "Spells"

Row = list[Line] | str  # A plain string is a heading.


def column_width(width: int, height: int) -> int:
    return _COLUMN if width >= _WIDE and height < _TALL else 0


class Sidebar:
    def __init__(self) -> None:
        self._picture = KeptPicture[list[Button]]()

    def draw(
        self, console: Console, panel_x: int, height: int, view: View, listed: int
    ) -> list[Button]:
        """In a column of its own if the terminal is wide and low, or under the `listed` rows."""
        if console.size[0] < _WIDE and console.size[1] < _LEAST_HEIGHT:
            return []
        x, top, width = panel_x, panel.LIST_TOP, panel.width_for(console.size[0])
        if column_width(*console.size):
            x, top, width = x + width + 2, 0, _COLUMN - 2
        elif listed:
            top += max(_ROWS_FOR_CREATURES, listed + 1)
        if height - top < 3:
            return []
        paint = partial(_draw_rows, console, x, top, width, height - top, view)
        return self._picture.draw(console, x, range(top, height), panel.sheet_of(view), paint)


def _draw_rows(
    console: Console, x: int, top: int, width: int, room: int, view: View
) -> list[Button]:
    rows = [*_spells(view), *_pack(view, width)]
    if len(rows) > room:
        shown = room - 2 if isinstance(rows[room - 2], str) else room - 1
        rows[shown:] = [[("and more: I lists spells, and i the pack", "darkgrey")]]
    buttons, opening_key = [], ""
    for y, row in enumerate(rows, top):
        if isinstance(row, str):
            opening_key = "z" if row == _SPELLS else "i"
            write_rule(console, x, y, width, row)
        else:
            write_spans(console, x, y, row)
            if row[0][1] == "key":
                buttons.append(Button(x, y, width, (opening_key, row[0][0])))
        if row == _SPELLS:
            write(console, x + 23, y, " MP Fail Damage ", "label")
    return buttons


def _spells(view: View) -> list[Row]:
    rows: list[Row] = [_SPELLS]
    for key, spell_id in view.book.memorised.items():
        spell = view.content.spells[spell_id]
        figures = f"{spell.level:>2}{view.failure(spell):>4}%{damage_range(view, spell):>7}"
        colour: Colour = "lightgrey" if view.can_pay_for(spell) else "darkgrey"
        rows.append([(key, "key"), (f" {padded(head(spell.name, 22), 22)}{figures}", colour)])
    return rows if view.book.memorised else []


def _pack(view: View, width: int) -> list[Row]:
    """What can be used in a fight comes first."""
    kinds, items = view.content.items, view.pack.items
    rows: list[Row] = ["Pack"]
    for key in sorted(items, key=lambda key: kinds[items[key].kind].use is None):
        rows.append([(key, "key"), (f" {head(item_line(view, key), width - 2)}", "lightgrey")])
    return rows if items else []
