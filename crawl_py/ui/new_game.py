"""From wishes to a game on the screen, asking for whatever is missing."""

import secrets
from functools import partial
from string import ascii_lowercase

from attrs import asdict, evolve, frozen

from crawl_py.core.errors import UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import NAME_LIMIT, checked_name, sentence
from crawl_py.game import Game
from crawl_py.modes.crawl.setup import Setup, content_for
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.bindings import BINDINGS
from crawl_py.ui.play import Play
from crawl_py.ui.widgets import Entry, Menu, TextEntry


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
    content: tuple[str, ...] = ()

    def setup(self) -> Setup:
        chosen = {
            key: value for key, value in asdict(self, recurse=False).items() if value is not None
        }
        return Setup(**{"seed": secrets.randbelow(SEED_LIMIT), **chosen})


def show_game(app: App, game: Game) -> None:
    if app.options.notice:
        game.say(app.options.notice, "warning")
    play = Play(app, game, BINDINGS)
    app.push(play)
    play.conclude_if_over()


def enter_game(app: App, name: str, setup: Setup | None) -> None:
    app.slot = Slot.open(app.home, name, setup)
    app.has_played = True
    del app.screens[1:]
    show_game(app, app.slot.game)


def ask(app: App, wishes: Wishes) -> None:
    """Each question stays on the stack, so that Esc goes back one."""
    if wishes.background is None:
        backgrounds = zip(
            ascii_lowercase, content_for(wishes.setup()).backgrounds.values(), strict=False
        )
        entries = [
            Entry(
                key,
                f"{b.name:<18}{b.description}",
                partial(ask, app, evolve(wishes, background=b.id)),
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
        enter_game(app, name, evolve(wishes, name=name).setup())
    except UserError as error:
        return f"{sentence(str(error))}."
    return ""
