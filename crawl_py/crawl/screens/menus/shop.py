"""A shop's counter: mark some wares, and then buy them or put them on the shopping list."""

from functools import partial

from crawl_py.content.terms import Colour
from crawl_py.core.columns import width_of
from crawl_py.crawl.commands import Buy, SetShoppingList
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.crawl.screens.info.item_pages import item_summary, show_item
from crawl_py.crawl.screens.play import Play
from crawl_py.ui.keys import Key
from crawl_py.ui.widgets import Entry, Menu, note

_TOO_DEAR = " (too dear)"
_MARGIN = len(" a - ")


def show_shop(play: Play) -> None:
    play.app.push(_Counter(play))


class _Counter(Menu):
    choosing_keys = "Letter"

    def __init__(self, play: Play) -> None:
        view = play.view
        title = f"{view.chart_of(view.place).sign(view.hero.at)}. You have {view.gold} gold."
        super().__init__(play.app, title, self._entries, "marks", stays_open=True)
        self.play, self.marked = play, set[Shelf]()
        self.wares = view.shopping.shelves(view.place, view.hero.at, view.wares or ())
        self.costs = {shelf: price(view.content, item) for shelf, item in self.wares.items()}
        self.summaries = {shelf: item_summary(view, item) for shelf, item in self.wares.items()}

    @property
    def _bill(self) -> int:
        return sum(self.costs[shelf] for shelf in self.marked)

    def _entries(self) -> list[Entry]:
        if not self.wares:
            return [note("The shelves are bare.", "lightgrey")]
        return [self._advice(), *map(self._entry, self.wares)]

    def _advice(self) -> Entry:
        if not self.marked:
            return note("Mark what you want. Enter then buys it, or $ puts it on your list.")
        if (lack := self._bill - self.play.view.gold) > 0:
            text = f"Marked: {self._bill} gold, which is {lack} too much. $ puts it on your list."
            return note(text, "lightred")
        return note(
            f"Marked: {self._bill} gold. Enter buys it, or $ puts it on your list.", "yellow"
        )

    def _entry(self, shelf: Shelf) -> Entry:
        view, item, cost = self.play.view, self.wares[shelf], self.costs[shelf]
        mark = "+" if shelf in self.marked else "$" if shelf in view.shopping.listed else " "
        text = f"[{mark}] {cost:>4} gold  {view.content.item_name(item)}"
        if cost > view.gold and width_of(text + _TOO_DEAR) + _MARGIN <= self.app.console.width:
            text += _TOO_DEAR
        return Entry(
            shelf.letter,
            text,
            partial(self.marked.symmetric_difference_update, [shelf]),
            self._colour(shelf),
            partial(show_item, self.play, item),
            self.summaries[shelf],
        )

    def _colour(self, shelf: Shelf) -> Colour:
        view = self.play.view
        if shelf in self.marked:
            return "yellow"
        if shelf in view.shopping.listed:
            return "lightcyan"
        return "lightgrey" if self.costs[shelf] <= view.gold - self._bill else "darkgrey"

    def press(self, key: Key) -> None:
        by_letter = {shelf.letter: shelf for shelf in self.wares}
        if key == "enter" and self.marked and not self.describing:
            self._buy()
        elif key == "$" and self.wares:
            self._toggle_listed(self.marked or {list(self.wares)[self.selected]})
            self.marked.clear()
        elif len(key) == 1 and key not in by_letter and key.lower() in by_letter:  # As in DCSS.
            self._toggle_listed({by_letter[key.lower()]})
        else:
            super().press(key)
            self.chosen(self._entries())  # Keeps the selection within the list.

    def _toggle_listed(self, shelves: set[Shelf]) -> None:
        listed = set(self.play.view.shopping.listed)
        listed = listed - shelves if shelves <= listed else listed | shelves
        self.play.do(SetShoppingList(self.play.hero, tuple(sorted(listed))))

    def _buy(self) -> None:
        play = self.play
        if self._bill <= play.view.gold:
            first, *others = (n for n, shelf in enumerate(self.wares) if shelf in self.marked)
            play.app.pop()
            play.do(Buy(play.hero, first, tuple(others)))
            if play.view.wares and not play.view.foes and play.app.screens[-1] is play:
                play.resume(partial(show_shop, play))
