"""What can be done now, as a row of buttons and as a menu. Each deed presses its usual keys."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from crawl_py.core.columns import head
from crawl_py.crawl.commands import CloseDoor
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.screens.map.looking import contents, show_description
from crawl_py.crawl.screens.menus.item_menus import VERBS
from crawl_py.crawl.screens.play import DEEDS, Play
from crawl_py.geometry.point import Point
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import write
from crawl_py.ui.widgets import Entry, Menu

_ROOMY = 100  # Columns, from which each button has a margin.
_TITLE_WIDTH = 50


class Deed(NamedTuple):
    keys: tuple[Key, ...]
    text: str
    is_possible: object = True
    button: str = ""


def _deeds(play: Play) -> list[Deed]:
    view = play.view
    underfoot, technique = view.grid[view.hero.at], technique_of(view.content, view.pack)
    is_altar = any(god.altar == underfoot.id for god in view.content.gods.values())
    has_allies = any(other.side == view.hero.side for other in view.others)
    deeds = [
        Deed(("o",), "Explore", button="Explore"),
        Deed(("tab",), "Fight the nearest foe", view.foes, "Fight"),
        Deed(("z",), "Cast a spell", view.book.memorised, "Cast"),
        Deed(("v",), f"Technique: {technique.name}" if technique else "", technique, "Technique"),
        Deed((".",), "Wait a turn", button="Wait"),
        Deed(("5",), "Rest", button="Rest"),
        Deed(("g",), "Pick up", view.items.get(view.hero.at), "Pick up"),
        Deed((">",), "Go down these stairs", button="Descend")
        if underfoot.stairs == "down"
        else Deed(("G", ">"), "Go to the stairs, and down", button="Descend"),
        Deed(("<",), "Go up these stairs", underfoot.stairs == "up"),
        Deed((">",), "Use the altar" if is_altar else "Shop", is_altar or view.wares is not None),
        Deed(("q",), "Drink", VERBS["q"].letters(view), "Drink"),
        Deed(("r",), "Read", VERBS["r"].letters(view)),
        Deed(("V",), "Zap a wand", VERBS["V"].letters(view)),
        Deed(("F",), "Throw", VERBS["F"].letters(view)),
        Deed(("a",), "Use your god's ability", view.faith),
        Deed(("t",), "Order your allies", has_allies),
        Deed(("i",), "Pack: wield, wear or drop", button="Pack"),
        Deed(("M",), "Memorise a spell", view.book.library),
        Deed(("+",), "Choose a refinement", view.refinements.offer),
        Deed(("I",), "Your spells", view.book.memorised),
        Deed(("m",), "Skills"),
        Deed(("%",), "Character"),
        Deed(("X",), "Map, and other levels"),
        Deed(("&",), "Turn hints off", play.guide and play.guide.is_on),
        Deed(("?",), "Help"),
        Deed(("S",), "Save and exit"),
    ]
    return [deed for deed in deeds if deed.keys[0] in play.bindings]


def bar(play: Play) -> Iterator[tuple[Button, Deed]]:
    """Each keeps its place whether or not it is possible, so that none moves under the pointer."""
    console, x = play.app.console, 0
    margin = int(console.width >= _ROOMY)
    for deed in (*_deeds(play), Deed((DEEDS,), "", button="More")):
        if deed.button:
            width = len(deed.button) + 2 * margin
            yield Button(x, console.height - 1, width, deed.keys), deed
            x += width + 2 - margin


def draw_bar(play: Play, console: Console) -> None:
    write(console, 0, console.height - 1, " " * console.width)
    for button, deed in bar(play):
        text = deed.button.center(button.width)
        write(console, button.left, button.top, text, "key" if deed.is_possible else "darkgrey")


class DeedMenu(Menu):
    """First what can be done to `cell`."""

    choosing_keys = "Click"

    def __init__(self, play: Play, cell: Point) -> None:
        view = play.view
        entries = [Entry("x", "Describe this", partial(show_description, play, cell))]
        if view.distance(cell) == 1 and view.grid[cell].closes_to and "C" in play.bindings:
            close = partial(play.do, CloseDoor(play.hero, cell.minus(view.hero.at)))
            entries.append(Entry("C", "Close the door", close))
        entries += [
            Entry(deed.keys[0], deed.text, partial(play.app.press_usual, *deed.keys))
            for deed in _deeds(play)
            if deed.is_possible
        ]
        title = head(contents(view, cell).removesuffix("."), _TITLE_WIDTH)
        super().__init__(play.app, title, lambda: entries, "does it")

    def click(self, x: int, y: int) -> None:
        if self.layout(self.entries()).frame.outer.holds(x, y):
            super().click(x, y)
        else:
            self.app.pop()
