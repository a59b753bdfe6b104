"""The player's `bindkey` lines, on Delve's main screen.

A bound key does what its command means here. Delve's other choices, such as Parley, have no
command: each keeps its letter, unless a binding has taken that, and is then shown with another.
"""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.delve.view import Choice, Menu, View
from crawl_py.ui.keys import NOTHING, Key
from crawl_py.ui.options import Options

# A command is known by its key in the solo game. These give Delve's key for each.
_ALWAYS = {
    **{key: key for key in ("tab", "x", "@", "?", "S", "ctrl-p", "ctrl-q")},
    **{key: key for key in ("ctrl-s", "ctrl-r", "ctrl-z")},
    "X": "x",
    "%": "@",
    "i": "@",
}
_EXPLORING = {
    **{key: key for key in "hjklo<"},
    **{f"safe-{key}": key for key in "hjkl"},
    "5": "r",
    "e": "e",
}
_IN_TOWN = {">": ">", "e": "e"}
_POWERS = {"z": "z", "Z": "z", "a": "z", "q": "u", "r": "u"}
_SPARE = [letter for letter in ascii_uppercase if letter not in "FJQRSXZ"]


@frozen
class Rebinding:
    bound: Mapping[Key, Key]  # The command of each key that the player has bound.
    commands: Mapping[Key, Key]  # Those that mean something now.
    shown: Mapping[Key, Key]  # For each choice whose own key no longer makes it.

    def meaning_of(self, key: Key) -> Key:
        """The key that does the same with no bindings."""
        if own := next((own for own, shown in self.shown.items() if shown == key), None):
            return own
        if key not in self.bound:
            return key
        if self.bound[key] in self.commands:
            return self.commands[self.bound[key]]
        return NOTHING if self.commands.get(key) == key else key

    def key_for(self, own: Key) -> Key:
        """What to press for what `own` does with no bindings. Empty if no key does it."""
        return next((key for key in (own, *self.bound) if self.meaning_of(key) == own), "")

    def relabelled(self, entries: Sequence[Choice | Menu]) -> list[Choice | Menu]:
        return [evolve(entry, key=self.shown.get(entry.key, entry.key)) for entry in entries]


def rebinding(options: Options, view: View) -> Rebinding:
    bound = {key: command for (context, key), command in options.keys.items() if context == "game"}
    here = {"explore": _EXPLORING, "town": _IN_TOWN}.get(view.stage, {})
    plain = Rebinding(bound, _ALWAYS | _POWERS | here, {})
    spare = (letter for letter in _SPARE if letter not in bound)
    moved = (entry.key for entry in view.menu if plain.meaning_of(entry.key) != entry.key)
    return evolve(plain, shown={key: plain.key_for(key) or next(spare, key) for key in moved})
