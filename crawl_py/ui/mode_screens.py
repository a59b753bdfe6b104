"""How the menu, the lobby and the replay viewer reach a mode's screens."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, Generic, TypeVar

from crawl_py.core.records import frozen
from crawl_py.engine.events import Event
from crawl_py.engine.playable import Playable
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Listener
from crawl_py.ui.paint import Line

G = TypeVar("G", bound=Playable)


class GameDisplay(Generic[G]):
    """Draws a game without giving it commands, as in a replay. A subclass must define `draw`."""

    looks = ""  # The keys that `look` takes, in at most 12 columns.

    def __init__(self, app: App, game: G) -> None:
        self.app, self.game = app, game
        self._listener = Listener(game.log)

    def draw(self, console: Console, prompt: Sequence[Line]) -> None:
        """The mode's main screen, with up to two rows of `prompt` in place of its keys."""
        raise NotImplementedError

    def follow(self, game: G) -> None:
        """Show another moment of the same game."""
        self.game = game

    @property
    def hint(self) -> str:
        return ""

    @property
    def is_animating(self) -> bool:
        return False

    def animate(self, advance: Callable[[], Sequence[Event]]) -> None:
        """Call `advance`, which plays one command, and line up frames that show its events."""
        advance()

    def next_frame(self) -> None:
        pass

    def settle(self) -> None:
        """Drop any frames and hint."""

    def look(self, key: Key) -> bool:
        """Open the page that this key stands for, if there is one."""
        return False

    def news(self) -> list[str]:
        """For a screen reader: the messages that have come since it last asked."""
        return self._listener.news(self.game.log)


@frozen(kw_only=True)
class ModeScreens(Generic[G]):
    # Sets up a new game, given any name and seed.
    ask: Callable[[App, str | None, int | None], None]
    show: Callable[[App, G], None]  # The game may be new, resumed, or resumed at its end.
    display: Callable[[App, G], GameDisplay[G]]


def screens_of(mode: str) -> ModeScreens[Any]:
    """A mode's screens are imported when it is first played, like its rules."""
    screens: ModeScreens[Any] = import_module(f"crawl_py.{mode}.screens.entry").SCREENS
    return screens


def display_for(app: App, game: Playable) -> GameDisplay[Any]:
    return screens_of(game.setup.mode).display(app, game)
