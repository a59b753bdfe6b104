"""Laying out the log. The messages of one turn share rows, so that a fight fits in seven."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from crawl_py.content.terms import Colour
from crawl_py.core.columns import width_of, wrap
from crawl_py.engine.log import Log, Message, Tone
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.paint import Line, write_spans
from crawl_py.ui.widgets import Page

Row = list[Line]
_ONE_SENTENCE = re.compile(r"(?P<words>[^.!?]+)(?P<stop>[.!?]+)")

TONES: Mapping[Tone, Colour] = {
    "plain": "lightgrey",
    "good": "lightgreen",
    "warning": "yellow",
    "danger": "lightred",
    "omen": "lightmagenta",
}


def worded(message: Message) -> str:
    """`You open a door (twice).` After several sentences, the count stands by itself."""
    if message.count == 1:
        return message.text
    times = "twice" if message.count == 2 else f"{message.count} times"
    if only := _ONE_SENTENCE.fullmatch(message.text):
        return f"{only['words']} ({times}){only['stop']}"
    return f"{message.text} ({times})"


class Mark(NamedTuple):
    """A place in the log. A repeat adds no message, so the last one's count is part of it."""

    total: int
    repeats: int


def end_of(log: Log) -> Mark:
    return Mark(log.total, log.messages[-1].count if log.messages else 0)


def since(log: Log, mark: Mark) -> list[Message]:
    start = max(0, len(log.messages) - (log.total - mark.total))
    fresh = log.messages[start:]
    if start and (last := log.messages[start - 1]).count > mark.repeats:
        return [last.logged(last.count - mark.repeats, last.turn), *fresh]
    return fresh


class Listener:
    """A screen reader's place in the log. It starts with the last few messages."""

    def __init__(self, log: Log) -> None:
        # More repeats than any message has, so that the one before the mark is not read again.
        self._heard = Mark(max(0, log.total - 3), 1_000_000)

    def news(self, log: Log) -> list[str]:
        fresh, self._heard = since(log, self._heard), end_of(log)
        return [worded(message) for message in fresh]


def history_page(app: App, log: Log) -> Page:
    lines = [(worded(message), TONES[message.tone]) for message in log.messages]
    return Page(app, "Messages", lines, at_end=True)


def rows_of(messages: Sequence[Message], width: int) -> list[Row]:
    rows: list[Row] = []
    used, turn = width, None
    for message in messages:
        text, colour = worded(message), TONES[message.tone]
        length = width_of(text)
        if message.turn == turn and used + 1 + length <= width:
            rows[-1].append((f" {text}", colour))
            used += 1 + length
        elif length <= width:
            rows.append([(text, colour)])
            used, turn = length, message.turn
        else:
            parts = _wrapped(text, width)
            rows += [[(part, colour)] for part in parts]
            used, turn = width_of(parts[-1]), message.turn
    return rows


@lru_cache(maxsize=64)
def _wrapped(text: str, width: int) -> list[str]:
    return wrap(text, width)


def last_rows(
    messages: Sequence[Message], width: int, count: int, now: int | None = None
) -> list[Row]:
    """Only whole turns are laid out, so that a row reads the same as it scrolls up.

    Turns before `now` are dim.
    """
    rows: list[Row] = []
    for turn, latest_first in groupby(reversed(messages), key=attrgetter("turn")):
        if len(rows) >= count:
            break
        rows[:0] = _rows_of_turn(tuple(latest_first), width, now is not None and turn < now)
    return rows[-count:] if count else []


@lru_cache(maxsize=128)  # All but the newest turn were in the last frame, for each player.
def _rows_of_turn(latest_first: tuple[Message, ...], width: int, is_dim: bool) -> list[Row]:
    rows = rows_of(latest_first[::-1], width)
    return dimmed(rows) if is_dim else rows


def dimmed(rows: Sequence[Row]) -> list[Row]:
    return [[(text, "darkgrey") for text, _ in row] for row in rows]


def draw_rows(console: Console, top: int, rows: Sequence[Row], left: int = 0) -> None:
    for y, row in enumerate(rows, top):
        write_spans(console, left, y, row)
