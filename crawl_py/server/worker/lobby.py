"""The first screen of a login."""

from functools import partial

from crawl_py import __version__
from crawl_py.crawl.screens.bindings import KEYS
from crawl_py.crawl.screens.info.help import help_page
from crawl_py.crawl.screens.lessons.menu import show_lessons
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.crawl.setup import STARTS
from crawl_py.engine.modes import PARTY_MODES, SOLO, title_of
from crawl_py.menu.title import PARTY_KEYS
from crawl_py.server.site import MAIN, home_for
from crawl_py.server.worker.account_pages import show_account
from crawl_py.server.worker.daily_pages import daily_entry
from crawl_py.server.worker.disk_pages import if_room, show_disk
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.options_editor import edit_options
from crawl_py.server.worker.score_pages import ScorePages
from crawl_py.server.worker.watching import GameList
from crawl_py.storage.slot import saved_names
from crawl_py.ui.keys import Key
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.widgets import Entry, Menu, note


class Lobby(Menu):
    def __init__(self, app: LoginApp) -> None:
        title = f"crawl-py {__version__}: welcome, {app.name}"
        super().__init__(
            app, title, self._entries, "chooses", stays_open=True, escape="comes back here"
        )
        self._app, self._scores = app, ScorePages(app)
        app.show_scores = self._scores.show_finished

    def press(self, key: Key) -> None:
        """One Esc too many, out of a game's menus, must not drop the line."""
        if key != "escape":
            super().press(key)

    def _entries(self) -> list[Entry]:
        app = self._app
        play = "Play: go on with your game" if saved_names(MAIN) else "Play: start a new game"
        return [
            Entry("p", play, partial(app.claim, MAIN, partial(self._play, SOLO))),
            daily_entry(app),
            *map(self._party_entry, PARTY_MODES),
            Entry("l", "Lessons: newcomers begin here", partial(show_lessons, app)),
            Entry("w", "Watch a game", lambda: app.push(GameList(app))),
            note(""),
            Entry("s", "Scores and morgues", self._scores.show_tables),
            Entry("t", "Tables of the daily game", self._scores.show_days),
            Entry("a", "Players, streaks and bests", self._scores.show_players),
            Entry("r", "Replays", self._scores.show_replays),
            note(""),
            Entry("o", "Options and key bindings", partial(edit_options, app)),
            Entry("k", "SSH keys and password", partial(show_account, app)),
            Entry("f", "Files and disk space", partial(show_disk, app)),
            Entry("?", "Help", lambda: app.push(help_page(app, KEYS))),
            Entry("q", "Quit", app.quit),
            note(""),
            *(note(notice, "yellow") for notice in app.notices),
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
                partial(ask, app, PartialSetup(name=app.name, start=start)),
            )
            for start, blurb in STARTS.items()
        ]
        app.push(Menu(app, "New game", lambda: starts, "chooses", stays_open=True))

    def _party_entry(self, mode: str) -> Entry:
        home = home_for(mode)
        state = "Go on with your game." if saved_names(home) else PARTY_MODES[mode]
        play = partial(self._app.claim, home, partial(self._play, mode))
        return Entry(PARTY_KEYS[mode], f"{title_of(mode)}. {state}", play)
