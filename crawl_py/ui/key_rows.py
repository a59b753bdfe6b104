"""A prompt's row, with its question and its keys picked out in colour."""

import re
from functools import lru_cache

from crawl_py.ui.paint import Line, Styled

_KEY = r"(?:\S|Esc|Enter|Tab|Space|Home|End)(?= |$)"
_PHRASE_START = r"(?:^|(?<=[\w)][,.:?] )|(?<=  )|(?<=\())"
_KEYS = re.compile(rf"{_PHRASE_START}({_KEY}(?: {_KEY})*)")


@lru_cache(maxsize=32)
def key_row(text: str) -> Line:
    """As in `Cast: a Freeze  b Blink`, or `f fires, + - cycle`. Keys begin their phrases."""
    question, *parts = _KEYS.split(text)
    spans: list[Line] = [(question, "heading")]
    for keys, meaning in zip(parts[::2], parts[1::2], strict=True):
        spans += (keys, "key"), (meaning, "lightgrey")
    return Styled(spans), "heading"
