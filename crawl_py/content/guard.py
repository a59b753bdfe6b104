"""The Hellspider's guard, and the answers to a hero's habits, each of which opens a gap in it.

Every picture has her at `@`, facing north, and shows the cells from which she is attacked: `o` for
those that she guards, and `X` for those that an answer leaves open. `x` undoes the guard.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from crawl_py.content.pictures import FULL, STRONG, WEAK, Picture
from crawl_py.content.shapes import Pattern
from crawl_py.core.records import frozen
from crawl_py.geometry.point import Point

HeroHabit = Literal[
    "rays", "ring", "range", "toe-to-toe", "conjurations", "wands",
    "stride-left", "stride-right", "stride-away",
]  # fmt: skip
HabitAnswer = Literal[
    "sidle", "cling", "drag", "throw", "swat", "drink", "cut-left", "cut-right", "cut-away"
]

# The percentage of a hit that she takes.
GUARDED, OPENED, SWATTED = 25, 150, 50
KICK = 33  # The percentage of her first blow that she can deal to one who is round her guard.
DRINK_HP = 25
THROW_CELLS = 3


def _drawn(rows: str) -> Pattern:
    return Pattern(tuple(rows.split()), "direction")


GUARD = _drawn("""
    ooooooo
    .ooooo.
    ..ooo..
    ...@...
""")


@frozen(slots=True)
class AnswerKind:
    """She counters the second hit running of the `habit`, or if `at_once`, every one."""

    habit: HeroHabit
    opens: Pattern
    at_once: bool = False


ANSWERS: Mapping[HabitAnswer, AnswerKind] = {
    "sidle": AnswerKind("rays", _drawn("""
        X...X
        ..@..
        X...X
        .X.X.
    """)),
    "cling": AnswerKind("ring", _drawn("""
        X@X
        XXX
    """)),
    "drag": AnswerKind("range", at_once=True, opens=_drawn("""
        ...@...
        ..XXX..
        .XXXXX.
        XXXXXXX
    """)),
    "throw": AnswerKind("toe-to-toe", _drawn("""
        XX.@.XX
        .......
        .X.X.X.
        X..X..X
    """)),
    "swat": AnswerKind("conjurations", at_once=True, opens=_drawn("""
        x.....x
        .x...x.
        .......
        ...@...
    """)),
    "drink": AnswerKind("wands", at_once=True, opens=_drawn("""
        ..X@X..
        XXX.XXX
    """)),
    # A hero who faces her has her right side on the left.
    "cut-left": AnswerKind("stride-left", _drawn("""
        X...
        XX..
        XXX@
    """)),
    "cut-right": AnswerKind("stride-right", _drawn("""
        ...X
        ..XX
        @XXX
    """)),
    "cut-away": AnswerKind("stride-away", _drawn("""
        XX@XX
    """)),
}  # fmt: skip
ANSWER_TO: Mapping[HeroHabit, HabitAnswer] = {kind.habit: name for name, kind in ANSWERS.items()}

_PERCENTS = {WEAK: GUARDED, FULL: 100, STRONG: OPENED}


@cache
def guard_picture(facing: Point, answers: tuple[HabitAnswer, ...]) -> Picture:
    """The percentage that she takes from each offset at which that is not 100."""
    strengths: dict[Point, int] = {}
    for shape in (GUARD, *(ANSWERS[answer].opens for answer in answers)):
        strengths |= shape.pictures[facing]
    return {cell: _PERCENTS[mark] for cell, mark in strengths.items() if mark != FULL}
