"""Looking about the floor with a cursor, and the list of all who are in sight."""

from functools import partial

from crawl_py.core.words import sentence
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.screens import descriptions, wording
from crawl_py.expedition.screens.cursor import CONFIRM, FloorCursor
from crawl_py.expedition.screens.display import Display
from crawl_py.expedition.screens.map_marks import RISKY
from crawl_py.expedition.screens.picture import Marks, unit_glyph
from crawl_py.expedition.screens.siege_panel import front_glyphs
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.intents import shown_attack
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point, bearing
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Entry, Menu, lettered


def _origin(display: Display) -> Point:
    unit = display.board.units.get(display.hero)
    return unit.at if unit else next(iter(display.view.rooms.values())).centre


def _in_order(display: Display) -> list[Unit]:
    """Foes first, and the nearest of them."""
    units, origin = display.board.units.values(), _origin(display)
    return sorted(units, key=lambda unit: (unit.side != FOES, DIAMOND.distance(origin, unit.at)))


def unit_text(unit: Unit) -> str:
    facts = [f"{sentence(unit.name)} {unit.hp}/{unit.max_hp}", *wording.conditions(unit)]
    facts += [f"speed {unit.speed}"] if unit.speed else []
    facts += [f"defence {unit.guard}%"] if unit.guard else []
    facts += [wording.pools(unit)] if unit.hero else []
    facts += [f"resists {resist}" for resist in wording.resistances(unit)]
    return f"{', '.join(facts)}. {wording.attack(unit)}".strip()


def cell_text(view: View, cell: Point) -> str:
    names = [f"{trace.name}, sensed" for trace in view.battle.traces if trace.at == cell]
    names += [wording.door_name(door) for door in view.doors.values() if cell in door.cells]
    names += [find.kind for find in view.finds.values() if find.at == cell]
    names += ["where waves will rise"] if cell in front_glyphs(view) else []
    modules = (catalogue().modules[m.kind] for m in view.modules.values() if m.at == cell)
    names += [f"{module.name}, without power" for module in modules]
    number = view.room_at(cell)
    if number is None:
        return sentence(f"{next(iter(names), view.battle.board.grid[cell].name)}.")
    room = view.rooms[number]
    names += ["major socket"] if cell == room.major else []
    names += ["minor socket"] if cell in room.minors else []
    name = next(iter(names), view.battle.board.grid[cell].name)
    return sentence(f"{name}, in the {room.name} ({'powered' if room.powered else 'dark'}).")


class Looking(FloorCursor):
    """On a foe, it marks the cells of that one's shown attack alone."""

    def __init__(self, display: Display) -> None:
        view = display.view
        stops = [unit.at for unit in _in_order(display)]
        stops += [trace.at for trace in view.battle.traces]
        stops += [find.at for find in view.finds.values()]
        stops += [door.cells[0] for door in view.doors.values()]
        super().__init__(display, next(iter(stops), _origin(display)), list(dict.fromkeys(stops)))

    def draw(self, console: Console) -> None:
        board, keys = self.display.board, "Tab next, arrows move, Esc closes"
        lines: list[Line] = [(cell_text(self.display.view, self.cell), "white"), key_row(keys)]
        zone: set[Point] = set()
        if unit := board.unit_at(self.cell):
            text = unit.kit.calling.description if unit.hero else unit.description
            lines = [
                (unit_text(unit), "white"),
                (text, "lightgrey"),
                key_row(f"v says more, {keys}"),
            ]
            if shown := shown_attack(board, unit):
                zone = set(shown.cells)
                lines.insert(1, (f"It will hit {wording.prey(board, unit)}.", "lightred"))
        marks = Marks(ground=dict.fromkeys(zone, RISKY), cursor=self.cell)
        self.display.draw(console, lines, marks)

    def press(self, key: Key) -> None:
        unit = self.display.board.unit_at(self.cell)
        if key in ("v", *CONFIRM) and unit:
            descriptions.show_unit(self.display.app, self.display.view, unit)
        else:
            self.steer("escape" if key == "x" else key)


def list_units(display: Display) -> None:
    app, origin = display.app, _origin(display)
    entries = lettered(
        Entry(
            "",
            f"{unit_glyph(unit, app.unicode).character} {unit.name}, {unit.hp}/{unit.max_hp}, "
            + bearing(origin, unit.at),
            partial(descriptions.show_unit, app, display.view, unit),
        )
        for unit in _in_order(display)
    )
    app.push(Menu(app, "In sight", lambda: entries, "describes", stays_open=True))
