"""The score table. It is given records, so that it serves a home and a server alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from crawl_py.core.columns import padded
from crawl_py.core.errors import UserError
from crawl_py.core.words import complaint, sentence
from crawl_py.engine.modes import MODES, SOLO, title_of
from crawl_py.menu.replay_viewer import Viewer
from crawl_py.storage import logfile, scores
from crawl_py.storage.hidden_seeds import HIDDEN, without_seed
from crawl_py.storage.replays import Replay
from crawl_py.storage.unfinished_replays import open_replay
from crawl_py.storage.xlog import Record, day_of
from crawl_py.ui.app import App, Screen
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note

T = TypeVar("T")

_MOST_ROWS = 1000


def score_table(
    app: App,
    records: Iterable[Record],
    *,
    title: str,
    morgue_of: Callable[[Record], str],
    replay_of: Callable[[Record], Replay],
    chosen: Record | None,
    why_secret: Callable[[Record], str] = lambda _: "",
) -> Screen:
    """`morgue_of` and `replay_of` may raise UserError. The table opens on the `chosen` game.

    Where `why_secret` gives a reason, that game's seed and replay are not shown.
    """

    def show(record: Record) -> None:
        def story() -> Page:
            text = morgue_of(record)
            return Page(app, "Morgue", (without_seed(text) if reason else text).splitlines())

        actions = {"m": ("reads the morgue", partial(open_or_explain, app, story))}
        if not (reason := why_secret(record)):
            actions["r"] = "watches the replay", partial(watch, app, replay_of, record)
        lines = _details({**record, "seed": HIDDEN} if reason else record)
        lines += ["", f"Its seed and replay are not shown while {reason}."] if reason else []
        app.push(Page(app, scores.shown(record, "name"), lines, actions))

    games = scores.ranked(records)[:_MOST_ROWS]
    if not games:
        return Page(app, title, ["No game has ended yet."])
    rows = lettered(
        Entry(
            "",
            scores.row(rank, game),
            partial(show, game),
            "lightgreen" if game.get("ktyp") == "winning" else "lightgrey",
        )
        for rank, game in enumerate(games, 1)
    )
    entries = [note(f"     {scores.HEADING}"), *rows]
    menu = Menu(app, title, lambda: entries, "tells more", stays_open=True)
    menu.selected = games.index(chosen) if chosen in games else 0
    return menu


def _details(record: Record) -> list[str]:
    field = partial(scores.shown, record)
    seconds = int(field("dur")) if field("dur").isdecimal() and len(field("dur")) < 10 else 0
    calling = " ".join(field(key) for key in ("race", "cls") if key in record)
    rank = f", at rank {scores.difficulty(record)}" if scores.difficulty(record) else ""
    return [
        f"{calling}, level {field('xl')}{rank}: {field('sc')} points.",
        f"{field('tmsg')}.",
        f"{field('turn')} turns and {field('kills')} kills, "
        f"in {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.",
        f"Ended {day_of(field('end'))}. Seed {field('seed')}, version {field('v')}.",
    ]


def open_or_explain(app: App, screen: Callable[[], Screen]) -> None:
    try:
        app.push(screen())
    except UserError as error:
        app.push(Page(app, "That cannot be opened", [(complaint(error), "yellow")]))


def watch(app: App, replay_of: Callable[[T], Replay], game: T) -> None:
    open_or_explain(app, lambda: Viewer(app, replay_of(game)))


def choose_table(app: App, played: Sequence[str], show: Callable[[str], object]) -> None:
    """Ask which mode's scores to show, if games have ended in more than one."""
    modes = [mode for mode in MODES if mode in played] or [SOLO]
    if len(modes) == 1:
        show(modes[0])
        return
    titles = {mode: sentence(title_of(mode)) for mode in modes}
    entries = [
        Entry(title[0].lower(), title, partial(show, mode)) for mode, title in titles.items()
    ]
    app.push(Menu(app, "High scores", lambda: entries, "shows its table", stays_open=True))


def table_title(mode: str) -> str:
    return "High scores" if mode == SOLO else f"High scores: {title_of(mode)}"


def browse_scores(app: App) -> None:
    try:
        played = [game.get("mode", SOLO) for game in logfile.finished_games(app.home)]
    except UserError:
        played = []  # The table says what is wrong.
    choose_table(app, played, partial(show_scores, app))


def show_scores(app: App, mode: str, chosen: Record | None = None) -> None:
    """The games of this home."""
    open_or_explain(
        app,
        lambda: score_table(
            app,
            scores.of_mode(logfile.finished_games(app.home), mode),
            title=table_title(mode),
            morgue_of=partial(logfile.morgue_of, app.home),
            replay_of=partial(logfile.replay_of, app.home),
            chosen=chosen,
        ),
    )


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
