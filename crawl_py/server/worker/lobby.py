"""The first screen of a login."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crawl_py import __version__
from crawl_py.content.loading import load_content
from crawl_py.modes.crawl.setup import STARTS, Setup
from crawl_py.modes.registry import PARTY_MODES, SOLO, title_of
from crawl_py.server.results import today
from crawl_py.server.site import DAILY, MAIN, home_for
from crawl_py.server.worker.account_pages import show_account
from crawl_py.server.worker.editor import edit_options
from crawl_py.server.worker.visit import Visit
from crawl_py.server.worker.watching import GameList
from crawl_py.storage.slot import saved_names
from crawl_py.storage.xlog import Record
from crawl_py.ui.entering import enter_game
from crawl_py.ui.fronts import front_of
from crawl_py.ui.help import help_page
from crawl_py.ui.keys import Key
from crawl_py.ui.new_game import Wishes, ask
from crawl_py.ui.scores import choose_table, open_or_explain, score_table, table_title
from crawl_py.ui.title import PARTY_KEYS
from crawl_py.ui.viewer import Viewer
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note


class Lobby(Menu):
    def __init__(self, visit: Visit) -> None:
        title = f"crawl-py {__version__}: welcome, {visit.name}"
        super().__init__(
            visit, title, self._entries, "chooses", stays_open=True, escape="comes back here"
        )
        self.visit = visit

    def press(self, key: Key) -> None:
        """One Esc too many, out of a game's menus, must not drop the line."""
        if key != "escape":
            super().press(key)

    def _entries(self) -> list[Entry]:
        visit = self.visit
        play = "Play: go on with your game" if self._has_save(MAIN) else "Play: start a new game"
        daily = "go on with it" if self._has_save(DAILY) else "one seed for all, and one try each"
        return [
            Entry("p", play, partial(visit.claim, MAIN, self._play)),
            Entry("d", f"Daily game: {daily}", self._play_daily),
            *map(self._party_entry, PARTY_MODES),
            Entry("w", "Watch a game", lambda: visit.push(GameList(visit))),
            note(""),
            Entry("s", "Scores and morgues", self._show_scores),
            Entry("t", "Tables of the daily game", self._show_days),
            Entry("r", "Replays", self._show_replays),
            note(""),
            Entry("o", "Options and key bindings", partial(edit_options, visit)),
            Entry("k", "SSH keys and password", partial(show_account, visit)),
            Entry("?", "Help", lambda: visit.push(help_page(visit))),
            Entry("q", "Quit", visit.quit),
            note(""),
            *(note(notice, "yellow") for notice in visit.notices),
        ]

    def _has_save(self, home: Path) -> bool:
        return self.visit.name in saved_names(home)

    def _menu(self, title: str, entries: Sequence[Entry], verb: str) -> None:
        self.visit.push(Menu(self.visit, title, lambda: entries, verb, stays_open=True))

    def _play(self) -> None:
        visit = self.visit
        if self._has_save(MAIN):
            enter_game(visit, visit.name, None)
            return
        starts = [
            Entry(
                start[0],
                f"{start.title():<8} {blurb}",
                partial(ask, visit, Wishes(name=visit.name, start=start)),
            )
            for start, blurb in STARTS.items()
        ]
        self._menu("New game", starts, "chooses")

    def _party_entry(self, mode: str) -> Entry:
        home = home_for(mode)
        state = "Go on with your game." if self._has_save(home) else PARTY_MODES[mode]
        play = partial(self.visit.claim, home, partial(self._play_party, mode))
        return Entry(PARTY_KEYS[mode], f"{title_of(mode)}. {state}", play)

    def _play_party(self, mode: str) -> None:
        visit = self.visit
        if self._has_save(home_for(mode)):
            enter_game(visit, visit.name, None)
        else:
            front_of(mode).ask(visit, visit.name, None)

    def _play_daily(self) -> None:
        """A game that runs past midnight counts for the day on which it began."""
        visit, day = self.visit, today()
        visit.results.collect(visit.name)
        if self._has_save(DAILY):
            visit.claim(DAILY, partial(enter_game, visit, visit.name, None))
        elif visit.results.has_played(visit.name, day):
            self._table(f"You have played the daily of {day}. The next is at 00:00 UTC", day)
        else:
            setup = visit.results.daily_setup(visit.name, day)
            calling = load_content().backgrounds[setup.background].name
            lines = [
                f"Today everybody starts at the same Nest, as a {calling}.",
                "You have one try, which you can save. Your other game is not touched.",
            ]
            begin = partial(visit.claim, DAILY, partial(self._begin_daily, setup, day))
            visit.push(Page(visit, f"The daily of {day}", lines, {"p": ("plays", begin)}))

    def _begin_daily(self, setup: Setup, day: str) -> None:
        """Another login may have used up the try while the page was open."""
        visit = self.visit
        visit.results.collect(visit.name)
        if not visit.results.has_played(visit.name, day):
            enter_game(visit, visit.name, setup)

    def _is_spoiler(self, day: str) -> bool:
        return day == today() and not self.visit.results.has_played(self.visit.name, day)

    def _show_scores(self) -> None:
        played = self.visit.results.modes_played()
        choose_table(self.visit, played, lambda mode: self._table(table_title(mode), "", mode))

    def _table(self, title: str, day: str, mode: str = SOLO) -> None:
        results = self.visit.results
        if self._is_spoiler(day):
            self.visit.push(Page(self.visit, title, ["It opens once your own try is over."]))
            return
        self.visit.push(
            score_table(
                self.visit,
                results.best(day, mode),
                title=title,
                morgue_of=results.morgue_of,
                replay_of=results.replay_of,
            )
        )

    def _show_days(self) -> None:
        days = dict.fromkeys([today(), *self.visit.results.days()])
        rows = (Entry("", day, partial(self._table, f"The daily of {day}", day)) for day in days)
        self._menu("Daily games", lettered(rows), "shows its table")

    def _show_replays(self) -> None:
        def watch(game: Record) -> None:
            open_or_explain(visit, lambda: Viewer(visit, visit.results.replay_of(game)))

        def rows(games: list[Record]) -> list[Entry]:
            line = "{number:>5} {name:<12} {char:<4} {tmsg}".format_map
            return [
                Entry("", line(game), partial(watch, game))
                for game in games
                if not self._is_spoiler(game["day"])
            ] or [note("  None has ended yet.", "lightgrey")]

        visit = self.visit
        own, latest = rows(visit.results.latest(visit.name)), rows(visit.results.latest())
        entries = [note("Your games"), *own, note(""), note("Everybody's"), *latest]
        self._menu("Replays, latest first", lettered(entries), "watches")
