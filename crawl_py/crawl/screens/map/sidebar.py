"""What a larger terminal has room for: the spells and the pack, always in sight."""

from tcod.console import Console

from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, padded
from crawl_py.crawl.messages.character_sheet import damage_range, item_line
from crawl_py.crawl.screens.map import panel
from crawl_py.crawl.view import View
from crawl_py.ui.paint import Line, write_lines

_COLUMN = 42
_WIDE = 140
_ROWS_FOR_CREATURES = 7
_PACK_HEADING: Line = ("Pack", "cyan")


def column_width(console: Console) -> int:
    return _COLUMN if console.width >= _WIDE else 0


def draw(console: Console, panel_x: int, height: int, view: View) -> None:
    """In a column of its own if the terminal is wide, or else under the panel if it is tall."""
    if column_width(console):
        x, top = panel_x + panel.WIDTH + 2, 0
    else:
        x, top = panel_x, panel.LIST_TOP + max(_ROWS_FOR_CREATURES, len(view.others) + 1)
    room = height - top
    if room < 3:
        return
    lines = [*_spells(view), *_pack(view)]
    if len(lines) > room:
        shown = room - 2 if lines[room - 2] == _PACK_HEADING else room - 1
        lines[shown:] = [("and more: I lists spells, and i the pack", "darkgrey")]
    write_lines(console, x, top, lines)


def _spells(view: View) -> list[Line]:
    lines: list[Line] = [(f"{'Spells':<24}MP Fail Damage", "cyan")]
    for key, spell_id in view.book.memorised.items():
        spell = view.content.spells[spell_id]
        figures = f"{spell.level:>2}{view.failure(spell):>4}%{damage_range(view, spell):>7}"
        colour: Colour = "lightgrey" if view.can_pay_for(spell) else "darkgrey"
        lines.append((f"{key} {padded(head(spell.name, 22), 22)}{figures}", colour))
    return lines if view.book.memorised else []


def _pack(view: View) -> list[Line]:
    """What can be used in a fight comes first."""
    kinds, items = view.content.items, view.pack.items
    letters = sorted(items, key=lambda key: kinds[items[key].kind].use is None)
    lines: list[Line] = [(f"{key} {item_line(view, key)}", "lightgrey") for key in letters]
    return [_PACK_HEADING, *lines] if lines else []
