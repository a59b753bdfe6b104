"""The preview of a spell or a wand, and for one that is aimed, the cursor."""

from collections.abc import Callable

from tcod.console import Console

from crawl_py.content.magic import Magic, Spot
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.magic.aiming import best_aim
from crawl_py.magic.plan import Plan, plan, range_of
from crawl_py.ui.cursor import CursorScreen
from crawl_py.ui.forecast import forecast, plan_overlay
from crawl_py.ui.keys import Key
from crawl_py.ui.play import Play

_FIRE = ("f", "enter", ".", " ", "5")


class Aiming(CursorScreen):
    def __init__(
        self,
        play: Play,
        title: str,
        magic: Magic,
        power: int,
        fire: Callable[[Point | None], Command],
    ) -> None:
        view = play.view
        nearest = view.foes[0].at if view.foes and not isinstance(magic.shape, Spot) else None
        start = best_aim(view.board, view.hero, magic, power) or nearest or view.hero.at
        super().__init__(play, start, SIGHT)
        self.title, self.magic, self.power, self.fire = title, magic, power, fire

    @property
    def _aim(self) -> Point | None:
        return self.cell if self.magic.aimed else None

    def _plan(self) -> Plan:
        view = self.play.view
        return plan(view.board, view.hero, self.magic, self.power, self._aim)

    def stops(self) -> list[Point]:
        view = self.play.view
        reach = range_of(view.hero, self.magic, self.power) + 1
        return [foe.at for foe in view.foes if view.distance(foe.at) <= reach]

    def draw(self, console: Console) -> None:
        view, outcome = self.play.view, self._plan()
        overlay = dict(plan_overlay(view, self.magic, outcome))
        keys = "f or Enter casts, Esc cancels"
        if self.magic.aimed:
            overlay |= self.cursor(overlay.get(self.cell))
            keys = "f fires, + - cycle, moves aim, Esc cancels"
        summary = forecast(view, self.magic, self.power, outcome)
        self.play.draw_with(console, [summary, (f"{self.title}: {keys}", "cyan")], overlay)

    def press(self, key: Key) -> None:
        if key == "escape":
            self.play.app.pop()
        elif key in _FIRE and not self._plan().problem:
            self.play.app.pop()
            self.play.do(self.fire(self._aim))
        elif self.magic.aimed:
            self.steer(key)
