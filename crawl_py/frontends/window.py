"""Showing the same Console in a window, through tcod.context."""

import logging
import os
import sys

import numpy as np
import tcod.context
import tcod.event
import tcod.tileset
from tcod.console import Console
from tcod.event import KeySym, Modifier

from crawl_py.core.errors import UserError
from crawl_py.frontends.fonts import system_tileset, within_font
from crawl_py.ui.app import LEAST_HEIGHT, LEAST_WIDTH, App
from crawl_py.ui.keys import FUNCTION_KEYS, Key
from crawl_py.ui.paint import words_of
from crawl_py.ui.theme import ThemeName, look_of, word_for

_IDLE_SECONDS = 0.25  # Python's signal handlers run only between waits.
_NAMED = {
    KeySym.UP: "up",
    KeySym.DOWN: "down",
    KeySym.LEFT: "left",
    KeySym.RIGHT: "right",
    KeySym.HOME: "home",
    KeySym.END: "end",
    KeySym.PAGEUP: "page-up",
    KeySym.PAGEDOWN: "page-down",
    KeySym.TAB: "tab",
}
_UNSHIFTABLE = {
    KeySym.RETURN: "enter",
    KeySym.KP_ENTER: "enter",
    KeySym.ESCAPE: "escape",
    KeySym.BACKSPACE: "backspace",
    KeySym.DELETE: "delete",
    **{KeySym[key.upper()]: key for key in FUNCTION_KEYS},
}
_KEYPAD = {KeySym[f"KP_{digit}"]: str(digit) for digit in range(1, 10)}


def run_in_window(app: App) -> None:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in displays):
        raise UserError("--window needs a display, and none is set. Leave it out to play here")
    tileset = system_tileset()
    with _open_window(tileset) as context:
        if context.sdl_window:
            context.sdl_window.start_text_input()
        while not app.done:
            size = context.recommended_console_size()
            if size != (app.console.width, app.console.height):
                app.resize(*size)
            console = in_theme(app.draw(), app.options.theme)
            context.present(within_font(console, tileset), integer_scaling=True)
            delay = app.delay
            keys: list[Key | None] = []
            for event in tcod.event.wait(_IDLE_SECONDS if delay is None else delay):
                if isinstance(event, tcod.event.TextInput):
                    keys += event.text  # As text, any keyboard layout or input method works.
                else:
                    keys.append("ctrl-c" if isinstance(event, tcod.event.Quit) else key_of(event))
            for key in filter(None, keys):
                app.press(key)
            if not any(keys):
                app.tick()


def in_theme(console: Console, theme: ThemeName) -> Console:
    """Each colour becomes the player's own, and opaque."""
    colours = words_of(console)[..., 1:]
    drawn, places = np.unique(colours, return_inverse=True)
    shown = [word_for(look_of(word, theme).rgb) for word in drawn.tolist()]
    colours[...] = np.array(shown, dtype=np.uint32)[places]
    return console


def key_of(event: tcod.event.Event) -> Key | None:
    if not isinstance(event, tcod.event.KeyDown):
        return None
    if event.sym in _NAMED:
        return f"shift-{_NAMED[event.sym]}" if event.mod & Modifier.SHIFT else _NAMED[event.sym]
    if event.sym in _KEYPAD and not event.mod & Modifier.NUM:
        return _KEYPAD[event.sym]
    if event.mod & Modifier.CTRL and KeySym.A <= event.sym <= KeySym.Z:
        return f"ctrl-{chr(event.sym).lower()}"
    return _UNSHIFTABLE.get(event.sym)


def _open_window(tileset: tcod.tileset.Tileset) -> tcod.context.Context:
    logging.getLogger("tcod").setLevel(logging.ERROR)
    try:
        return tcod.context.new(
            columns=LEAST_WIDTH, rows=LEAST_HEIGHT, tileset=tileset, title="crawl-py", argv=[]
        )
    except RuntimeError as error:
        raise UserError(f"cannot open a window: {str(error).splitlines()[-1]}") from error
