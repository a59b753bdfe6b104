"""Where a menu's rows, status and pane go. Drawing and keys both read it from here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from crawl_py.core.columns import width_of, wrap
from crawl_py.core.records import frozen
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.widgets.entries import Entry
from crawl_py.ui.widgets.frame import MARGIN, Box, Frame, Hint, body_width, fit_frame

DIVIDER = 3
_NARROWEST_PANE, _WIDEST_PANE = 34, 60
_LEAST_PANE_ROWS = 6
_LEAST_LIST_ROWS = 3


class ListRow(NamedTuple):
    """One row on the screen. An entry that is too long for one has several."""

    entry: Entry
    text: str
    remark: str = ""
    is_first: bool = True


@frozen
class MenuLayout:
    """`rows[top + n]` is on row `n` of `listing`."""

    frame: Frame
    listing: Box
    rows: list[ListRow]
    top: int
    status: list[Line]  # Just below the listing.
    pane: Box | None

    @property
    def shown(self) -> list[ListRow]:
        return self.rows[self.top : self.top + self.listing.height]


def key_width(entry: Entry) -> int:
    """The columns before its text, as in `>a - `."""
    return width_of(entry.key) + len("> - ") if entry.key else 0


def row_width(entry: Entry) -> int:
    return key_width(entry) + width_of(entry.text + entry.remark)


@frozen(kw_only=True)
class MenuParts:
    """All that decides a menu's layout."""

    area: Box
    title: str
    hints: Sequence[Hint]  # That for Esc is last.
    entries: Sequence[Entry]
    chosen: Entry | None
    status: Sequence[Line]
    list_width: int
    description_rows: int
    may_split: bool  # Whether the pane may go beside the list.
    held_top: int | None  # The first row, while the mouse keeps the list from turning its page.

    def laid_out(self) -> MenuLayout:
        layout = self._with(self.hints)
        if len(layout.rows) > layout.listing.height:
            # The hint for paging may itself take a row, and so add a page.
            layout = self._with(self._paging(layout))
            layout = self._with(self._paging(layout))
        return layout

    def _paging(self, layout: MenuLayout) -> list[Hint]:
        room = layout.listing.height
        last = -(-len(layout.rows) // room)
        page = -(-layout.top // room) + 1
        label = f"page {page:>{len(str(last))}} of {last}"
        return [*self.hints[:-1], Hint(" ", label, "Space:"), self.hints[-1]]

    def _with(self, hints: Sequence[Hint]) -> MenuLayout:
        has_pane = any(entry.about or entry.description for entry in self.entries)
        spare = self.area.width - 2 * MARGIN - self.list_width - DIVIDER
        if has_pane and self.may_split and spare >= _NARROWEST_PANE:
            return self._side_by_side(hints, min(spare, _WIDEST_PANE))
        wanted = max(self.list_width, _WIDEST_PANE if has_pane else 0)
        width = body_width(self.area, self.title, hints, wanted, self.list_width)
        return self._one_above_another(hints, width)

    def _side_by_side(self, hints: Sequence[Hint], pane_width: int) -> MenuLayout:
        width = body_width(self.area, self.title, hints, self.list_width + DIVIDER + pane_width)
        list_width = width - DIVIDER - pane_width
        rows, status = self._rows(list_width), wrapped(self.status, list_width)
        height = max(len(rows) + len(status), *self._pane_rows(pane_width))
        frame = fit_frame(self.area, self.title, hints, width, height)
        body = frame.body
        listing = Box(body.left, body.top, list_width, max(1, body.height - len(status)))
        pane = Box(body.right - pane_width, body.top, pane_width, body.height)
        return MenuLayout(frame, listing, rows, self._top(rows, listing.height), status, pane)

    def _one_above_another(self, hints: Sequence[Hint], width: int) -> MenuLayout:
        rows, status = self._rows(width), wrapped(self.status, width)
        least, most = self._pane_rows(width)
        between = len(status) + bool(most)  # A rule is above the pane.
        frame = fit_frame(self.area, self.title, hints, width, len(rows) + between + most)
        body = frame.body
        room = min(len(rows), max(_LEAST_LIST_ROWS, body.height - between - least))
        listing = body._replace(height=max(1, room))
        top = listing.bottom + between
        pane = Box(body.left, top, width, body.bottom - top) if top < body.bottom else None
        return MenuLayout(frame, listing, rows, self._top(rows, listing.height), status, pane)

    def _pane_rows(self, width: int) -> tuple[int, int]:
        """The least and the most: the same for every row, so that the frame keeps still."""
        about = max((_height(entry.about, width) for entry in self.entries), default=0)
        if any(entry.description for entry in self.entries):
            return max(about, _LEAST_PANE_ROWS), max(about, self.description_rows)
        return about, about

    def _rows(self, width: int) -> list[ListRow]:
        rows = []
        for entry in self.entries:
            if row_width(entry) <= width:
                rows.append(ListRow(entry, entry.text, entry.remark))
            else:
                parts = wrap(entry.text + entry.remark, width - key_width(entry))
                rows += (ListRow(entry, part, is_first=not n) for n, part in enumerate(parts))
        return rows

    def _top(self, rows: Sequence[ListRow], room: int) -> int:
        """The page of the chosen row. The last choice also shows what follows it."""
        own = [n for n, row in enumerate(rows) if row.entry is self.chosen] or [0]
        is_last = not any(row.entry.key for row in rows[own[-1] + 1 :])
        top = own[0] if is_last else min(own[0], own[-1] // room * room)
        top = top if self.held_top is None else self.held_top
        return max(0, min(top, len(rows) - room))


@lru_cache(maxsize=256)
def _height(about: tuple[Line, ...], width: int) -> int:
    return len(wrapped(about, width))
