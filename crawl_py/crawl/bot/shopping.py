"""The bot's shopping, and its choices of acquirement and of prizes."""

from collections.abc import Iterator

from attrs import field

from crawl_py.content.items import Item
from crawl_py.core.records import define
from crawl_py.crawl.assist.activities import TravelToLevel
from crawl_py.crawl.bot.gear_rules import GearRules
from crawl_py.crawl.bot.item_worth import gold_percent, is_in_the_nest, item_worth
from crawl_py.crawl.commands import Acquire, Buy, PickUp
from crawl_py.crawl.rules.items.pack_slots import has_room
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.rules.items.shop_signs import SHOP
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point

Spot = tuple[Place, Point]

_LEAST_TO_LOOK = 40  # With less gold, it enters no shop.
# What a walk costs, in gold's worth: for each cell off, and for each level up, there and back.
_PER_CELL, _PER_LEVEL = 2, 150


@define
class Shopper:
    stock: dict[Spot, tuple[Item, ...]] = field(factory=dict)  # Of the shops that it has entered.
    rules: GearRules = field(factory=GearRules)
    errand: TravelToLevel | None = None
    # Each trip is weighed once, and again only if the purse or the map has changed.
    weighed: set[tuple[Spot, int, bool]] = field(factory=set)

    def chore(self, view: View) -> Command | None:
        """What can be done where the hero stands."""
        hero = view.hero.id
        if view.acquirement:
            worths = [item_worth(view, item, self.rules) for item in view.acquirement]
            return Acquire(hero, worths.index(max(worths)))
        if view.wares is not None:
            self.stock[view.place, view.hero.at] = view.wares
            if basket := _basket(view, view.wares, self.rules):
                return Buy(hero, next(iter(basket)))  # One at a time: it may change what is wanted.
        return None

    def step(self, view: View, *, is_explored: bool) -> Command | None:
        """Toward a new shop; and once the level `is_explored`, a prize or an old shop."""
        if step := self._onward(view):
            return step
        for place, cell in self._trips(view, is_explored):
            self.errand = TravelToLevel(place, cell=cell)
            if step := self._onward(view):
                return step
        return None

    def _onward(self, view: View) -> Command | None:
        if not (errand := self.errand):
            return None
        if isinstance(step := errand.onward(view), Command):
            return step
        self.errand = None
        has_arrived = (errand.goal, errand.cell) == (view.place, view.hero.at)
        pile = view.items.get(view.hero.at, ()) if has_arrived else ()
        return next((PickUp(view.hero.id, n) for n, item in enumerate(pile) if item.prize), None)

    def _trips(self, view: View, is_explored: bool) -> Iterator[Spot]:
        def is_fresh(spot: Spot) -> bool:
            is_new = (trip := (spot, view.gold, is_explored)) not in self.weighed
            self.weighed.add(trip)
            return is_new

        if view.gold >= _LEAST_TO_LOOK:
            shops = ((view.place, cell) for cell in view.grid.cells_with(SHOP))
            yield from (shop for shop in shops if shop not in self.stock and is_fresh(shop))
        if is_explored:
            yield from filter(is_fresh, _prize_spots(view, self.rules))
            yield from (s for s in self.stock if is_fresh(s) and self._repays_the_walk(view, s))

    def _repays_the_walk(self, view: View, shop: Spot) -> bool:
        """It keeps to its branch, and never climbs the Nest, where the Hellspider may wait."""
        place, cell = shop
        levels = view.place.depth - place.depth
        if place.branch != view.place.branch or levels < 0 or (levels and is_in_the_nest(view)):
            return False
        walk = _PER_LEVEL * levels or _PER_CELL * view.distance(cell)
        return sum(_basket(view, self.stock[shop], self.rules).values()) > walk


def _basket(view: View, wares: tuple[Item, ...], rules: GearRules) -> dict[int, int]:
    """The gain from each ware to buy, by index, and the greatest first."""
    costs = [price(view.content, item) for item in wares]
    gains = {
        index: item_worth(view, item, rules) - costs[index] * gold_percent(view) // 100
        for index, item in enumerate(wares)
        if costs[index] <= view.gold and has_room(view.content, view.pack, item)
    }
    basket, gold = {}, view.gold
    for index in sorted(gains, key=lambda index: -gains[index]):
        if gains[index] > 0 and costs[index] <= gold:
            basket[index], gold = gains[index], gold - costs[index]
    return basket


def _prize_spots(view: View, rules: GearRules) -> list[Spot]:
    """Those worth the walk, the best first."""
    piles = {cell: pile for cell, pile in view.items.items() if any(i.prize for i in pile)}
    worths = {
        c: sum(item_worth(view, i, rules) for i in pile if i.prize) for c, pile in piles.items()
    }
    best_first = sorted(worths, key=lambda cell: -worths[cell])
    return [(view.place, c) for c in best_first if worths[c] > _PER_CELL * view.distance(c)]
