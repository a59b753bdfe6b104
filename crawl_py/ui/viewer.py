"""Watching a replay on the main screen, with pause, step and speed."""

import time
from collections.abc import Callable

from tcod.console import Console

from crawl_py.engine.commands import Command
from crawl_py.pilot.activities import Activity
from crawl_py.pilot.vigilance import Stop
from crawl_py.storage.reel import Reel
from crawl_py.storage.replays import Replay
from crawl_py.ui import character_pages, item_menus, looking, spell_menus
from crawl_py.ui.animation import FRAME_SECONDS
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key
from crawl_py.ui.level_map import LevelMap
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line
from crawl_py.ui.play import SLICE_SECONDS, Binding, Play

SPEEDS = (1, 2, 4, 8, 16, 32, 64, 128)  # Commands a second.
_FASTEST_ANIMATED = 8
_MOST_FRAMES = 32  # A second.
_LEAP = 100
_KEYS = "Space {}  . , step  + - speed  > < level  ] [ 100  Home End  x i % look  Esc"
_LOOKS: dict[Key, Binding] = {
    "x": lambda play: play.app.push(looking.Looking(play)),
    "X": lambda play: play.app.push(LevelMap(play)),
    "ctrl-x": looking.list_in_view,
    "i": item_menus.show_pack,
    "I": spell_menus.list_spells,
    "%": character_pages.show_character,
    "ctrl-p": character_pages.show_history,
}


class Viewer(Play):
    """Raises UserError if the replay's game cannot be set up."""

    def __init__(self, app: App, replay: Replay) -> None:
        self.reel = Reel(replay)
        super().__init__(app, self.reel.game, _LOOKS)
        self.paused, self.speed = False, 4
        self._has_arrived: Callable[[], bool] | None = None  # Set while winding forward.

    @property
    def key_context(self) -> Context | None:
        return None

    def do(self, order: Command | Stop) -> None:
        self.hint = "This is a replay: you can only watch."

    def begin(self, activity: Activity) -> None:
        self.do(Stop())

    def press(self, key: Key) -> None:
        self.frames, self.hint, self._has_arrived = [], "", None
        reel, now = self.reel, self.reel.position
        if key in ("escape", "q"):
            self.app.pop()
        elif key in (" ", "p"):
            self.paused = not self.paused
        elif key in ("+", "=", "up", "-", "down"):
            index = SPEEDS.index(self.speed) + (-1 if key in ("-", "down") else 1)
            self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
        elif key in (".", "right", "l"):
            self.paused = True
            self._step(animated=True)
        elif key in (",", "left", "h"):
            self.paused = True
            self._rewind(now - 1)
        elif key in ("[", "page-up", "home"):
            self._rewind(0 if key == "home" else now - _LEAP)
        elif key == "<":
            self._rewind(max((at for at in reel.arrivals if at < now), default=0))
        elif key in ("]", "page-down", "end"):
            self._has_arrived = lambda: key != "end" and reel.position >= now + _LEAP
        elif key == ">":
            self._has_arrived = lambda: reel.position > now and reel.position in reel.arrivals
        elif key in self.bindings:
            self.paused = True
            self.bindings[key](self)

    def _step(self, animated: bool) -> None:
        if not self.reel.at_end:
            before, events = self.view if animated else None, self.reel.advance()
            if before:
                self.animate(before, events)

    def _rewind(self, position: int) -> None:
        self.reel.rewind(position)
        self.game = self.reel.game
        self.news()  # What has been wound back is not read out.

    @property
    def delay(self) -> float | None:
        if self.frames:
            return FRAME_SECONDS
        if self.reel.at_end or (self.paused and not self._has_arrived):
            return None
        return 0 if self._has_arrived else 1 / min(self.speed, _MOST_FRAMES)

    def tick(self) -> None:
        if self.frames:
            del self.frames[0]
        elif self._has_arrived:
            self._wind(time.monotonic() + 5 * SLICE_SECONDS)
        elif not self.paused:
            for _ in range(max(1, self.speed // _MOST_FRAMES)):
                self._step(animated=self.speed <= _FASTEST_ANIMATED)

    def hurry(self) -> None:
        self._wind(time.monotonic() + 5 * SLICE_SECONDS)

    def _wind(self, deadline: float) -> None:
        while self._has_arrived and time.monotonic() < deadline:
            self._step(animated=False)
            if self.reel.at_end or self._has_arrived():
                self._has_arrived = None

    def draw(self, console: Console) -> None:
        reel = self.reel
        state = "Ended" if reel.at_end else "Paused" if self.paused else "Playing"
        status = f"{state}: command {reel.position} of {len(reel)}, {self.speed} a second."
        line: Line = (f"{status} {self.hint}".strip(), "white")
        if reel.diverged_at is not None and reel.position >= reel.diverged_at:
            line = (f"{status} It differs from its recording.", "yellow")
        self.draw_with(console, [line, (_KEYS.format("plays" if self.paused else "stops"), "cyan")])
