"""Aiming a polearm or a bow."""

from crawl_py.crawl.commands import Strike
from crawl_py.crawl.magic.harm import blow_chance, blow_range
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.reach import plan_strike, strikable
from crawl_py.crawl.rules.combat.odds import (
    percent,
)
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.cursor import CursorScreen
from crawl_py.geometry.point import Point
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import Glyph


class WeaponAiming(CursorScreen):
    def __init__(self, play: Play) -> None:
        view = play.view
        super().__init__(play, view.hero.at, view.hero.stats.reach)
        self.cycle(self.stops())

    def stops(self) -> list[Point]:
        return [foe.at for foe in strikable(self.play.view.board, self.play.view.hero)]

    def _plan(self) -> Plan:
        return plan_strike(self.play.view.board, self.play.view.hero, self.cell)

    def draw(self, console: Console) -> None:
        view, outcome = self.play.view, self._plan()
        overlay = {
            c: Glyph("*", "victim", "shape") for c in outcome.cells if c not in view.board.bodies()
        }
        text = outcome.problem or "Hits nobody."
        for victim in outcome.victims:
            least, most = blow_range(view.board, view.hero, victim, outcome.strength_at(victim.at))
            chance = percent(blow_chance(view.board, view.hero, victim))
            text = f"Hits {victim.name} ({least}-{most}, {chance}%)."
        keys = "f strikes, + - cycle, arrows aim, Esc cancels"
        self.play.draw_with(
            console, [(text, "white"), self.play.key_row(keys)], overlay | self.cursor()
        )

    def press(self, key: Key) -> None:
        if key == "escape":
            self.play.app.pop()
        elif key in ("f", "v", ".", "enter") and not self._plan().problem:
            self.play.app.pop()
            self.play.do(Strike(self.play.hero, self.cell))
        else:
            self.steer(key)
