"""A terminal's reports of the mouse: SGR's, or the older X10 ones."""

import re

from crawl_py.ui.mouse import Gesture, Mouse

# Buttons, then all motion, then SGR's form. A terminal takes as many of them as it knows.
MOUSE_ON = b"\x1b[?1000h\x1b[?1003h\x1b[?1006h"
MOUSE_OFF = b"\x1b[?1003l\x1b[?1000l\x1b[?1006l"

# Some terminals give a place beyond their edge as a negative number.
REPORT = re.compile(rb"\x1b\[(?:<[-0-9;]*[Mm]|M.{3})", re.DOTALL)
UNFINISHED_REPORT = re.compile(rb"\x1b\[(?:<[-0-9;]*|M.{0,2})", re.DOTALL)
MOTION = re.compile(rb"\x1b\[(?:<(?:3[2-9]|[45]\d|6[0-3]);[-0-9;]*M|M[@-_]..)", re.DOTALL)
_SUPERSEDED = re.compile(MOTION.pattern + b"(?=" + MOTION.pattern + b")", re.DOTALL)
_PRESS = re.compile(rb"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M")

_X10_OFFSET = 32
_MODIFIERS, _MOVING = 4 | 8 | 16, 32
_GESTURES: dict[int, Gesture] = {0: "click", 2: "right-click", 64: "wheel-up", 65: "wheel-down"}
_GESTURES |= {_MOVING + button: "hover" for button in range(4)}


def coalesced(data: bytes) -> bytes:
    """With only the last of each run of motion reports."""
    return _SUPERSEDED.sub(b"", data) if data.count(b"\x1b") > 1 else data


def mouse_of(report: bytes) -> Mouse | None:
    """None for a release, another button, or numbers that make no sense."""
    if report.startswith(b"\x1b[M"):
        code, column, row = (byte - _X10_OFFSET for byte in report[-3:])
    elif found := _PRESS.fullmatch(report):
        code, column, row = map(int, found.groups())
    else:
        return None
    gesture = _GESTURES.get(code & ~_MODIFIERS)
    return Mouse(gesture, column - 1, row - 1) if gesture and min(column, row) > 0 else None
