"""The first screen of a login."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from crawl_py.crawl.screens.bindings import KEYS
from crawl_py.crawl.screens.info.help import help_page
from crawl_py.crawl.screens.lessons.menu import show_lessons
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.crawl.setup import STARTS
from crawl_py.engine.modes import PARTY_MODES, SOLO, title_of
from crawl_py.menu.title import PARTY_KEYS
from crawl_py.server.database import DatabaseError
from crawl_py.server.folder import MAIN, home_for
from crawl_py.server.motd import read_motd
from crawl_py.server.worker.account_pages import show_account
from crawl_py.server.worker.daily_pages import daily_entry
from crawl_py.server.worker.disk_pages import if_room, show_disk
from crawl_py.server.worker.lobby_panes import draw_panes, heading_rows
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.options_editor import edit_options
from crawl_py.server.worker.score_pages import ScorePages
from crawl_py.server.worker.watching import GameList
from crawl_py.storage.slot import saved_names
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Row, draw_rows
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.widgets import Entry, Menu, note
from crawl_py.ui.widgets.frame import MARGIN, Box, Hint

_MENU_WIDTH = 41
_WIDEST = 170
_PARTY_BLURBS = {"expedition": "Party tactics", "delve": "A dice campaign for four"}
_ROOMY = 30  # Rows, from which the menu has gaps.


class _Plan(NamedTuple):
    heading: list[Row]
    below: Box  # All the rest.
    menu: Box


class Lobby(Menu):
    def __init__(self, app: LoginApp) -> None:
        super().__init__(app, "Lobby", self._entries, "chooses", stays_open=True)
        self._app, self._scores = app, ScorePages(app)
        self._widest = _MENU_WIDTH - 2 * MARGIN
        self._motd = ""
        with suppress(DatabaseError):
            self._motd = read_motd(app.server)
        app.show_scores = self._scores.show_finished

    def hints(self, entries: Sequence[Entry]) -> list[Hint]:
        return [hint for hint in super().hints(entries) if hint.key != "escape"]

    def _plan(self) -> _Plan:
        console = self._app.console
        width, menu_height = min(console.width, _WIDEST), len(self._entries()) + 2
        left = (console.width - width) // 2
        heading = heading_rows(self._app, self._motd, width - 2 * MARGIN)
        top = min(len(heading), console.height - menu_height)
        below = Box(left, top, width, console.height - top)
        return _Plan(heading[:top], below, Box(left, top, _MENU_WIDTH, menu_height))

    def area(self) -> Box:
        return self._plan().menu

    def draw(self, console: Console) -> None:
        heading, below, menu = self._plan()
        draw_rows(console, 0, heading, below.left + MARGIN)
        super().draw(console)
        draw_panes(self._app, console, below, menu)

    def press(self, key: Key) -> None:
        """One Esc too many, out of a game's menus, must not drop the line."""
        if key != "escape":
            super().press(key)

    def _entries(self) -> list[Entry]:
        app = self._app
        play = "Play: go on with your game" if saved_names(MAIN) else "Play: start a new game"
        gap = [note("")] if app.console.height >= _ROOMY else []
        return [
            Entry("p", play, partial(app.claim, MAIN, partial(self._play, SOLO))),
            daily_entry(app),
            *map(self._party_entry, PARTY_MODES),
            Entry("l", "Lessons: newcomers begin here", partial(show_lessons, app)),
            Entry("w", "Watch a game", lambda: app.push(GameList(app))),
            Entry("c", "Chat", app.open_chat),
            *gap,
            Entry("s", "Scores and morgues", self._scores.show_tables),
            Entry("t", "Tables of the daily game", self._scores.show_days),
            Entry("a", "Players, streaks and bests", self._scores.show_players),
            Entry("r", "Replays", self._scores.show_replays),
            *gap,
            Entry("o", "Options and key bindings", partial(edit_options, app)),
            Entry("k", "SSH keys and password", partial(show_account, app)),
            Entry("f", "Files and disk space", partial(show_disk, app)),
            Entry("?", "Help", lambda: app.push(help_page(app, KEYS))),
            Entry("q", "Quit", app.quit),
        ]

    def _play(self, mode: str) -> None:
        if not self._app.resume():
            if_room(self._app, partial(self._ask_new_game, mode))

    def _ask_new_game(self, mode: str) -> None:
        app = self._app
        if mode != SOLO:
            screens_of(mode).ask(app, app.name, None)
            return
        starts = [
            Entry(
                start[0],
                f"{start.title():<8} {blurb}",
                partial(ask, app, PartialSetup(name=app.name, start=start, content=app.content)),
            )
            for start, blurb in STARTS.items()
        ]
        app.push(Menu(app, "New game", lambda: starts, "chooses", stays_open=True))

    def _party_entry(self, mode: str) -> Entry:
        home = home_for(mode)
        state = "Go on with your game" if saved_names(home) else _PARTY_BLURBS[mode]
        play = partial(self._app.claim, home, partial(self._play, mode))
        return Entry(PARTY_KEYS[mode], f"{title_of(mode)}. {state}", play)
