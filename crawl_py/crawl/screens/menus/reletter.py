"""Giving an item or a spell another letter, with =."""

from functools import partial
from string import ascii_letters
from typing import Literal

from crawl_py.crawl.commands import Reletter
from crawl_py.crawl.messages.character_sheet import item_line
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.ui.keys import Key
from crawl_py.ui.prompts import Prompt
from crawl_py.ui.widgets import Entry, Menu

_Lettered = Literal["item", "spell"]


def ask_what_to_adjust(play: Play) -> None:
    def answer(key: Key) -> None:
        if key in ("i", "s"):
            _choose(play, "item" if key == "i" else "spell")

    play.app.push(Prompt(play, ["Reletter an (i)tem or a (s)pell? Esc cancels."], answer))


def _names(view: View, what: _Lettered) -> dict[str, str]:
    if what == "item":
        return {letter: item_line(view, letter) for letter in view.pack.items}
    return {letter: view.content.spells[s].name for letter, s in view.book.memorised.items()}


def _choose(play: Play, what: _Lettered) -> None:
    names = _names(play.view, what)

    def ask(old: str) -> None:
        question = f"{old} - {names[old]}. To which letter?"
        play.app.push(Prompt(play, [question], partial(_reletter, play, what, old)))

    entries = [Entry(letter, name, partial(ask, letter)) for letter, name in names.items()]
    if entries:
        play.app.push(Menu(play.app, f"Move which {what}?", lambda: entries, "chooses"))
    else:
        play.game.say(f"You have no {what}s. There is no letter to change.")


def _reletter(play: Play, what: _Lettered, old: str, new: Key) -> None:
    play.do(Reletter(play.hero, what, old, new))
    names = _names(play.view, what)
    if new in tuple(ascii_letters):
        moved = (letter for letter in dict.fromkeys(new + old) if letter in names)
        play.game.say(" ".join(f"{letter} - {names[letter]}." for letter in moved))
