"""A shop's counter: mark some wares, and then buy them or put them on the shopping list."""

from collections.abc import Sequence
from functools import partial

from crawl_py.content.items import Item
from crawl_py.content.terms import Colour
from crawl_py.crawl.commands import Buy, SetShoppingList
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.info.item_pages import show_item
from crawl_py.crawl.screens.play import Play
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Entry, Menu, note
from crawl_py.ui.widgets.frame import Hint

Stack = list[Shelf]  # Of identical wares. They share a row, under the first one's letter.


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
        alike: dict[Item, Stack] = {}
        for shelf, item in self.wares.items():
            alike.setdefault(item, []).append(shelf)
        self.stacks = list(alike.values())

    @property
    def _bill(self) -> int:
        return sum(self.costs[shelf] for shelf in self.marked)

    def _entries(self) -> list[Entry]:
        return [*map(self._entry, self.stacks)] or [note("The shelves are bare.", "lightgrey")]

    def hints(self, entries: Sequence[Entry]) -> list[Hint]:
        """Once something is marked, Enter buys it."""
        marks, *others = super().hints(entries)
        return [Hint("enter", "buys") if self.marked and not self.describing else marks, *others]

    def status(self) -> list[Line]:
        if not self.wares:
            return []
        bill, gold = self._bill, self.play.view.gold
        lines: list[Line] = [
            ("Mark what you want. Enter then buys", "label"),
            ("it, or $ puts it on your list.", "label"),
        ]
        if bill > gold:
            lines = [
                (f"Marked: {bill} gold, {bill - gold} too much.", "lightred"),
                ("$ puts it on your list.", "label"),
            ]
        elif self.marked:
            lines = [
                (f"Marked: {bill} gold, leaving {gold - bill}.", "yellow"),
                ("Enter buys it.", "value"),
            ]
        return [("", "label"), *lines]

    def _entry(self, stack: Stack) -> Entry:
        view, item, cost = self.play.view, self.wares[stack[0]], self.costs[stack[0]]
        count = len(self.marked.intersection(stack))
        is_listed = any(shelf in view.shopping.listed for shelf in stack)
        mark = (count if len(stack) > 1 else "+") if count else "$" if is_listed else " "
        colour: Colour = "lightgrey" if cost <= view.gold - self._bill else "darkgrey"
        remarks = [f"{len(stack)} in stock"] * (len(stack) > 1) + ["too dear"] * (cost > view.gold)
        return Entry(
            stack[0].letter,
            f"[{mark}] {cost:>4} gold  {view.content.item_name(item)}",
            partial(self._mark_one_more, stack),
            "yellow" if count else "lightcyan" if is_listed else colour,
            details=partial(show_item, self.play, item),
            description=partial(describe_item, view, item),
            remark=f" ({', '.join(remarks)})" if remarks else "",
        )

    def _mark_one_more(self, stack: Stack) -> None:
        """Or none, after all. Those on the list go first, and the row's own letter last."""
        listed = self.play.view.shopping.listed
        if unmarked := [shelf for shelf in reversed(stack) if shelf not in self.marked]:
            self.marked.add(max(unmarked, key=listed.__contains__))
        else:
            self.marked.difference_update(stack)

    def press(self, key: Key) -> None:
        rows = {shelf.letter: row for row, stack in enumerate(self.stacks) for shelf in stack}
        if key == "enter" and self.marked and not self.describing:
            self._buy()
        elif key == "$" and self.wares:
            self._toggle_listed(self.marked or self._to_list(self.selected))
            self.marked.clear()
        elif key in rows:  # Any letter in a stack stands for its row.
            super().press(self.stacks[rows[key]][0].letter)
        elif key.lower() in rows:  # As in DCSS.
            self._toggle_listed(self._to_list(rows[key.lower()]))
        else:
            super().press(key)
            self.chosen(self._entries())  # Keeps the selection within the list.

    def _to_list(self, row: int) -> set[Shelf]:
        """One of its stack to put on the list, or all that are on it to take off."""
        stack = self.stacks[row]
        return set(stack).intersection(self.play.view.shopping.listed) or {stack[0]}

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
