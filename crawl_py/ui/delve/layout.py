"""The one screen: party and map above, then the dice, then the choices.

On a small terminal the map gives up rows to the dice, and in a fight, columns to the party.
"""

from collections.abc import Sequence

from attrs import evolve, frozen
from tcod.console import Console

from crawl_py.chronicle.log import Message
from crawl_py.modes.delve import chart
from crawl_py.modes.delve.view import View
from crawl_py.ui import logview
from crawl_py.ui.delve import panel, wording
from crawl_py.ui.delve.mapping import draw_map
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import write

_PANEL, _FIGHT_PANEL, _WIDEST_PANEL = 39, 60, 70
_LEAST_TOP = 5
_DICE_ROWS, _FIGHT_DICE_ROWS = 3, 9  # Kept free even when unused, so that the screen holds still.
_FRAME_ROWS = 2  # The title, and the rule above the dice.


def _apart(messages: Sequence[Message], width: int) -> list[Row]:
    return [row for message in messages for row in logview.rows_of([message], width)]


def together(messages: Sequence[Message], width: int) -> list[Row]:
    return logview.rows_of([evolve(message, turn=0) for message in messages], width)


@frozen
class Layout:
    view: View
    width: int
    height: int
    unicode: bool

    @property
    def _panel_width(self) -> int:
        least = _FIGHT_PANEL if self.view.foe else _PANEL
        if not self.view.chart:
            return self.width
        doubled = self.width - 2 * chart.WIDTH - 1
        beside = doubled if doubled >= _FIGHT_PANEL else self.width - chart.WIDTH - 1
        return max(least, min(beside, _WIDEST_PANEL))

    @property
    def room(self) -> int:
        """The most rows that the dice and the choices can have between them."""
        top = max(_LEAST_TOP, len(panel.essentials(self.view, self._panel_width)))
        return self.height - _FRAME_ROWS - top

    def draw(
        self,
        console: Console,
        earlier: Sequence[Message],
        fresh: Sequence[Message],
        foot: Sequence[Row],
    ) -> None:
        """`fresh` is what the last choice led to. `foot` fills the last rows."""
        most = self.room - len(foot)
        dice = _apart(fresh, self.width)
        if len(dice) > most:
            dice = together(fresh, self.width)
        wanted = max(len(dice), _FIGHT_DICE_ROWS if self.view.foe else _DICE_ROWS)
        shared = self.height - _FRAME_ROWS - len(foot)
        top = self._draw_top(console, shared - min(wanted, most))
        self._draw_title(console)
        write(console, 0, top + 1, ("─" if self.unicode else "-") * self.width, "darkgrey")
        if (rows := shared - top) > 0:
            old = _apart(earlier[-rows:], self.width)
            dimmed: list[Row] = [[(text, "darkgrey") for text, _ in row] for row in old]
            logview.draw_rows(console, top + _FRAME_ROWS, (dimmed + dice)[-rows:])
        logview.draw_rows(console, self.height - len(foot), foot)

    def _draw_title(self, console: Console) -> None:
        view = self.view
        purse = "  ".join(wording.purse(view))
        title = f"{view.where}, delve {view.dungeons}" if view.chart else view.where
        write(console, 0, 0, title[: self.width - len(purse) - 1], "yellow")
        right = min(self.width, self._panel_width + 1 + self._map_width) if view.chart else 0
        write(
            console, (right or min(self.width, _FIGHT_PANEL + 20)) - len(purse), 0, purse, "white"
        )

    @property
    def _map_width(self) -> int:
        beside = self.width - self._panel_width - 1
        return 2 * chart.WIDTH if beside >= 2 * chart.WIDTH else min(beside, chart.WIDTH)

    def _draw_top(self, console: Console, most: int) -> int:
        """Returns how many rows it took."""
        view, width = self.view, self._panel_width
        most = min(most, chart.HEIGHT) if view.chart else most
        rows = panel.essentials(view, width)
        for extra in panel.extras(view, width):
            if len(rows) + len(extra) <= most:
                rows += extra
        logview.draw_rows(console, 1, rows)
        if not view.chart:
            return len(rows)
        draw_map(console, view.chart, width + 1, 1, (self._map_width, most))
        return max(most, len(rows))
