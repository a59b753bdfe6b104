"""The main screen: it sends commands, keeps track of whose turn it is, and shows what came."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from crawl_py.core.errors import UserError
from crawl_py.core.words import listed
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event, Refused
from crawl_py.expedition import obvious
from crawl_py.expedition.game import Game
from crawl_py.expedition.screens import map_marks, suggestions, tutorial
from crawl_py.expedition.screens.display import Display
from crawl_py.expedition.screens.ending import ending_page
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.setup import Unlocks
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.commands import EndPhase, Undo, UseAbility
from crawl_py.expedition.tactics.plans import aims
from crawl_py.expedition.tactics.threats import imperilled
from crawl_py.expedition.unlocks import keep_unlocks
from crawl_py.expedition.view import View
from crawl_py.ui import logview
from crawl_py.ui.app import App
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import MORE, UNBOUND_KEY, GameScreen
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import DISMISS, Key
from crawl_py.ui.paint import Line

if TYPE_CHECKING:
    from crawl_py.expedition.screens.mouse import FloorMouse

Binding = Callable[["Play"], object]

_MOST_IDLE_PHASES = 3  # Passed for one key, when the whole party is stunned.


def _moment(view: View) -> tuple[int, int, bool]:
    """When this changes, each hero has a fresh turn."""
    return view.depth, view.battle.round, view.calm


class Play(GameScreen[Game]):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        super().__init__(app, game, bindings)
        self.display = Display(app, game)
        self.numbered = False  # Whether threatened cells show their damage.
        self.door: int | None = None  # The one that the player has picked to open next.
        self._before_key = logview.end_of(game.log)
        self._kept = Unlocks()

    @property
    def view(self) -> View:
        return self.game.view

    def do(self, command: Command) -> bool:
        """Give a command, and then move on to whoever is next. False if it was refused."""
        was_taken = self.send(command)
        if was_taken:
            self.advance_turn(acted=isinstance(command, UseAbility))
        return was_taken

    def send(self, command: Command) -> bool:
        display, before, events = self.display, self.view, list[Event]()

        def advance() -> Sequence[Event]:
            events.extend(self._carry_out(command))
            return events

        display.animate(advance)
        if refusal := next((event for event in events if isinstance(event, Refused)), None):
            self.hint = refusal.reason
            return False
        if logview.end_of(self.game.log) != self._before_key:
            display.read = self._before_key
        view = self.view
        if isinstance(command, Undo) and before.battle.undo:
            display.hero = before.battle.undo
            display.done = [hero for hero in display.done if hero != display.hero]
        elif _moment(before) != _moment(view):
            display.done = []
            ready = (unit.id for unit in view.battle.heroes if not unit.is_helpless)
            display.hero = display.hero if view.calm else next(ready, display.hero)
        return True

    def advance_turn(self, acted: bool = False) -> None:
        """Select the next hero if this one is through, and end the phase if all are."""
        for _ in range(_MOST_IDLE_PHASES):
            if self.view.ending or self.view.calm or not self._is_phase_spent():
                break
            self.send(EndPhase(self.display.hero))
            acted = False
        self.check_progress()
        if not (self.view.ending or self.view.calm):
            self._select_next(acted)

    def check_progress(self) -> None:
        """Save any new unlock, and end the game if it is over. A resumed game needs this too."""
        self._keep_unlocks()
        if self.view.ending:
            self._end_game()

    def _is_phase_spent(self) -> bool:
        """Whether no hero can act. A move that can be undone keeps the phase open."""
        battle, done = self.view.battle, self.display.done
        if battle.undo and battle.undo not in done:
            return False
        return all(unit.id in done or not self._has_turn(unit) for unit in battle.heroes)

    def _has_turn(self, unit: Unit) -> bool:
        board = self.display.board
        return bool(board.steps_of(unit)) or any(aims(board, unit.id, a) for a in unit.kit.by_id)

    def _select_next(self, acted: bool) -> None:
        """Select the next hero with something to do. One who hid, or may act again, stays."""
        display, heroes = self.display, self.view.battle.heroes
        unit, index = display.unit, heroes.index(display.unit)
        if unit.id in display.done or (
            acted and not (unit.can_act or (unit.hidden and unit.steps))
        ):
            waiting = [u for u in heroes[index:] + heroes[:index] if u.id not in display.done]
            waiting.sort(key=lambda u: (not u.can_act, not u.steps))
            display.hero = waiting[0].id if waiting else unit.id

    def _keep_unlocks(self) -> None:
        if self.app.slot and self.game.unlocks != self._kept:
            self._kept = self.game.unlocks
            try:
                keep_unlocks(self.app.home, self._kept)
            except UserError as error:
                self.game.say(f"Unlocks are not being kept: {error}.", "warning")

    def _end_game(self) -> None:
        """The morgue is written before the end is shown, so that quitting then loses nothing."""
        self._last_page = self._last_page or ending_page(self.app, self.game)
        if self.view.ending == "died":  # The last blow stays in sight, behind --more--.
            del self.app.screens[self.app.screens.index(self) + 1 :]
        else:
            self._show_last_page()

    def press(self, key: Key) -> None:
        was_watching = any(still.is_theirs for still in self.display.stills)
        self.display.settle()
        if was_watching and key in DISMISS:  # Else Space would end the next phase too.
            return
        self.hint = ""
        if self._last_page:
            if key in DISMISS:
                self._show_last_page()
        elif binding := self.bindings.get(key):
            self._before_key = logview.end_of(self.game.log)
            binding(self)
        elif key not in DISMISS:
            self.hint = UNBOUND_KEY

    @property
    def is_busy(self) -> bool:
        return self.display.is_animating

    def interrupt(self) -> None:
        self.display.settle()

    @cached_property
    def _mouse(self) -> "FloorMouse":
        from crawl_py.expedition.screens.mouse import FloorMouse  # It opens screens over this.

        return FloorMouse(self)

    def buttons(self, console: Console) -> list[Button]:
        return [] if self._last_page else [*self._mouse.panel_buttons()]

    def hover(self, x: int, y: int) -> bool:
        return not self._last_page and self._mouse.hover(x, y)

    def click(self, x: int, y: int) -> None:
        if self._last_page:
            self._show_last_page()
        else:
            self.hint, self._before_key = "", logview.end_of(self.game.log)
            self._mouse.click(x, y)

    def right_click(self, x: int, y: int) -> None:
        if not self._last_page:
            self._mouse.open_menu()

    @property
    def delay(self) -> float | None:
        return self.display.stills[0].seconds if self.display.stills else None

    def tick(self) -> None:
        self.display.next_frame()

    def draw(self, console: Console) -> None:
        display = self.display
        if display.stills:
            whose = "Your phase is over. Enter skips ahead." if display.stills[0].is_theirs else " "
            display.draw(console, [(whose, "lightred")])
        elif self._last_page:
            display.draw(console, [MORE])
        else:
            lesson = tutorial.lesson(self.view, display.unit, self.game.has_tried)
            prompt: list[Line] = [(lesson, "lightgreen")] if lesson else []
            if names := [unit.name for unit in imperilled(display.board)]:
                prompt.append((f"On a deadly cell: {listed(names)}.", "lightred"))
            prompt += self._mouse.description() if self.app.is_pointing else []
            keys = suggestions.keys(self.view, display.unit, display.done)
            prompt.append((self.hint, "yellow") if self.hint else key_row(keys))
            self.draw_with(console, prompt)

    def draw_with(self, console: Console, prompt: Sequence[Line]) -> None:
        view, display = self.view, self.display
        if view.calm:
            door = obvious.next_door(view, display.hero, self.door)
            marks = Marks(lit=dict.fromkeys(view.doors[door].cells, "yellow") if door else {})
            agenda = suggestions.agenda(view, display.hero, door)
            display.draw(console, prompt, marks, instead=agenda)
        else:
            marks = Marks(ground=map_marks.threat_marks(display.view, display.hero, self.numbered))
            display.draw(console, prompt, marks)
