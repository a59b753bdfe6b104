"""Whole-screen widgets: a page of text, a menu and a line of input. Each shows its keys below."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from math import ceil
from string import ascii_letters

from attrs import evolve
from tcod.console import Console

from crawl_py.core.columns import last_letter, tail
from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.core.words import complaint
from crawl_py.ui.app import App, Screen
from crawl_py.ui.keys import PASTE, Key
from crawl_py.ui.paint import Line, wrapped, write, write_lines
from crawl_py.ui.theme import Ink

Action = Callable[[], object]

_TEXT_WIDTH = 100
_TOP = 2


def _frame(console: Console, title: str, keys: str) -> None:
    write(console, 0, 0, title, "white")
    if len(keys) > console.width:
        keys = keys.replace("   ", "  ")
    write(console, 0, console.height - 1, keys, "cyan")


def rows_on_a_page(app: App) -> int:
    return app.console.height - _TOP - 1


def _scroll(key: Key, page: int) -> int:
    lines = {"up": -1, "down": 1, "8": -1, "2": 1, "home": -10_000, "end": 10_000}
    pages = {"page-up": -page, "page-down": page, "<": -page, ">": page, " ": page}
    return (lines | pages).get(key, 0)


class Page(Screen):
    """Text to read. `actions` gives keys a label, and what to do once the page has closed."""

    def __init__(
        self,
        app: App,
        title: str,
        lines: Sequence[Line | str],
        actions: Mapping[Key, tuple[str, Action]] | None = None,
        *,
        at_end: bool = False,
    ) -> None:
        self.app, self.title, self.lines, self.actions = app, title, lines, actions or {}
        self.top = 1_000_000 if at_end else 0

    def _layout(self) -> tuple[list[Line], int]:
        rows = wrapped(self.lines, min(self.app.console.width, _TEXT_WIDTH))
        room = rows_on_a_page(self.app)
        self.top = max(0, min(self.top, len(rows) - room))
        return rows, room

    def draw(self, console: Console) -> None:
        rows, room = self._layout()
        write_lines(console, 0, _TOP, rows[self.top : self.top + room])
        keys = [f"{key} {label}" for key, (label, _) in self.actions.items() if label]
        if len(rows) > room:
            keys.append(f"Space scrolls ({self.top + room} of {len(rows)})")
        _frame(console, self.title, "   ".join([*keys, "Esc closes"]))

    def press(self, key: Key) -> None:
        rows, room = self._layout()
        if key in self.actions:
            self.app.pop()
            self.actions[key][1]()
        elif key in ("escape", "enter") or (key == " " and self.top + room >= len(rows)):
            self.app.pop()
        else:
            self.top += {"j": 1, "k": -1}.get(key) or _scroll(key, room)


@frozen
class Entry:
    """A row of a menu. One with no key is a heading or a note."""

    key: Key
    text: str
    action: Action | None = None
    colour: Ink = "lightgrey"
    details: Action | None = None
    about: tuple[Line, ...] = ()  # Shown below the list while this is the row selected.


def note(text: str, colour: Ink = "cyan") -> Entry:
    return Entry("", text, colour=colour)


def lettered(entries: Iterable[Entry]) -> list[Entry]:
    """Give each entry that does something a letter. A long list uses the letters over again."""
    letters = cycle(ascii_letters)
    return [evolve(entry, key=next(letters)) if entry.action else entry for entry in entries]


class Menu(Screen):
    """`entries` is called for every key and frame, so that an open menu stays up to date."""

    choosing_keys = "Letter or Enter"
    more_keys = ""  # Those that a subclass takes.

    def __init__(
        self,
        app: App,
        title: str,
        entries: Callable[[], Sequence[Entry]],
        verb: str,
        *,
        stays_open: bool = False,
        escape: str = "closes",
    ) -> None:
        self.app, self.title, self.entries, self.verb = app, title, entries, verb
        self.stays_open, self.escape = stays_open, escape
        self.selected = 0
        self.describing = False

    def _choices(self, entries: Sequence[Entry]) -> list[Entry]:
        choices = [entry for entry in entries if entry.key]
        self.selected = max(0, min(self.selected, len(choices) - 1))
        return choices

    def chosen(self, entries: Sequence[Entry]) -> Entry | None:
        choices = self._choices(entries)
        return choices[self.selected] if choices else None

    def _about(self, entry: Entry | None) -> list[Line]:
        return wrapped(entry.about, min(self.app.console.width, _TEXT_WIDTH)) if entry else []

    def _room(self, entries: Sequence[Entry]) -> int:
        """The rows left for the list by the longest `about`, so that pages keep their length."""
        below = max((len(self._about(entry)) + 1 for entry in entries if entry.about), default=0)
        return rows_on_a_page(self.app) - below

    def _page_top(self, entries: Sequence[Entry]) -> int:
        choices, room = self._choices(entries), self._room(entries)
        return (entries.index(choices[self.selected]) if choices else 0) // room * room

    def draw(self, console: Console) -> None:
        entries = self.entries()
        room, chosen = self._room(entries), self.chosen(entries)
        top = self._page_top(entries)
        for y, entry in enumerate(entries[top : top + room], _TOP):
            if entry is chosen:
                write(console, 0, y, f">{entry.key} - {entry.text} ", "black", "lightgrey")
            else:
                text = f" {entry.key} - {entry.text}" if entry.key else entry.text
                write(console, 0, y, text, entry.colour)
        write_lines(console, 0, _TOP + min(room, len(entries)) + 1, self._about(chosen))
        keys = [f"{self.choosing_keys} {'describes' if self.describing else self.verb}"]
        keys += [self.more_keys] if self.more_keys else []
        if any(entry.details for entry in entries):
            keys.append(f"? {self.verb if self.describing else 'describes'}")
        if len(entries) > room:
            keys.append(f"Space: page {top // room + 1} of {ceil(len(entries) / room)}")
        _frame(console, self.title, "   ".join([*keys, f"Esc {self.escape}"]))

    def press(self, key: Key) -> None:
        entries = self.entries()
        choices, top = self._choices(entries), self._page_top(entries)
        this_page_first = (*entries[top:], *entries[:top])
        if named := next((entry for entry in this_page_first if entry.key == key), None):
            self.selected = choices.index(named)
            self._choose(named)
        elif key == "enter" and choices:
            self._choose(choices[self.selected])
        elif key in ("escape", "enter"):
            self.app.pop()
        elif key in ("?", "!"):
            self.describing = not self.describing and any(entry.details for entry in choices)
        elif key == " " and self.selected == len(choices) - 1:
            self.selected = 0
        else:
            self.selected += _scroll(key, self._room(entries))

    def _choose(self, entry: Entry) -> None:
        if self.describing and entry.details:
            entry.details()
        elif entry.action:
            if not self.stays_open:
                self.app.pop()
            entry.action()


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

    def draw(self, console: Console) -> None:
        _frame(console, self.title, "Enter accepts   Esc goes back")
        end = write(console, 0, _TOP, f"> {tail(self.shown_text(), console.width - 3)}", "white")
        write(console, end, _TOP, " ", bg="white")
        lines: list[Line] = [(self.hint, "lightgrey"), (self.complaint, "yellow")]
        write_lines(console, 0, _TOP + 2, wrapped(lines, console.width))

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
