"""The page of `$`: any acquirement that waits, the shopping list, and the shops seen."""

from functools import partial

from crawl_py.content.items import Item
from crawl_py.core.columns import padded
from crawl_py.crawl.assist import discoveries
from crawl_py.crawl.assist.activities import TravelToLevel
from crawl_py.crawl.commands import SetShoppingList
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.crawl.screens.info.item_pages import show_item
from crawl_py.crawl.screens.menus.acquirement import show_acquirement
from crawl_py.crawl.screens.menus.shop import show_shop
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import Key
from crawl_py.ui.widgets import Entry, Menu, lettered, note


def show_shopping_list(play: Play) -> None:
    if shops := discoveries.shops(play.view):
        play.app.push(_ShoppingList(play, shops))
    elif play.view.acquirement:
        show_acquirement(play)
    else:
        play.game.say(f"You have {play.view.gold} gold, and have seen no shop.")


def _listed_wares(view: View) -> dict[Shelf, Item]:
    """The cheapest first."""
    wares = {}
    for shelf in view.shopping.listed:
        stock = view.chart_of(shelf.place).wares[shelf.cell]
        wares[shelf] = view.shopping.shelves(shelf.place, shelf.cell, stock)[shelf]
    return dict(sorted(wares.items(), key=lambda ware: price(view.content, ware[1])))


class _ShoppingList(Menu):
    def __init__(self, play: Play, shops: list[discoveries.Find]) -> None:
        title = f"Shopping. You have {play.view.gold} gold."
        super().__init__(play.app, title, lambda: self._rows, "travels")
        self.play, self.shops = play, shops
        self._fill()

    def _fill(self) -> None:
        play, view = self.play, self.play.view
        self._wares, rows = _listed_wares(view), []
        self.more_keys = "- unlists" if self._wares else ""
        if view.acquirement:
            choose = partial(show_acquirement, play)
            rows += [Entry("", "Choose your acquirement", choose, "lightmagenta"), note("")]
        rows.append(note("Shopping list"))
        rows += [self._ware_row(shelf, item) for shelf, item in self._wares.items()]
        rows += [] if self._wares else [note("In a shop, $ puts a ware here.", "darkgrey")]
        rows += [note(""), note("Shops")]
        for shop in self.shops:
            chart = view.chart_of(shop.place)
            remark = "" if shop.cell in chart.wares else " (not yet entered)"
            text = f"{self._title_of(shop.place)} {chart.sign(shop.cell)}{remark}"
            rows.append(Entry("", text, partial(self._go, shop.place, shop.cell)))
        self._rows = lettered(rows)

    def _ware_row(self, shelf: Shelf, item: Item) -> Entry:
        view = self.play.view
        cost = price(view.content, item)
        remark = f" ({cost - view.gold} short)" if cost > view.gold else ""
        name = view.content.item_name(item)
        return Entry(
            "",
            f"{self._title_of(shelf.place)} {cost:>4} gold{remark}  {name}",
            partial(self._go, shelf.place, shelf.cell),
            "darkgrey" if remark else "lightgreen",
            partial(show_item, self.play, item),
        )

    def _title_of(self, place: Place) -> str:
        return padded(place.title(self.play.view.content), 10)

    def _go(self, place: Place, cell: Point) -> None:
        view = self.play.view
        if (place, cell) == (view.place, view.hero.at):
            show_shop(self.play)
        else:
            self.play.begin(TravelToLevel(place, cell=cell))

    def press(self, key: Key) -> None:
        if key not in ("-", "delete"):
            super().press(key)
            return
        self.chosen(self._rows)  # Keeps the selection within the list.
        index, shelves = self.selected - bool(self.play.view.acquirement), list(self._wares)
        if index in range(len(shelves)):
            del shelves[index]
            self.play.do(SetShoppingList(self.play.hero, tuple(shelves)))
            self._fill()
