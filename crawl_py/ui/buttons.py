"""Words on the screen that a click presses.

Rows of key hints are written as prose, all over the three modes. They are read back from the
screen, so that no hint can show one key and press another.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from tcod.console import Console

from crawl_py.ui.keys import Key
from crawl_py.ui.paint import words_of
from crawl_py.ui.theme import WORDS

_NAMES = {"Enter": "enter", "Esc": "escape", "Space": " ", "Tab": "tab", "Home": "home"}
_NAMES |= {"End": "end"}
_NAMED = rf"(?:{'|'.join(_NAMES)}|Ctrl-[A-Z]|\^[A-Z])"
_HINT_INKS = [WORDS["key"], WORDS["heading"], WORDS["cyan"]]
_PLAIN, _QUESTION = WORDS["lightgrey"], WORDS["yellow"]
_OPENING = r"(?:^|(?<=\()|(?<=  )|(?<=[,;] )|(?<=[\w)][:.?] )|(?<= or )|(?<=capital ))"
_LABEL = r"(?: \w\w(?: ?(?![.?] )[^ ,;()])*)"
_ARTICLE = r"(?<!  )A "
# `f casts`, `+ - cycle` or a bare `Esc`.
_HINT = re.compile(
    rf"{_OPENING}(?!{_ARTICLE})"
    rf"(?:(?P<keys>(?:{_NAMED}|[!-~])(?: (?:{_NAMED}|[!-~])(?= ))*){_LABEL}|(?P<bare>{_NAMED})\b)"
)
_ANSWER = re.compile(
    r"\((y)(?=/n\))|(?<=\(y/)(n)\)"  # (y/n)
    r"|\(capital (Y)(?=,)|(?<=Y, )or (n)\)"  # (capital Y, or n)
    r"|\((\w)\)\w+"  # (s)pell
)


class Button(NamedTuple):
    """Part of one row. Its keys have their usual meanings, whatever the player has bound."""

    left: int
    top: int
    width: int
    keys: tuple[Key, ...]

    def holds(self, x: int, y: int) -> bool:
        return y == self.top and self.left <= x < self.left + self.width


def key_shown_as(name: str) -> Key:
    if re.fullmatch(r"(Ctrl-|\^)[A-Z]", name):
        return f"ctrl-{name[-1].lower()}"
    return _NAMES.get(name, name)


def read_buttons(console: Console, left: int = 0, rows: range | None = None) -> list[Button]:
    """From rows that start at `left` in a hint's ink. A question's has only its answers."""
    words, buttons = words_of(console)[:, left:], list[Button]()
    for y in rows or range(console.height):
        if (first := int(words[y, 0, 1])) in (*_HINT_INKS, _QUESTION):
            inks = [first] if first == _QUESTION else [*_HINT_INKS, _PLAIN]
            codes = words[y, np.logical_and.accumulate(np.isin(words[y, :, 1], inks)), 0]
            text = codes.clip(max=127).astype(np.uint8).tobytes().decode()
            buttons += _answers(text, y)
            buttons += _hints(text, y) if first != _QUESTION else ()
    return [button._replace(left=left + button.left) for button in buttons]


def _answers(text: str, y: int) -> Iterator[Button]:
    for found in _ANSWER.finditer(text):
        yield Button(found.start(), y, len(found[0]), tuple(filter(None, found.groups())))


def _hints(text: str, y: int) -> Iterator[Button]:
    """Where keys share a label, it belongs to the last."""
    for found in _HINT.finditer(text):
        x, (*others, last) = found.start(), (found["keys"] or found["bare"]).split(" ")
        for name in others:
            yield Button(x, y, len(name), (key_shown_as(name),))
            x += len(name) + 1
        yield Button(x, y, found.end() - x, (key_shown_as(last),))
