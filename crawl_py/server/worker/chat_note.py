"""A note of the latest chat and the watchers. It is drawn only on blank cells, so hides nothing."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from crawl_py.core.columns import width_of, wrap
from crawl_py.server import messages as m
from crawl_py.server.worker.chat import Chat
from crawl_py.server.worker.chat_panel import chat_rows
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import words_of, write, write_spans
from crawl_py.ui.theme import WORDS

_WIDTHS = 36, 56, 76, 26  # For the text, the best first.
_MOST_LINES = 3


class ChatNote:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._corner = 0, 0  # The last one's bottom right, which is kept while it is free.

    def draw(self, console: Console, key: str) -> None:
        """`key` is the name of the one that opens chat."""
        chat = self._chat
        lines = chat.fresh_lines() + ([m.ChatLine(None, chat.warning)] if chat.warning else [])
        if not (lines or chat.watchers or chat.unread):
            return
        filled = _filled_cells(console)
        for shown, rows in self._wordings(lines[-_MOST_LINES:], key):
            width = 2 + max(sum(width_of(text) for text, _ in row) for row in rows)
            if corner := self._find_room(filled, width, len(rows)):
                right, bottom = self._corner = corner
                for y, row in enumerate(rows, bottom - len(rows)):
                    write(console, right - width, y, " " * width, bg="prompt")
                    write_spans(console, right - width + 1, y, row, "prompt")
                for line in [line for line in chat.unread if line in shown]:
                    chat.unread.remove(line)
                return

    def _wordings(
        self, lines: list[m.ChatLine], key: str
    ) -> Iterator[tuple[list[m.ChatLine], list[Row]]]:
        """The lines that each shows, and its rows, from the fullest to the shortest."""
        latest = lines[-1:]
        while lines:
            status = self._status(lines, key)
            yield from ((lines, chat_rows(lines, width) + _dim(status, width)) for width in _WIDTHS)
            if len(lines) == 1:
                yield from ((lines, chat_rows(lines, width)) for width in _WIDTHS)
            # The operator's lines are the last to go.
            lines.remove(next((line for line in lines if line.speaker), lines[0]))
        status = self._status([], key)
        for width in sorted(_WIDTHS, reverse=True) if latest else ():
            start: list[Row] = [[*chat_rows(latest, width - 3)[0], ("...", "label")]]
            yield from (([], start + _dim(status, width)), ([], start))
        for text in filter(None, (status, key)):
            yield from (([], _dim(text, width)) for width in _WIDTHS)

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


def _dim(text: str, width: int) -> list[Row]:
    return [[(row, "label")] for row in wrap(text, width, break_on_hyphens=False)]


def _filled_cells(console: Console) -> NDArray[np.int32]:
    """A summed-area table: at [y, x], how many cells above and to the left show something."""
    cells = words_of(console)
    ground = cells[..., 2]
    is_tinted = (ground != WORDS["black"]) & (ground != WORDS["pane"])
    table = np.zeros((console.height + 1, console.width + 1), np.int32)
    table[1:, 1:] = ((cells[..., 0] != ord(" ")) | is_tinted).cumsum(0).cumsum(1)
    return table
