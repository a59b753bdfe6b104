"""The solo game's entry points: a new game, its main screen, and its display for replays."""

from collections.abc import Callable, Sequence

from crawl_py.crawl.assist.activities import Activity
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.new_game import PartialSetup, ask, show_game
from crawl_py.crawl.screens.play import Play
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.mode_screens import GameDisplay, ModeScreens
from crawl_py.ui.paint import Line

_LOOKS = ("x", "X", "ctrl-x", "i", "I", "%", "ctrl-p")


class _Watched(Play):
    def do(self, order: Command | Stop) -> None:
        self.hint = "This is a replay: you can only watch. Esc leaves."

    def refuse(self, cast: Cast, reason: str) -> None:
        self.do(cast)

    def begin(self, activity: Activity) -> None:
        self.do(Stop())


class _SoloDisplay(GameDisplay[Game]):
    looks = "x i % look"

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app, game)
        self._play = _Watched(app, game, {key: BINDINGS[key] for key in _LOOKS})

    def follow(self, game: Game) -> None:
        self.game = self._play.game = game

    @property
    def hint(self) -> str:
        return self._play.hint

    @property
    def is_animating(self) -> bool:
        return bool(self._play.frames)

    def draw(self, console: Console, prompt: Sequence[Line]) -> None:
        self._play.draw_with(console, prompt)

    def animate(self, advance: Callable[[], Sequence[Event]]) -> None:
        self._play.animate(self.game.view, advance())

    def next_frame(self) -> None:
        del self._play.frames[0]

    def settle(self) -> None:
        self._play.frames, self._play.hint = [], ""

    def look(self, key: Key) -> bool:
        if key in _LOOKS:
            BINDINGS[key](self._play)
        return key in _LOOKS


SCREENS = ModeScreens(
    ask=lambda app, name, seed: ask(app, PartialSetup(name=name, seed=seed)),
    show=show_game,
    display=_SoloDisplay,
)
