"""The games in progress and the latest deeds, as this login may see them, in rows."""

from collections.abc import Sequence

from attrs import evolve

from crawl_py.core.columns import head, padded, width_of, wrap
from crawl_py.server import messages as m
from crawl_py.server.dailies import Dailies, today
from crawl_py.server.database import DatabaseError
from crawl_py.server.worker.chat_panel import name_ink
from crawl_py.storage import xlog
from crawl_py.ui.logview import TONES, Row
from crawl_py.ui.theme import Ink

_HEADINGS = "Player", "Character", "XL", "Place", "Idle", "Watchers"
_NAME, _CHARACTER, _LEVEL = range(3)
_INKS: tuple[Ink, ...] = "lightgrey", "lightgrey", "value", "label", "yellow"  # After the name.
_GAP = 2
_LEAST_NAME, _LEAST_CHARACTER = 6, 14


class LobbyNews:
    def __init__(self, dailies: Dailies, viewer: str) -> None:
        self.games: list[m.LiveGame] = []
        self.deeds: list[m.Deed] = []
        self._dailies, self._viewer = dailies, viewer
        self._spoilers: dict[str, bool] = {}  # By day.

    def take(self, news: m.LiveGames | m.Deeds) -> None:
        if isinstance(news, m.Deeds):
            self._spoilers = {}  # These come first on each return to the lobby, as after a try.
            self.deeds = [deed for deed in news.deeds if not self._is_spoiler(deed.day)]
        else:
            self.games = [self._as_shown(game) for game in news.games]

    def _as_shown(self, game: m.LiveGame) -> m.LiveGame:
        if not game.day:
            return game
        if self._is_spoiler(game.day):
            return evolve(game, level="-", place="daily")
        return evolve(game, place=f"{game.place} daily")

    def _is_spoiler(self, day: str) -> bool:
        if day and day not in self._spoilers:
            try:
                self._spoilers[day] = self._dailies.may_still_try(self._viewer, day)
            except DatabaseError:
                return True
        return self._spoilers.get(day, False)


def game_rows(games: Sequence[m.LiveGame], width: int) -> list[Row]:
    """A heading, and a row for each. To fit, characters are cut or left out, and then names."""
    table = [_HEADINGS, *map(_cells, games)]
    widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
    least = min(_LEAST_CHARACTER, widths[_CHARACTER])
    widths[_CHARACTER] -= max(0, _span(widths, _GAP) - width)
    if widths[_CHARACTER] < least:
        widths[_CHARACTER] = widths[_LEVEL] = 0
        widths[_NAME] = max(_LEAST_NAME, widths[_NAME] - max(0, _span(widths, 1) - width))
    gap = " " * (_GAP if _span(widths, _GAP) <= width else 1)
    inks: list[Sequence[Ink]] = [["label"] * len(widths)]
    inks += [(name_ink(game.name), *_INKS) for game in games]
    return [
        [
            ((gap if column else "") + padded(head(text, room), room), ink)
            for column, (text, room, ink) in enumerate(zip(cells, widths, row_inks, strict=True))
            if room
        ]
        for cells, row_inks in zip(table, inks, strict=True)
    ]


def _span(widths: Sequence[int], gap: int) -> int:
    return sum(width + gap for width in widths if width) - gap


def _cells(game: m.LiveGame) -> tuple[str, ...]:
    idle = f"{game.idle_minutes}m" if game.idle_minutes else "-"
    return game.name, game.character, game.level, game.place, idle, str(game.watchers or "-")


def deed_rows(deeds: Sequence[m.Deed], width: int, most: int) -> list[Row]:
    """The latest first, as many as fit whole."""
    rows: list[Row] = []
    for deed in reversed(deeds):
        when, ink = f"{_when(deed.stamp):>5} ", TONES[deed.tone]
        first, *rest = wrap(deed.name + deed.text, width - len(when))
        if rows and len(rows) + 1 + len(rest) > most:
            break
        cut = len(deed.name)
        rows.append([(when, "label"), (first[:cut], name_ink(deed.name)), (first[cut:], ink)])
        rows += [[(" " * len(when) + text, ink)] for text in rest]
    return rows[:most]


def _when(stamp: str) -> str:
    """Today's time of day in UTC, or an earlier day's month and day."""
    day = xlog.day_of(stamp)
    return f"{stamp[8:10]}:{stamp[10:12]}" if day == today() else day[5:]
