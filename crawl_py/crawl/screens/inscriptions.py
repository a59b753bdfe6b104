"""Writing on an item, and the inscriptions that ask before it is used."""

import re
from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.items import LONGEST_INSCRIPTION
from crawl_py.content.terms import Category
from crawl_py.crawl.commands import Drop, Equip, Inscribe, Unequip, Use
from crawl_py.crawl.rules.hero.stats import displaced_by
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.ui.prompts import LinePrompt, ask_to_confirm
from crawl_py.ui.widgets import Action

# A verb, and the letters that stand for it after ! or @. They are DCSS's, and then our own keys.
_Deed = tuple[str, str]
_USING: Mapping[Category, _Deed] = {
    "potion": ("drink", "q"),
    "scroll": ("read", "r"),
    "wand": ("zap", "vV"),
    "missile": ("throw", "fF"),
    "weapon": ("wield", "w"),
    "armour": ("wear", "W"),
    "jewellery": ("put on", "P"),
}
_REMOVING: Mapping[Category, _Deed] = {
    "weapon": ("put away", "w"),
    "armour": ("take off", "T"),
    "jewellery": ("remove", "R"),
}
_DROPPING: _Deed = "drop", "d"
_HINT = "!d asks before you drop it, and !* always. @q1 makes q1 drink it. =g fetches it."


def ask_for_inscription(play: Play, letter: str) -> None:
    item = play.view.pack.items[letter]

    def answer(text: str) -> None:
        play.do(Inscribe(play.hero, letter, text))

    question = f"Inscription for {letter} (up to {LONGEST_INSCRIPTION} letters):"
    play.app.push(
        LinePrompt(
            play, question, answer, text=item.inscription, limit=LONGEST_INSCRIPTION, hint=_HINT
        )
    )


def shortcut_digits(inscription: str, keys: str) -> list[str]:
    """The digits that choose an item after one of `keys`: 1, for `@q1` or `@*1`."""
    found = re.findall(r"@(.)([0-9])", inscription)
    return [digit for key, digit in found if key in f"{keys}*"]


def heeding_inscriptions(
    play: Play, command: Command, go_on: Action | None = None, in_place_of: str = ""
) -> None:
    """Carry out the command, or run `go_on` in its place, after any question that a `!` asks."""
    view, action = play.view, go_on or (lambda: play.do(command))
    warned = {
        letter: f"{verb} {_name_of(view, command, letter)}"
        for letter, (verb, keys) in _deeds(view, command, in_place_of)
        if any(f"!{key}" in view.pack.items[letter].inscription for key in f"{keys}*")
    }
    if warned:
        question = f"Really {' and '.join(warned.values())}? (capital Y, or n)"
        ask_to_confirm(play, [question], ("Y",), action)
    else:
        action()


def _name_of(view: View, command: Command, letter: str) -> str:
    """Only one of a stack is used."""
    item = view.pack.items[letter]
    is_one = isinstance(command, Use) and view.content.items[item.kind].category != "wand"
    return view.content.item_name(evolve(item, count=1) if is_one else item)


def _deeds(view: View, command: Command, in_place_of: str) -> list[tuple[str, _Deed]]:
    """All that the command would do to items, by letter. `in_place_of` is a ring chosen to go."""

    def deed(table: Mapping[Category, _Deed], letter: str) -> list[tuple[str, _Deed]]:
        category = view.content.items[view.pack.items[letter].kind].category
        return [(letter, table[category])] if category in table else []

    match command:
        case Use():
            return deed(_USING, command.letter)
        case Equip():
            displaced = [*in_place_of] or displaced_by(view.content, view.pack, command.letter)
            removals = [each for old in displaced for each in deed(_REMOVING, old)]
            return [*removals, *deed(_USING, command.letter)]
        case Unequip():
            return deed(_REMOVING, command.letter)
        case Drop():
            is_worn = command.letter in view.pack.equipped
            removal = deed(_REMOVING, command.letter) if is_worn else []
            return [*removal, (command.letter, _DROPPING)]
    return []
