"""The interface as lines of text for a screen reader: only what is new, and no cursor moves."""

from unicodedata import category

import numpy as np

from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.theme import TO_ASCII
from crawl_py.ui.wide_letters import text_of

# The keypad's own codes and marked pastes, on the ordinary screen.
ENTER_LINES = b"\x1b=\x1b[?2004h"
LEAVE_LINES = b"\x1b[?2004l\x1b>"
_NO_ORNAMENTS = dict.fromkeys(TO_ASCII, " ")


class Speaker:
    def __init__(self, app: App) -> None:
        self._app = app
        self._said: set[str] = set()

    def forget(self) -> None:
        self._said = set()

    def speak(self) -> bytes:
        """During travel or a rest, only messages are read. The screen is read when it stops."""
        app = self._app
        lines = [line for screen in app.screens for line in screen.news()]
        if app.delay is None:
            rows = _worded_rows(app.draw())
            # A menu row is not read again merely because the cursor has left it.
            lines += [row for row in rows if not {row, f">{row}"} & self._said]
            self._said = set(rows)
        text = "".join(f"{_printable(line)}\r\n" for line in lines)
        return text.encode("utf-8" if app.unicode else "ascii", "replace")


def _worded_rows(console: Console) -> list[str]:
    """Pictures, rules and padding are left out."""
    cells = console.ch
    used = cells[np.any(cells != ord(" "), axis=1)]
    rows = (" ".join(text_of(row).translate(_NO_ORNAMENTS).split()) for row in used.tolist())
    return [row for row in rows if sum(map(str.isalnum, row)) > 1]


def _printable(line: str) -> str:
    return "".join("?" if category(character) == "Cc" else character for character in line)
