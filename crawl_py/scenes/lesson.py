"""The `[lesson]` table, which makes a scene a puzzle."""

from typing import Any

from attrs import Attribute, field, frozen

from crawl_py.core.schema import BadKey, within

_ROW = 76  # What is left of 80 columns once words have been wrapped.
_TITLE = 36
_MOST = 20


def _fits(most: int) -> Any:
    """The text has to share the smallest screen with the map."""

    def check(_: Any, attribute: "Attribute[str]", text: str) -> None:
        if len(text) > most or not text.isprintable():
            raise BadKey(attribute.name, f"must be one line of at most {most} characters")

    return check


@frozen(kw_only=True)
class Coach:
    """What to say at each stage. The pupil is `astray` once they depart from the script."""

    start: str = field(default="", validator=_fits(3 * _ROW))
    placed: str = field(default="", validator=_fits(3 * _ROW))
    choosing: str = field(default="", validator=_fits(3 * _ROW))
    aiming: str = field(default="", validator=_fits(3 * _ROW))
    astray: str = field(default="", validator=_fits(3 * _ROW))


@frozen(kw_only=True)
class Lesson:
    """`turns` may pass after the last cast, for magic that lingers."""

    title: str = field(validator=_fits(_TITLE))
    goal: str = field(validator=_fits(2 * _ROW))
    hint: str = field(validator=_fits(2 * _ROW))
    moral: str = field(default="", validator=_fits(3 * _ROW))
    steps: int = field(default=1, validator=within(0, _MOST))
    casts: int = field(default=1, validator=within(1, _MOST))
    turns: int = field(default=0, validator=within(0, _MOST))
    coach: Coach | None = None
