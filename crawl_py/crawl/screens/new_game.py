"""Starting a solo game: asking for whatever the command line left open."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from string import ascii_lowercase
from typing import Any

from attrs import asdict, evolve

from crawl_py.content.origins import Background
from crawl_py.core.columns import padded
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.records import define, frozen
from crawl_py.crawl.bones.dealing import haunted
from crawl_py.crawl.game import Game
from crawl_py.crawl.hellspider.history import NEST_DEPTHS
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.crawl.screens.autopickup import adopt_options
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.first_hints.guide import Guide
from crawl_py.crawl.screens.menus.macro_pages import load_macros
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.storage.slot import saved_names
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key
from crawl_py.ui.open_game import name_and_begin, seed_or_fresh
from crawl_py.ui.widgets import Action, Entry, Menu, Page, heading

with deferred_imports():
    from crawl_py.crawl.screens import choosing_rank
    from crawl_py.crawl.screens.info import backgrounds

_ABOUT_THE_NEST = "The last branch. Its depth is how many times you may have to face her."
_WEIGHTS = {True: ("reset", "reset after each fight"), False: ("kept", "kept between fights")}


@frozen(kw_only=True)
class PartialSetup:
    """The parts of a Setup that have been chosen so far."""

    name: str | None = None
    species: str | None = None
    background: str | None = None
    seed: int | None = None
    start: str | None = None
    hellspider: str | None = None
    nest_depth: int | None = None
    reset_weights: bool | None = None
    rank: int | None = None
    content: tuple[str, ...] = ()

    def setup(self) -> Setup:
        chosen = asdict(self, recurse=False, filter=lambda _, value: value is not None)
        return Setup(
            **{**chosen, "seed": seed_or_fresh(self.seed)}, is_seed_chosen="seed" in chosen
        )

    def setup_to_play(self, app: App) -> Setup:
        """A new game has ghosts, unless its seed was chosen: that must give everyone one game."""
        may_be_haunted = self.seed is None and self.name not in saved_names(app.home)
        return haunted(self.setup(), app.read_bones) if may_be_haunted else self.setup()


def show_game(app: App, game: Game) -> None:
    if app.options.notice:
        game.say(app.options.notice, "warning")
    play = Play(app, game, BINDINGS)
    if app.slot:
        play.guide = Guide(app, play.macro_player)
    app.push(play)
    if load_macros(play):
        game.say("Some of your macro file cannot be used. ~ says why.", "warning")
    adopt_options(play)
    play.end_if_over()


def ask(app: App, wanted: PartialSetup) -> None:
    """Each question stays on the stack, so that Esc goes back one."""
    if wanted.background is None:
        choices = _Choices(app, wanted).entries
        title = "Choose a background, or first press a capital to change the rest"
        app.push(
            Menu(
                app,
                title,
                choices,
                "chooses",
                stays_open=True,
                escape="goes back",
                description_rows=24,
            )
        )
    else:
        name_and_begin(app, wanted.name, lambda name: evolve(wanted, name=name).setup_to_play(app))


def _setting(key: Key, text: str, change: Action, *about: str) -> Entry:
    return Entry(key, text, change, about=tuple((line, "value") for line in about if line))


@define
class _Choices:
    """The backgrounds, and below them the species and the Hellspider's settings."""

    app: App
    wanted: PartialSetup

    def entries(self) -> list[Entry]:
        setup = self.wanted.setup()
        content = content_for(setup)
        lettered = zip(cycle(ascii_lowercase), content.backgrounds.values())
        entries = [self._background(key, setup, background) for key, background in lettered]
        species, preset = content.species[setup.species], PRESETS[setup.hellspider]
        presets = partial(self._step, "hellspider", list(PRESETS))
        depths = partial(self._step, "nest_depth", NEST_DEPTHS)
        rank = f"{choosing_rank.rank_summary(content, setup.rank)}."
        entries += [
            heading("The rest"),
            _setting(
                "S",
                f"Species: {species.name}",
                self._ask_species,
                species.description,
                species.rule,
            ),
            _setting("H", f"Hellspider: {setup.hellspider.title()}", presets, preset.summary),
            _setting("N", f"A Nest of {setup.nest_depth} levels", depths, _ABOUT_THE_NEST),
            _setting("R", f"Rank {setup.rank}", self._ask_rank, rank),
        ]
        if preset.learns_attack:
            toggle = partial(self._step, "reset_weights", (False, True))
            short, whole = _WEIGHTS[setup.reset_weights]
            entries.append(
                _setting("W", f"Her weights: {short}", toggle, f"Her attack weights are {whole}.")
            )
        return entries

    def _background(self, key: Key, setup: Setup, background: Background) -> Entry:
        describe = partial(
            backgrounds.describe_background, content_for(setup), background, setup.start
        )
        return Entry(
            key,
            background.name,
            partial(self._choose, background.id),
            details=lambda: self.app.push(Page(self.app, background.name, describe())),
            description=describe,
        )

    def _ask_species(self) -> None:
        def choose(species: str) -> None:
            self.wanted = evolve(self.wanted, species=species)

        kinds = zip(cycle(ascii_lowercase), content_for(self.wanted.setup()).species.values())
        entries = [
            Entry(
                key,
                padded(s.name, 10) + s.description,
                partial(choose, s.id),
                about=((s.rule, "lightgreen"),),
            )
            for key, s in kinds
        ]
        menu = Menu(self.app, "Choose a species", lambda: entries, "chooses", escape="goes back")
        self.app.push(menu)

    def _ask_rank(self) -> None:
        def choose(rank: int) -> None:
            self.wanted = evolve(self.wanted, rank=rank)

        choosing_rank.ask_rank(self.app, content_for(self.wanted.setup()), choose)

    def _step(self, setting: str, values: Sequence[Any]) -> None:
        now = values.index(getattr(self.wanted.setup(), setting))
        self.wanted = evolve(self.wanted, **{setting: values[(now + 1) % len(values)]})

    def _choose(self, background: str) -> None:
        ask(self.app, evolve(self.wanted, background=background))
