"""Expedition's help page."""

from typing import Any

from crawl_py.ui.app import App
from crawl_py.ui.key_table import KeyTable, help_columns
from crawl_py.ui.paint import Text
from crawl_py.ui.skipped_options import skipped_options_key
from crawl_py.ui.widgets import Page

_MAP_LEGEND = {
    "@ p * >": "hero, stranger, crystal, exit",
    "- ! x": "in reach, attacked, deadly",
    "!7 0": "damage coming, siege front",
    "+ X =": "door, locked, barred",
    '$ ( " ~': "Dust, chest, key, rune",
    "| ? /": "merchant, artifact, switch",
    "_ :": "powered socket, chasm",
    "mv8 act": "steps and ability left",
}
_RULES: Text = [
    "",
    ("The goal", "yellow"),
    "On each of eight floors, find the exit and carry the crystal to it. You lose if every hero "
    "dies or the crystal is destroyed. The game is saved after every order.",
    "",
    ("Doors, Food, Industry and Dust", "yellow"),
    "Each door yields Food and Industry, and adds unrest: more for each dark room that no hero is "
    "in. The panel tells what is heard behind it. Dust powers rooms. Industry builds modules in "
    "powered rooms, and buys gear and research. Food buys levels, recruits and healing. With no "
    "foe about, orders work from anywhere, and chests, Dust and keys are gathered for you.",
    "",
    ("Battles", "yellow"),
    "In your phase each hero moves and uses one ability, in either order; an ability after a move "
    "ends the move. Steps and ranges count no diagonals. A hero whom you leave idle strikes what "
    "is in reach as the phase ends. In a preview, commas are the range, stars the cells covered, "
    "highlighted letters those affected, and arrows a move, push or pull. All heal when the battle "
    "ends. @ shows the talent that each hero has alone.",
    "",
    ("Shown attacks", "yellow"),
    "A foe moves and then marks cells with !. As your phase ends it hits whoever is on them, foes "
    "too. Push or pull it and the marks go with it; stun or frighten it and they are gone. A hero "
    "at whom a foe aims from beside is engaged: walking away costs the ability. Spiders and slimes "
    "hold their prey, who cannot walk at all. A foe pushed or pulled into a chasm falls, and one "
    "that hits a module is hurt and stunned.",
    "",
    ("Sieges", "yellow"),
    "At 100% unrest, waves make for the crystal from the nearest darkness on each side of it. "
    "Build, power rooms and post heroes first; o begins it. A dark room gets a burrow (0), whose "
    "waves grow stronger unless you destroy it. Nothing stops the few from under a shut door.",
    "",
    ("The carry", "yellow"),
    "Lifting the crystal slows its bearer, and waves come until you leave. After >, each Space "
    "walks those whom you have not moved toward the exit. From the 30th round (or the 80th of any "
    "other battle) the crystal burns its bearer or itself, more each round. The Hellspider bars "
    "three of the exits, and learns to resist the classes that hurt her most.",
]


def help_page(app: App, keys: KeyTable[Any]) -> Page:
    fancy = str.maketrans("*:", "♦░") if app.unicode else {}
    legend = {glyphs.translate(fancy): text for glyphs, text in _MAP_LEGEND.items()}
    sections = {**keys.help, "On the map": legend}
    lines = [*help_columns(sections, 3, spoken=app.options.screen_reader), *_RULES]
    return Page(app, "Expedition", lines, skipped_options_key(app))
