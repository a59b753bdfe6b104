"""What each key does on the main screen."""

from collections.abc import Mapping
from functools import partial

from crawl_py.engine.commands import Move, Wait
from crawl_py.geometry.point import Point
from crawl_py.pilot.activities import Explore, Rest, Run
from crawl_py.pilot.fighting import autofight, autofire
from crawl_py.ui import (
    character_pages,
    god_pages,
    item_menus,
    leaving,
    looking,
    spell_menus,
    travel_menus,
)
from crawl_py.ui.help import help_page
from crawl_py.ui.keys import RUNS, STEPS, Key
from crawl_py.ui.ledger import show_ledger
from crawl_py.ui.play import Binding, Play


def _step(play: Play, step: Point) -> None:
    play.do(Move(play.hero, step))


def _run(play: Play, step: Point) -> None:
    play.begin(Run(step))


def _wait(play: Play) -> None:
    play.do(Wait(play.hero))


def _fire(play: Play) -> None:
    play.do(autofire(play.view, play.app.options.autofight_stop))


BINDINGS: Mapping[Key, Binding] = {
    **{key: partial(_step, step=step) for key, step in STEPS.items()},
    **{key: partial(_run, step=step) for key, step in RUNS.items()},
    **{key: partial(item_menus.choose_item, verb=verb) for key, verb in item_menus.VERBS.items()},
    ".": _wait,
    "s": _wait,
    "delete": _wait,
    "5": lambda play: play.begin(Rest()),
    "o": lambda play: play.begin(Explore()),
    "tab": lambda play: play.do(autofight(play.view, play.app.options.autofight_stop)),
    "p": _fire,
    "f": item_menus.preview_quivered,
    "a": god_pages.choose_ability,
    "^": god_pages.show_god,
    "shift-tab": _fire,
    "z": partial(spell_menus.ask_which_spell, forced=False),
    "Z": partial(spell_menus.ask_which_spell, forced=True),
    "I": spell_menus.list_spells,
    "M": spell_menus.choose_to_memorise,
    "Q": spell_menus.choose_quiver,
    "x": lambda play: play.app.push(looking.Looking(play)),
    "X": lambda play: play.app.push(looking.LevelMap(play)),
    "ctrl-x": looking.list_in_view,
    "<": partial(travel_menus.use_stairs, direction="up"),
    ">": partial(travel_menus.use_stairs, direction="down"),
    "G": travel_menus.choose_destination,
    "C": travel_menus.close_door,
    "i": item_menus.show_pack,
    "g": item_menus.pick_up,
    ",": item_menus.pick_up,
    "E": lambda play: show_ledger(play.app, play.game),
    "m": character_pages.show_skills,
    "%": character_pages.show_character,
    "@": character_pages.tell_statuses,
    "#": character_pages.dump_character,
    "ctrl-p": character_pages.show_history,
    "?": lambda play: play.app.push(help_page(play.app)),
    "S": leaving.ask_to_save,
    "ctrl-s": lambda play: play.app.quit(),
    "ctrl-q": leaving.ask_to_abandon,
}
