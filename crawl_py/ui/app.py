"""The stack of screens. Keys go in and a Console comes out: no frontend is known here."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from crawl_py.core.rng import Rng
from crawl_py.engine.playable import Data
from crawl_py.storage.bones import read_bones
from crawl_py.storage.slot import Slot
from crawl_py.storage.xlog import Record
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import FUNCTION_KEYS, MACRO, Key
from crawl_py.ui.options import Options
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import clear, wrapped, write_lines

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
FRAME_SECONDS = 0.03  # Of an animation.
_IDLE_SECONDS = 0.25
_MOST_WIDTH, _MOST_HEIGHT = 500, 200
_SPOKEN_SIZE = 240, 120  # For a screen reader: so large that little wraps or scrolls.
_NO_CONTEXT = nullcontext()


class Screen:
    takes_text = False  # Whether it is given what is pasted.
    takes_function_keys = False  # They are only for macros, and so most screens never see one.
    wheel_keys: tuple[Key, Key] | None = None  # What the wheel presses, going up and down.

    def draw(self, console: Console) -> None:
        raise NotImplementedError

    def press(self, key: Key) -> None:
        raise NotImplementedError

    @property
    def key_context(self) -> Context | None:
        """Which of the player's own bindings apply."""
        return None

    @property
    def backdrop(self) -> Callable[[Console], None] | None:
        """What draws it behind the menus and pages above it, if it shows there at all."""
        return None

    def meaning_of(self, key: Key, bound: Key) -> Key:
        """What a key stands for here, given what those bindings make of it in the solo game."""
        return bound

    def has_macro(self, key: Key) -> bool:
        return False

    def news(self) -> list[str]:
        """For a screen reader: the messages that have come since it last asked."""
        return []

    @property
    def delay(self) -> float | None:
        """The seconds until `tick` is due, or None while there is nothing to do but wait."""
        return None

    def tick(self) -> None:
        """Do the next slice of something that goes on by itself."""

    def hurry(self) -> None:
        """Finish what `tick` is doing at once, since more keys are already waiting."""

    @property
    def is_busy(self) -> bool:
        """Whether the picture is moving, so that a click may only `interrupt` it."""
        return False

    def interrupt(self) -> None:
        self.hurry()

    def buttons(self, console: Console) -> Sequence[Button]:
        """Any besides those in its rows of keys. A click on one never reaches `click`."""
        return ()

    def hover(self, x: int, y: int) -> bool:
        """Returns whether that changed what it would draw."""
        return False

    def click(self, x: int, y: int) -> None:
        pass

    def right_click(self, x: int, y: int) -> None:
        self.press("escape")

    def wheel(self, way: int) -> None:
        """`way` is -1 for up, and 1 for down."""
        if self.wheel_keys:
            self.press(self.wheel_keys[way > 0])

    def context_for_pages(self) -> AbstractContextManager[None] | None:
        """A context manager that the screens above this one must run within, if any."""
        return None


class App:
    def __init__(self, home: Path, options: Options = Options(), *, unicode: bool = True) -> None:
        self.home, self.options, self.unicode = home, options, unicode
        self.has_colour = True  # Until a frontend says otherwise.
        self.is_pointing = False  # Whether the mouse has been used since the last key.
        self.screens: list[Screen] = []
        self.slot: Slot | None = None
        self.has_played = False  # Whether a saved game has been on the screen.
        self.farewell = ""
        self.name_is_fixed = False  # As on a server, where the character's name is the account's.
        # Opens a game's score table at it. The main menu gives the home's, and a server its own.
        self.show_scores: Callable[[Record | None], None] | None = None
        # Called a few times a second, under any screen, while that has nothing to do but wait.
        self.when_idle: Callable[[], None] | None = None
        self.wants_redraw = self.wants_suspend = False  # For the frontend to act on, and clear.
        self.console = Console(LEAST_WIDTH, LEAST_HEIGHT)
        self.row_buttons: list[Button] = []  # Those in the last frame's rows of keys.
        self._cancelled: tuple[Context, Collection[Key]] | None = None

    @property
    def done(self) -> bool:
        return not self.screens

    @property
    def delay(self) -> float | None:
        delay = self.screens[-1].delay if self.screens else None
        return _IDLE_SECONDS if delay is None and self.when_idle else delay

    @property
    def solo_homes(self) -> tuple[Path, ...]:
        """All in which this player's solo games are logged."""
        return (self.home,)

    def read_bones(self, rng: Rng) -> Iterable[Data]:
        """The dead who may haunt this player's next game, shuffled."""
        return read_bones(self.home, rng)

    @property
    def macro_path(self) -> Path:
        return self.home / "macro.txt"

    @property
    def fits(self) -> bool:
        width, height = self.console.size
        return width >= LEAST_WIDTH and height >= LEAST_HEIGHT

    def check_room(self) -> None:
        """Raises UserError if no new game may begin, as when a server's disk quota is full."""

    def give_way(self) -> None:
        """Called between the parts of long work, so that on a server other players can run."""

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop()

    def resize(self, width: int, height: int) -> None:
        if self.options.screen_reader:
            width, height = _SPOKEN_SIZE
        self.console = Console(min(max(1, width), _MOST_WIDTH), min(max(1, height), _MOST_HEIGHT))

    def cancel_type_ahead(self, context: Context, keys: Collection[Key]) -> None:
        """Drop the next key if it was typed ahead, and means one of `keys` in `context`.

        Call this when a screen that the player expected does not open.
        """
        self._cancelled = context, keys

    def press_typed_ahead(self, key: Key) -> None:
        """Take a key that was sent before the last one's result could be seen."""
        self.hurry()  # It was not meant to interrupt.
        if self._cancelled:
            (context, keys), self._cancelled = self._cancelled, None
            if self.options.keys.get((context, key), key) in keys:
                return
        self.press(key)

    def press(self, key: Key) -> None:
        self._cancelled = None
        context = self.screens[-1].key_context if self.screens else None
        if context == "game" and any(screen.has_macro(key) for screen in self.screens):
            key = MACRO + key
        elif key in FUNCTION_KEYS and not (self.screens and self.screens[-1].takes_function_keys):
            return
        elif context:
            key = self.screens[-1].meaning_of(key, self.options.keys.get((context, key), key))
        if key == "ctrl-c" or (key == "ctrl-s" and self.slot):
            self.quit()
        elif key in ("ctrl-r", "ctrl-l"):
            self.wants_redraw = True
        elif key == "ctrl-z":
            self.wants_suspend = True
        elif self.screens and self.fits:
            with self.page_context():
                self.screens[-1].press(key)

    def press_usual(self, *keys: Key) -> None:
        """For the mouse: the player's own bindings and macros do not apply."""
        for key in keys:
            if self.screens:
                with self.page_context():
                    self.screens[-1].press(key)

    def tick(self) -> None:
        if self.screens and self.when_idle and self.screens[-1].delay is None:
            self.when_idle()
        elif self.screens:
            self.screens[-1].tick()

    def hurry(self) -> None:
        if self.screens:
            self.screens[-1].hurry()

    def draw(self) -> Console:
        if self.slot:
            self.slot.keep_remarks()
        console, self.row_buttons = self.console, []
        clear(console)
        if not self.fits:
            size = f"{console.width}x{console.height}"
            notice = f"Too small: crawl-py needs {LEAST_WIDTH}x{LEAST_HEIGHT}, and this is {size}."
            write_lines(console, 0, 0, wrapped([(notice, "yellow")], console.width))
        elif self.screens:
            with self.page_context():
                self.screens[-1].draw(console)
        return console

    def page_context(self) -> AbstractContextManager[None]:
        for screen in self.screens[:-1]:
            if context := screen.context_for_pages():
                return context
        return _NO_CONTEXT

    def quit(self) -> None:
        """Save any game in progress, and close every screen."""
        slot, self.slot = self.slot, None
        self.screens.clear()
        if slot:
            slot.save()
            self.farewell = f"{slot.name} is saved. Start the game again to go on."
