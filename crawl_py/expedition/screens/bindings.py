"""The main screen's keys: what each does, and its line in the help."""

from collections.abc import Callable, Mapping
from functools import partial

from crawl_py.engine.commands import Abandon
from crawl_py.expedition.screens import (
    descriptions,
    doors,
    fighting,
    hero_orders,
    looking,
    moving,
    rooms,
)
from crawl_py.expedition.screens.aiming import ABILITY_KEYS, aim
from crawl_py.expedition.screens.display import Display
from crawl_py.expedition.screens.help import help_page
from crawl_py.expedition.screens.menus import cycle_hero
from crawl_py.expedition.screens.play import Play
from crawl_py.ui import leaving
from crawl_py.ui.key_table import UNLISTED, KeyTable, Row, help_row
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.logview import history_page
from crawl_py.ui.viewport import switch_cells

_STEP_KEYS = ("h", "j", "k", "l", "left", "down", "up", "right")  # The digits use abilities.


def _show_hero(display: Display) -> None:
    if display.view.members:
        descriptions.show_unit(display.app, display.view, display.unit)


def _next_hero(display: Display, way: int) -> None:
    if display.view.members:
        cycle_hero(display, way)


# These give no order, so a replay has them too.
LOOKS: Mapping[Key, Callable[[Display], object]] = {
    "tab": partial(_next_hero, way=1),
    "shift-tab": partial(_next_hero, way=-1),
    "x": lambda display: display.app.push(looking.Looking(display)),
    "ctrl-x": looking.list_units,
    "@": _show_hero,
    "%": _show_hero,
    "E": lambda display: descriptions.show_hellspider(display.app, display.view),
    "|": lambda display: switch_cells(display.app),
    "ctrl-p": lambda display: display.app.push(history_page(display.app, display.game.log)),
}


def _look_row(key: Key, text: str = "") -> Row[Play]:
    return Row(key, lambda play: LOOKS[key](play.display), text)


def _toggle_numbers(play: Play) -> None:
    play.numbered = not play.numbered
    legend = "A digit is the tenths of this hero's health that shown attacks take there."
    play.hint = legend if play.numbered else ""


def _abandon(play: Play) -> None:
    whom = f"the expedition {play.game.setup.name}"
    leaving.ask_to_abandon(play.app, whom, lambda: play.do(Abandon(play.display.hero)))


# fmt: off
KEYS: KeyTable[Play] = KeyTable({
    "In battle": [
        _look_row("tab", "next hero; Shift-Tab back"),
        help_row("hjkl", "or arrows: step"),
        *(Row(key, partial(moving.step, way=STEPS[key])) for key in _STEP_KEYS),
        Row("m", lambda play: play.app.push(moving.Moving(play)), "move to a cell, undo"),
        Row("u", fighting.undo),
        help_row("1-6", "preview; again uses it"),
        *(Row(key, partial(aim, key=key)) for key in ABILITY_KEYS),
        Row("f", fighting.fight, "hero, party fights unasked"),
        Row("F", fighting.fight_all),
        Row(". s", fighting.finish_hero, "hero is done, end phase"),
        Row("space", fighting.end_phase),
        Row("H", hero_orders.heal, "heal with Food, use a skill"),
        Row("a", hero_orders.choose_skill),
        Row("w", fighting.toggle_holding, "hold fire when left idle"),
        Row("T", _toggle_numbers, "threat in tenths of health"),
    ],
    "Looking": [
        _look_row("x", "look, list all in sight"),
        _look_row("ctrl-x"),
        _look_row("@", "this hero, the Hellspider"),
        _look_row("E"),
        Row("X", rooms.travel, "the rooms; go to one"),
        _look_row("ctrl-p", "messages, square cells"),
        _look_row("|"),
    ],
    "Leaving": [
        Row("S", leaving.ask_to_save, "save and exit, at once"),
        Row("ctrl-s", lambda play: play.app.quit()),
        Row("ctrl-q", _abandon, "abandon this expedition"),
    ],
    "Between battles": [
        Row("o", doors.open_next, "lit door or siege, other door"),
        Row("O", doors.choose_door),
        Row("p", rooms.choose_power, "power a room, build"),
        Row("b", lambda play: play.app.push(rooms.BuildMenu(play))),
        Row("L", hero_orders.choose_upgrade, "level up, hand out gear"),
        Row("i", hero_orders.choose_gear),
        Row("t", hero_orders.choose_dealing, "trade, hire, research, switch"),
        Row("P", rooms.choose_post, "post or recall, dismiss"),
        Row("D", hero_orders.dismiss),
        Row(">", doors.leave_floor, "lift the crystal, and leave"),
        Row("c", doors.crystal_orders, "all the crystal's orders"),
        Row("#", leaving.dump, "write a dump"),
    ],
    UNLISTED: [
        _look_row("shift-tab"),
        _look_row("%"),
        Row("?", lambda play: play.app.push(help_page(play.app, KEYS))),
    ],
})
# fmt: on
BINDINGS = KEYS.bindings
