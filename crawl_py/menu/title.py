"""The main menu."""

from functools import partial

from attrs import evolve

from crawl_py import __version__
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.errors import UserError
from crawl_py.crawl.screens.bindings import KEYS
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.crawl.setup import STARTS
from crawl_py.engine.modes import PARTY_MODES, SOLO, title_of
from crawl_py.storage.recovery import lost_games
from crawl_py.storage.slot import mode_saved_as, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.open_game import check_playable_name, enter_game, offer_if_lost
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Action, Entry, Menu, Page, heading, note
from crawl_py.ui.widgets.frame import Box

with deferred_imports():
    from crawl_py.crawl.screens.info import help as help_pages
    from crawl_py.crawl.screens.lessons import menu as lessons
    from crawl_py.menu import scores, title_art

_GISTS = {
    "dungeon": "the whole game",
    "nest": "its last branch",
    "expedition": "party tactics",
    "delve": "a dice campaign",
    "lessons": "newcomers start here",
}
_LESSONS = "Puzzles of one step and one cast. Newcomers begin here."
_RESUMING = "A saved game, just as you left it."
_RECOVERING = "See what is left of this game."
_AROUND_THE_LIST = 7  # Rows of the frame and the pane.
_PADDING = 2  # Those of them that are blank, and can be spared.
PARTY_KEYS = {"expedition": "e", "delve": "v"}
_SAVE_KEYS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def launch(app: App, wanted: PartialSetup, mode: str | None = None) -> None:
    """Resume or start the named game, or else show the menu. A bare name resumes any mode."""
    app.show_scores = lambda chosen: scores.browse_scores(app, chosen)
    if wanted.name:
        check_playable_name(app, wanted.name)
    if wanted != PartialSetup(name=wanted.name, seed=wanted.seed):
        mode = SOLO
    if wanted.name and (wanted.background or wanted.name in saved_names(app.home)):
        enter_game(app, wanted.name, wanted.setup_to_play(app) if mode else None)
        return
    _show_menu(app, wanted)
    if wanted.start:
        ask(app, wanted)
    offer_if_lost(app, wanted.name)


def launch_party(app: App, mode: str, name: str | None, seed: int | None) -> None:
    app.show_scores = lambda chosen: scores.browse_scores(app, chosen)
    if name:
        check_playable_name(app, name)
    if name is None or name not in saved_names(app.home):
        _show_menu(app, PartialSetup(name=name, seed=seed))
        screens_of(mode).ask(app, name, seed)
        offer_if_lost(app, name)
    else:
        enter_game(app, name, None, mode)


def _show_menu(app: App, wanted: PartialSetup) -> None:
    app.push(_Title(app, wanted))


class _Title(Menu):
    """Beside its picture, unless that leaves too little room for the saved games."""

    choosing_keys = "Enter"

    def __init__(self, app: App, wanted: PartialSetup) -> None:
        title = f"crawl-py {__version__}"
        super().__init__(app, title, self._entries, "chooses", stays_open=True, escape="quits")
        self.wanted = wanted
        self._lost = lost_games(app.home)  # Only once, since that reads whole snapshots.
        self._art: title_art.TitleArt | None = None

    def right_click(self, x: int, y: int) -> None:
        """One too many, out of other menus, must not end the program."""

    def area(self) -> Box:
        return self._art.menu if self._art else super().area()

    def draw(self, console: Console) -> None:
        super().draw(console)
        if self._art:
            self._art.draw(console)

    def _entries(self) -> list[Entry]:
        """It also places the picture, whose room depends on how many rows there are."""
        app, resumes = self.app, self._resumes()
        rows = [*resumes, *self._fixed_entries(briefly=True)]
        height = len(rows) + _AROUND_THE_LIST
        has_art = height - _PADDING <= app.console.height and not app.options.screen_reader
        self._art = title_art.TitleArt(app, height) if has_art else None
        if has_art:
            return rows
        return [evolve(row, about=()) for row in (*resumes, *self._fixed_entries(briefly=False))]

    def _resumes(self) -> list[Entry]:
        app = self.app
        games = {name: (_resuming(app, name), _RESUMING) for name in saved_names(app.home)}
        missing = (paths.name for paths in self._lost if paths.has_leftovers)
        games |= {name: (f"Recover {name}, whose save is missing", _RECOVERING) for name in missing}
        return [
            Entry(key, text, partial(_resume, app, name), "value", about=_about(blurb))
            for key, (name, (text, blurb)) in zip(_SAVE_KEYS, games.items(), strict=False)
        ]

    def _fixed_entries(self, *, briefly: bool) -> list[Entry]:
        app, wanted = self.app, self.wanted

        def game(key: Key, id_: str, name: str, blurb: str, action: Action) -> Entry:
            remark = _GISTS[id_] if briefly else blurb
            return Entry(key, f"{name:<12}", action, about=_about(blurb), remark=remark)

        def other(key: Key, name: str, blurb: str, action: Action) -> Entry:
            return Entry(key, name, action, about=_about(blurb))

        return [
            heading("New game"),
            *(
                game(
                    start[0],
                    start,
                    start.title(),
                    blurb,
                    partial(ask, app, evolve(wanted, start=start)),
                )
                for start, blurb in STARTS.items()
            ),
            *(
                game(
                    PARTY_KEYS[mode],
                    mode,
                    title_of(mode),
                    blurb,
                    partial(_begin, app, mode, wanted),
                )
                for mode, blurb in PARTY_MODES.items()
            ),
            note(""),
            game("l", "lessons", "Lessons", _LESSONS, lambda: lessons.show_lessons(app)),
            other(
                "s",
                "Scores",
                "Your best games, each with its morgue.",
                partial(scores.browse_scores, app),
            ),
            other(
                "r",
                "Replays",
                "Watch an earlier game, move by move.",
                partial(scores.show_replays, app),
            ),
            other(
                "?",
                "Help",
                "The keys, and the rules in brief.",
                lambda: app.push(help_pages.help_page(app, KEYS)),
            ),
            other("q", "Quit", "Saved games will wait for you.", app.quit),
        ]


def _about(blurb: str) -> tuple[Line, ...]:
    return ((blurb, "lightgrey"),)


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
