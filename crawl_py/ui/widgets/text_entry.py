"""Asking for a line of text."""

from collections.abc import Callable

from crawl_py.core.columns import last_letter, tail
from crawl_py.core.errors import UserError
from crawl_py.core.words import complaint
from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import PASTE, Key
from crawl_py.ui.paint import Line, wrapped, write, write_lines
from crawl_py.ui.widgets.frame import Frame, Hint, body_width, draw_frame, fit_frame, whole_screen

_WIDTH = 76
_HINTS = Hint("enter", "accepts"), Hint("escape", "goes back")


class TextEntry(Screen):
    """`accept` returns a complaint, or an empty string if the text will do."""

    takes_text = True

    def __init__(
        self, app: App, title: str, hint: str, limit: int, accept: Callable[[str], str]
    ) -> None:
        self.app, self.title, self.hint, self.limit, self.accept = app, title, hint, limit, accept
        self.text = self.complaint = ""

    def shown_text(self) -> str:
        return self.text

    def remarks(self) -> list[Line]:
        """What follows the hint."""
        return [(self.complaint, "yellow")]

    def layout(self) -> tuple[Frame, list[Line]]:
        """Its frame, and the rows that follow the field."""
        area = whole_screen(self.app)
        width = body_width(area, self.title, _HINTS, _WIDTH)
        rows = wrapped(["", self.hint, *self.remarks()], width)
        return fit_frame(area, self.title, _HINTS, width, 1 + len(rows)), rows

    def draw(self, console: Console) -> None:
        frame, rows = self.layout()
        left, top, width, height = frame.body
        draw_frame(self.app, console, frame)
        write(console, left, top, " " * width, bg="prompt")
        end = write(
            console, left, top, f"> {tail(self.shown_text(), width - 3)}", "white", "prompt"
        )
        write(console, end, top, " ", bg="white")
        write_lines(console, left, top + 1, rows[: height - 1])

    def buttons(self, console: Console) -> list[Button]:
        return self.layout()[0].buttons

    def press(self, key: Key) -> None:
        if key == "escape":
            self.app.pop()
        elif key == "enter":
            self.complaint = self.accept(self.text)
        else:
            self.text = edited(self.text, key)[: self.limit]


def ask_for_text(app: App, title: str, hint: str, limit: int, use: Callable[[str], object]) -> None:
    """`use` runs with the question closed. If it raises UserError, the question comes back."""

    def accept(text: str) -> str:
        app.pop()
        try:
            use(text)
        except UserError as error:
            app.push(entry)
            return complaint(error)
        return ""

    entry = TextEntry(app, title, hint, limit, accept)
    app.push(entry)


def edited(text: str, key: Key) -> str:
    if key == "backspace":
        return text.removesuffix(last_letter(text))
    if key == "ctrl-u":
        return ""
    return text + key.removeprefix(PASTE) if len(key) == 1 or key.startswith(PASTE) else text
