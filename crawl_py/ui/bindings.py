"""What each key does on the main screen."""

from collections.abc import Mapping
from functools import partial

from crawl_py.engine.commands import Abandon, Move, Wait
from crawl_py.geometry.point import Point
from crawl_py.pilot.activities import Explore, Rest, Run
from crawl_py.pilot.fighting import autofight, autofire
from crawl_py.pilot.vigilance import disturbance
from crawl_py.ui import (
    autopickup,
    character_pages,
    god_pages,
    item_menus,
    leaving,
    lettering,
    looking,
    remarks,
    searching,
    shortcuts,
    skills,
    spell_menus,
    travel_menus,
)
from crawl_py.ui.help import help_page
from crawl_py.ui.keys import RUNS, STEPS, Key
from crawl_py.ui.ledger import show_ledger
from crawl_py.ui.level_map import LevelMap
from crawl_py.ui.play import Binding, Play


def _step(play: Play, step: Point) -> None:
    play.do(Move(play.hero, step))


def _run(play: Play, step: Point) -> None:
    play.begin(Run(step))


def _wait(play: Play) -> None:
    play.do(Wait(play.hero))


def _safely(play: Play, key: Key) -> None:
    if stop := disturbance(play.view, ()):
        play.do(stop)
    else:
        BINDINGS[key](play)


def _explore(play: Play) -> None:
    options = play.app.options
    percent = options.rest_wait_percent if options.explore_auto_rest else None
    play.begin(Explore(rest_percent=percent, greedy=options.explore_greedy))


def _fire(play: Play) -> None:
    play.do(autofire(play.view, play.app.options.autofight_stop))


def _abandon(play: Play) -> None:
    leaving.ask_to_abandon(play.app, play.view.hero.name, lambda: play.do(Abandon(play.hero)))


BINDINGS: Mapping[Key, Binding] = {
    **{key: partial(_step, step=step) for key, step in STEPS.items()},
    **{key: partial(_run, step=step) for key, step in RUNS.items()},
    **{key: partial(item_menus.choose_item, verb=verb) for key, verb in item_menus.VERBS.items()},
    **{f"safe-{key}": partial(_safely, key=key) for key in "hjklyubn."},
    ".": _wait,
    "s": _wait,
    "delete": _wait,
    "5": lambda play: play.begin(Rest(play.app.options.rest_wait_percent)),
    "o": _explore,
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
    "X": lambda play: play.app.push(LevelMap(play)),
    "ctrl-x": looking.list_in_view,
    "<": partial(travel_menus.use_stairs, direction="up"),
    ">": partial(travel_menus.use_stairs, direction="down"),
    "G": travel_menus.choose_destination,
    "ctrl-g": travel_menus.choose_destination,
    "ctrl-f": searching.ask_what_to_find,
    "ctrl-o": searching.show_overview,
    "_": searching.find_altars,
    "$": searching.find_shops,
    ";": looking.inspect_floor,
    "C": partial(travel_menus.use_door, opening=False),
    "O": partial(travel_menus.use_door, opening=True),
    "v": item_menus.strike,
    "\\": item_menus.show_discoveries,
    "=": lettering.ask_what_to_adjust,
    "'": shortcuts.swap_weapon,
    ")": partial(shortcuts.cycle_quiver, way=1),
    "(": partial(shortcuts.cycle_quiver, way=-1),
    "ctrl-a": autopickup.toggle_autopickup,
    "`": shortcuts.repeat,
    "[": partial(character_pages.tell_worn, category="armour"),
    '"': partial(character_pages.tell_worn, category="jewellery"),
    "A": character_pages.show_species,
    ":": character_pages.take_note,
    "!": remarks.annotate_level,
    "t": remarks.ask_to_shout,
    "}": remarks.tell_runes,
    "ctrl-e": remarks.explain_exclusions,
    "e": partial(item_menus.choose_item, verb=item_menus.EQUIP),
    "c": partial(item_menus.choose_item, verb=item_menus.UNEQUIP),
    "i": item_menus.show_pack,
    "g": item_menus.pick_up,
    ",": item_menus.pick_up,
    "E": lambda play: show_ledger(play.app, play.game),
    "m": skills.show_skills,
    "%": character_pages.show_character,
    "@": character_pages.tell_statuses,
    "#": character_pages.dump_character,
    "ctrl-p": character_pages.show_history,
    "?": lambda play: play.app.push(help_page(play.app, play.view)),
    "S": leaving.ask_to_save,
    "ctrl-s": lambda play: play.app.quit(),
    "ctrl-q": _abandon,
}
