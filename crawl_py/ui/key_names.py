"""Naming the key that this player must press, whatever they have rebound."""

import re
from collections.abc import Container, Iterable, Mapping

from crawl_py.core.records import frozen
from crawl_py.core.words import listed
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.options.keymap import Context

_ARROWS = ("up", "down", "left", "right")
_NAMES = {"Esc": "escape", "Space": " "} | {n: n.lower() for n in ("Enter", "Tab", "Home", "End")}
NAMED_KEY = rf"(?:{'|'.join(_NAMES)}|Ctrl-[A-Z]|\^[A-Z])"  # A pattern.
_UNBOUND = "(a key that you have unbound)"
_KEY = r"(Tab|Ctrl-[A-Z]|[!-~])"
# The ways in which advice names a key. In a first sentence, `(d)` is an item's letter.
_ADVICE = re.compile(
    rf"\b(?:[Pp]ress|[Ww]ith(?! a )) {_KEY}(?=[.,]? |\.?$)"  # Press z to cast.
    rf"|(?:^|(?<=[.!:] ))(?!A ){_KEY}(?=,? [a-z])"  # o explores.
    rf"|(?<=[a-z] )\({_KEY}\)"  # You are confused. Drink curing (q).
)


@frozen
class KeyNames:
    """`rebound` is the options' `keys`. A macro takes its key from the main screen only."""

    rebound: Mapping[tuple[Context, Key], Key]
    macros: Container[Key] = ()
    context: Context = "game"

    def of(self, *usual: Key) -> str:
        """For what those keys do by default. The player's own binding is the first choice."""
        own = [key for context, key in self.rebound if context == self.context and key not in usual]
        return next((_name(key) for key in (*own, *usual) if self._meaning(key) in usual), _UNBOUND)

    def has_key_for(self, usual: Key) -> bool:
        return self.of(usual) != _UNBOUND

    def renamed(self, name: str) -> str:
        """For a default key as a prompt names it: the player's own, or else that same name."""
        usual = key_shown_as(name)
        own = self.of(usual)
        return name if own == _name(usual) else own

    def toward(self, step: Point) -> str:
        """An arrow if there is one, since a newcomer knows those."""
        keys = [key for key, way in STEPS.items() if way == step]
        return self.of(*sorted(keys, key=lambda key: key not in _ARROWS))

    def corrections(self, texts: Iterable[str]) -> str:
        """For advice that names default keys which now do something else: what to press instead.

        Rules and lessons are worded for any player, and a replay must read the same for all.
        """
        named = dict.fromkeys(name for text in texts for name in _keys_named_in(text))
        keys = {name: key_shown_as(name) for name in named}
        moved = [f"{self.of(key)} for {n}" for n, key in keys.items() if self._meaning(key) != key]
        return f"With your keys, press {listed(moved)}." if moved else ""

    def _meaning(self, key: Key) -> Key | None:
        if self.context == "game" and key in self.macros:
            return None
        return self.rebound.get((self.context, key), key)


def key_shown_as(name: str) -> Key:
    if re.fullmatch(r"(Ctrl-|\^)[A-Z]", name):
        return f"ctrl-{name[-1].lower()}"
    return _NAMES.get(name, name)


def _keys_named_in(text: str) -> list[str]:
    first, stop, _ = text.partition(". ")
    return [
        found[1] or found[2] or found[3]
        for found in _ADVICE.finditer(text)
        if not found[3] or (stop and found.start() > len(first))
    ]


def _name(key: Key) -> str:
    return "Space" if key == " " else key.title() if len(key) > 1 else key
