"""The main screen's keys: what each does, and its line in the help.

Their names in an rc file are in ui/options/keymap.py.
"""

from collections.abc import Iterator
from functools import partial

from crawl_py.crawl.assist.activities import Explore, Rest, Run
from crawl_py.crawl.assist.autofight import autofight, autofire
from crawl_py.crawl.assist.interruptions import reason_to_stop
from crawl_py.crawl.commands import Move, Wait
from crawl_py.crawl.screens import autopickup, minor_keys, reminders, shortcuts
from crawl_py.crawl.screens.first_hints.guide import HINTS_KEY
from crawl_py.crawl.screens.info import character_pages as pages
from crawl_py.crawl.screens.info.help import help_page
from crawl_py.crawl.screens.info.ledger import show_ledger
from crawl_py.crawl.screens.map import looking
from crawl_py.crawl.screens.map.level_map import LevelMap
from crawl_py.crawl.screens.menus import (
    ally_orders,
    god_pages,
    macro_pages,
    reletter,
    searching,
    shopping_list,
    skills,
    waypoints,
)
from crawl_py.crawl.screens.menus import item_menus as items
from crawl_py.crawl.screens.menus import spell_menus as spells
from crawl_py.crawl.screens.menus import travel_menus as travel
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.technique import preview_weapon
from crawl_py.engine.commands import Abandon
from crawl_py.geometry.point import Point
from crawl_py.ui import leaving
from crawl_py.ui.key_table import UNLISTED, KeyTable, Row, help_row
from crawl_py.ui.keys import RUNS, STEPS, Key
from crawl_py.ui.options.keymap import DIRECTION_KEYS
from crawl_py.ui.viewport import switch_cells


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
    return Row(key, partial(items.choose_item, verb=items.VERBS[key]), text)


# fmt: off
KEYS: KeyTable[Play] = KeyTable({
    "Moving": [
        help_row("hjklyubn", "or arrows, or the keypad"),
        *_directions(),
        Row("/", shortcuts.ask_which_way_to_run, "with a direction, runs", label="/ Shift"),
        Row(". delete", _wait, "wait, wait, rest"),
        Row("s", _wait),
        Row("5", _rest),
        Row("o", _explore, "explore"),
        Row("<", partial(travel.use_stairs, direction="up"), "use stairs, altar or shop"),
        Row(">", partial(travel.use_stairs, direction="down")),
        Row("G ctrl-g", travel.choose_destination, "travel to a level, waypoint"),
        Row("ctrl-w", _set_waypoint, "set a waypoint"),
        Row("O", partial(travel.use_door, opening=True), "open, close a door"),
        Row("C", partial(travel.use_door, opening=False)),
    ],
    "Fighting": [
        Row("tab", _fight, "melee the nearest foe"),
        Row("z", partial(spells.ask_which_spell, forced=False), "cast; arrows stride, f fires"),
        Row("Z", partial(spells.ask_which_spell, forced=True), "cast with no foe in reach"),
        Row("p shift-tab", _fire, "fire the quiver, aim it"),
        Row("f", items.preview_quivered),
        Row("v", preview_weapon, "weapon technique, throw"),
        _item_row("F"),
        Row("Q", spells.choose_quiver, "choose the quivered spell"),
        Row("(", partial(shortcuts.cycle_quiver, way=-1)),
        Row(")", partial(shortcuts.cycle_quiver, way=1)),
        Row("a", god_pages.choose_ability, "use your god's ability"),
        Row("t", ally_orders.ask_for_orders, "order allies; tt shouts"),
        Row("`", shortcuts.repeat, "do the last thing again"),
        Row("~", macro_pages.show_macros, "macros"),
        Row("ctrl-d", macro_pages.show_macros),
    ],
    "Leaving": [
        Row("S", leaving.ask_to_save, "save and exit, at once"),
        Row("ctrl-s", lambda play: play.app.quit()),
        Row("ctrl-q", _abandon, "abandon this character"),
        Row("ctrl-z", None, "suspend; Ctrl-R redraws"),
    ],
    "Your character": [
        Row("%", pages.show_character, "sheet, statuses, species"),
        Row("@", pages.tell_statuses),
        Row("A", pages.show_species),
        Row("I", spells.list_spells, "spells: list, learn, refine"),
        Row("M", spells.choose_to_memorise),
        Row("+", Play.show_refinements),
        Row("m", skills.show_skills, "skills, god, runes"),
        Row("^", god_pages.show_god),
        Row("}", minor_keys.tell_runes),
        Row("E", lambda play: show_ledger(play.app, play.game), "the Hellspider's ledger"),
        Row("ctrl-p", pages.show_history, "earlier messages, hints off"),
        Row(HINTS_KEY, Play.toggle_hints),
        Row("#", leaving.dump, "dump, note, annotate a level"),
        Row(":", pages.take_note),
        Row("!", minor_keys.annotate_level),
    ],
    "Looking": [
        Row("x", lambda play: play.app.push(looking.Looking(play)), "look; v describes"),
        Row("X", lambda play: play.app.push(LevelMap(play)), "map; >. travels, e excludes"),
        Row("|", lambda play: switch_cells(play.app), "square or narrow cells"),
        Row("ctrl-x", looking.list_in_view, "list all in view, underfoot"),
        Row(";", looking.inspect_floor),
        Row("ctrl-f", searching.ask_what_to_find, "search all that was seen"),
        Row("ctrl-o", searching.show_overview, "overview of the dungeon"),
        Row("_", searching.find_altars, "altars seen, shopping list"),
        Row("$", shopping_list.show_shopping_list),
        Row("?", lambda play: play.app.push(help_page(play.app, KEYS, play.view)),
            "look up anything by name", label="?/"),
    ],
    "Items": [
        Row("i", items.show_pack, "inventory, pick up, drop"),
        Row("g ,", items.pick_up),
        _item_row("d"),
        _item_row("q", "drink, read, zap a wand"),
        _item_row("r"),
        _item_row("V"),
        Row("e", partial(items.choose_item, verb=items.EQUIP), "equip, unequip anything"),
        Row("c", partial(items.choose_item, verb=items.UNEQUIP)),
        _item_row("w", "wield, swap a and b"),
        Row("'", shortcuts.swap_weapon),
        _item_row("W", "wear, take off, list armour"),
        _item_row("T"),
        Row("[", partial(pages.tell_worn, category="armour")),
        _item_row("P", "the same for jewellery"),
        _item_row("R"),
        Row('"', partial(pages.tell_worn, category="jewellery")),
        Row("=", reletter.ask_what_to_adjust, "change a letter, inscribe"),
        Row("{", partial(items.choose_item, verb=items.VERBS["i"])),
        Row("\\", items.show_discoveries, "known potions and scrolls"),
        Row("ctrl-a", autopickup.toggle_autopickup, "autopickup on or off"),
    ],
    UNLISTED: [
        Row("safe-.", partial(_safely, key=".")),
        Row("ctrl-e", minor_keys.explain_exclusions),
        Row("ctrl-r", None),
    ],
})
# fmt: on
BINDINGS = KEYS.bindings
