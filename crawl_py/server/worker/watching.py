"""Watching a live game. Pictures pass from player to watcher, and no key passes back."""

import time
import zlib
from functools import partial

import numpy as np
from attrs import evolve

from crawl_py.server import messages as m
from crawl_py.server.worker.lobby_news import game_rows
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.ui.app import LEAST_HEIGHT, LEAST_WIDTH, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import write
from crawl_py.ui.wide_letters import adopt, letters_in
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note

_PICTURE_SECONDS = 0.1
_KEY_WIDTH = len(" a - ")
_FRAME_WIDTH = 4
_CHATS, _GOES_BACK = "c chats", "Esc goes back"


class Broadcaster:
    """Draws the game once more, at a size that suits every watcher, when the player is idle."""

    def __init__(self, app: LoginApp) -> None:
        self._app = app
        self._audience: m.Audience | None = None
        self._is_stale = False
        self._next = 0.0

    def set_audience(self, audience: m.Audience) -> None:
        self._audience, self._is_stale = audience if audience.count else None, True

    def notice_change(self) -> None:
        self._is_stale = True

    @property
    def delay(self) -> float | None:
        is_wanted = self._audience and self._is_stale and self._app.has_claim
        return max(0, self._next - time.monotonic()) if is_wanted else None

    def send_if_due(self) -> None:
        if not self._audience or self.delay != 0:
            return
        app, wanted = self._app, self._audience.size
        size = m.Size(max(LEAST_WIDTH, wanted.columns), max(LEAST_HEIGHT, wanted.rows))
        own = app.console, app.unicode, app.options
        app.options = evolve(app.options, screen_reader=False)
        app.console = Console(size.columns, size.rows)
        app.unicode = app.unicode and self._audience.unicode
        try:
            drawn = app.draw_for_watchers()
        finally:
            app.console, app.unicode, app.options = own
        cells = zlib.compress(drawn.rgba.tobytes(), 1)
        app.gateway.send(m.Picture(size, cells, tuple(letters_in(drawn.ch).items())))
        self._is_stale, self._next = False, time.monotonic() + _PICTURE_SECONDS


class GameList(Menu):
    """Letters stay with their games while it is open, so that a refresh moves no key."""

    def __init__(self, app: LoginApp) -> None:
        super().__init__(app, "Games in progress", self._entries, "watches", stays_open=True)
        self._app = app
        self._games: dict[str, m.LiveGame] = {}

    def _entries(self) -> list[Entry]:
        gone = {name: m.LiveGame(name, "", "", "has left", 0, 0) for name in self._games}
        self._games = gone | {game.name: game for game in self._app.news.games}
        if not self._games:
            return [note("Nobody is playing.")]
        width = self._app.console.width - _FRAME_WIDTH - _KEY_WIDTH
        table = game_rows(list(self._games.values()), width)
        titles, *texts = ("".join(text for text, _ in row) for row in table)
        rows = lettered(
            Entry("", text, partial(self._watch, name))
            for name, text in zip(self._games, texts, strict=True)
        )
        keys = note("While you watch, c chats, and Esc or q comes back here.")
        return [note(" " * _KEY_WIDTH + titles), *rows, note(""), keys]

    def _watch(self, name: str) -> None:
        app, day = self._app, self._games[name].day
        if day and app.dailies.may_still_try(app.name, day):
            lines = [
                f"{name} is playing the daily of {day}.",
                "You can watch it after your own try.",
            ]
            app.push(Page(app, "That would be a spoiler", lines))
        else:
            app.push(Watching(app, name, day))


class Watching(Screen):
    def __init__(self, app: LoginApp, name: str, day: str) -> None:
        self._app, self._name = app, name
        self._picture: m.Picture | None = None
        self._notice, self._is_live = "", True
        app.gateway.send(m.Watch(name, app.unicode, day))

    def show(self, news: m.Picture | m.PlayerLeft) -> None:
        if isinstance(news, m.Picture):
            self._notice = self._notice if self._is_live else ""  # That was of the last game seen.
            self._picture, self._is_live = news, True
        elif news.is_barred:
            self._picture, self._is_live = None, False
            self._notice = f"{self._name} does not let you watch."
        else:
            self._notice, self._is_live = f"{self._name} has left the game.", False
        if not self._is_live:
            self._app.chat.reply = self._notice  # An open chat panel covers the notice's row.

    def press(self, key: Key) -> None:
        if key in ("escape", "q"):
            self._app.gateway.send(m.Watch(None))
            self._app.pop()
        elif key == "c":
            self._app.open_chat()
        elif self._is_live:
            self._notice = "" if self._notice else f"You are only watching {self._name}."

    def buttons(self, console: Console) -> list[Button]:
        """The hints in the picture are the player's, so the watcher's are drawn over it."""
        y, x = console.height - 1, len(self._status) + 1
        return [
            Button(x, y, len(_CHATS), ("c",)),
            Button(x + len(f"{_CHATS}, and "), y, len(_GOES_BACK), ("escape",)),
        ]

    @property
    def _status(self) -> str:
        return self._notice or f"Watching {self._name}."

    def draw(self, console: Console) -> None:
        if picture := self._picture:
            shown = console.rgba[: picture.size.rows, : picture.size.columns]
            cells = np.frombuffer(zlib.decompress(picture.cells), shown.dtype)
            shown[...] = cells.reshape(picture.size.rows, -1)[: console.height, : console.width]
            adopt(console.ch, dict(picture.letters))
        has_spare_row = not picture or picture.size.rows < console.height
        if self._notice or has_spare_row or self._app.is_pointing:
            text = f"{self._status} {_CHATS}, and {_GOES_BACK}."
            write(console, 0, console.height - 1, text.ljust(console.width), "black", "cyan")
