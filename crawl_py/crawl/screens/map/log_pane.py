"""The log under the map, and its pauses at --more--."""

from collections.abc import Sequence

from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.map.layout import log_rows
from crawl_py.engine.log import Message
from crawl_py.ui import logview
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import GameScreen
from crawl_py.ui.kept_picture import KeptPicture
from crawl_py.ui.key_rows import write_key_rows
from crawl_py.ui.paint import Line, wrapped


class LogPane:
    def __init__(self, main_screen: GameScreen[Game]) -> None:
        self.unread: list[logview.Row] = []  # While there are any, the log is at --more--.
        self._main = main_screen
        self._picture = KeptPicture[int]()

    @property
    def _height(self) -> int:
        return log_rows(self._main.app.console.size[1])

    @property
    def _width(self) -> int:
        return self._main.app.console.size[0]

    def _rows_of(self, messages: Sequence[Message]) -> list[logview.Row]:
        return logview.rows_of(messages, self._width)

    def would_overflow(self, fresh: Sequence[Message]) -> bool:
        return len(self._rows_of(fresh)) > self._height

    def room_under(self, prompt: Sequence[Line]) -> int:
        return self._height - len(wrapped(prompt, self._width)) if prompt else self._height

    def wait_at_more(self, fresh: Sequence[Message]) -> None:
        rows = self._rows_of(fresh)
        self.unread = rows if len(rows) >= self._height else self._latest(self._height - 1)

    def turn_page(self, *, pauses_on_last: bool) -> None:
        rest = self.unread[self._height - 1 :]
        self.unread = rest if len(rest) > self._height or pauses_on_last else []

    def draw(self, console: Console, top: int, prompt: Sequence[Line]) -> None:
        """The prompt takes its rows from the oldest messages."""
        height = self._height
        below = wrapped(prompt, self._width)[:height] if prompt else []
        room = height - len(below)

        def paint() -> int:
            rows = self.unread[:room] or self._latest(room)
            logview.draw_rows(console, top, rows)
            return len(rows)

        log = self._main.game.log  # It changes only at its end.
        sources = log.total, log.messages[-1:], self._bright_turn, [*self.unread]
        used = self._picture.draw(console, 0, range(top, top + room), sources, paint)
        if below:
            write_key_rows(self._main.app, console, 0, top + used, below)

    @property
    def _bright_turn(self) -> int:
        """With no foe in view the newest stay bright, or a quiet step would send them again."""
        game = self._main.game
        messages = game.log.messages
        return messages[-1].turn if messages and not game.view.foes else game.turn

    def _latest(self, count: int) -> list[logview.Row]:
        messages = self._main.game.log.messages
        return logview.last_rows(messages, self._width, count, self._bright_turn)
