"""The whole interface as bytes in and bytes out, for a tty, a network channel or a test."""

from collections.abc import Sequence

from crawl_py.frontends.ansi import ENTER, LEAVE, Renderer
from crawl_py.frontends.keyboard import Keyboard
from crawl_py.frontends.mouse_reports import MOUSE_ON
from crawl_py.frontends.speech import ENTER_LINES, LEAVE_LINES, Speaker
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key
from crawl_py.ui.mouse import Controls, Mouse
from crawl_py.ui.theme import Colours


class Terminal:
    """Each method returns what to send. Call `wake` when `timeout` passes with no input."""

    def __init__(self, app: App, colours: Colours = "256") -> None:
        self.app = app
        self._detected = colours, app.unicode
        self.wants_suspend = False
        self._keyboard = Keyboard()
        self._controls = Controls(app)
        self._speaker = Speaker(app)
        self._follow_options()

    def _follow_options(self) -> None:
        """They overrule what the terminal says of itself, and on a server they change in play."""
        app, (colours, unicode) = self.app, self._detected
        self._options = options = app.options
        colours = options.colours or colours
        app.has_colour = colours != "none"
        app.unicode = options.char_set == "unicode" if options.char_set else unicode
        self._renderer = Renderer(colours, app.unicode, options.theme)

    @property
    def opening(self) -> bytes:
        """What to send before the first frame."""
        if self.app.options.screen_reader:
            return ENTER_LINES
        return ENTER + MOUSE_ON if self.app.options.takes_mouse else ENTER

    @property
    def closing(self) -> bytes:
        return LEAVE_LINES if self.app.options.screen_reader else LEAVE

    @property
    def timeout(self) -> float | None:
        patience = self._keyboard.patience
        return self.app.delay if patience is None else patience

    def resize(self, width: int, height: int) -> bytes:
        self._controls.resize(width, height)
        self._renderer.forget()
        self._speaker.forget()
        return self._frame()

    def receive(self, data: bytes) -> bytes:
        """With no data, it only draws."""
        return self._press(self._keyboard.feed(data)) if data else self._frame()

    def wake(self) -> bytes:
        if self._keyboard.patience is not None:
            return self._press(self._keyboard.give_up())
        self._controls.tick()
        return self._frame()

    def _press(self, inputs: Sequence[Key | Mouse]) -> bytes:
        if not self._controls.take(inputs):
            return b""
        if self.app.wants_redraw:
            self._renderer.forget()
            self._speaker.forget()
        self.wants_suspend |= self.app.wants_suspend
        self.app.wants_redraw = self.app.wants_suspend = False
        return self._frame()

    def _frame(self) -> bytes:
        if self.app.done:
            return b""
        if self.app.options is not self._options:
            self._follow_options()
        if self.app.options.screen_reader:
            return self._speaker.speak()
        return self._renderer.render(self._controls.draw())
