"""What the main screens of all three modes have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.engine.playable import Playable
from crawl_py.ui.app import App, Screen
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import hint_row
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Listener
from crawl_py.ui.paint import Line

G = TypeVar("G", bound=Playable)
MORE = hint_row("--more-- (Space)")
UNBOUND_KEY = "That key does nothing. ? lists the keys."


class GameScreen(Screen, Generic[G]):
    def __init__(self, app: App, game: G, bindings: Mapping[Key, Callable[[Any], object]]) -> None:
        self.app, self.game, self.bindings = app, game, bindings
        self.hint = ""  # Shown on the last row until the next key.
        self._listener = Listener(game.log)
        self._last_page: Screen | None = None  # Set once the game has ended.

    def draw_with(self, console: Console, prompt: Sequence[Line]) -> None:
        """Draw the whole screen, with `prompt` below the log."""
        raise NotImplementedError

    @property
    def backdrop(self) -> Callable[[Console], None]:
        """Not `draw`, which may use up a hint that nobody could then read."""
        return lambda console: self.draw_with(console, [])

    def news(self) -> list[str]:
        return self._listener.news(self.game.log)

    def _carry_out(self, command: Command) -> list[Event]:
        """A saved game takes commands through its slot, which journals them."""
        self.app.give_way()
        return (self.app.slot or self.game).do(command)

    def _show_last_page(self) -> None:
        """Put it in place of this screen, and of any that are open above it."""
        if self._last_page:
            self.app.screens[self.app.screens.index(self) :] = [self._last_page]
