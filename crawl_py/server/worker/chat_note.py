"""A note of the latest chat and the watchers. It is drawn only on blank cells, so hides nothing.

The operator's words must be read. If they find no room, they cover what matters least.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from crawl_py.core.columns import width_of, wrap
from crawl_py.server import messages as m
from crawl_py.server.worker.chat import Chat
from crawl_py.server.worker.chat_panel import chat_rows
from crawl_py.ui.app import LEAST_WIDTH
from crawl_py.ui.console import Console
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import write, write_spans
from crawl_py.ui.theme import WORDS

_WIDTHS = 36, 56, 76, 26  # For the text, the best first.
_MOST_LINES = 3
_KEPT_ROWS = 4  # Below a banner: the latest messages, and any prompt.

_Wording = tuple[list[m.ChatLine], list[Row]]  # The lines that it shows whole, and its rows.


class ChatNote:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._corner = 0, 0  # The last one's bottom right, which is kept while it is free.

    def draw(self, console: Console, key: str, *, is_spoken: bool) -> None:
        """`key` is the name of the one that opens chat."""
        chat = self._chat
        warning = [m.ChatLine(None, chat.warning)] if chat.warning else []
        lines = chat.fresh_lines() + warning
        if not (lines or chat.watchers or chat.unread):
            return
        urgent = chat.announcements() + warning
        # A screen reader reads whole rows, so there no line is wrapped, or set beside other text.
        widths = (console.width - 2,) if is_spoken else _WIDTHS
        if urgent:
            wordings = self._wordings(lines, key, widths)
            whole = takewhile(lambda wording: set(urgent) <= set(wording[0]), wordings)
            if self._place(console, whole, is_spoken):
                return
            draw_banner(console, urgent)
            chat.mark_shown(urgent)
            lines = [line for line in lines if line not in urgent]
        self._place(console, self._wordings(lines, key, widths), is_spoken)

    def _place(self, console: Console, wordings: Iterable[_Wording], is_spoken: bool) -> bool:
        """Draw the first that has room. Returns whether any had."""
        filled = _filled_cells(console)
        for shown, rows in wordings:
            width = 2 + max(sum(width_of(text) for text, _ in row) for row in rows)
            width = console.width if is_spoken else width
            if corner := self._find_room(filled, width, len(rows)):
                right, bottom = self._corner = corner
                _draw_box(console, right - width, bottom - len(rows), width, rows)
                self._chat.mark_shown(shown)
                return True
        return False

    def _wordings(
        self, lines: list[m.ChatLine], key: str, widths: Sequence[int]
    ) -> Iterator[_Wording]:
        """From the fullest to the shortest."""
        latest, lines = lines[-1:], list(lines)
        while lines:
            if len(lines) <= _MOST_LINES:
                status = self._status(lines, key)
                for width in widths:
                    yield lines, chat_rows(lines, width) + _dim(status, width)
            if len(lines) == 1:
                yield from ((lines, chat_rows(lines, width)) for width in widths)
            # The operator's lines are the last to go.
            lines.remove(next((line for line in lines if line.speaker), lines[0]))
        status = self._status([], key)
        for width in sorted(widths, reverse=True) if latest else ():
            start: list[Row] = [[*chat_rows(latest, width - 3)[0], ("...", "label")]]
            yield from (([], start + _dim(status, width)), ([], start))
        unread = len(self._chat.unread)
        for text in filter(None, (status, f"{unread} unread" if unread else key)):
            yield from (([], _dim(text, width)) for width in widths)

    def _status(self, shown: Sequence[m.ChatLine], key: str) -> str:
        watchers = self._chat.watchers
        names = ", ".join(watchers)
        names = names if len(names) <= _WIDTHS[0] else f"{len(watchers)} people"
        unread = sum(line not in shown for line in self._chat.unread)
        parts = (
            names and f"Watching: {names}.",
            unread and f"{unread} unread.",
            key and f"{key} chats.",
        )
        return " ".join(str(part) for part in parts if part)

    def _find_room(
        self, filled: NDArray[np.int32], width: int, height: int
    ) -> tuple[int, int] | None:
        """The bottom right corner of a blank box, the furthest right and then the lowest."""
        inside = (
            filled[height:, width:]
            - filled[height:, :-width]
            - filled[:-height, width:]
            + filled[:-height, :-width]
        )
        x, y = self._corner[0] - width, self._corner[1] - height
        if 0 <= y < inside.shape[0] and 0 <= x < inside.shape[1] and not inside[y, x]:
            return self._corner
        columns, rows = np.nonzero(inside.T == 0)
        return (int(columns[-1]) + width, int(rows[-1]) + height) if len(rows) else None


def draw_banner(console: Console, lines: Sequence[m.ChatLine]) -> None:
    """One row covers the top one, which has only titles. More cover the oldest messages."""
    rows = chat_rows(lines[-_MOST_LINES:], max(console.width, LEAST_WIDTH) - 2)
    top = 0 if len(rows) == 1 else max(0, console.height - _KEPT_ROWS - len(rows))
    _draw_box(console, 0, top, console.width, rows)


def _draw_box(console: Console, left: int, top: int, width: int, rows: Sequence[Row]) -> None:
    for y, row in enumerate(rows, top):
        write(console, left, y, " " * width, bg="prompt")
        write_spans(console, left + 1, y, row, "prompt")


def _dim(text: str, width: int) -> list[Row]:
    return [[(row, "label")] for row in wrap(text, width, break_on_hyphens=False)]


def _filled_cells(console: Console) -> NDArray[np.int32]:
    """A summed-area table: at [y, x], how many cells above and to the left show something."""
    cells = console.words
    ground = cells[..., 2]
    is_tinted = (ground != WORDS["black"]) & (ground != WORDS["pane"])
    table = np.zeros((console.height + 1, console.width + 1), np.int32)
    table[1:, 1:] = ((cells[..., 0] != ord(" ")) | is_tinted).cumsum(0).cumsum(1)
    return table
