"""Showing the same Console in a window, through tcod.context."""

import logging
import os
import sys
from collections.abc import Sequence
from math import floor

import numpy as np
import tcod.context
import tcod.event
import tcod.tileset
from attrs import evolve
from tcod.event import KeySym, Modifier, MouseButton

from crawl_py.core.errors import UserError
from crawl_py.frontends.fonts import system_tileset, within_font
from crawl_py.frontends.pens import rgbs_for
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import FUNCTION_KEYS, Key
from crawl_py.ui.mouse import Controls, Gesture, Mouse
from crawl_py.ui.theme import TO_ASCII, Colours, ThemeName, word_for

_IDLE_SECONDS = 0.25  # Python's signal handlers run only between waits.
_COLUMNS, _ROWS = 110, 30
_CLICKS: dict[int, Gesture] = {MouseButton.LEFT: "click", MouseButton.RIGHT: "right-click"}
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
    app.unicode, app.has_colour = app.options.char_set != "ascii", app.options.colours != "none"
    if app.options.square_cells is None:
        app.options = evolve(app.options, square_cells=True)
    tileset, controls, must_draw = system_tileset(), Controls(app), True
    with _open_window(tileset) as context:
        if context.sdl_window:
            context.sdl_window.start_text_input()
        while not app.done:
            size = context.recommended_console_size()
            if size != (app.console.width, app.console.height):
                controls.resize(*size)
                must_draw = True
            if must_draw:
                context.present(_picture(app, controls.draw(), tileset), integer_scaling=True)
            delay = app.delay
            events = list(tcod.event.wait(_IDLE_SECONDS if delay is None else delay))
            if inputs := [each for event in events for each in _inputs_of(event, context)]:
                must_draw = controls.take(inputs, are_typed_ahead=False)
                must_draw |= any(isinstance(event, tcod.event.WindowEvent) for event in events)
            else:
                controls.tick()
                must_draw = bool(events) or delay is not None


def _picture(app: App, drawn: Console, tileset: tcod.tileset.Tileset) -> Console:
    """A copy, since the mouse reads the app's own."""
    console = Console(drawn.width, drawn.height, buffer=drawn.rgba.copy())
    for code in () if app.unicode else TO_ASCII:
        console.ch[console.ch == code] = ord(TO_ASCII[code])
    in_theme(console, app.options.theme, app.options.colours or "truecolor")
    return within_font(console, tileset)


def in_theme(console: Console, theme: ThemeName, colours: Colours = "truecolor") -> Console:
    """Each colour becomes the player's own, and opaque."""
    inks = console.words[..., 1:]
    drawn = inks[..., 0].astype(np.uint64) << 32 | inks[..., 1]
    pairs, places = np.unique(drawn, return_inverse=True)
    shown = [rgbs_for(pair >> 32, pair & 0xFFFFFFFF, colours, theme) for pair in pairs.tolist()]
    inks[...] = np.array([[*map(word_for, rgbs)] for rgbs in shown], dtype=np.uint32)[places]
    return console


def _inputs_of(event: tcod.event.Event, context: tcod.context.Context) -> list[Key | Mouse]:
    match event:
        case tcod.event.TextInput():
            return list(event.text)  # As text, any keyboard layout or input method works.
        case tcod.event.Quit():
            return ["ctrl-c"]
        case tcod.event.MouseWheel() if event.y:
            return [Mouse("wheel-up" if event.y > 0 else "wheel-down", 0, 0)]
        case tcod.event.MouseMotion():
            return [_mouse_at("hover", event.position, context)]
        case tcod.event.MouseButtonDown() if event.button in _CLICKS:
            return [_mouse_at(_CLICKS[event.button], event.position, context)]
    return [key] if (key := key_of(event)) else []


def _mouse_at(gesture: Gesture, pixel: Sequence[float], context: tcod.context.Context) -> Mouse:
    x, y = context.pixel_to_tile(*pixel)
    return Mouse(gesture, floor(x), floor(y))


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
            columns=_COLUMNS, rows=_ROWS, tileset=tileset, title="crawl-py", argv=[]
        )
    except RuntimeError as error:
        raise UserError(f"cannot open a window: {str(error).splitlines()[-1]}") from error
