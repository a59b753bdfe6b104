"""The main menu."""

from functools import partial

from attrs import evolve

from crawl_py import __version__
from crawl_py.core.errors import UserError
from crawl_py.crawl.screens.bindings import KEYS
from crawl_py.crawl.screens.info.help import help_page
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.crawl.setup import STARTS
from crawl_py.engine.modes import PARTY_MODES, SOLO, title_of
from crawl_py.menu.scores import browse_scores, show_replays
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.recovery import lost_games
from crawl_py.storage.slot import mode_saved_as, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.open_game import check_playable_name, enter_game, offer_if_lost
from crawl_py.ui.widgets import Entry, Menu, Page, note, rows_on_a_page

_BANNER = (
    r"   *  *  *                            _",
    r"    * * *       ___ _ __ __ ___      _| |      _ __  _   _",
    r"     ***       / __| '__/ _` \ \ /\ / / |_____| '_ \| | | |",
    r"   ***@***    | (__| | | (_| |\ V  V /| |_____| |_) | |_| |",
    r"     ***       \___|_|  \__,_| \_/\_/ |_|     | .__/ \__, |",
    r"    * * *                                     |_|    |___/",
    r"   *  *  *     Cast now, or step first?",
)
PARTY_KEYS = {"expedition": "e", "delve": "v"}
_SAVE_KEYS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def launch(app: App, wanted: PartialSetup, mode: str | None = None) -> None:
    """Resume or start the named game, or else show the menu. A bare name resumes any mode."""
    app.show_scores = partial(browse_scores, app)
    if wanted.name:
        check_playable_name(app, wanted.name)
    if wanted != PartialSetup(name=wanted.name, seed=wanted.seed):
        mode = SOLO
    if wanted.name and (wanted.background or wanted.name in saved_names(app.home)):
        enter_game(app, wanted.name, wanted.setup() if mode else None)
        return
    _show_menu(app, wanted)
    if wanted.start:
        ask(app, wanted)
    offer_if_lost(app, wanted.name)


def launch_party(app: App, mode: str, name: str | None, seed: int | None) -> None:
    app.show_scores = partial(browse_scores, app)
    if name:
        check_playable_name(app, name)
    if name is None or name not in saved_names(app.home):
        _show_menu(app, PartialSetup(name=name, seed=seed))
        screens_of(mode).ask(app, name, seed)
        offer_if_lost(app, name)
    else:
        enter_game(app, name, None, mode)


def _show_lessons(app: App) -> None:
    from crawl_py.crawl.screens.lessons.menu import show_lessons  # Scenes would slow every start.

    show_lessons(app)


def _show_menu(app: App, wanted: PartialSetup) -> None:
    title, choices = f"crawl-py {__version__}", partial(_choices, app, wanted, lost_games(app.home))
    app.push(Menu(app, title, choices, "chooses", stays_open=True, escape="quits"))


def _choices(app: App, wanted: PartialSetup, lost: list[GamePaths]) -> list[Entry]:
    """`lost` is passed in, since finding it reads whole snapshots and this runs every frame."""
    games = {name: _resuming(app, name) for name in saved_names(app.home)}
    games |= {s.name: f"Recover {s.name}, whose save is missing" for s in lost if s.has_leftovers}
    rows = zip(_SAVE_KEYS, games, strict=False)
    resumes = [Entry(key, games[name], partial(_resume, app, name)) for key, name in rows]
    starts = [
        Entry(
            start[0], f"{start.title():<10} {blurb}", partial(ask, app, evolve(wanted, start=start))
        )
        for start, blurb in STARTS.items()
    ]
    starts += [
        Entry(PARTY_KEYS[mode], f"{title_of(mode):<10} {blurb}", partial(_begin, app, mode, wanted))
        for mode, blurb in PARTY_MODES.items()
    ]
    help_entry = Entry("?", "Help", lambda: app.push(help_page(app, KEYS)))
    blurb = "Puzzles of one step and one cast. Newcomers begin here."
    lessons = Entry("l", f"Lessons    {blurb}", partial(_show_lessons, app))
    scores = Entry("s", "Scores", partial(browse_scores, app))
    replays = Entry("r", "Replays", partial(show_replays, app))
    others = [lessons, scores, replays, help_entry, Entry("q", "Quit", app.quit)]
    if resumes:
        resumes.append(note(""))
    entries = [*resumes, note("New game"), *starts, note(""), *others]
    banner = [*(note(row, "yellow") for row in _BANNER), note("")]
    return banner + entries if len(banner + entries) <= rows_on_a_page(app) else entries


def _begin(app: App, mode: str, wanted: PartialSetup) -> None:
    screens_of(mode).ask(app, wanted.name, wanted.seed)


def _resuming(app: App, name: str) -> str:
    mode = mode_saved_as(app.home, name) or SOLO
    return f"Go on as {name}" if mode == SOLO else f"Go on as {name} ({title_of(mode)})"


def _resume(app: App, name: str) -> None:
    try:
        enter_game(app, name, None)
    except UserError as error:
        app.push(Page(app, f"{name} cannot be resumed", [(f"{error}.", "yellow")]))
