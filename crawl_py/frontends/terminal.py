"""The whole interface as bytes in and bytes out, for a tty, a network channel or a test."""

from crawl_py.frontends.ansi import Colours, Renderer
from crawl_py.frontends.keyboard import Keyboard
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key


class Terminal:
    """Each method returns what to send. Call `wake` when `timeout` passes with no input."""

    def __init__(self, app: App, colours: Colours = "256") -> None:
        self.app = app
        self.wants_suspend = False
        self._keyboard = Keyboard()
        self._renderer = Renderer(colours, app.unicode)

    @property
    def timeout(self) -> float | None:
        patience = self._keyboard.patience
        return self.app.delay if patience is None else patience

    def resize(self, width: int, height: int) -> bytes:
        self.app.resize(width, height)
        self._renderer.forget()
        return self._frame()

    def receive(self, data: bytes) -> bytes:
        return self._press(self._keyboard.feed(data))

    def wake(self) -> bytes:
        if self._keyboard.patience is not None:
            return self._press(self._keyboard.give_up())
        self.app.tick()
        return self._frame()

    def _press(self, keys: list[Key]) -> bytes:
        for index, key in enumerate(keys):
            if index:  # It was typed ahead, and so is not meant to interrupt.
                self.app.hurry()
            was_balked, self.app.balked = self.app.balked and index, False
            if was_balked and key in ("f", ".", "enter"):
                continue
            if key in ("ctrl-r", "ctrl-l"):
                self._renderer.forget()
            elif key == "ctrl-z":
                self.wants_suspend = True
            else:
                self.app.press(key)
        return self._frame()

    def _frame(self) -> bytes:
        return b"" if self.app.done else self._renderer.render(self.app.draw())
