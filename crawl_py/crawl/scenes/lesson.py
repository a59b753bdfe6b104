"""The `[lesson]` table, which makes a scene a puzzle."""

import unicodedata
from typing import Any

from attrs import Attribute, field
from attrs.validators import deep_iterable

from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within

_ROW = 76  # What is left of 80 columns once words have been wrapped.
_TITLE = 36
_MOST = 20


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _one_line_each(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_one_line, texts))


def _fits(most: int) -> Any:
    """The text has to share the smallest screen with the map."""

    def check(_: Any, attribute: "Attribute[str]", text: str) -> None:
        if len(text) > most:
            raise BadKey(attribute.name, f"must be at most {most} characters, not {len(text)}")
        if any(unicodedata.category(character) == "Cc" for character in text):
            raise BadKey(attribute.name, "must have no control characters")

    return check


@frozen(kw_only=True)
class Coach:
    """What to say at each stage. The player is `astray` once they depart from the script.

    `then` has a line for after each action in turn, in place of `placed`.
    """

    start: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    placed: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    choosing: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    aiming: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    striding: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    astray: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    ghost_astray: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    aiming_again: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    then: tuple[str, ...] = field(
        default=(), converter=_one_line_each, validator=deep_iterable(_fits(3 * _ROW))
    )


@frozen(kw_only=True)
class Lesson:
    """A stride or a technique spends a step and a cast. Unless `walks`, nothing else may step.

    `turns` may pass after the last cast, for magic that lingers. With `step_hints`, previews show
    their digits without being asked. With `wounds`, the player may be hurt, and must only live.
    """

    title: str = field(converter=_one_line, validator=_fits(_TITLE))
    goal: str = field(converter=_one_line, validator=_fits(2 * _ROW))
    hint: str = field(converter=_one_line, validator=_fits(2 * _ROW))
    moral: str = field(default="", converter=_one_line, validator=_fits(3 * _ROW))
    steps: int = field(default=1, validator=within(0, _MOST))
    casts: int = field(default=1, validator=within(1, _MOST))
    turns: int = field(default=0, validator=within(0, _MOST))
    walks: bool = True
    step_hints: bool = False
    wounds: bool = False
    coach: Coach | None = None
