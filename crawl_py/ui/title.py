"""From the command line's wishes to a game on the screen, asking for whatever is missing."""

import secrets
from functools import partial
from string import ascii_lowercase

from attrs import asdict, evolve, frozen

from crawl_py import __version__
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import NAME_LIMIT, checked_name, sentence
from crawl_py.game import Game
from crawl_py.modes.crawl.setup import STARTS, Setup
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.bindings import BINDINGS
from crawl_py.ui.help import help_page
from crawl_py.ui.play import Play
from crawl_py.ui.widgets import Entry, Menu, Page, TextEntry, note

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


@frozen(kw_only=True)
class Wishes:
    """The parts of a Setup that have been chosen so far."""

    name: str | None = None
    species: str | None = None
    background: str | None = None
    seed: int | None = None
    start: str | None = None
    hellspider: str | None = None
    nest_depth: int | None = None

    def setup(self) -> Setup:
        chosen = {key: value for key, value in asdict(self).items() if value is not None}
        return Setup(**{"seed": secrets.randbelow(SEED_LIMIT), **chosen})


def launch(app: App, wishes: Wishes) -> None:
    if wishes.name and (wishes.background or wishes.name in saved_names(app.home)):
        _enter(app, wishes.name, wishes.setup())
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
        _ask(app, wishes)


def show_game(app: App, game: Game) -> None:
    if app.options.notice:
        game.say(app.options.notice, "warning")
    play = Play(app, game, BINDINGS)
    app.push(play)
    play.conclude_if_over()


def _enter(app: App, name: str, setup: Setup | None) -> None:
    app.slot = Slot.open(app.home, name, setup)
    app.has_played = True
    del app.screens[1:]
    show_game(app, app.slot.game)


def _choices(app: App, wishes: Wishes) -> list[Entry]:
    entries = [*(note(row, "yellow") for row in _BANNER), note("")]
    saves = zip(_SAVE_KEYS, saved_names(app.home), strict=False)
    resumes = [Entry(key, f"Go on as {name}", partial(_resume, app, name)) for key, name in saves]
    starts = [
        Entry(
            start[0], f"{start.title():<8} {blurb}", partial(_ask, app, evolve(wishes, start=start))
        )
        for start, blurb in STARTS.items()
    ]
    if resumes:
        entries += [note("Saved games"), *resumes, note("")]
    help_entry = Entry("?", "Help", lambda: app.push(help_page(app)))
    return [*entries, note("New game"), *starts, note(""), help_entry, Entry("q", "Quit", app.quit)]


def _resume(app: App, name: str) -> None:
    try:
        _enter(app, name, None)
    except UserError as error:
        app.push(Page(app, f"{name} cannot be resumed", [(f"{error}.", "yellow")]))


def _ask(app: App, wishes: Wishes) -> None:
    """Each question stays on the stack, so that Esc goes back one."""
    if wishes.background is None:
        backgrounds = zip(ascii_lowercase, load_content().backgrounds.values(), strict=False)
        entries = [
            Entry(
                key,
                f"{b.name:<18}{b.description}",
                partial(_ask, app, evolve(wishes, background=b.id)),
            )
            for key, b in backgrounds
        ]
        app.push(
            Menu(
                app,
                "Choose a background",
                lambda: entries,
                "chooses",
                stays_open=True,
                escape="goes back",
            )
        )
    elif wishes.name is None or _begin(app, wishes, wishes.name):
        default = _free_name(app)
        hint = f"Up to {NAME_LIMIT} letters, digits, - or _. Enter alone gives {default}."
        app.push(
            TextEntry(
                app,
                "What is your name?",
                hint,
                NAME_LIMIT,
                lambda text: _begin(app, wishes, text.strip() or default),
            )
        )


def _free_name(app: App) -> str:
    taken = saved_names(app.home)
    return next(
        name for n in range(1, len(taken) + 2) if (name := f"Hero{n if n > 1 else ''}") not in taken
    )


def _begin(app: App, wishes: Wishes, name: str) -> str:
    """Returns a complaint, or nothing once the game has begun."""
    try:
        if checked_name(name) in saved_names(app.home):
            return f"{name} has a saved game. Choose another name, or go back to resume it."
        _enter(app, name, evolve(wishes, name=name).setup())
    except UserError as error:
        return f"{sentence(str(error))}."
    return ""
