"""A list to choose from, with a pane that describes the selected row."""

from collections.abc import Callable, Mapping, Sequence

from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line, write, write_lines, write_spans
from crawl_py.ui.theme import Ink
from crawl_py.ui.widgets.entries import Entry
from crawl_py.ui.widgets.frame import (
    WHEEL_ROWS,
    Box,
    Hint,
    draw_divider,
    draw_frame,
    draw_rule,
    hints_in,
    scroll_by,
    whole_screen,
)
from crawl_py.ui.widgets.menu_layout import ListRow, MenuLayout, MenuParts, key_width, row_width
from crawl_py.ui.widgets.text_rows import draw_fitted

_LEAST_WITH_A_STATUS = 36
_BRIGHTER: Mapping[Ink, Ink] = {"lightgrey": "white", "darkgrey": "lightgrey"}


class Menu(Screen):
    """`entries` is called for every key and frame, so that an open menu stays up to date."""

    choosing_keys = "Letter or Enter"
    more_keys = ""  # Those that a subclass takes, as in `Tab next hero   = target`.

    def __init__(
        self,
        app: App,
        title: str,
        entries: Callable[[], Sequence[Entry]],
        verb: str,
        *,
        stays_open: bool = False,
        escape: str = "closes",
        description_rows: int = 12,
    ) -> None:
        self.app, self.title, self.entries, self.verb = app, title, entries, verb
        self.stays_open, self.escape, self.description_rows = stays_open, escape, description_rows
        self.selected = 0
        self.describing = False
        self._held_top: int | None = None
        self._widest = 0  # Of all its rows so far, so that it does not shrink as they change.

    def _choices(self, entries: Sequence[Entry]) -> list[Entry]:
        choices = [entry for entry in entries if entry.key]
        self.selected = max(0, min(self.selected, len(choices) - 1))
        return choices

    def chosen(self, entries: Sequence[Entry]) -> Entry | None:
        choices = self._choices(entries)
        return choices[self.selected] if choices else None

    def status(self) -> list[Line]:
        """Lines that stay below the list, on every page of it."""
        return []

    def area(self) -> Box:
        """The part of the screen that it is centred in."""
        return whole_screen(self.app)

    def hints(self, entries: Sequence[Entry]) -> list[Hint]:
        hints = [Hint("enter", "describes" if self.describing else self.verb, self.choosing_keys)]
        hints += hints_in(self.more_keys)
        if any(entry.details for entry in entries):
            hints.append(Hint("?", self.verb if self.describing else "describes"))
        return [*hints, Hint("escape", self.escape)]

    def layout(self, entries: Sequence[Entry]) -> MenuLayout:
        status = self.status()
        self._widest = max(
            self._widest, _LEAST_WITH_A_STATUS * bool(status), *map(row_width, entries)
        )
        is_spoken = self.app.options.screen_reader
        return MenuParts(
            area=self.area(),
            title=self.title,
            hints=self.hints(entries),
            entries=entries,
            chosen=self.chosen(entries),
            status=status,
            list_width=self._widest,
            description_rows=self.app.console.height if is_spoken else self.description_rows,
            may_split=not is_spoken,
            held_top=self._held_top,
        ).laid_out()

    def draw(self, console: Console) -> None:
        entries = self.entries()
        layout, chosen = self.layout(entries), self.chosen(entries)
        frame, listing, pane = layout.frame, layout.listing, layout.pane
        draw_frame(self.app, console, frame)
        for y, row in enumerate(layout.shown, listing.top):
            _draw_row(console, listing._replace(top=y), row, row.entry is chosen)
        write_lines(console, listing.left, listing.bottom, layout.status)
        if pane is None:
            return
        if pane.left > listing.left:
            draw_divider(console, frame, pane.left - 2)
        else:
            draw_rule(console, frame, pane.top - 1)
        if chosen:
            lines = [*chosen.about, *(chosen.description() if chosen.description else ())]
            asks_first = chosen.details and not self.describing
            more = "? and Enter show the rest." if asks_first else "Enter shows the rest."
            draw_fitted(console, pane, lines, more)

    def press(self, key: Key) -> None:
        entries = self.entries()
        choices, layout = self._choices(entries), self.layout(entries)
        self._held_top = None
        this_page_first = (*layout.rows[layout.top :], *layout.rows[: layout.top])
        if named := next((row.entry for row in this_page_first if row.entry.key == key), None):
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
            on_a_page = sum(row.is_first and bool(row.entry.key) for row in layout.shown)
            self.selected += scroll_by(key, on_a_page)

    def buttons(self, console: Console) -> list[Button]:
        return self.layout(self.entries()).frame.buttons

    def entry_at(self, entries: Sequence[Entry], x: int, y: int) -> Entry | None:
        """It also holds the list where it is, since selecting a row could turn the page."""
        layout = self.layout(entries)
        self._held_top = layout.top
        rows = layout.shown[y - layout.listing.top :] if layout.listing.holds(x, y) else []
        return rows[0].entry if rows and rows[0].entry.key else None

    def hover(self, x: int, y: int) -> bool:
        before, entries = self.selected, self.entries()
        if entry := self.entry_at(entries, x, y):
            self._select(entries, entry)
        return self.selected != before

    def click(self, x: int, y: int) -> None:
        """By `press`, which a subclass may add to. A long list has two rows for some letters."""
        entries = self.entries()
        if entry := self.entry_at(entries, x, y):
            self._select(entries, entry)
            held, has_twin = self._held_top, sum(each.key == entry.key for each in entries) > 1
            self.press("enter" if has_twin else entry.key)
            self._held_top = held

    def wheel(self, way: int) -> None:
        """A list that is all in sight has only its selection to move."""
        entries = self.entries()
        layout = self.layout(entries)
        if len(layout.rows) <= layout.listing.height:
            self.selected += way
            return
        self._held_top = layout.top + way * WHEEL_ROWS
        shown = [row.entry for row in self.layout(entries).shown if row.entry.key]
        if shown and not any(entry is self.chosen(entries) for entry in shown):
            self._select(entries, shown[0 if way > 0 else -1])

    def _select(self, entries: Sequence[Entry], entry: Entry) -> None:
        self.selected = next(n for n, each in enumerate(self._choices(entries)) if each is entry)

    def _choose(self, entry: Entry) -> None:
        if self.describing and entry.details:
            entry.details()
        elif entry.action:
            if not self.stays_open:
                self.app.pop()
            entry.action()


def _draw_row(console: Console, box: Box, row: ListRow, is_chosen: bool) -> None:
    entry, ink = row.entry, row.entry.colour
    ground: Ink = "chosen" if is_chosen else "black"
    spans: list[Line] = [(" " * key_width(entry), ink)]
    if entry.key and row.is_first:
        spans = [
            (">" if is_chosen else " ", "white"),
            (entry.key, "white" if is_chosen else "key"),
            (" - ", "label"),
        ]
    spans += [(row.text, _BRIGHTER.get(ink, ink) if is_chosen else ink), (row.remark, "label")]
    end = write_spans(console, box.left, box.top, spans, ground)
    if entry.is_heading:
        write(console, end + 1, box.top, "─" * (box.right - end - 1), "frame")
    else:
        write(console, end, box.top, " " * (box.right - end), ink, ground)
