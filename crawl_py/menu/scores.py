"""The score table. It is given records, so that it serves a home and a server alike."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from crawl_py.content.terms import Colour
from crawl_py.core.columns import padded, width_of
from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.core.words import complaint, counted
from crawl_py.menu.replay_viewer import Viewer
from crawl_py.storage import logfile, scores
from crawl_py.storage.hidden_seeds import HIDDEN, without_seed
from crawl_py.storage.replays import Replay
from crawl_py.storage.score_tables import ScoreTable, by_table
from crawl_py.storage.unfinished_replays import open_replay
from crawl_py.storage.xlog import Record, day_of
from crawl_py.ui.app import App, Screen
from crawl_py.ui.keys import Key
from crawl_py.ui.widgets import Action, Entry, Menu, Page, lettered, note

T = TypeVar("T")

_MOST_ROWS = 1000
_NO_GAMES = "No game has ended yet."


@frozen
class Archive:
    """The files of finished games. `morgue_of` and `replay_of` may raise UserError.

    Where `why_secret` gives a reason, that game's seed and replay are not shown.
    """

    morgue_of: Callable[[Record], str]
    replay_of: Callable[[Record], Replay]
    why_secret: Callable[[Record], str] = lambda _: ""
    show_player: Callable[[str], object] | None = None


def show_game(app: App, archive: Archive, record: Record) -> None:
    def story() -> Page:
        text = archive.morgue_of(record)
        return Page(app, "Morgue", (without_seed(text) if reason else text).splitlines())

    name = scores.shown(record, "name")
    actions: dict[Key, tuple[str, Action]] = {}
    actions["m"] = "reads the morgue", partial(open_or_explain, app, story)
    if not (reason := archive.why_secret(record)):
        actions["r"] = "watches the replay", partial(watch, app, archive.replay_of, record)
    if archive.show_player:
        actions["p"] = "shows the player", partial(archive.show_player, name)
    lines = _details({**record, "seed": HIDDEN} if reason else record)
    lines += ["", f"Its seed and replay are not shown while {reason}."] if reason else []
    app.push(Page(app, name, lines, actions))


def game_entry(app: App, archive: Archive, record: Record, text: str) -> Entry:
    colour: Colour = "lightgreen" if scores.is_win(record) else "lightgrey"
    return Entry("", text, partial(show_game, app, archive, record), colour)


def score_table(
    app: App, records: Iterable[Record], archive: Archive, title: str, chosen: Record | None
) -> Screen:
    """The table opens on the `chosen` game."""
    games = scores.ranked(records)[:_MOST_ROWS]
    if not games:
        return Page(app, title, [_NO_GAMES])
    rows = lettered(
        game_entry(app, archive, game, scores.row(rank, game)) for rank, game in enumerate(games, 1)
    )
    entries = [note(f"     {scores.HEADING}"), *rows]
    menu = Menu(app, title, lambda: entries, "tells more", stays_open=True)
    menu.selected = games.index(chosen) if chosen in games else 0
    return menu


def _details(record: Record) -> list[str]:
    field = partial(scores.shown, record)
    calling = " ".join(field(key) for key in ("race", "cls") if key in record)
    rank = f", at rank {scores.difficulty(record)}" if scores.difficulty(record) else ""
    return [
        f"{calling}, level {field('xl')}{rank}: {field('sc')} points.",
        f"{field('tmsg')}.",
        f"{field('turn')} turns and {field('kills')} kills, in {scores.duration(record)}.",
        f"Ended {day_of(field('end'))}. Seed {field('seed')}, version {field('v')}.",
    ]


def open_or_explain(app: App, screen: Callable[[], Screen]) -> None:
    try:
        app.push(screen())
    except UserError as error:
        _explain(app, error)


def _explain(app: App, error: UserError) -> None:
    app.push(Page(app, "That cannot be opened", [(complaint(error), "yellow")]))


def watch(app: App, replay_of: Callable[[T], Replay], game: T) -> None:
    open_or_explain(app, lambda: Viewer(app, replay_of(game)))


def choose_table(
    app: App, sizes: Mapping[ScoreTable, int], show: Callable[[ScoreTable], object]
) -> None:
    """Ask which table to show, if games have ended in more than one."""
    if not sizes:
        app.push(Page(app, "High scores", [_NO_GAMES]))
    elif len(sizes) == 1:
        show(*sizes)
    else:
        width = max(width_of(table.title) for table in sizes)
        entries = lettered(
            Entry(
                "", f"{padded(table.title, width)}  {counted(size, 'game')}", partial(show, table)
            )
            for table, size in sizes.items()
        )
        app.push(Menu(app, "High scores", lambda: entries, "shows its table", stays_open=True))


def table_title(table: ScoreTable) -> str:
    return f"High scores: {table.title}"


def browse_scores(app: App, chosen: Record | None = None) -> None:
    """The games of this home: the table of the `chosen` one, or else a choice of tables."""
    archive = Archive(partial(logfile.morgue_of, app.home), partial(logfile.replay_of, app.home))
    try:
        tables = by_table(logfile.finished_games(app.home))
    except UserError as error:
        _explain(app, error)
        return

    def show(table: ScoreTable) -> None:
        app.push(score_table(app, tables.get(table, []), archive, table_title(table), chosen))

    if chosen:
        show(ScoreTable.of(chosen))
    else:
        choose_table(app, {table: len(games) for table, games in tables.items()}, show)


def show_replays(app: App) -> None:
    """The games of this home, finished or not."""
    try:
        fates = {game.get("id"): game.get("tmsg") for game in logfile.finished_games(app.home)}
    except UserError:
        fates = {}
    entries = lettered(
        Entry(
            "",
            f"{padded(path.stem, 30)} {fates.get(logfile.game_id_of(path)) or 'Unfinished'}",
            partial(watch, app, open_replay, path),
        )
        for path in logfile.replay_paths(app.home)[:_MOST_ROWS]
    )
    entries = entries or [note("No game has been played yet.")]
    app.push(Menu(app, "Replays, latest first", lambda: entries, "watches", stays_open=True))
