"""What the mouse does on the main screen."""

import re
from collections.abc import Iterator
from functools import partial

from crawl_py.expedition.commands import Run
from crawl_py.expedition.screens import doors, looking, moving, panel
from crawl_py.expedition.screens.descriptions import show_unit
from crawl_py.expedition.screens.play import Play
from crawl_py.geometry.point import Point
from crawl_py.ui.buttons import Button
from crawl_py.ui.paint import Line
from crawl_py.ui.wide_letters import text_of
from crawl_py.ui.widgets import Entry, Menu

_IN_BATTLE = {
    "f": "This hero fights unasked",
    "F": "The party fights unasked",
    ".": "This hero is done",
    "u": "Undo the move",
    "w": "Hold fire, or stop holding it",
}
_BETWEEN_BATTLES = {
    "o": "Open the lit door, or meet the siege",
    "O": "Open another door",
    "p": "Power a room",
    "b": "Build",
    "L": "Level up",
    "i": "Hand out gear",
    "t": "Trade, hire or research",
    "P": "Post or recall a hero",
    "D": "Dismiss a hero",
    ".": "Let a round pass",
}
_ALWAYS = {
    "H": "Heal with Food",
    "a": "Use a skill",
    ">": "Lift the crystal, and leave",
    "c": "The crystal's orders",
    "@": "This hero's page",
    "?": "Help",
    "S": "Save and exit",
}


class FloorMouse:
    def __init__(self, play: Play) -> None:
        self._play, self._display = play, play.display
        self._cell: Point | None = None  # Under the pointer.

    def open_menu(self) -> None:
        play = self._play
        deeds = (_BETWEEN_BATTLES if play.view.calm else _IN_BATTLE) | _ALWAYS
        entries = [Entry(key, text, partial(play.press, key)) for key, text in deeds.items()]
        play.app.push(Menu(play.app, self._display.unit.name, lambda: entries, "does it"))

    def _panel_row(self, y: int) -> str:
        """As it is on the screen."""
        display, left = self._display, self._display.layout.panel_left
        if not panel.HEAD_ROWS <= y < display.layout.panel_height:
            return ""
        return text_of(display.app.console.ch[y, left : left + panel.WIDTH].tolist())

    def panel_buttons(self) -> Iterator[Button]:
        """The rows that begin with their key: abilities, and between battles the things to do."""
        keyed = r"\S[ >]\w" if self._play.view.calm else r"[1-6][ >][A-Z]"
        for y in range(self._display.layout.panel_height):
            if re.match(keyed, text := self._panel_row(y)) and text[0] in self._play.bindings:
                yield Button(self._display.layout.panel_left, y, len(text.rstrip()), (text[0],))

    def _cell_at(self, x: int, y: int) -> Point | None:
        """A hero's row on the panel stands for its cell."""
        if x < self._display.layout.panel_left:
            return self._display.cell_at(x, y)
        row, heroes = self._panel_row(y)[1:], self._play.view.battle.heroes
        return next((hero.at for hero in heroes if row.startswith(f"{hero.name} ")), None)

    def hover(self, x: int, y: int) -> bool:
        before, self._cell = self._cell, self._cell_at(x, y)
        return self._cell != before

    def description(self) -> list[Line]:
        if self._cell is None:
            return []
        unit, view = self._display.board.unit_at(self._cell), self._play.view
        return [(looking.unit_text(unit) if unit else looking.cell_text(view, self._cell), "white")]

    def click(self, x: int, y: int) -> None:
        """A hero is selected, a foe aimed at, a door asked about, and any other cell walked to."""
        play, display, view = self._play, self._display, self._play.view
        if (cell := self._cell_at(x, y)) is None:
            return
        unit = display.board.unit_at(cell)
        if unit and unit.id == display.hero:
            self.open_menu()
        elif unit and unit.id in view.members:
            display.hero = unit.id
        elif unit:
            if unit.side == display.unit.side or not moving.aim_at(play, cell):
                show_unit(play.app, view, unit)
        elif door := next((n for n, door in view.doors.items() if cell in door.cells), None):
            doors.ask_to_open(play, door)
        elif isinstance(order := moving.go_to(play, cell), Run):  # A standing order is shown first.
            play.app.push(preview := moving.Moving(play))
            preview.point_at(cell)
        else:
            play.do(order)
