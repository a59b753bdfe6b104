"""The t key: shouting, and ordering allies about."""

from collections.abc import Mapping
from typing import Literal

from crawl_py.crawl.commands import OrderAllies, Shout
from crawl_py.crawl.components import Order
from crawl_py.crawl.screens.map.looking import contents
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.cursor import CursorScreen
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.prompts import Prompt

_ORDERS: Mapping[Key, Order] = {
    "a": "attack", "r": "retreat", "s": "stop", "g": "guard", "f": "follow",
}  # fmt: skip
_SHOUT = "What are your orders?  t shout, to draw foes  Esc cancels"
_CHOICES = "Allies:  a attack a target  r retreat  s stop attacking  g guard here  f follow"
_AIMING_KEYS = {
    "attack": "Attack whom? f or . orders it, + - cycle, arrows aim, Esc cancels",
    "retreat": "Retreat which way? Moves point, f or . orders it, Esc cancels",
}


def ask_for_orders(play: Play) -> None:
    view = play.view
    has_allies = any(other.side == view.hero.side for other in view.others)

    def answer(key: Key) -> None:
        order = _ORDERS.get(key)
        if key in ("t", "!"):
            play.do(Shout(play.hero))
        elif order is None:
            play.hint = "That is no order. t lists them again."
        elif has_allies and (order == "attack" or order == "retreat"):
            play.app.push(_OrderAiming(play, order))
        else:
            play.do(OrderAllies(play.hero, order))

    choices = _CHOICES if has_allies else "No ally is in view to take any other."
    play.app.push(Prompt(play, [_SHOUT, choices], answer))


class _OrderAiming(CursorScreen):
    def __init__(self, play: Play, order: Literal["attack", "retreat"]) -> None:
        super().__init__(play, play.view.hero.at, SIGHT)
        self.order = order
        if order == "attack":
            self.cycle(self.stops())

    def stops(self) -> list[Point]:
        return [foe.at for foe in self.view.foes]

    def draw(self, console: Console) -> None:
        there, keys = contents(self.view, self.cell), _AIMING_KEYS[self.order]
        self.play.draw_with(console, [(there, "white"), self.play.key_row(keys)], self.cursor())

    def press(self, key: Key) -> None:
        if key == "escape":
            self.play.app.pop()
        elif key in ("f", ".", "enter", " ", "5"):
            self.play.app.pop()
            self.play.do(OrderAllies(self.play.hero, self.order, self.cell))
        else:
            self.steer(key)
