"""The one screen: party and map above, then the foe, the dice and the choices.

On a small terminal the map gives up rows to the dice, and in a fight, columns to the party.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.delve import chart
from crawl_py.delve.screens import panel, wording
from crawl_py.delve.screens.mapview import draw_map
from crawl_py.delve.view import View
from crawl_py.engine.log import Log, Message
from crawl_py.ui import logview
from crawl_py.ui.app import LEAST_WIDTH, App
from crawl_py.ui.console import Console
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import write, write_spans
from crawl_py.ui.theme import WORDS
from crawl_py.ui.viewport import cell_width

_PANEL, _FIGHT_PANEL, _WIDEST_PANEL = 39, 66, 79
_LEAST_TOP = 5
_BLOW = re.compile(r"(attacks|defends), d\d+: (.*) against level \d+:")
_DICE_ROWS, _FIGHT_DICE_ROWS = 3, 11  # Kept free even when unused, so that the screen holds still.


def latest_turn(log: Log) -> list[Message]:
    return [message for message in log.messages if message.turn == log.messages[-1].turn]


def packed_rows(messages: Sequence[Message], width: int) -> list[Row]:
    """Pack messages into few rows. A roll gains a full stop, to part it from the next."""
    texts = (abridged(message.text) for message in messages)
    ended = (f"{text}." if text[-1:].isalnum() else text for text in texts)
    packed = [evolve(m, text=text, turn=0) for m, text in zip(messages, ended, strict=True)]
    return logview.rows_of(packed, width)


def abridged(text: str) -> str:
    """A blow's roll without its die and the foe's level, so that two fit on a row of 80."""
    return _BLOW.sub(r"\1 \2:", text)


def _separate_rows(messages: Sequence[Message], width: int) -> list[Row]:
    return [row for message in messages for row in logview.rows_of([message], width)]


@frozen
class Layout:
    view: View
    width: int
    height: int
    unicode: bool
    square: bool

    @classmethod
    def of(cls, app: App, view: View, console: Console) -> Self:
        return cls(view, console.width, console.height, app.unicode, cell_width(app) == 2)

    @property
    def _whole_map(self) -> int:
        return chart.WIDTH * (1 + self.square)

    @property
    def _panel_width(self) -> int:
        if not self.view.chart:
            return self._span
        # On a middling terminal the map scrolls, so that the heroes' states keep their rows.
        least = _FIGHT_PANEL if self.view.foe else _PANEL
        least += max(0, self.width - LEAST_WIDTH) // 3
        return min(_WIDEST_PANEL, max(least, self.width - self._whole_map - 1))

    @property
    def _span(self) -> int:
        return min(self.width, _WIDEST_PANEL + 1 + self._whole_map)

    @cached_property
    def _party(self) -> list[Row]:
        return panel.party(self.view, self._panel_width)

    @cached_property
    def _rule(self) -> list[Row]:
        return panel.rule(self.view, self._span)

    @property
    def room(self) -> int:
        """The most rows that the dice and the choices can have between them."""
        return self.height - 1 - max(_LEAST_TOP, len(self._party)) - len(self._rule)

    def draw(
        self,
        console: Console,
        earlier: Sequence[Message],
        fresh: Sequence[Message],
        foot: Sequence[Row],
    ) -> None:
        """`fresh` is what the last choice led to. `foot` fills the last rows."""
        most, rule = max(0, self.room - len(foot)), self._rule
        dice = _separate_rows(fresh, self.width)
        if len(dice) > most:
            dice = packed_rows(fresh, self.width)
        note = panel.foe_note(self.view, self._span)
        note = note if len(note) + len(dice) <= most else []
        wanted = max(len(note) + len(dice), _FIGHT_DICE_ROWS if self.view.foe else _DICE_ROWS)
        shared = self.height - 1 - len(rule) - len(foot)
        top = self._draw_top(console, shared - min(wanted, most))
        if (rows := shared - top - len(note)) > 0:
            old = _separate_rows(earlier[-rows:], self.width)
            dimmed: list[Row] = [[(text, "darkgrey") for text, _ in row] for row in old]
            gap: list[Row] = [[]] if dimmed and 0 < len(dice) < rows - 1 else []
            note += (dimmed + gap + dice)[-rows:]
        logview.draw_rows(console, top + 1, rule + note)
        logview.draw_rows(console, self.height - len(foot), foot)
        panel.draw_foe_bar(console, self.view, top + 1, self._span)
        console.words[self.height - len(foot) :, :, 2] = WORDS["prompt"]

    def _draw_top(self, console: Console, most: int) -> int:
        """Draw the title, party and map, in at most `most` rows. Returns how many they took."""
        view, rows, width = self.view, list(self._party), self._panel_width
        purse = _purse(view)
        left = self._span - sum(len(text) for text, _ in purse)
        write(console, 0, 0, view.where[: left - 1], "heading")
        write_spans(console, left, 0, purse)
        most = min(most, chart.HEIGHT)
        for extra in panel.extras(view, width):
            if len(rows) + len(extra) <= most:
                rows += extra
        logview.draw_rows(console, 1, rows)
        panel.draw_life_bars(console, view, 1, width)
        if not view.chart:
            return len(rows)
        corner, size = (width + 1, 1), (self._span - width - 1, most)
        draw_map(console, view.chart, corner, size, square=self.square, unicode=self.unicode)
        return max(most, len(rows))


def _purse(view: View) -> Row:
    """Bright values beside dim labels."""
    row: Row = []
    for part in wording.purse(view):
        amount, _, what = part.partition(" ")
        row += [(f"  {amount} ", "value"), (what, "label")]
    return row
