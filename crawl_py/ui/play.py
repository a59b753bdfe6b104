"""The main screen: it sends commands, runs activities and shows what came of them."""

import time
from collections.abc import Callable, Mapping, Sequence

from tcod.console import Console

from crawl_py.engine.commands import Answer, Cast, Command
from crawl_py.engine.events import Event, Refused
from crawl_py.engine.view import View
from crawl_py.game import Game
from crawl_py.geometry.point import Point
from crawl_py.hellspider.events import HellspiderArrived
from crawl_py.pilot.activities import Activity
from crawl_py.pilot.vigilance import Stop
from crawl_py.ui import logview, panel
from crawl_py.ui.animation import FRAME_SECONDS, frames_for
from crawl_py.ui.app import LEAST_HEIGHT, App, Screen
from crawl_py.ui.ending import ending_page
from crawl_py.ui.keys import DISMISS, Key
from crawl_py.ui.mapview import Overlay, draw_map
from crawl_py.ui.paint import Line, wrapped, write

Binding = Callable[["Play"], object]

_GAP = 4
_LOG_ROWS = 7
_LARGEST_MAP = Point(81, 71)
_SLICE_SECONDS = 0.02


class Play(Screen):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        self.app, self.game, self.bindings = app, game, bindings
        self.last_spell: str | None = None
        self.hint = ""  # Shown on the prompt row until the next key.
        self.previous: View | None = None  # The view before the last command that took time.
        self._last_key = ""
        self._activity: Activity | None = None
        self._events: Sequence[Event] = ()
        self._frames: list[Overlay] = []
        self._before: View = game.view
        self._unread: list[logview.Row] = []  # While there are any, the log is at --more--.
        self._epilogue: Screen | None = None

    def conclude_if_over(self) -> None:
        """A resumed game may have ended on the last turn that its journal holds."""
        if self.view.ending:
            self._conclude(self.game.chronicle.log.total)

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def hero(self) -> int:
        return self.game.hero

    @property
    def idle(self) -> bool:
        busy = self._frames or self._unread or self._activity
        return not (busy or self.view.question or self.view.ending)

    def do(self, order: Command | Stop) -> None:
        """Give a command, or say why a pilot would not."""
        if isinstance(order, Stop):
            if order.reason:
                self.game.say(order.reason)
            return
        before, read = self.view, self.game.chronicle.log.total
        self._events = (self.app.slot or self.game).do(order)
        if self.view.time != before.time:
            self.previous = before
        self.app.balked |= isinstance(order, Cast) and isinstance(self._events[0], Refused)
        self._warn_of_wounds(before)
        if self.app.options.animations and before.place == self.view.place:
            self._before, self._frames = before, frames_for(before, self._events)
        if self.view.ending:
            self._conclude(read)
        elif self.app.options.show_more:
            self._hold_log(read, any(isinstance(e, HellspiderArrived) for e in self._events))

    def begin(self, activity: Activity) -> None:
        self._activity, self._events = activity, ()
        self.tick()

    def _warn_of_wounds(self, before: View) -> None:
        hero = self.view.hero
        if (
            0 < hero.hp < before.hero.hp
            and hero.hp * 100 <= hero.max_hp * self.app.options.hp_warning
        ):
            self.game.say("* * * LOW HEALTH * * *", "danger")
            self._activity = None

    def _hold_log(self, read: int, always: bool) -> None:
        log = self.game.chronicle.log
        fresh = log.messages[max(0, len(log.messages) - (log.total - read)) :]
        rows = logview.rows_of(fresh, self.app.console.width)
        if always or len(rows) > self._log_rows:
            self._activity = None
            self._unread = rows if len(rows) >= self._log_rows else self._latest(self._log_rows - 1)

    def _conclude(self, read: int) -> None:
        """The morgue is written before the player hears of it, so quitting now loses nothing."""
        slot, self.app.slot = self.app.slot, None
        morgue = slot.finish() if slot else None
        self._epilogue = ending_page(self.app, self.game, morgue)
        self._hold_log(read, always=True)
        if self.view.ending != "died" or not self._unread:
            self._unread = []
            self.app.screens[self.app.screens.index(self) :] = [self._epilogue]

    def press(self, key: Key) -> None:
        self._frames, self.hint = [], ""
        if self._activity:
            if key != self._last_key:  # A key held down must not stop what it began.
                self._activity = None
                self.game.say("Stopped by a key.")
        elif self._unread:
            if key in DISMISS:
                self._read_on(everything=key == "escape")
        elif self.view.question:
            if key in ("Y", "n", "N", "escape"):
                self.do(Answer(self.hero, yes=key == "Y"))
                self.hint = "" if key == "Y" else "Very well."
        elif binding := self.bindings.get(key):
            self._last_key = key
            binding(self)
        elif key not in DISMISS:
            self.hint = "That key does nothing. ? lists the keys."

    def _read_on(self, everything: bool) -> None:
        rest = [] if everything else self._unread[self._log_rows - 1 :]
        self._unread = rest if len(rest) > self._log_rows or self._epilogue else []
        if self._epilogue and not self._unread:
            self.app.screens[-1] = self._epilogue

    @property
    def delay(self) -> float | None:
        if self._frames:
            return FRAME_SECONDS
        return max(0, self.app.options.travel_delay) / 1000 if self._activity else None

    def tick(self) -> None:
        if self._frames:
            del self._frames[0]
            return
        deadline = time.monotonic() + (self.app.options.travel_delay <= 0) * _SLICE_SECONDS
        self._advance()
        while self._activity and time.monotonic() < deadline:
            self._advance()

    def hurry(self) -> None:
        while self._activity:
            self._advance()

    def _advance(self) -> None:
        if self._activity:
            order = self._activity.next(self.view, self._events)
            if isinstance(order, Stop):
                self._activity = None
            self.do(order)

    @property
    def _log_rows(self) -> int:
        return _LOG_ROWS + 2 * (max(0, self.app.console.height - LEAST_HEIGHT) // 8)

    def _latest(self, count: int) -> list[logview.Row]:
        return logview.last_rows(self.game.chronicle.log.messages, self.app.console.width, count)

    def draw(self, console: Console) -> None:
        prompt: list[Line] = []
        if self._unread:
            prompt = [("--more-- (Space)", "cyan")]
        elif self.view.question:
            prompt = [(f"{self.view.question} (capital Y, or n)", "yellow")]
        elif self.hint:
            prompt = [(self.hint, "cyan")]
        self.draw_with(console, prompt)

    def draw_with(
        self,
        console: Console,
        prompt: Sequence[Line],
        overlay: Overlay | None = None,
        centre: Point | None = None,
    ) -> None:
        """Draw the whole screen, with temporary rows under the log and marks on the map."""
        width = min(_LARGEST_MAP.x, (console.width - panel.WIDTH - _GAP - 1) | 1)
        height = min(_LARGEST_MAP.y, (console.height - self._log_rows - 1) | 1)
        shown, overlay = (self._before, self._frames[0]) if self._frames else (self.view, overlay)
        size, unicode = Point(width, height), self.app.unicode
        draw_map(console, size, shown, centre or shown.hero.at, overlay or {}, unicode)
        panel.draw_panel(console, width + _GAP, height, self.view)
        prompt = wrapped(prompt, console.width)[: self._log_rows]
        room = self._log_rows - len(prompt)
        rows = self._unread[:room] or self._latest(room)
        logview.draw_rows(console, height, rows)
        for y, (text, colour) in enumerate(prompt, height + len(rows)):
            write(console, 0, y, text, colour)


class Prompt(Screen):
    """A question below the log. It closes on the first key, which `answer` is given."""

    def __init__(self, play: Play, rows: list[str], answer: Callable[[Key], object]) -> None:
        self.play, self.rows, self.answer = play, rows, answer

    def draw(self, console: Console) -> None:
        self.play.draw_with(console, [(row, "cyan") for row in self.rows])

    def press(self, key: Key) -> None:
        self.play.app.pop()
        if key != "escape":
            self.answer(key)
