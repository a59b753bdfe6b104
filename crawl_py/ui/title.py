"""The main menu."""

from functools import partial

from attrs import evolve

from crawl_py import __version__
from crawl_py.core.errors import UserError
from crawl_py.modes.crawl.setup import STARTS
from crawl_py.storage.slot import saved_names
from crawl_py.ui.app import App
from crawl_py.ui.help import help_page
from crawl_py.ui.lessons.menu import show_lessons
from crawl_py.ui.new_game import Wishes, ask, enter_game
from crawl_py.ui.scores import show_replays, show_scores
from crawl_py.ui.widgets import Entry, Menu, Page, note

_BANNER = (
    r"   *  *  *                            _",
    r"    * * *       ___ _ __ __ ___      _| |      _ __  _   _",
    r"     ***       / __| '__/ _` \ \ /\ / / |_____| '_ \| | | |",
    r"   ***@***    | (__| | | (_| |\ V  V /| |_____| |_) | |_| |",
    r"     ***       \___|_|  \__,_| \_/\_/ |_|     | .__/ \__, |",
    r"    * * *                                     |_|    |___/",
    r"   *  *  *     Cast now, or step first?",
)
_SAVE_KEYS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def launch(app: App, wishes: Wishes) -> None:
    if wishes.name and (wishes.background or wishes.name in saved_names(app.home)):
        enter_game(app, wishes.name, wishes.setup())
        return
    app.push(
        Menu(
            app,
            f"crawl-py {__version__}",
            partial(_choices, app, wishes),
            "chooses",
            stays_open=True,
            escape="quits",
        )
    )
    if wishes.start:
        ask(app, wishes)


def _choices(app: App, wishes: Wishes) -> list[Entry]:
    entries = [*(note(row, "yellow") for row in _BANNER), note("")]
    saves = zip(_SAVE_KEYS, saved_names(app.home), strict=False)
    resumes = [Entry(key, f"Go on as {name}", partial(_resume, app, name)) for key, name in saves]
    starts = [
        Entry(
            start[0], f"{start.title():<8} {blurb}", partial(ask, app, evolve(wishes, start=start))
        )
        for start, blurb in STARTS.items()
    ]
    if resumes:
        entries += [note("Saved games"), *resumes, note("")]
    help_entry = Entry("?", "Help", lambda: app.push(help_page(app)))
    blurb = "Short puzzles of one step and one cast. Newcomers begin here."
    lessons = Entry("l", f"Lessons  {blurb}", partial(show_lessons, app))
    scores = Entry("s", "Scores", partial(show_scores, app))
    replays = Entry("r", "Replays", partial(show_replays, app))
    others = [lessons, scores, replays, help_entry, Entry("q", "Quit", app.quit)]
    return [*entries, note("New game"), *starts, note(""), *others]


def _resume(app: App, name: str) -> None:
    try:
        enter_game(app, name, None)
    except UserError as error:
        app.push(Page(app, f"{name} cannot be resumed", [(f"{error}.", "yellow")]))
