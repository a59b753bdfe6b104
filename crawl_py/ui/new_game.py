"""From wishes to a game on the screen, asking for whatever is missing."""

import secrets
from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

from attrs import asdict, define, evolve, frozen

from crawl_py.core.errors import UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import NAME_LIMIT, checked_name, sentence
from crawl_py.hellspider.presets import PRESETS
from crawl_py.hellspider.saga import NEST_DEPTHS
from crawl_py.modes.crawl.game import Game
from crawl_py.modes.crawl.setup import Setup, content_for
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.bindings import BINDINGS
from crawl_py.ui.habits import adopt_options
from crawl_py.ui.play import Play
from crawl_py.ui.widgets import Entry, Menu, Page, TextEntry, note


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
    reset_weights: bool | None = None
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
    adopt_options(play)
    play.conclude_if_over()


def enter_game(app: App, name: str, setup: Setup | None) -> None:
    app.slot = Slot.open(app.home, name, setup)
    app.has_played = True
    del app.screens[1:]
    show_game(app, app.slot.game)


def ask(app: App, wishes: Wishes) -> None:
    """Each question stays on the stack, so that Esc goes back one."""
    if wishes.background is None:
        choices = _Choices(app, wishes).entries
        app.push(
            Menu(
                app, "Choose a background", choices, "chooses", stays_open=True, escape="goes back"
            )
        )
    elif wishes.name and app.name_is_fixed:
        if complaint := _begin(app, wishes, wishes.name):
            app.push(Page(app, "The game cannot begin", [(complaint, "yellow")]))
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


@define
class _Choices:
    """The backgrounds, and below them the species and the Hellspider's settings."""

    app: App
    wishes: Wishes

    def entries(self) -> list[Entry]:
        setup = self.wishes.setup()
        backgrounds = zip(ascii_lowercase, content_for(setup).backgrounds.values(), strict=False)
        entries = [
            Entry(key, f"{b.name:<19}{b.description.rstrip('.')}", partial(self._choose, b.id))
            for key, b in backgrounds
        ]
        species, preset = content_for(setup).species[setup.species], PRESETS[setup.hellspider]
        weights = "reset after each fight" if setup.reset_weights else "kept between fights"
        presets = partial(self._step, "hellspider", list(PRESETS))
        depths = partial(self._step, "nest_depth", NEST_DEPTHS)
        entries += [
            note(""),
            note("First, press a capital to change your species or the Hellspider"),
            Entry("S", f"{species.name:<10}{species.description}", self._ask_species),
            Entry("H", f"{setup.hellspider.title():<10}{preset.summary}", presets),
            Entry("N", f"A Nest of {setup.nest_depth} levels", depths),
        ]
        if preset.learns_attack:
            toggle = partial(self._step, "reset_weights", (False, True))
            entries.append(Entry("W", f"Her attack weights are {weights}", toggle))
        return entries

    def _ask_species(self) -> None:
        def choose(species: str) -> None:
            self.wishes = evolve(self.wishes, species=species)

        kinds = zip(
            ascii_lowercase, content_for(self.wishes.setup()).species.values(), strict=False
        )
        entries = [
            Entry(key, f"{s.name:<10}{s.description}", partial(choose, s.id)) for key, s in kinds
        ]
        self.app.push(
            Menu(self.app, "Choose a species", lambda: entries, "chooses", escape="goes back")
        )

    def _step(self, setting: str, values: Sequence[Any]) -> None:
        now = values.index(getattr(self.wishes.setup(), setting))
        self.wishes = evolve(self.wishes, **{setting: values[(now + 1) % len(values)]})

    def _choose(self, background: str) -> None:
        ask(self.app, evolve(self.wishes, background=background))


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
