"""Giving keys and the mouse to the top screen, in any frontend.

A click means something only on the picture that the player saw. So one is dropped if it comes
before the last change could be seen, as does the second half of a double click.
"""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import PASTE, Key
from crawl_py.ui.theme import WORDS

REACTION_SECONDS = 0.2

Gesture = Literal["hover", "click", "right-click", "wheel-up", "wheel-down"]


class Mouse(NamedTuple):
    """At a column and a row, counted from 0."""

    gesture: Gesture
    x: int
    y: int


class Controls:
    def __init__(self, app: App) -> None:
        self._app = app
        self._place = -1, -1
        self._buttons: Sequence[Button] = ()  # As last drawn, while the mouse is in use.
        self._row_buttons: Sequence[Button] = ()  # The app's may since be from a watcher's frame.
        self._has_acted = False  # Since the last frame.
        self._acted_at = self._busy_at = self._ticked_at = -REACTION_SECONDS

    def take(self, inputs: Sequence[Key | Mouse], *, are_typed_ahead: bool = True) -> bool:
        """Those that came together. Returns whether the screen may have changed."""
        app, has_changed, has_pressed = self._app, False, False
        for index, each in enumerate(inputs):
            if isinstance(each, Mouse):
                if each.gesture != "hover" or index == len(inputs) - 1:
                    has_changed |= self._use(each)
            elif not each.startswith(PASTE) or (app.screens and app.screens[-1].takes_text):
                app.is_pointing = False
                (app.press_typed_ahead if has_pressed and are_typed_ahead else app.press)(each)
                self._has_acted = has_changed = has_pressed = True
        return (bool(inputs) and not self._has_acted and self._tick_if_overdue()) or has_changed

    def tick(self) -> None:
        self._ticked_at = time.monotonic()
        was_busy = self._app.screens and self._app.screens[-1].is_busy
        self._app.tick()
        if was_busy:
            self._busy_at = time.monotonic()

    def _tick_if_overdue(self) -> bool:
        """A frontend ticks after a silence, and a moving mouse leaves none."""
        delay, since = self._app.delay, max(self._ticked_at, self._acted_at)
        if is_overdue := delay is not None and time.monotonic() - since >= delay:
            self.tick()
        return is_overdue

    def resize(self, width: int, height: int) -> None:
        self._app.resize(width, height)
        self._has_acted = True

    def draw(self) -> Console:
        """While the mouse is in use, all that it can press is tinted."""
        app, console = self._app, self._app.draw()
        self._row_buttons = app.row_buttons
        if self._has_acted:
            self._has_acted, self._acted_at = False, time.monotonic()
        if app.is_pointing and app.screens and app.fits:
            self._buttons, words = self._find_buttons(), console.words
            for button in self._buttons:
                cells = words[button.top, button.left : button.left + button.width]
                cells[:, 2] = WORDS["prompt"]
                if button.holds(*self._place):
                    cells[:, 1:] = WORDS["black"], WORDS["white"]
        return console

    def _find_buttons(self) -> Sequence[Button]:
        app = self._app
        with app.page_context():
            buttons = [*self._row_buttons, *app.screens[-1].buttons(app.console)]
        if app.screens[-1].takes_text:  # Any other key would be typed into it.
            buttons = [button for button in buttons if button.keys in (("enter",), ("escape",))]
        return [button for button in buttons if button.top < app.console.height]

    def _button_at(self, x: int, y: int) -> Button | None:
        return next((button for button in self._buttons if button.holds(x, y)), None)

    def _use(self, mouse: Mouse) -> bool:
        app, (gesture, x, y) = self._app, mouse
        is_on_screen = 0 <= x < app.console.width and 0 <= y < app.console.height
        if not (app.options.takes_mouse and app.screens and app.fits and is_on_screen):
            return False
        screen, is_new, old_place = app.screens[-1], not app.is_pointing, self._place
        if is_new:
            self._buttons = self._find_buttons()
        app.is_pointing, self._place = True, (x, y)
        if gesture == "hover":
            with app.page_context():
                has_moved = not screen.is_busy and screen.hover(x, y)
            return is_new or has_moved or self._button_at(x, y) != self._button_at(*old_place)
        if gesture in ("wheel-up", "wheel-down"):
            if not screen.is_busy:
                with app.page_context():
                    screen.wheel(-1 if gesture == "wheel-up" else 1)
            self._has_acted = True
        elif not self._has_acted and time.monotonic() - self._acted_at >= REACTION_SECONDS:
            self._click(screen, mouse)
        return True

    def _click(self, screen: Screen, mouse: Mouse) -> None:
        app, (gesture, x, y) = self._app, mouse
        if screen.is_busy:
            screen.interrupt()
        elif time.monotonic() - self._busy_at < REACTION_SECONDS:
            return  # It was meant to stop what has just stopped by itself.
        elif gesture == "click" and (button := self._button_at(x, y)):
            app.press_usual(*button.keys)
        else:
            with app.page_context():
                (screen.click if gesture == "click" else screen.right_click)(x, y)
        self._has_acted = True
