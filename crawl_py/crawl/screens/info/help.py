"""The help page."""

from typing import Any

from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.info.lookup import choose_subject
from crawl_py.crawl.setup import Setup
from crawl_py.crawl.view import View
from crawl_py.ui.app import App
from crawl_py.ui.key_table import KEY_COLUMN, KeyTable, help_columns
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.options.keymap import GAME_COMMANDS
from crawl_py.ui.paint import Line, Text, packed
from crawl_py.ui.skipped_options import skipped_options_key
from crawl_py.ui.widgets import Page

_MAP_LEGEND = {
    "@ x": "you, a marked cell",
    "! ? /": "potion, scroll, wand",
    ") [ (": "weapon, armour, missile",
    '" : $': "jewel, book, gold",
    "+ _ |": "door, altar, shop",
    "^ ~": "trap or web, water or bog",
}
_ADVICE: tuple[Line | str, ...] = (
    "",
    ("The goal", "heading"),
    "Go down through the Dungeon and a fork to the bottom of the Spider's Nest, take the "
    "rune, and climb back to the surface. Death is final. The game is saved after every turn.",
    "",
    ("Cast now, or step first?", "heading"),
    "Most spells cover a fixed shape around you, and never miss. Such a spell can stride: you "
    "step and cast as one action. In its preview, a digit is how many foes you hit with a stride "
    "there. A direction key moves a ghost of you, . puts it back, + and - turn the shape, and f "
    "casts. Each foe past the first returns 1 MP. In a preview, w waits a turn, z picks another "
    "spell, and Esc leaves at no cost.",
    "A * is a covered cell, : takes half, and % half as much again. Victims are highlighted.",
    "",
    ("Weapons, marks and lunges", "heading"),
    "Every weapon has a technique, which is a stride too: v, a direction, then f. In its preview, "
    "s picks the best stride. A technique never misses, but is a little slower than a plain blow, "
    "and a foe that it catches alone parries half of it, unless asleep, distracted, marking or "
    "overbalanced. Veterans, such as trolls, that it strikes among others turn wary: they parry "
    "too, but cannot dodge a plain blow. To see its shape, press i and the weapon's letter. "
    "Tab never strides.",
    "Many foes mark cells with x a turn before a heavy attack. It falls on whoever is there, so "
    "step off, and let other foes stand in it. Some foes lunge: if you step out of their reach, "
    "they follow and strike twice, unless hit strongly. "
    "Look at a foe (x, then v) to learn which it does.",
    "",
    ("The Hellspider", "heading"),
    "She guards the way down on every level of the Nest, with a new pattern in each fight. From "
    "the cells marked ';' before her she takes a quarter, so stride round her guard. Step off her "
    "x marks: X is where she will land, and + is where she will sweep next. If she finds "
    "nobody, she lies exposed and cannot turn, and a spell that hits her costs only 1 MP.",
    "Each time you beat her she learns from what hurt her, and from how you moved. E shows the "
    "odds, and what she will counter. Keep your best element fresh for the last fight. If you "
    "flee, she gains an attack.",
    "",
    ("Noise, allies and inscriptions", "heading"),
    "The Noise bar is the loudest thing that you heard last turn. When it is yellow or red, it "
    "carried beyond your sight, and may have woken something there.",
    "After t, a sets your allies on a foe, r sends them back, s stops them attacking, g has them "
    "guard where they stand, and f has them follow you. An order takes a turn.",
    "An item inscribed !d asks before it is dropped. So too !q !r !v !f !w !W !T !P !R for those "
    "keys, and !* for all. With @q1 on a potion, q1 drinks it. Autopickup always takes =g.",
)


def help_page(app: App, keys: KeyTable[Any], view: View | None = None) -> Page:
    """With no game in play, the look-up gives the figures of a new character."""

    def look_up() -> None:
        choose_subject(app, view or Game.new(Setup()).view)

    sections = {**keys.help, "On the map": _MAP_LEGEND}
    columns = help_columns(sections, 4, spoken=app.options.screen_reader)
    lines = [*columns, *_own_keys(app), *_ADVICE]
    actions = {"/": ("looks anything up", look_up), **skipped_options_key(app)}
    return Page(app, "Help", lines, actions)


def _own_keys(app: App) -> Text:
    """The player's `bindkey` lines. A key with several names is shown by its first."""
    names = {key: name for name, key in reversed(GAME_COMMANDS.items())}
    bound = [
        f"[{key}] {names[usual].replace('_', ' ').lower()}"
        for (context, key), usual in app.options.keys.items()
        if context == "game" and usual != NOTHING
    ]
    return ["", ("Your own keys", "heading"), *packed(bound, 2 * KEY_COLUMN)] if bound else []
