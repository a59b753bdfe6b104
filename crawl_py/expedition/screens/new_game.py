"""Choosing the two heroes who set out."""

from functools import partial

from crawl_py.core.errors import UserError
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.perks import talent_text
from crawl_py.expedition.screens.descriptions import show_candidate
from crawl_py.expedition.screens.menus import do_nothing
from crawl_py.expedition.setup import STARTING_PARTY, Setup, Unlocks
from crawl_py.expedition.tables import Hero
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.unlocks import read_unlocks
from crawl_py.ui.app import App
from crawl_py.ui.open_game import name_and_begin, seed_or_fresh
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note


def ask(app: App, name: str | None, seed: int | None) -> None:
    try:
        _PartyPicker(app, name, seed, read_unlocks(app.home)).ask(())
    except UserError as error:
        go_on = partial(_PartyPicker(app, name, seed, Unlocks()).ask, ())
        lines: list[Line] = [(f"{error}.", "yellow")]
        actions = {"g": ("goes on with the first four heroes", go_on)}
        app.push(Page(app, "Your unlocks cannot be read", lines, actions))


class _PartyPicker:
    """Each question stays on the stack, so that Esc goes back one."""

    def __init__(self, app: App, name: str | None, seed: int | None, unlocks: Unlocks) -> None:
        self.app, self.name, self.seed, self.unlocks = app, name, seed, unlocks

    def ask(self, party: tuple[str, ...]) -> None:
        if len(party) == STARTING_PARTY:
            question = "What is this expedition called?"
            name_and_begin(self.app, self.name, partial(self._setup, party), question, "Party")
            return
        heroes = catalogue().heroes
        title = (
            f"Who goes with {heroes[party[0]].name}?" if party else "Choose the first of two heroes"
        )
        opened = [hero for hero in heroes.values() if self.unlocks.opens(hero)]
        locked = [hero for hero in heroes.values() if hero not in opened]
        entries = [self._entry(hero, party) for hero in opened]
        entries += [note(f"Still locked: {len(locked)} of {len(heroes)}")] if locked else []
        entries = lettered([*entries, *(self._entry(hero, party) for hero in locked)])
        menu = Menu(self.app, title, lambda: entries, "chooses", stays_open=True, escape="back")
        menu.selected = next(n for n, hero in enumerate(opened) if hero.id not in party)
        self.app.push(menu)

    def _setup(self, party: tuple[str, ...], name: str) -> Setup:
        return Setup(
            name=name,
            seed=seed_or_fresh(self.seed),
            party=party,
            unlocks=self.unlocks,
            is_seed_chosen=self.seed is not None,
        )

    def _entry(self, hero: Hero, party: tuple[str, ...]) -> Entry:
        calling, faction = classes()[hero.calling], catalogue().factions[hero.faction]
        how = self.unlocks.how_to_open(hero)
        if how and hero.access == "secret":
            text = f"{'???':<44}{faction.name:<10}locked"
            return Entry("", text, do_nothing, "darkgrey", about=((how, "yellow"),))
        state = "locked" if how else "chosen" if hero.id in party else ""
        text = f"{f'{hero.name} {hero.title}':<34}{calling.name:<10}{faction.name:<10}{state}"
        about: tuple[Line, ...] = (
            *((line, "white") for line in hero.story),
            (f"{calling.name}: {calling.description}", "lightgrey"),
            (how, "yellow") if how else (talent_text(hero), "lightgreen"),
        )
        action = do_nothing if state else partial(self.ask, (*party, hero.id))
        details = partial(show_candidate, self.app, hero)
        return Entry("", text, action, "darkgrey" if state else calling.colour, details, about)
