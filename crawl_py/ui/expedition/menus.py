"""Menus of orders with their prices: on a page of their own, or beside the map."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen
from tcod.console import Console

from crawl_py.geometry.point import Point
from crawl_py.modes.expedition.offers.offer import Offer
from crawl_py.ui import logview
from crawl_py.ui.expedition import panel, wording
from crawl_py.ui.expedition.display import Display
from crawl_py.ui.expedition.picture import Marks
from crawl_py.ui.expedition.play import Play
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, write
from crawl_py.ui.prompts import Prompt
from crawl_py.ui.widgets import Action, Entry, Menu, lettered

_TURNS = {"tab": 1, "shift-tab": -1}
_MOST_TITLE = 32


def stay() -> None:
    """Choosing a row that is closed only selects it, and so shows why."""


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

    def answer(key: Key) -> None:
        if key in ("y", "Y", "enter") and play.do(offer.command) and then:
            then()

    if offer.closed:
        play.hint = offer.closed
    else:
        play.app.push(Prompt(play, [offer.text, f"{offer.title}? (y/n)"], answer))


def close_menus(play: Play) -> None:
    del play.app.screens[play.app.screens.index(play) + 1 :]


def cycle_hero(display: Display, way: int) -> None:
    heroes = list(display.view.members)
    display.hero = heroes[(heroes.index(display.hero) + way) % len(heroes)]


def listing(play: Play, offers: Sequence[Offer], details: Action | None = None) -> list[Entry]:
    """A row for each, in columns. A closed one has its price in brackets."""
    column = min(_MOST_TITLE, max((len(offer.title) for offer in offers), default=0))
    prices = [f"({o.price or 'no'})" if o.closed and str(o.price) else str(o.price) for o in offers]
    entries, span = [], max(map(len, prices), default=0)
    for offer, price in zip(offers, prices, strict=True):
        row = f"{offer.title:<{column}}  {price:>{span}}{'  ' * bool(span)}{offer.text}"
        text = panel.clipped(row, play.app.console.width - len(" a -  "))
        act = stay if offer.closed else partial(play.do, offer.command)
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
        write(console, 0, 1, wording.purse(self.play.view), "yellow")
        if self._said and not self.app.options.screen_reader:
            write(console, 0, console.height - 1, f"{self._said:<{console.width}}", "lightgreen")

    def press(self, key: Key) -> None:
        play, log = self.play, self.play.game.log
        read, was_calm = logview.end_of(log), play.view.calm
        if key in _TURNS:
            cycle_hero(play.display, _TURNS[key])
        else:
            super().press(key)
        fresh = logview.since(log, read)
        self._said = panel.clipped(str(fresh[-1]), self.app.console.width) if fresh else ""
        if fresh and self in self.app.screens:
            has_more = any(entry.action not in (None, stay) for entry in self.entries())
            if was_calm != play.view.calm or not has_more:
                close_menus(play)


@frozen
class Spot:
    """A row of a menu beside the map. Its letter is shown at `label`, and `cells` light up."""

    text: str
    about: tuple[Line, ...]
    action: Action
    cells: tuple[Point, ...] = ()
    label: Point | None = None
    is_open: bool = True


def spot(
    play: Play, offer: Offer, text: str, cells: Sequence[Point] = (), label: Point | None = None
) -> Spot:
    """Taking it closes the menu."""

    def act() -> None:
        if not offer.closed:
            close_menus(play)
            play.do(offer.command)

    return Spot(text, about(offer), act, tuple(cells), label, not offer.closed)


class MapMenu(Menu):
    """`again`, the key that opened it, takes the selected row too. Tab calls `turn`, if given."""

    def __init__(
        self,
        display: Display,
        title: Callable[[], str],
        spots: Callable[[], Sequence[Spot]],
        verb: str,
        *,
        again: Key = "enter",
        turn: Callable[[int], None] | None = None,
    ) -> None:
        super().__init__(display.app, title(), self._entries, verb, stays_open=True)
        self.display, self.titled, self.spots, self.again, self.turn = (
            display,
            title,
            spots,
            again,
            turn,
        )
        self.select_first_open()

    def select_first_open(self) -> None:
        self.selected = next((n for n, spot in enumerate(self.spots()) if spot.is_open), 0)

    def _entries(self) -> list[Entry]:
        return lettered(Entry("", spot.text, spot.action) for spot in self.spots())

    def draw(self, console: Console) -> None:
        spots, entries = self.spots(), self._entries()
        chosen = self.chosen(entries)
        rows: list[Row] = [[], [(self.titled(), "white")]]
        labels: dict[Point, Line] = {}
        for entry, spot in zip(entries, spots, strict=True):
            mark = ">" if entry is chosen else " "
            row = f"{mark}{entry.key} {panel.clipped(spot.text, panel.WIDTH - 3)}"
            rows.append(
                [
                    (
                        row,
                        "yellow"
                        if entry is chosen
                        else "lightgrey"
                        if spot.is_open
                        else "darkgrey",
                    )
                ]
            )
            if spot.label:
                labels[spot.label] = (
                    f"{mark.strip()}{entry.key}",
                    "yellow" if entry is chosen else "lightgrey",
                )
        current = spots[self.selected]
        marks = Marks(lit=dict.fromkeys(current.cells, "yellow"), labels=labels)
        again = "" if self.again == "enter" else f", {self.again}"
        keys = f"Letter{again} or Enter {self.verb}   Arrows select   {self.more_keys}Esc closes"
        self.display.draw_with(
            console, [*current.about, (keys, "cyan")], marks, instead=rows, whole=True
        )

    def press(self, key: Key) -> None:
        if key in _TURNS and self.turn:
            self.turn(_TURNS[key])
            self.select_first_open()
        elif key in _TURNS:
            self.selected = (self.selected + _TURNS[key]) % len(self.spots())
        else:
            super().press("enter" if key == self.again else key)
        if self in self.app.screens:
            self.display.settle()
