"""The server's score tables and its list of replays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from attrs import evolve

from crawl_py.core.columns import padded
from crawl_py.core.errors import FileError
from crawl_py.menu.scores import Archive, choose_table, score_table, table_title, watch
from crawl_py.server.dailies import today
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.player_pages import show_player, show_players
from crawl_py.storage import scores
from crawl_py.storage.format_1 import ASK_THE_OPERATOR, Unconverted
from crawl_py.storage.replays import Replay
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.xlog import Record
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note


@contextmanager
def _hiding_folders() -> Iterator[None]:
    """These pages read other players' files, by paths that are the server's own business."""
    try:
        yield
    except FileError as error:
        is_old = isinstance(error, Unconverted)
        cause = f"is from release 0.1. To convert it, {ASK_THE_OPERATOR}" if is_old else error.cause
        raise FileError(Path(error.file).name, error.line, cause) from error


def _replay_row(game: Record) -> str:
    number, name, char, fate = (
        scores.shown(game, key) for key in ("number", "name", "char", "tmsg")
    )
    return f"{number:>5} {name:<12} {padded(char, 4)} {fate}"


class ScorePages:
    def __init__(self, app: LoginApp) -> None:
        self._app, self._results = app, app.results
        self.archive = Archive(
            _hiding_folders()(app.results.morgue_of),
            self._replay_of,
            partial(app.results.why_secret, viewer=app.name),
            lambda name: show_player(app, self.archive, name),
        )

    def _is_spoiler(self, day: str) -> bool:
        return bool(day) and self._app.dailies.may_still_try(self._app.name, day)

    def _replay_of(self, game: Record) -> Replay:
        with _hiding_folders():
            replay = self._results.replay_of(game, self._app.name)
        return evolve(replay, path=Path(replay.path.name))  # The viewer names it at a bad stretch.

    def _menu(self, title: str, entries: Sequence[Entry], verb: str) -> None:
        self._app.push(Menu(self._app, title, lambda: entries, verb, stays_open=True))

    def _show(self, title: str, games: list[Record], game_id: str) -> None:
        """It opens on the player's own game with that id."""
        own = (game for game in games if (game["name"], game["id"]) == (self._app.name, game_id))
        self._app.push(score_table(self._app, games, self.archive, title, next(own, None)))

    def show_table(self, table: ScoreTable, game_id: str = "") -> None:
        self._show(table_title(table), self._results.best(table), game_id)

    def show_day(self, day: str, game_id: str = "", title: str = "") -> None:
        title = title or f"The daily of {day}"
        if self._is_spoiler(day):
            self._app.push(Page(self._app, title, ["It opens once your own try is over."]))
        else:
            self._show(title, self._results.best_of_day(day), game_id)

    def show_finished(self, record: Record | None) -> None:
        """The table of the game that has just ended."""
        self._results.collect(self._app.name)
        if not record:
            self.show_tables()
        elif self._app.day:
            self.show_day(self._app.day, record["id"])
        else:
            self.show_table(ScoreTable.of(record), record["id"])

    def show_tables(self) -> None:
        choose_table(self._app, self._results.table_sizes(), self.show_table)

    def show_days(self) -> None:
        days = dict.fromkeys([today(), *self._results.days()])
        rows = (Entry("", day, partial(self.show_day, day)) for day in days)
        self._menu("Daily games", lettered(rows), "shows its table")

    def show_players(self) -> None:
        show_players(self._app, self.archive)

    def show_replays(self) -> None:
        def rows(games: list[Record]) -> list[Entry]:
            return [
                Entry("", _replay_row(game), partial(watch, app, self._replay_of, game))
                for game in games
                if not is_spoiler(game["day"])
            ] or [note("  None has ended yet.", "lightgrey")]

        app, results, is_spoiler = self._app, self._results, cache(self._is_spoiler)
        own, latest = rows(results.latest(app.name)), rows(results.latest())
        entries = [note("Your games"), *own, note(""), note("Everybody's"), *latest]
        self._menu("Replays, latest first", lettered(entries), "watches")
