"""Running an activity, such as exploring or resting, between keys."""

import time
from collections.abc import Callable, Sequence

from crawl_py.crawl.assist.activities import Activity, Explore
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.game import Game
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.ui.game_screen import GameScreen

SLICE_SECONDS = 0.02


class ActivityRunner:
    """Each of the activity's orders is given to `do`, which may stop or pause it."""

    def __init__(self, main_screen: GameScreen[Game], do: Callable[[Command | Stop], None]) -> None:
        self.activity: Activity | None = None
        self.events: Sequence[Event] = ()  # Of the last command, for the activity to judge.
        self._main, self._do = main_screen, do
        self._paused: Activity | None = None

    def begin(self, activity: Activity) -> None:
        self.activity, self.events = activity, ()
        self.run()

    def stop(self) -> None:
        self.activity = None

    def pause(self) -> None:
        self.activity, self._paused = None, self.activity

    def end_pause(self, *, goes_on: bool) -> None:
        self.activity, self._paused = self._paused if goes_on else None, None

    @property
    def step_seconds(self) -> float:
        options = self._main.app.options
        has_own = isinstance(self.activity, Explore) and options.explore_delay >= 0
        return max(0, options.explore_delay if has_own else options.travel_delay) / 1000

    def run(self) -> None:
        """One step if steps are shown, or else as many as fit in a slice of time."""
        deadline = time.monotonic() + (0 if self.step_seconds else SLICE_SECONDS)
        self.step()
        while self.activity and time.monotonic() < deadline:
            self.step()

    def step(self) -> None:
        if self.activity:
            order = self.activity.next(self._main.game.view, self.events)
            if isinstance(order, Stop):
                self.stop()
            self._do(order)
