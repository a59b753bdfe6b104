"""A replay on its mode's own screen, and the viewer that adds pause, step and speed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from crawl_py.core.errors import FileError
from crawl_py.engine.events import Event
from crawl_py.storage.replays import Replay
from crawl_py.storage.seek import ReplaySeeker
from crawl_py.ui.app import FRAME_SECONDS, App, Screen
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.mode_screens import GameDisplay, display_for
from crawl_py.ui.paint import Line, Styled, bar_columns, clear, wrapped, write_lines

SPEEDS = (1, 2, 4, 8, 16, 32, 64, 128)  # Commands a second.
_FASTEST_ANIMATED = 8
_MOST_FRAMES = 32  # A second.
_LEAP = 100
_BAR = 20
_MOST_SKIPPED = 2000  # Commands skipped at a time, so that a key can stop a long seek.
_KEYS = "Space {}  . , step  + - speed  > < level  ] [ 100  Home End  {}  Esc"


class ReplayDisplay:
    """Keeps a display at the seeker's position, and draws it with the replay's own tables.

    Every method raises FileError if it comes to a damaged part of the replay.
    """

    def __init__(self, app: App, seeker: ReplaySeeker) -> None:
        self.app, self.seeker = app, seeker
        with self.seeker.showing():
            self.inner = display_for(app, seeker.game)

    def advance(self) -> None:
        """Play one command, and queue its animation."""
        events = self.seeker.advance()

        def follow() -> Sequence[Event]:
            self.inner.follow(self.seeker.game)
            return events

        with self.seeker.showing():
            self.inner.animate(follow)

    def seek(self, position: int) -> None:
        is_back = position < self.seeker.position
        self.seeker.seek(position)
        with self.seeker.showing():
            if is_back:
                self.inner = display_for(self.app, self.seeker.game)
                self.inner.news()  # What has been wound back is not read out.
            else:
                self.inner.follow(self.seeker.game)

    def draw(self, console: Console, prompt: Sequence[Line]) -> None:
        with self.seeker.showing():
            self.inner.draw(console, prompt)


class Viewer(Screen):
    """Raises FileError if the replay's first moment cannot be shown."""

    wheel_keys = (",", ".")

    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.seeker = app, ReplaySeeker(replay)
        self._shown = ReplayDisplay(app, self.seeker)
        self.paused, self.speed = False, 4
        self._goal: int | None = None  # Set while winding forward.
        self._fault: FileError | None = None

    @property
    def display(self) -> GameDisplay[Any]:
        return self._shown.inner

    @property
    def backdrop(self) -> Callable[[Console], None]:
        return self.draw

    def context_for_pages(self) -> AbstractContextManager[None]:
        return self.seeker.showing()

    def news(self) -> list[str]:
        return self.display.news()

    def press(self, key: Key) -> None:
        self.display.settle()
        self._goal = None
        if key in ("escape", "q"):
            self.app.pop()
        elif key in (" ", "p"):
            self.paused = not self.paused
        elif key in ("+", "=", "up", "-", "down"):
            index = SPEEDS.index(self.speed) + (-1 if key in ("-", "down") else 1)
            self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
        elif not self._fault:
            with self._stopping_at_faults():
                self._move_or_look(key)

    def _move_or_look(self, key: Key) -> None:
        seeker, now = self.seeker, self.seeker.position
        if key in (".", "right", "l"):
            self.paused = True
            if not seeker.at_end:
                self._shown.advance()
        elif key in (",", "left", "h"):
            self.paused = True
            self._shown.seek(now - 1)
        elif key in ("[", "page-up", "home"):
            self._shown.seek(0 if key == "home" else now - _LEAP)
        elif key == "<":
            self._shown.seek(max((at for at in seeker.arrivals if at < now), default=0))
        elif key in ("]", "page-down", "end"):
            self._goal = len(seeker) if key == "end" else now + _LEAP
        elif key == ">":
            self._goal = min((at for at in seeker.arrivals if at > now), default=len(seeker))
        else:
            with seeker.showing():
                self.paused |= self.display.look(key)

    @contextmanager
    def _stopping_at_faults(self) -> Iterator[None]:
        """Damage is found only when playback reaches it, and must not end the whole program."""
        try:
            yield
        except FileError as fault:
            self._fault = fault

    @property
    def delay(self) -> float | None:
        if self._fault:
            return None
        if self.display.is_animating:
            return FRAME_SECONDS
        if self.seeker.at_end or (self.paused and self._goal is None):
            return None
        return 1 / min(self.speed, _MOST_FRAMES) if self._goal is None else 0

    def tick(self) -> None:
        if self.display.is_animating:
            self.display.next_frame()
        elif self._goal is not None:
            self.hurry()
        elif not self.paused and not self.seeker.at_end:
            with self._stopping_at_faults():
                if self.speed <= _FASTEST_ANIMATED:
                    self._shown.advance()
                else:
                    self._shown.seek(self.seeker.position + max(1, self.speed // _MOST_FRAMES))

    def hurry(self) -> None:
        if self._goal is not None:
            furthest = min(self._goal, self.seeker.position + _MOST_SKIPPED)
            with self._stopping_at_faults():
                for position in range(self.seeker.position, furthest, _LEAP):
                    self.seeker.seek(position)
                    self.app.give_way()
                self._shown.seek(furthest)
            if self.seeker.at_end or self.seeker.position >= self._goal:
                self._goal = None

    def _status(self) -> Line:
        """How far it has played. The bar gives way to a hint."""
        seeker, hint = self.seeker, self.display.hint
        state = "Ended" if seeker.at_end else "Paused" if self.paused else "Playing"
        place = f" command {seeker.position} of {len(seeker)}, {self.speed} a second."
        spans: list[Line] = [(f"{state}:", "heading"), (place, "value")]
        if hint:
            spans.append((f" {hint}", "white"))
        elif not self.app.options.screen_reader:
            played = bar_columns(seeker.position, len(seeker), _BAR)
            spans += (f" {'■' * played}", "key"), ("─" * (_BAR - played), "frame")
        return Styled(spans), "white"

    def draw(self, console: Console) -> None:
        if not self._fault:
            keys = _KEYS.format("plays" if self.paused else "stops", self.display.looks)
            with self._stopping_at_faults():
                self._shown.draw(console, [self._status(), key_row(keys)])
        if self._fault:
            clear(console)
            notice = f"{self._fault}. Esc leaves."
            write_lines(console, 0, 0, wrapped([(notice, "yellow")], console.width))
