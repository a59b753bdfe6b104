"""A prompt's row, with its question and its keys picked out in colour."""

import re
from collections.abc import Callable
from functools import lru_cache

from crawl_py.ui.app import App
from crawl_py.ui.buttons import key_shown_as
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.paint import Line, Styled

_KEY = r"(?:\S|\d-\d|Esc|Enter|Tab|Space|Home|End)(?= |$)"
_PHRASE_START = r"(?:^|(?<=[\w)][,.:?] )|(?<=  )|(?<=\())"
_KEYS = re.compile(rf"{_PHRASE_START}({_KEY}(?: {_KEY})*)")


@lru_cache(maxsize=32)
def key_row(text: str) -> Line:
    """As in `Cast: a Freeze  b Blink`, or `f fires, + - cycle`. Keys begin their phrases."""
    return _row(text, str)


def own_key_row(app: App, text: str) -> Line:
    """With each key as this player has bound it, for a top screen that `names_own_keys`."""
    context = app.screens[-1].key_context
    if not (app.options.keys and context):
        return key_row(text)
    names = KeyNames(app.options.keys, context=context)
    return _row(text, lambda usual: names.of(key_shown_as(usual)))


def _row(text: str, renamed: Callable[[str], str]) -> Line:
    question, *parts = _KEYS.split(text)
    spans: list[Line] = [(question, "heading")]
    for keys, meaning in zip(parts[::2], parts[1::2], strict=True):
        spans += (" ".join(map(renamed, keys.split())), "key"), (meaning, "lightgrey")
    return Styled(spans), "heading"
