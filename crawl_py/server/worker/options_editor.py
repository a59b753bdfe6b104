"""Editing a player's options file. It is parsed with no folder, so `include` reads nothing."""

from crawl_py.core.columns import first_letter, head, last_letter, width_of
from crawl_py.core.errors import FileError
from crawl_py.core.textfile import read_text
from crawl_py.server.folder import OPTIONS
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.storage.files import write_whole
from crawl_py.ui.app import Screen
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import hint_row, write_key_rows
from crawl_py.ui.keys import Key
from crawl_py.ui.options.reading import parse_options
from crawl_py.ui.paint import write

_MOST_CHARACTERS = 64_000
_TOP, _MARGIN = 2, 5
_KEYS = "Type or paste   Ctrl-K deletes a line   Ctrl-S saves   Esc closes"
_EXAMPLE = """\
# The settings of a DCSS rc file. Delete a # to use its line.
# autofight_stop = 50
# hp_warning = 30
# show_more = false
# animations = false
# autopickup_exceptions += <wand
# force_more_message += Hellspider
# bindkey = [^D] CMD_REST
# mouse_input = false
# screen_reader = true
# theme = colour-blind
# colours = 16
# char_set = ascii
"""


class TakesPaste:
    """A screen on which pasted text arrives as keys. Everywhere else a paste is dropped."""


def load_options(app: LoginApp) -> None:
    try:
        if OPTIONS.exists():
            app.options = parse_options(read_text(OPTIONS))
            app.notices += filter(None, [app.options.notice])
    except FileError as error:
        app.notices.append(f"Your options are not in use: line {error.line}: {error.cause}.")


def edit_options(app: LoginApp) -> None:
    app.push(Editor(app, read_text(OPTIONS) if OPTIONS.exists() else _EXAMPLE))


class Editor(Screen, TakesPaste):
    wheel_keys = ("up", "down")

    def __init__(self, app: LoginApp, text: str) -> None:
        self._app, self._saved = app, text
        self._text, self._at = text, len(text)
        self._complaint = ""

    def press(self, key: Key) -> None:
        was_warned, self._complaint = bool(self._complaint), ""
        start = self._text.rfind("\n", 0, self._at) + 1
        end = (self._text + "\n").index("\n", self._at)
        moves = {"home": start, "end": end}
        page = self._app.console.height - _TOP - 2
        rows = {"up": -1, "down": 1, "page-up": -page, "page-down": page}
        typed = {"enter": "\n", "tab": " "}.get(key, key)
        if key == "ctrl-s":
            self._save()
        elif key == "escape" and self._text != self._saved and not was_warned:
            self._complaint = "Ctrl-S saves your changes. Esc again throws them away."
        elif key == "escape":
            self._app.pop()
        elif key in moves:
            self._at = moves[key]
        elif key in ("left", "right"):
            self._at = self._before if key == "left" else self._after
        elif key in rows:
            self._go_to(self._row + rows[key], width_of(self._text[start : self._at]))
        elif key == "backspace":
            self._replace(self._before, self._at, "")
        elif key == "delete":
            self._replace(self._at, self._after, "")
        elif key == "ctrl-k":
            self._replace(start, end + 1, "")
        elif len(self._text) >= _MOST_CHARACTERS:
            self._complaint = f"Options may have at most {_MOST_CHARACTERS} characters."
        elif len(typed) == 1:
            self._replace(self._at, self._at, typed)

    @property
    def _row(self) -> int:
        return self._text.count("\n", 0, self._at)

    @property
    def _before(self) -> int:
        """Where the letter before the cursor starts, combining marks and all."""
        return self._at - len(last_letter(self._text[: self._at]))

    @property
    def _after(self) -> int:
        return self._at + len(first_letter(self._text[self._at :]))

    def _go_to(self, row: int, column: int) -> None:
        lines = self._text.split("\n")
        row = max(0, min(row, len(lines) - 1))
        self._at = sum(map(len, lines[:row])) + row + len(head(lines[row], column))

    def _replace(self, start: int, end: int, text: str) -> None:
        self._text, self._at = self._text[:start] + text + self._text[end:], start + len(text)

    def _save(self) -> None:
        try:
            options = parse_options(self._text)
            write_whole(OPTIONS, self._text)
        except FileError as error:
            where = f"Line {error.line}:" if error.line else "It"
            self._complaint = f"Not saved. {where} {error.cause}."
            self._go_to(error.line - 1 if error.line else self._row, 0)
            return
        self._app.options = options
        self._app.notices = ["Your options are saved.", options.notice]
        self._app.pop()

    def draw(self, console: Console) -> None:
        room, row = console.height - _TOP - 2, self._row
        index = self._at - self._text.rfind("\n", 0, self._at) - 1
        lines = self._text.split("\n")
        under = first_letter(lines[row][index:]) or " "
        column, span = width_of(lines[row][:index]), width_of(under)
        top, left = max(0, row - room + 1), max(0, column + _MARGIN + span - console.width)
        write(console, 0, 0, "Options and key bindings", "white")
        for y, line in enumerate(lines[top : top + room]):
            write(console, _MARGIN - left, _TOP + y, line)
            write(console, 0, _TOP + y, f"{top + y + 1:>4} ", "darkgrey")
        write(console, _MARGIN + column - left, _TOP + row - top, under, "black", "white")
        write(console, 0, console.height - 2, self._complaint, "yellow")
        write_key_rows(self._app, console, 0, console.height - 1, [hint_row(_KEYS)])
