"""The list of players, and each one's page of streaks, bests and games."""

from collections.abc import Iterator
from functools import partial

from crawl_py.core.columns import padded
from crawl_py.core.words import counted
from crawl_py.menu.scores import Archive, game_entry
from crawl_py.server.careers import Career, bests_of, careers_of, kind_of
from crawl_py.server.results import MOST_ROWS
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.storage import scores
from crawl_py.storage.xlog import Record, day_of
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note

_PLAYER_ROW = "{:<20} {:>6} {:>5}".format
_CAREER_ROW = "     {:<11} {:>6} {:>5} {:>7} {:>8} {:>13} {:>10}".format
_CAREER_HEADS = "", "Games", "Wins", "Streak", "Longest", "Fewest turns", "Quickest"


def show_players(app: LoginApp, archive: Archive) -> None:
    """Whoever is looking comes first."""
    players = app.results.players(without_days=app.dailies.spoiler_days(app.name))
    players.sort(key=lambda player: player[0] != app.name)
    if not players:
        app.push(Page(app, "Players", ["A player has a page once they have finished a game."]))
        return
    rows = lettered(
        Entry("", _PLAYER_ROW(name, games, wins), partial(show_player, app, archive, name))
        for name, games, wins in players
    )
    entries = [note(f"     {_PLAYER_ROW('Name', 'Games', 'Wins')}"), *rows]
    app.push(Menu(app, "Players", lambda: entries, "shows their page", stays_open=True))


def show_player(app: LoginApp, archive: Archive, name: str) -> None:
    spoilers = app.dailies.spoiler_days(app.name)
    history = [game for game in app.results.history(name) if game["day"] not in spoilers]
    entries = lettered(_entries(app, archive, history))
    wins = sum(map(scores.is_win, history))
    title = f"{name}: {counted(len(history), 'game')}, {counted(wins, 'win')}"
    app.push(Menu(app, title, lambda: entries, "tells more", stays_open=True))


def _entries(app: LoginApp, archive: Archive, history: list[Record]) -> Iterator[Entry]:
    yield note(_CAREER_ROW(*_CAREER_HEADS))
    yield from (note(_career_row(career), "lightgrey") for career in careers_of(history))
    if bests := bests_of(history):
        yield from (note(""), note("Best scores"))
    for table, game in bests.items():
        place = f"#{app.results.place_of(game)}"
        yield game_entry(app, archive, game, f"{_score_and_char(game)} {place:>5}  {table.title}")
    yield from (note(""), note("Latest games"))
    for game in reversed(history[-MOST_ROWS:]):
        when = f"{day_of(game.get('end', ''))}  {kind_of(game):<11}"
        text = f"{_score_and_char(game)} {when} {scores.shown(game, 'tmsg')}"
        yield game_entry(app, archive, game, text)


def _career_row(career: Career) -> str:
    shortest, quickest = career.shortest_win, career.quickest_win
    return _CAREER_ROW(
        career.kind,
        len(career.games),
        len(career.wins),
        career.streak,
        career.longest_streak,
        scores.shown(shortest, "turn") if shortest else "-",
        scores.duration(quickest) if quickest else "-",
    )


def _score_and_char(game: Record) -> str:
    return f"{game['sc']:>7} {padded(scores.shown(game, 'char'), 4)}"
