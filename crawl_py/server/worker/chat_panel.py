"""The panel in which chat is read and typed. Only its user's own key ever opens it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

from crawl_py.core.columns import head, tail, wrap
from crawl_py.server import messages as m
from crawl_py.server.limits import LONGEST_LINE
from crawl_py.server.worker.chat import Chat
from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import Row, draw_rows
from crawl_py.ui.paint import wrapped, write, write_lines
from crawl_py.ui.theme import Ink
from crawl_py.ui.widgets import edited
from crawl_py.ui.widgets.frame import MARGIN, Box, Frame, Hint, draw_frame, fit_frame

_LEAST_HEIGHT = 11
_NAME_INKS: tuple[Ink, ...] = ("lightblue", "lightgreen", "lightmagenta", "lightcyan", "brown")
_HINTS = Hint("enter", "says it"), Hint("/help", "mutes and bars"), Hint("escape", "closes")


def name_ink(name: str) -> Ink:
    return _NAME_INKS[crc32(name.encode()) % len(_NAME_INKS)]


@lru_cache(maxsize=256)
def _rows_of(line: m.ChatLine, width: int) -> list[Row]:
    """Later rows are indented, so that no text can pass for the start of another line."""
    label = f"{line.speaker.name}:" if line.speaker else "[Server]"
    rows = wrap(f"{label} {line.text}", width, subsequent_indent="  ")
    first, *rest = (head(row, width) for row in rows)  # Joined letters can defeat the wrapping.
    ink: Ink = "value" if line.speaker else "yellow"
    label_ink = name_ink(line.speaker.name) if line.speaker else ink
    opening: Row = [(first[: len(label)], label_ink), (first[len(label) :], ink)]
    return [opening, *([(text, ink)] for text in rest)]


def chat_rows(lines: Iterable[m.ChatLine], width: int) -> list[Row]:
    return [row for line in lines for row in _rows_of(line, width)]


def _filling(box: Box, title: str, hints: Sequence[Hint]) -> Frame:
    width = box.width - 2 * MARGIN
    return fit_frame(box, head(title, width - MARGIN), hints, width, box.height)


def draw_pane(app: App, console: Console, box: Box, title: str, hints: Sequence[Hint] = ()) -> Box:
    """A frame that fills the box. Returns the room inside it."""
    frame = _filling(box, title, hints)
    draw_frame(app, console, frame)
    return frame.body


class ChatPanel(Screen):
    takes_text = True
    wheel_keys = ("page-up", "page-down")

    def __init__(self, app: App, chat: Chat, behind: Screen | None) -> None:
        """`behind` stays in full view above it. One's own game does not: the frame dims it."""
        self._app, self._chat, self._behind = app, chat, behind
        self._text = self._last_text = ""
        self._rows_back = 0
        chat.reply = ""
        chat.load_blocks()

    @property
    def _title(self) -> str:
        chat = self._chat
        if not chat.player:
            return f"Chat in the lobby: {', '.join(chat.names)}"
        return f"Chat in {chat.player}'s game. Watching: {', '.join(chat.watchers) or 'nobody'}"

    def _box_on(self, console: Console) -> Box:
        share = 0 if self._app.options.screen_reader else console.height * 2 // 5
        height = max(_LEAST_HEIGHT, share)
        return Box(0, console.height - height, console.width, height)

    def draw(self, console: Console) -> None:
        chat = self._chat
        chat.mark_read()
        if self._behind:
            self._behind.draw(console)
            self._app.row_buttons.clear()
        box = self._box_on(console)
        left, top, width, height = draw_pane(self._app, console, box, self._title, _HINTS)
        remarks = [text for text in (chat.warning, chat.reply) if text]
        below = wrapped([(text, "yellow") for text in remarks], width)[: height - 1]
        rows, room = chat_rows(chat.lines, width), height - 1 - len(below)
        self._rows_back = max(0, min(self._rows_back, len(rows) - room))
        end = len(rows) - self._rows_back
        shown = rows[max(0, end - room) : end]
        draw_rows(console, top + room - len(shown), shown, left)
        write_lines(console, left, top + room, below)
        y = top + height - 1
        write(console, left, y, " " * width, bg="prompt")
        x = write(console, left, y, f"> {tail(self._text, width - 3)}", "white", "prompt")
        write(console, x, y, " ", bg="white")

    def buttons(self, console: Console) -> list[Button]:
        return _filling(self._box_on(console), self._title, _HINTS).buttons

    def press(self, key: Key) -> None:
        if key == "escape":
            self._app.pop()
        elif key == "enter" and (text := self._text.strip()):
            self._text, self._last_text, self._rows_back = "", text, 0
            self._chat.enter(text)
        elif key == "up":
            self._text = self._text or self._last_text
        elif key in ("page-up", "page-down"):
            self._rows_back += _LEAST_HEIGHT // 2 * (1 if key == "page-up" else -1)
        else:
            self._text = edited(self._text, key)[:LONGEST_LINE]
