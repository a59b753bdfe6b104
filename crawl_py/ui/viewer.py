"""Watching a replay on its mode's own screen, with pause, step and speed."""

import time
from collections.abc import Callable

from tcod.console import Console

from crawl_py.storage.reel import Reel
from crawl_py.storage.replays import Replay
from crawl_py.ui.animation import FRAME_SECONDS
from crawl_py.ui.app import App, Screen
from crawl_py.ui.fronts import stage_for
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line

SPEEDS = (1, 2, 4, 8, 16, 32, 64, 128)  # Commands a second.
_FASTEST_ANIMATED = 8
_MOST_FRAMES = 32  # A second.
_LEAP = 100
_WIND_SECONDS = 0.1
_KEYS = "Space {}  . , step  + - speed  > < level  ] [ 100  Home End  {}  Esc"


class Viewer(Screen):
    """Raises UserError if the replay's game cannot be set up."""

    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.reel = app, Reel(replay)
        self.stage = stage_for(app, self.reel.game)
        self.paused, self.speed = False, 4
        self._has_arrived: Callable[[], bool] | None = None  # Set while winding forward.

    def news(self) -> list[str]:
        return self.stage.news()

    def press(self, key: Key) -> None:
        self.stage.settle()
        self._has_arrived = None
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
        elif self.stage.look(key):
            self.paused = True

    def _step(self, animated: bool) -> None:
        if not self.reel.at_end:
            self.stage.animate(self.reel.advance) if animated else self.reel.advance()

    def _rewind(self, position: int) -> None:
        self.reel.rewind(position)
        self.stage = stage_for(self.app, self.reel.game)
        self.news()  # What has been wound back is not read out.

    @property
    def delay(self) -> float | None:
        if self.stage.is_animating:
            return FRAME_SECONDS
        if self.reel.at_end or (self.paused and not self._has_arrived):
            return None
        return 0 if self._has_arrived else 1 / min(self.speed, _MOST_FRAMES)

    def tick(self) -> None:
        if self.stage.is_animating:
            self.stage.next_frame()
        elif self._has_arrived:
            self._wind()
        elif not self.paused:
            for _ in range(max(1, self.speed // _MOST_FRAMES)):
                self._step(animated=self.speed <= _FASTEST_ANIMATED)

    def hurry(self) -> None:
        self._wind()

    def _wind(self) -> None:
        deadline = time.monotonic() + _WIND_SECONDS
        while self._has_arrived and time.monotonic() < deadline:
            self._step(animated=False)
            if self.reel.at_end or self._has_arrived():
                self._has_arrived = None

    def draw(self, console: Console) -> None:
        reel = self.reel
        state = "Ended" if reel.at_end else "Paused" if self.paused else "Playing"
        status = f"{state}: command {reel.position} of {len(reel)}, {self.speed} a second."
        line: Line = (f"{status} {self.stage.hint}".strip(), "white")
        if reel.diverged_at is not None and reel.position >= reel.diverged_at:
            line = (f"{status} It differs from its recording.", "yellow")
        keys = _KEYS.format("plays" if self.paused else "stops", self.stage.looks)
        self.stage.draw(console, [line, (keys, "cyan")])
