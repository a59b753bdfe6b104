"""The lines of a scene's script."""

import re
from typing import Literal

from attrs import frozen

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import unknown
from crawl_py.core.words import to_id
from crawl_py.geometry.point import COMPASS, Point

_AIMED = re.compile(r"(.+?)(?:\s+at\s+(-?\d{1,6})\s*,\s*(-?\d{1,6}))?")
_VERBS = ("move", "wait", "cast", "preview", "descend", "ascend", "reload")


@frozen
class Walk:
    step: Point


@frozen
class Pause:
    turns: int


@frozen
class Invoke:
    spell: str
    aim: Point | None
    only_preview: bool


@frozen
class Climb:
    direction: Literal["up", "down"]


@frozen
class Reload:
    pass


Step = Walk | Pause | Invoke | Climb | Reload


def parse_step(content: Content, text: str) -> Step:
    verb, _, rest = " ".join(text.lower().split()).partition(" ")
    match verb:
        case "move":
            if rest not in COMPASS:
                raise ValueError(unknown("direction", rest, COMPASS))
            return Walk(COMPASS[rest])
        case "wait":
            if not re.fullmatch(r"([1-9]\d{0,9})?", rest):
                raise ValueError(f"wait takes a number of turns from 1, not {rest!r}")
            return Pause(int(rest or 1))
        case "cast" | "preview":
            return _invocation(content, verb, rest)
        case "descend" | "ascend" | "reload":
            if rest:
                raise ValueError(f"{verb} takes nothing after it")
            return Reload() if verb == "reload" else Climb("up" if verb == "ascend" else "down")
    raise ValueError(unknown("action", verb, _VERBS))


def _invocation(content: Content, verb: str, rest: str) -> Invoke:
    found = _AIMED.fullmatch(rest)
    if not found or re.search(r"\bat\b", found[1]):
        raise ValueError(f"expected '{verb} SPELL' or '{verb} SPELL at X,Y'")
    if (spell := to_id(found[1])) not in content.spells:
        raise ValueError(unknown("spell", spell, content.spells))
    aim = Point(int(found[2]), int(found[3])) if found[2] else None
    return Invoke(spell, aim, only_preview=verb == "preview")
