"""A page of text to read, which may have a picture beside it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from crawl_py.core.columns import width_of
from crawl_py.core.records import frozen
from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets.entries import Action
from crawl_py.ui.widgets.frame import (
    WHEEL_ROWS,
    Box,
    Frame,
    Hint,
    body_width,
    draw_divider,
    draw_frame,
    fit_frame,
    scroll_by,
    whole_screen,
)
from crawl_py.ui.widgets.text_rows import draw_rows, rows_of

_PROSE_WIDTH = 84
_WIDEST_TABLE = 120
_DIVIDER = 3


@frozen
class Picture:
    """`draw` is given the column and row of its top left corner."""

    width: int
    height: int
    draw: Callable[[Console, int, int], None]


class PageLayout(NamedTuple):
    frame: Frame
    text: Box
    rows: list[Line]
    picture: Picture | None


class Page(Screen):
    """`actions` gives keys a label, and what to do once the page has closed."""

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
        self.picture: Callable[[], Picture] | None = None  # Called anew, as the size may change.

    def layout(self) -> PageLayout:
        """It also keeps `top` within the text."""
        area = whole_screen(self.app)
        picture = self.picture() if self.picture and not self.app.options.screen_reader else None
        indent = picture.width + _DIVIDER if picture else 0
        hints = [Hint(key, label) for key, (label, _) in self.actions.items() if label]
        closes = Hint("escape", "closes")
        prose, table = self._widths(area)
        wanted = indent + max(min(prose, _PROSE_WIDTH), table)
        width = body_width(area, self.title, [*hints, closes], wanted, 0 if indent else table)
        rows = rows_of(self.lines, width - indent)
        height = max(len(rows), picture.height if picture else 0)
        frame = fit_frame(area, self.title, [*hints, closes], width, height)
        if len(rows) > frame.body.height:
            widest = [*hints, Hint(" ", f"scrolls ({len(rows)}/{len(rows)})"), closes]
            width = body_width(area, self.title, widest, width, width)
            room = fit_frame(area, self.title, widest, width, height).body.height
            seen = f"{min(max(0, self.top) + room, len(rows)):>{len(str(len(rows)))}}"
            hints.append(Hint(" ", f"scrolls ({seen}/{len(rows)})"))
            frame = fit_frame(area, self.title, [*hints, closes], width, height)
        body = frame.body
        self.top = max(0, min(self.top, len(rows) - body.height))
        text = body._replace(left=body.left + indent, width=width - indent)
        return PageLayout(frame, text, rows, picture)

    def _widths(self, area: Box) -> tuple[int, int]:
        """Of the longest line, and of the longest that is set in columns and could be shown so."""
        texts = [line if isinstance(line, str) else line[0] for line in self.lines]
        tables = (width_of(text) for text in texts if "  " in text.strip())
        most = min(area.width, _WIDEST_TABLE)
        table = max((width for width in tables if width <= most), default=0)
        return max(map(width_of, texts), default=0), table

    def draw(self, console: Console) -> None:
        frame, text, rows, picture = self.layout()
        draw_frame(self.app, console, frame)
        if picture:
            spare = frame.body.height - picture.height
            picture.draw(console, frame.body.left, frame.body.top + spare // 2)
            draw_divider(console, frame, text.left - 2)
        draw_rows(console, text.left, text.top, rows[self.top : self.top + text.height])

    def press(self, key: Key) -> None:
        _, text, rows, _ = self.layout()
        if key in self.actions:
            self.app.pop()
            self.actions[key][1]()
        elif key in ("escape", "enter") or (key == " " and self.top + text.height >= len(rows)):
            self.app.pop()
        else:
            self.top += {"j": 1, "k": -1}.get(key) or scroll_by(key, text.height)

    def buttons(self, console: Console) -> list[Button]:
        return self.layout().frame.buttons

    def wheel(self, way: int) -> None:
        self.top += way * WHEEL_ROWS
