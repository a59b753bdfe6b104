"""Delve's first screen: a party that is ready to go, and every way to change it."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from crawl_py.core.columns import padded
from crawl_py.core.errors import UserError
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.core.words import NAME_LIMIT, checked_new_name, sentence
from crawl_py.delve.campaign_files import free_name
from crawl_py.delve.screens.bindings import KEYS
from crawl_py.delve.screens.files import saved_game_entries
from crawl_py.delve.screens.help import help_page
from crawl_py.delve.setup import (
    HERO_NAME_LIMIT,
    PARTY_SIZE,
    START_LEVELS,
    Recruit,
    Setup,
    check_setup,
    start_skills,
)
from crawl_py.delve.tables.loading import load_content
from crawl_py.delve.tables.schema import Content
from crawl_py.delve.tables.schema import Entry as Described
from crawl_py.storage.slot import saved_names
from crawl_py.ui.app import LEAST_WIDTH, App
from crawl_py.ui.open_game import name_and_begin, seed_or_fresh
from crawl_py.ui.paint import wrapped
from crawl_py.ui.widgets import Action, Entry, Menu, ask_for_text, lettered, note

_TIERS = dict(zip(START_LEVELS, ("a d6", "a d8", "a d10", "a d12"), strict=True))


def ask(app: App, name: str | None, seed: int | None) -> None:
    setup = Setup(
        name=name or free_name(app.home, Setup().name),
        seed=seed_or_fresh(seed),
        is_seed_chosen=seed is not None,
    )
    entries = _PartyPicker(app, load_content(), setup).entries
    title = "Delve: four heroes, a map and a handful of dice"
    app.push(Menu(app, title, entries, "chooses", stays_open=True, escape="goes back"))


@define
class _PartyPicker:
    app: App
    content: Content
    setup: Setup

    def entries(self) -> list[Entry]:
        app, setup = self.app, self.setup
        heroes = [
            Entry(str(index + 1), self._summary(recruit), partial(self._edit, index))
            for index, recruit in enumerate(setup.party)
        ]
        place = sentence(self.content.places[setup.place].name)
        naming = Entry("n", f"Campaign name: {setup.name}", self._ask_name)
        return [
            Entry("b", "Begin with this party", self._begin, "white"),
            note(""),
            note("The party, in marching order. Only the first two fight in a corridor."),
            *heroes,
            Entry("r", "Roll four other classes", self._roll),
            Entry("l", f"Level {setup.level}: heroes roll {_TIERS[setup.level]}", self._next_level),
            Entry("p", f"First place: {place}", self._ask_place),
            *([] if app.name_is_fixed else [naming]),
            note(""),
            Entry("?", "How to play", lambda: app.push(help_page(app, KEYS))),
            *saved_game_entries(app),
        ]

    def _summary(self, recruit: Recruit) -> str:
        calling = sentence(self.content.classes[recruit.calling].name)
        traits = ", ".join(self.content.traits[key].name for key in recruit.traits)
        return f"{calling:<13}{padded(recruit.name or 'any name', 12)}{traits or 'any trait'}"

    def _begin(self) -> None:
        name_and_begin(
            self.app,
            self.setup.name,
            lambda name: evolve(self.setup, name=name),
            "What is the campaign called?",
            Setup().name,
        )

    def _roll(self) -> None:
        callings = Rng(seed_or_fresh(None), "muster").shuffled(self.content.classes)[:PARTY_SIZE]
        toughest_first = sorted(callings, key=lambda key: -self.content.classes[key].life)
        self.setup = evolve(self.setup, party=tuple(map(Recruit, toughest_first)))

    def _next_level(self) -> None:
        level = START_LEVELS[(START_LEVELS.index(self.setup.level) + 1) % len(START_LEVELS)]
        is_open = level >= self.content.places[self.setup.place].min_level
        place = self.setup.place if is_open else Setup().place
        self.setup = evolve(self.setup, level=level, place=place)

    def _ask_place(self) -> None:
        def choose(key: str) -> None:
            least = max(self.setup.level, self.content.places[key].min_level)
            level = next(level for level in START_LEVELS if level >= least)
            self.setup = evolve(self.setup, place=key, level=level)

        options = []
        for key, place in self.content.places.items():
            name = f"{place.name} ({place.min_level}+)" if place.min_level > 1 else place.name
            options.append((evolve(place, name=name), partial(choose, key)))
        self._pick("Where first?", options)

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            name = text.strip() or self.setup.name
            if checked_new_name(name) in saved_names(self.app.home):
                raise UserError(f"{name} has a saved game. Choose another name")
            self.setup = evolve(self.setup, name=name)

        hint = f"Up to {NAME_LIMIT} letters, digits, - or _. The campaign is saved under this name."
        ask_for_text(self.app, "What is the campaign called?", hint, NAME_LIMIT, accept)

    def _edit(self, index: int) -> None:
        """The menu for changing one hero. It follows the hero up and down the marching order."""

        def move(by: int) -> None:
            nonlocal index
            party, other = list(self.setup.party), index + by
            party[index], party[other] = party[other], party[index]
            self.setup, index = evolve(self.setup, party=tuple(party)), other

        def entries() -> list[Entry]:
            recruit = self.setup.party[index]
            calling = self.content.classes[recruit.calling]
            skills = map(self.content.skills.__getitem__, start_skills(calling, self.setup.level))
            about = [calling.text, *(f"Starts with {each.name}: {each.text}" for each in skills)]
            party = [
                note(f" {'*' if at == index else ' '} {at + 1} {self._summary(each)}", "lightgrey")
                for at, each in enumerate(self.setup.party)
            ]
            return [
                *party,
                note(""),
                Entry("c", "Change class", partial(self._ask_class, index)),
                Entry("n", "Give a name", partial(self._ask_hero_name, index)),
                Entry("t", "Pick a trait", partial(self._ask_trait, index)),
                *([Entry("f", "Move forward", partial(move, -1))] if index else []),
                *([Entry("b", "Move back", partial(move, 1))] if index < PARTY_SIZE - 1 else []),
                note(""),
                *(note(*line) for line in wrapped([(text, "cyan") for text in about], LEAST_WIDTH)),
            ]

        self.app.push(Menu(self.app, "Change a hero", entries, "chooses", stays_open=True))

    def _change(self, index: int, recruit: Recruit) -> None:
        party = (*self.setup.party[:index], recruit, *self.setup.party[index + 1 :])
        setup = evolve(self.setup, party=party)
        check_setup(self.content, setup)
        self.setup = setup

    def _ask_class(self, index: int) -> None:
        name = self.setup.party[index].name
        options = [
            (calling, partial(self._change, index, Recruit(key, name)))
            for key, calling in self.content.classes.items()
        ]
        self._pick("Which class?", options)

    def _ask_hero_name(self, index: int) -> None:
        def accept(text: str) -> None:
            self._change(index, evolve(self.setup.party[index], name=text.strip()))

        hint = (
            f"Up to {HERO_NAME_LIMIT} letters, digits, - or _. Enter alone leaves it to the dice."
        )
        ask_for_text(self.app, "What is the hero called?", hint, HERO_NAME_LIMIT, accept)

    def _ask_trait(self, index: int) -> None:
        """A new trait takes the place of the one picked longest ago."""
        recruit = self.setup.party[index]
        room = self.content.classes[recruit.calling].traits

        def having(*traits: str) -> Action:
            return partial(self._change, index, evolve(recruit, traits=traits[-room:]))

        options = [
            (trait, having(*recruit.traits, key))
            for key, trait in self.content.traits.items()
            if trait.suits(recruit.calling) and key not in recruit.traits
        ]
        unpicked = Described(name="Any", text="Leave it to the dice.")
        self._pick("Which trait?", [(unpicked, having()), *options])

    def _pick(self, title: str, options: Sequence[tuple[Described, Action]]) -> None:
        """Each option's text is wrapped beside its name."""
        column = max(len(option.name) for option, _ in options) + 2
        indent = len(" a - ") + column
        rows = []
        for option, action in options:
            first, *rest = wrapped([option.text], self.app.console.width - indent - 1)
            rows.append(Entry("", f"{sentence(option.name):<{column}}{first[0]}", action))
            rows += [note(" " * indent + text, colour) for text, colour in rest]
        entries = lettered(rows)
        self.app.push(Menu(self.app, title, lambda: entries, "chooses", escape="goes back"))
