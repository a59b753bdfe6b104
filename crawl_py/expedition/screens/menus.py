"""Giving orders that have a price: at once, after a question, or from a page of them."""

from collections.abc import Callable, Sequence
from functools import partial

from crawl_py.expedition.offers.offer import Offer
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.display import Display
from crawl_py.expedition.screens.panel_rows import clipped
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.siege import is_due
from crawl_py.ui import logview
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.prompts import ask_to_confirm
from crawl_py.ui.widgets import Action, Entry, Menu, lettered
from crawl_py.ui.widgets.frame import MARGIN

TURNS = {"tab": 1, "shift-tab": -1}
_MOST_TITLE = 32


def do_nothing() -> None:
    """The action of a row that is unavailable: choosing it only selects it, to show why."""


def about(offer: Offer) -> tuple[Line, ...]:
    price = f" ({offer.price})" if str(offer.price) else ""
    lines: list[Line] = [(f"{offer.title}{price}. {offer.text}", "white"), (offer.closed, "yellow")]
    return tuple(line for line in lines if line[0])


def take(play: Play, offer: Offer) -> None:
    if offer.closed:
        play.hint = offer.closed
    else:
        play.do(offer.command)


def confirm(play: Play, offer: Offer, then: Action | None = None) -> None:
    """Ask before an order that cannot be taken back."""

    def act() -> None:
        if play.do(offer.command) and then:
            then()

    if offer.closed:
        play.hint = offer.closed
    else:
        ask_to_confirm(play, [offer.text, f"{offer.title}? (y/n)"], ("y", "Y", "enter"), act)


def close_menus(play: Play) -> None:
    del play.app.screens[play.app.screens.index(play) + 1 :]


def cycle_hero(display: Display, way: int) -> None:
    heroes = list(display.view.members)
    display.hero = heroes[(heroes.index(display.hero) + way) % len(heroes)]


def listing(play: Play, offers: Sequence[Offer], details: Action | None = None) -> list[Entry]:
    """A row for each offer, in columns. An unavailable one has its price in brackets."""
    column = min(_MOST_TITLE, max((len(offer.title) for offer in offers), default=0))
    prices = [f"({o.price})" if o.closed and str(o.price) else str(o.price) for o in offers]
    entries, span = [], max(map(len, prices), default=0)
    for offer, price in zip(offers, prices, strict=True):
        row = f"{offer.title:<{column}}  {price:>{span}}{'  ' if span else ''}{offer.text}"
        text = clipped(row, play.app.console.width - len(">a - ") - 2 * MARGIN)
        act = do_nothing if offer.closed else partial(play.do, offer.command)
        entries.append(
            Entry("", text, act, "darkgrey" if offer.closed else "lightgrey", details, about(offer))
        )
    return entries


class OfferMenu(Menu):
    """It stays open while there is more to take. Tab changes hero."""

    more_keys = "Tab next hero"

    def __init__(
        self, play: Play, title: Callable[[], str], entries: Callable[[], list[Entry]], verb: str
    ) -> None:
        super().__init__(play.app, "", lambda: lettered(entries()), verb, stays_open=True)
        self.play, self.titled = play, title
        self._said = ""

    def draw(self, console: Console) -> None:
        self.title = self.titled()
        super().draw(console)

    def status(self) -> list[Line]:
        said = "" if self.app.options.screen_reader else self._said
        return [(wording.purse(self.play.view), "heading"), (said, "lightgreen")]

    def press(self, key: Key) -> None:
        play, log = self.play, self.play.game.log
        read, was = logview.end_of(log), _footing(play)
        if key in TURNS:
            cycle_hero(play.display, TURNS[key])
        else:
            super().press(key)
        fresh = logview.since(log, read)
        self._said = clipped(str(fresh[-1]), self.app.console.width - 2 * MARGIN) if fresh else ""
        if fresh and self in self.app.screens:
            has_more = any(entry.action not in (None, do_nothing) for entry in self.entries())
            if was != _footing(play) or not has_more:
                close_menus(play)


def _footing(play: Play) -> tuple[bool, bool]:
    """A menu closes when this changes, since the map then matters more."""
    return play.view.calm, is_due(play.view)
