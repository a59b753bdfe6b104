"""Pressing a macro's keys one by one, until they run out or meet a danger or a refusal."""

from collections import deque
from collections.abc import Mapping, Sequence

from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.events import Thwarted
from crawl_py.crawl.game import Game
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event, Refused, Sighted
from crawl_py.ui import logview
from crawl_py.ui.app import Screen
from crawl_py.ui.game_screen import GameScreen
from crawl_py.ui.keys import Key
from crawl_py.ui.prompts import Confirmation
from crawl_py.ui.widgets import Menu

_REFUSED = "that could not be done"
_ASKED = "the answer is yours to give"


class MacroPlayer:
    def __init__(self, main_screen: GameScreen[Game]) -> None:
        self.macros: Mapping[Key, tuple[Key, ...]] = {}
        self.is_pressing = False  # Its own keys start no macro, so none can loop.
        self._main = main_screen
        self._waiting: deque[Key] = deque()
        self._has_acted = False  # Whether the last key led to a command, or ended an activity.

    @property
    def has_keys(self) -> bool:
        return bool(self._waiting) and self._main in self._main.app.screens

    def start(self, trigger: Key) -> None:
        self._waiting = deque(self.macros[trigger])

    def cancel(self) -> None:
        self._waiting.clear()

    def stop(self, why: str) -> None:
        if self.has_keys and not self._main.game.ending:
            self._main.game.say(f"The macro stops: {why}.")
        self.cancel()

    def note_command(self, before: View, after: View, events: Sequence[Event]) -> None:
        self._has_acted = True
        if self._waiting and (why := _obstacle(before, after, events)):
            self.stop(why)

    def note_stop(self, stop: Stop) -> None:
        self._has_acted = True
        if stop.reason and not stop.is_done:
            self.stop(_REFUSED)

    def press_next(self) -> None:
        main, app = self._main, self._main.app
        key, screen, read = self._waiting.popleft(), app.screens[-1], logview.end_of(main.game.log)
        self._has_acted, self.is_pressing = False, True
        try:
            app.press(key)
        finally:
            self.is_pressing = False
        if not self.has_keys:
            return
        # The screens refuse without a command: with a remark, or by staying open.
        has_remark = main.hint or logview.end_of(main.game.log) != read
        is_ignored = app.screens[-1] is screen and _is_a_choice(screen, key)
        if isinstance(app.screens[-1], Confirmation):
            self.stop(_ASKED)
        elif not self._has_acted and (has_remark or is_ignored):
            self.stop(_REFUSED)


def _is_a_choice(screen: Screen, key: Key) -> bool:
    """Whether the key was meant to pick from this menu, or to fire from this preview."""
    if isinstance(screen, Menu):
        return not screen.stays_open and len(key) == 1 and key.isalnum()
    return screen.key_context == "target" and key in ("f", ".", "enter")


def _obstacle(before: View, after: View, events: Sequence[Event]) -> str:
    here = after.hero.at
    if after.question:
        return _ASKED
    if after.ending or any(isinstance(event, Refused | Thwarted) for event in events):
        return _REFUSED
    if after.hero.hp < before.hero.hp:
        return "you are hurt"
    gained = set(after.hero.statuses).difference(before.hero.statuses)
    if not all(after.content.statuses[status].good for status in gained):
        return "something ails you"
    if any(isinstance(event, Sighted) for event in events):
        return "a foe has come into view"
    if after.time != before.time and (here in after.marked or after.hazard_at(here)):
        return "you stand in harm's way"
    return ""
