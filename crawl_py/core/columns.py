"""Measuring, cutting and wrapping text by the columns that it fills on a terminal.

A wide letter fills two, and a combining mark none. wcwidth takes long to import, so it is left
alone for text in which every character fills one.
"""

import re
import textwrap
from functools import lru_cache
from typing import Any

# ASCII and Latin letters, and the signs that the maps and bars are drawn with.
_NARROW = re.compile("[\0-\x7f\xa0-\u02ff†∩≈⌠\u2500-\u25cf♣♦➹ΦΘπτ€∞]*")

Letter = tuple[str, int]  # A character with its combining marks, and its columns.
LONGEST_LETTER = 32  # Characters. Marks beyond that are kept in the text, but not drawn.


def is_narrow(text: str) -> bool:
    """True only if each character fills one column."""
    return text.isascii() or _NARROW.fullmatch(text) is not None


def letters_of(text: str) -> list[Letter]:
    """Joined together they give the text back. A control code counts as one column."""
    if is_narrow(text):
        return [(character, 1) for character in text]
    from wcwidth import iter_graphemes

    return [(letter, _columns(letter)) for letter in iter_graphemes(text)]


@lru_cache(maxsize=4096)
def _columns(letter: str) -> int:
    from wcwidth import wcswidth

    return abs(wcswidth(letter))


def first_letter(text: str) -> str:
    return letters_of(text[:LONGEST_LETTER])[0][0] if text else ""


def last_letter(text: str) -> str:
    return letters_of(text[-LONGEST_LETTER:])[-1][0] if text else ""


def width_of(text: str) -> int:
    if text.isascii() or is_narrow(text):  # The first test spares each frame many calls.
        return len(text)
    return sum(width for _, width in letters_of(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def head(text: str, width: int) -> str:
    """As much of its start as fits."""
    return text[: max(0, width)] if is_narrow(text) else "".join(_fitting(letters_of(text), width))


def tail(text: str, width: int) -> str:
    """As much of its end as fits."""
    return "".join(reversed(_fitting(letters_of(text)[::-1], width)))


def _fitting(letters: list[Letter], room: int) -> list[str]:
    kept = []
    for letter, width in letters:
        room -= width
        if room < 0:
            break
        kept.append(letter)
    return kept


def wrap(text: str, width: int, **settings: Any) -> list[str]:
    """As `textwrap.wrap`."""
    if is_narrow(text):
        return textwrap.wrap(text, width, **settings)
    import wcwidth

    return wcwidth.wrap(text, width, **settings)
