"""The main screen's keys: what each does, and its line in the help.

Their names in an rc file are in ui/options/keymap.py.
"""

from collections.abc import Iterator
from functools import partial

from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl.assist.activities import Explore, Rest, Run
from crawl_py.crawl.assist.autofight import autofight, autofire
from crawl_py.crawl.assist.interruptions import reason_to_stop
from crawl_py.crawl.commands import Move, Wait
from crawl_py.crawl.screens import autopickup, reminders
from crawl_py.crawl.screens.first_hints.guide import HINTS_KEY
from crawl_py.crawl.screens.menus import macro_pages
from crawl_py.crawl.screens.play import Play
from crawl_py.engine.commands import Abandon
from crawl_py.geometry.point import Point
from crawl_py.ui.key_table import UNLISTED, KeyTable, Row, help_row
from crawl_py.ui.keys import RUNS, STEPS, Key
from crawl_py.ui.options.keymap import DIRECTION_KEYS
from crawl_py.ui.viewport import switch_cells

with deferred_imports():
    from crawl_py.crawl.screens import minor_keys, shortcuts
    from crawl_py.crawl.screens.info import character_pages as pages
    from crawl_py.crawl.screens.info import help as help_pages
    from crawl_py.crawl.screens.info import ledger
    from crawl_py.crawl.screens.map import level_map, looking
    from crawl_py.crawl.screens.menus import (
        ally_orders,
        god_pages,
        reletter,
        searching,
        shopping_list,
        skills,
        waypoints,
    )
    from crawl_py.crawl.screens.menus import item_menus as items
    from crawl_py.crawl.screens.menus import spell_menus as spells
    from crawl_py.crawl.screens.menus import travel_menus as travel
    from crawl_py.crawl.screens.targeting import technique
    from crawl_py.ui import leaving


def _step(play: Play, step: Point) -> None:
    play.do(Move(play.hero, step))


def _run(play: Play, step: Point) -> None:
    play.begin(Run(step))


def _wait(play: Play) -> None:
    play.do(Wait(play.hero))


def _safely(play: Play, key: Key) -> None:
    if stop := reason_to_stop(play.view, (), "move safely"):
        play.do(stop)
    else:
        BINDINGS[key](play)


def _rest(play: Play) -> None:
    play.last_rest = Rest(play.app.options.rest_wait_percent, idled_at=play.last_rest.idled_at)
    play.begin(play.last_rest)


def _explore(play: Play) -> None:
    options = play.app.options
    percent = options.rest_wait_percent if options.explore_auto_rest else None
    play.begin(Explore(rest_percent=percent, greedy=options.explore_greedy))


def _fire(play: Play) -> None:
    play.do(autofire(play.view, play.app.options.autofight_stop))


def _fight(play: Play) -> None:
    """Where a plain blow reaches nobody but the weapon's technique would, it says so."""
    before = play.view
    play.do(autofight(before, play.app.options.autofight_stop))
    if play.idle and (tip := reminders.missed_technique(before, play.view)):
        play.hint = tip


def _set_waypoint(play: Play) -> None:
    waypoints.ask_to_set_waypoint(play, play.view.place, play.view.hero.at)


def _abandon(play: Play) -> None:
    leaving.ask_to_abandon(play.app, play.view.hero.name, lambda: play.do(Abandon(play.hero)))


def _directions() -> Iterator[Row[Play]]:
    for letter in DIRECTION_KEYS.values():
        step = STEPS[letter]
        steps, runs = (" ".join(k for k in keys if keys[k] == step) for keys in (STEPS, RUNS))
        yield Row(steps, partial(_step, step=step))
        yield Row(runs, partial(_run, step=step))
        yield Row(f"safe-{letter}", partial(_safely, key=letter))


def _item_row(key: Key, text: str = "") -> Row[Play]:
    return Row(key, lambda play: items.choose_item(play, items.VERBS[key]), text)


# A lambda leaves its module to be loaded when the key is pressed.
# fmt: off
KEYS: KeyTable[Play] = KeyTable({
    "Moving": [
        help_row("hjklyubn", "or arrows, or the keypad"),
        *_directions(),
        Row("/", lambda play: shortcuts.ask_which_way_to_run(play),
            "with a direction, runs", label="/ Shift"),
        Row(". delete", _wait, "wait, wait, rest"),
        Row("s", _wait),
        Row("5", _rest),
        Row("o", _explore, "explore"),
        Row("<", lambda play: travel.use_stairs(play, "up"), "use stairs, altar or shop"),
        Row(">", lambda play: travel.use_stairs(play, "down")),
        Row("G ctrl-g", lambda play: travel.choose_destination(play),
            "travel to a level, waypoint"),
        Row("ctrl-w", _set_waypoint, "set a waypoint"),
        Row("O", lambda play: travel.use_door(play, opening=True), "open, close a door"),
        Row("C", lambda play: travel.use_door(play, opening=False)),
    ],
    "Fighting": [
        Row("tab", _fight, "melee the nearest foe"),
        Row("z", lambda play: spells.ask_which_spell(play, forced=False),
            "cast; arrows stride, f fires"),
        Row("Z", lambda play: spells.ask_which_spell(play, forced=True),
            "cast with no foe in reach"),
        Row("p shift-tab", _fire, "fire the quiver, aim it"),
        Row("f", lambda play: items.preview_quivered(play)),
        Row("v", lambda play: technique.preview_weapon(play), "weapon technique, throw"),
        _item_row("F"),
        Row("Q", lambda play: spells.choose_quiver(play), "choose the quivered spell"),
        Row("(", lambda play: shortcuts.cycle_quiver(play, way=-1)),
        Row(")", lambda play: shortcuts.cycle_quiver(play, way=1)),
        Row("a", lambda play: god_pages.choose_ability(play), "use your god's ability"),
        Row("t", lambda play: ally_orders.ask_for_orders(play), "order allies; tt shouts"),
        Row("`", lambda play: shortcuts.repeat(play), "do the last thing again"),
        Row("~", macro_pages.show_macros, "macros"),
        Row("ctrl-d", macro_pages.show_macros),
    ],
    "Leaving": [
        Row("S", lambda play: leaving.ask_to_save(play), "save and exit, at once"),
        Row("ctrl-s", lambda play: play.app.quit()),
        Row("ctrl-q", _abandon, "abandon this character"),
        Row("ctrl-z", None, "suspend; Ctrl-R redraws"),
    ],
    "Your character": [
        Row("%", lambda play: pages.show_character(play), "sheet, statuses, species"),
        Row("@", lambda play: pages.tell_statuses(play)),
        Row("A", lambda play: pages.show_species(play)),
        Row("I", lambda play: spells.list_spells(play), "spells: list, learn, refine"),
        Row("M", lambda play: spells.choose_to_memorise(play)),
        Row("+", Play.show_refinements),
        Row("m", lambda play: skills.show_skills(play), "skills, god, runes"),
        Row("^", lambda play: god_pages.show_god(play)),
        Row("}", lambda play: minor_keys.tell_runes(play)),
        Row("E", lambda play: ledger.show_ledger(play.app, play.game), "the Hellspider's ledger"),
        Row("ctrl-p", lambda play: pages.show_history(play), "earlier messages, hints off"),
        Row(HINTS_KEY, Play.toggle_hints),
        Row("#", lambda play: leaving.dump(play), "dump, note, annotate a level"),
        Row(":", lambda play: pages.take_note(play)),
        Row("!", lambda play: minor_keys.annotate_level(play)),
    ],
    "Looking": [
        Row("x", lambda play: play.app.push(looking.Looking(play)), "look; v describes"),
        Row("X", lambda play: play.app.push(level_map.LevelMap(play)),
            "map; >. travels, e excludes"),
        Row("|", lambda play: switch_cells(play.app), "square or narrow cells"),
        Row("ctrl-x", lambda play: looking.list_in_view(play), "list all in view, underfoot"),
        Row(";", lambda play: looking.inspect_floor(play)),
        Row("ctrl-f", lambda play: searching.ask_what_to_find(play), "search all that was seen"),
        Row("ctrl-o", lambda play: searching.show_overview(play), "overview of the dungeon"),
        Row("_", lambda play: searching.find_altars(play), "altars seen, shopping list"),
        Row("$", lambda play: shopping_list.show_shopping_list(play)),
        Row("?", lambda play: play.app.push(help_pages.help_page(play.app, KEYS, play.view)),
            "look up anything by name", label="?/"),
    ],
    "Items": [
        Row("i", lambda play: items.show_pack(play), "inventory, pick up, drop"),
        Row("g ,", lambda play: items.pick_up(play)),
        _item_row("d"),
        _item_row("q", "drink, read, zap a wand"),
        _item_row("r"),
        _item_row("V"),
        Row("e", lambda play: items.choose_item(play, items.EQUIP), "equip, unequip anything"),
        Row("c", lambda play: items.choose_item(play, items.UNEQUIP)),
        _item_row("w", "wield, swap a and b"),
        Row("'", lambda play: shortcuts.swap_weapon(play)),
        _item_row("W", "wear, take off, list armour"),
        _item_row("T"),
        Row("[", lambda play: pages.tell_worn(play, "armour")),
        _item_row("P", "the same for jewellery"),
        _item_row("R"),
        Row('"', lambda play: pages.tell_worn(play, "jewellery")),
        Row("=", lambda play: reletter.ask_what_to_adjust(play), "change a letter, inscribe"),
        Row("{", lambda play: items.choose_item(play, items.VERBS["i"])),
        Row("\\", lambda play: items.show_discoveries(play), "known potions and scrolls"),
        Row("ctrl-a", autopickup.toggle_autopickup, "autopickup on or off"),
    ],
    UNLISTED: [
        Row("safe-.", partial(_safely, key=".")),
        Row("ctrl-e", lambda play: minor_keys.explain_exclusions(play)),
        Row("ctrl-r", None),
    ],
})
# fmt: on
BINDINGS = KEYS.bindings
