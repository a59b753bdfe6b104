"""Naming the key that this player must press, whatever they have rebound."""

from collections.abc import Container, Mapping

from crawl_py.core.records import frozen
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.options.keymap import Context

_ARROWS = ("up", "down", "left", "right")
_UNBOUND = "(a key that you have unbound)"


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

    def toward(self, step: Point) -> str:
        """An arrow if there is one, since a newcomer knows those."""
        keys = [key for key, way in STEPS.items() if way == step]
        return self.of(*sorted(keys, key=lambda key: key not in _ARROWS))

    def _meaning(self, key: Key) -> Key | None:
        if self.context == "game" and key in self.macros:
            return None
        return self.rebound.get((self.context, key), key)


def _name(key: Key) -> str:
    return "Space" if key == " " else key.title() if len(key) > 1 else key
