"""A mode's keys as one table, which gives its bindings and its help page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line, Styled

S = TypeVar("S")  # The screen that the actions are given.
KEY_COLUMN = 39
UNLISTED = ""  # The title of a section that the help page leaves out.


class Row(NamedTuple, Generic[S]):
    """One action. A row with no `help` adds its first key to the help line of the row above."""

    keys: str  # Parted by spaces. The space bar is `space`.
    action: Callable[[S], object] | None  # None if the key is handled elsewhere.
    help: str = ""
    label: str = ""  # What the help line shows in place of its rows' keys.


def help_row(label: str, text: str) -> Row[Any]:
    """A line of the help page that binds nothing itself."""
    return Row("", None, text, label=label)


class KeyTable(Generic[S]):
    def __init__(self, sections: Mapping[str, Sequence[Row[S]]]) -> None:
        self.bindings: dict[Key, Callable[[S], object]] = {}
        for row in (row for rows in sections.values() for row in rows):
            keys = [" " if key == "space" else key for key in row.keys.split()]
            if row.action:
                self.bindings |= dict.fromkeys(keys, row.action)
        self.help = {title: _help(rows) for title, rows in sections.items() if title != UNLISTED}


def _help(rows: Sequence[Row[S]]) -> dict[str, str]:
    """Each line's text, by its label."""
    groups: list[list[Row[S]]] = []
    for row in rows:
        if row.help:
            groups.append([])
        groups[-1].append(row)
    return {group[0].label or " ".join(map(_key_name, group)): group[0].help for group in groups}


def _key_name(row: Row[S]) -> str:
    key = row.keys.split()[0]
    return key.title() if len(key) > 1 else key


def help_columns(table: Mapping[str, Mapping[str, str]], split: int, *, spoken: bool) -> list[str]:
    """In two columns, with `split` sections in the first; or in one, for a screen reader."""
    halves = list(table.items())[:split], list(table.items())[split:]
    left, right = ([row for each in half for row in _section_rows(*each)] for half in halves)
    if spoken:
        return [Styled(row) for row in left + right]
    return [
        Styled([*a, (" " * (KEY_COLUMN - len(Styled(a))), "label"), *b])
        for a, b in zip_longest(left, right, fillvalue=list[Line]())
    ]


def _section_rows(title: str, lines: Mapping[str, str]) -> Iterator[list[Line]]:
    yield [(title, "heading")]
    for label, text in lines.items():
        yield [(f"  {label:<9}", "key"), (text, "lightgrey")]
