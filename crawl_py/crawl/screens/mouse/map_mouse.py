"""What the mouse does on the main screen. The row under the log always says it first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crawl_py.core.columns import head
from crawl_py.crawl.assist import routes
from crawl_py.crawl.assist.activities import Travel
from crawl_py.crawl.assist.interruptions import reason_to_stop
from crawl_py.crawl.magic.reach import strikable
from crawl_py.crawl.screens.map.looking import contents
from crawl_py.crawl.screens.mouse import deeds
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.striking import WeaponAiming
from crawl_py.geometry.point import Point
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.cursor import Cursor
from crawl_py.ui.keys import STEP_KEYS
from crawl_py.ui.paint import Line
from crawl_py.ui.theme import WORDS


class _Click(NamedTuple):
    """With no `act`, the words are a refusal."""

    words: str
    act: Callable[[], object] | None = None


class MapMouse:
    def __init__(self, play: Play) -> None:
        self._play = play
        self.cell: Point | None = None  # Under the pointer.

    def hover(self, x: int, y: int) -> bool:
        before, self.cell = self.cell, self._play.cell_at(x, y)
        return self.cell != before

    def click(self, x: int, y: int) -> None:
        play, self.cell = self._play, None
        if cell := play.cell_at(x, y):
            words, act = self._click_on(cell)
            play.hint = "" if act else words
            if act:
                act()

    def open_menu(self, cell: Point | None = None) -> None:
        play, self.cell = self._play, None
        play.hint = ""
        play.app.push(deeds.DeedMenu(play, cell or play.view.hero.at))

    def buttons(self) -> list[Button]:
        return [button for button, deed in deeds.bar(self._play) if deed.is_possible]

    def description(self, width: int) -> list[Line]:
        if self.cell is None:
            return []
        does = f" {self._click_on(self.cell).words}"
        return [(head(contents(self._play.view, self.cell), width - len(does)) + does, "white")]

    def draw(self, console: Console) -> None:
        """The row of buttons, and the cell under the pointer."""
        deeds.draw_bar(self._play, console)
        viewport = self._play.viewport
        if self.cell and (place := viewport.screen_of(self.cell)):
            x, y = place
            console.words[y, x : x + viewport.cell_width, 1:] = WORDS["black"], WORDS["ghost"]

    def _click_on(self, cell: Point) -> _Click:
        play, view = self._play, self._play.view
        is_foe = any(foe.at == cell for foe in view.foes)
        if cell == view.hero.at:
            return _Click("Click for all that you can do.", self.open_menu)
        if view.distance(cell) == 1:
            return _Click("Click attacks." if is_foe else "Click steps.", self._step_onto(cell))
        if "o" not in play.bindings:
            return _Click("Here you go a step at a time: click beside you.")
        if is_foe and any(foe.at == cell for foe in strikable(view.board, view.hero)):
            return _Click("Click aims your weapon.", partial(self._aim_weapon, cell))
        spell = view.content.spells.get(view.book.quiver or "")
        if is_foe and spell and spell.hostile and view.can_pay_for(spell):
            return _Click(f"Click previews {spell.name}.", partial(self._aim_spell, cell))
        if not routes.is_passable(view, cell) and not is_foe:
            return _Click("You know no way there.")
        if not reason_to_stop(view, ()):
            return _Click("Click travels.", partial(play.begin, Travel(cell)))
        return self._one_step_toward(cell)

    def _one_step_toward(self, cell: Point) -> _Click:
        """With a foe near. The player has not chosen this step's cell, so it must be harmless."""
        view = self._play.view
        path = routes.path_to(view, [cell])
        if not path:
            return _Click("You know no way there.")
        step, ground = path[0], view.grid[path[0]]
        is_unsafe = step in view.marked | view.gaps or view.hazard_at(step)
        if is_unsafe or ground.trap or ground.snare or any(foe.at == step for foe in view.foes):
            return _Click("The way is not clear: click beside you.")
        return _Click("Click takes one step.", self._step_onto(step))

    def _step_onto(self, cell: Point) -> Callable[[], None]:
        return partial(self._play.press, STEP_KEYS[cell.minus(self._play.view.hero.at)])

    def _aim_weapon(self, cell: Point) -> None:
        aiming = WeaponAiming(self._play)
        aiming.point_at(cell)
        self._play.app.push(aiming)

    def _aim_spell(self, cell: Point) -> None:
        self._play.press("f")
        if isinstance(preview := self._play.app.screens[-1], Cursor):
            preview.point_at(cell)
