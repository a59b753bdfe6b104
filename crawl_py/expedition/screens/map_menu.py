"""A menu that takes the panel's place, so that its rows can point at the map."""

from collections.abc import Sequence

from crawl_py.content.terms import Colour
from crawl_py.core.records import frozen
from crawl_py.expedition.commands import Leave, Lift
from crawl_py.expedition.offers.offer import Offer
from crawl_py.expedition.screens import panel
from crawl_py.expedition.screens.menus import TURNS, about, close_menus, confirm, take
from crawl_py.expedition.screens.panel_rows import clipped
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.screens.play import Play
from crawl_py.geometry.point import Point
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Action, Entry, Menu, lettered


@frozen
class MapEntry:
    """A row of a menu beside the map. Its letter is shown at `label`, and `cells` light up."""

    text: str
    about: tuple[Line, ...]
    action: Action
    cells: tuple[Point, ...] = ()
    label: Point | None = None
    is_open: bool = True


def map_entry(
    play: Play, offer: Offer, text: str, cells: Sequence[Point] = (), label: Point | None = None
) -> MapEntry:
    """The row for an offer. Taking it closes the menu, and asks first if it is grave."""
    order = offer.command
    is_grave = isinstance(order, Lift) or (isinstance(order, Leave) and order.forsaking)

    def act() -> None:
        if not offer.closed:
            close_menus(play)
            (confirm if is_grave else take)(play, offer)

    return MapEntry(text, about(offer), act, tuple(cells), label, not offer.closed)


class MapMenu(Menu):
    """`again`, the key that opened it, takes the selected row too."""

    def __init__(
        self, play: Play, title: str, rows: Sequence[MapEntry], verb: str, again: Key = "enter"
    ) -> None:
        super().__init__(play.app, title, self._entries, verb, stays_open=True)
        self.play, self.rows, self.again = play, rows, again
        self.select_first_open()

    def select_first_open(self) -> None:
        self.selected = next((n for n, row in enumerate(self.rows) if row.is_open), 0)

    def turn(self, way: int) -> None:
        """What Tab does."""
        self.selected = (self.selected + way) % len(self.rows)

    def _entries(self) -> list[Entry]:
        return lettered(Entry("", row.text, row.action) for row in self.rows)

    def draw(self, console: Console) -> None:
        entries = self._entries()
        chosen = self.chosen(entries)
        rows: list[Row] = [[], [(self.title, "heading")]]
        labels: dict[Point, Line] = {}
        for entry, map_entry in zip(entries, self.rows, strict=True):
            mark = ">" if entry is chosen else " "
            tone: Colour = "yellow" if entry is chosen else "lightgrey"
            text = f"{mark}{entry.key} {clipped(map_entry.text, panel.WIDTH - 3)}"
            rows.append([(text, tone if map_entry.is_open or entry is chosen else "darkgrey")])
            if map_entry.label:
                labels[map_entry.label] = f"{mark}{entry.key}".strip(), tone
        current = self.rows[self.selected]
        focus = current.label or next(iter(current.cells), None)
        marks = Marks(lit=dict.fromkeys(current.cells, "yellow"), labels=labels, focus=focus)
        again = "" if self.again == "enter" else f", {self.again}"
        keys = f"Letter{again} or Enter {self.verb}   Arrows select   {self.more_keys}Esc closes"
        prompt: list[Line] = [*current.about, key_row(keys)]
        self.play.display.draw(console, prompt, marks, instead=rows, whole=True)

    def buttons(self, console: Console) -> list[Button]:
        """It has no frame, only a row of keys."""
        return []

    def entry_at(self, entries: Sequence[Entry], x: int, y: int) -> Entry | None:
        """Its row below the title, or its letter on the map."""
        display = self.play.display
        if x >= display.layout.panel_left and y < display.layout.panel_height:
            return dict(enumerate(entries, panel.HEAD_ROWS + 2)).get(y)
        cell, pairs = display.cell_at(x, y), zip(entries, self.rows, strict=True)
        return next((entry for entry, row in pairs if cell and cell == row.label), None)

    def press(self, key: Key) -> None:
        if key in TURNS:
            self.turn(TURNS[key])
        else:
            super().press("enter" if key == self.again else key)
        if self in self.app.screens:
            self.play.display.settle()
