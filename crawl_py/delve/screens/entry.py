"""Delve's entry points: a new game, its main screen, and its display for replays."""

from collections.abc import Sequence

from crawl_py.delve.game import Game
from crawl_py.delve.screens import spoken
from crawl_py.delve.screens.bindings import BINDINGS
from crawl_py.delve.screens.layout import Layout, latest_turn
from crawl_py.delve.screens.new_game import ask
from crawl_py.delve.screens.pages import LOOKS
from crawl_py.delve.screens.play import Play
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.mode_screens import GameDisplay, ModeScreens
from crawl_py.ui.paint import Line


def _show(app: App, game: Game) -> None:
    play = Play(app, game, BINDINGS)
    play.hint = app.options.notice
    app.push(play)
    play.end_if_over()


class _DelveDisplay(GameDisplay[Game]):
    looks = "x @ J look"

    def draw(self, console: Console, prompt: Sequence[Line]) -> None:
        view, messages = self.game.view, self.game.log.messages
        if self.app.options.screen_reader:
            spoken.draw(console, view, (), prompt)
            return
        fresh = latest_turn(self.game.log)
        layout = Layout.of(self.app, view, console)
        layout.draw(console, messages[: -len(fresh)], fresh, [[line] for line in prompt])

    def look(self, key: Key) -> bool:
        if key in LOOKS:
            self.app.push(LOOKS[key](self.app, self.game))
        return key in LOOKS


SCREENS = ModeScreens(ask=ask, show=_show, display=_DelveDisplay)
