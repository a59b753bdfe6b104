"""What a guard lets through, and what it counters. Previews and rules share these functions."""

from collections.abc import Iterable

from crawl_py.content.guard import (
    ANSWER_TO,
    ANSWERS,
    SWATTED,
    HabitAnswer,
    HeroHabit,
    guard_picture,
)
from crawl_py.crawl.components import Guard, RaisedShield
from crawl_py.crawl.rules.combat.hit_style import is_on_a_line
from crawl_py.engine.events import Means
from crawl_py.geometry.point import SQUARE, Point, squared_distance


def percent_past(guard: Guard | None, offset: Point, means: Means) -> int:
    """The percentage of a hit that is taken from an attacker at this offset."""
    if guard is None or guard.facing is None or not means:
        return 100
    percent = guard_picture(guard.facing, guard.answers).get(offset, 100)
    is_swatted = means == "conjuration" and "swat" in guard.answers
    return percent * SWATTED // 100 if is_swatted else percent


def percent_past_shield(shield: RaisedShield | None, offset: Point, means: Means) -> int:
    return shield.percent if shield and means and offset not in shield.gaps else 100


def counter_to(
    guard: Guard | None, habits: Iterable[HeroHabit], *, is_winding_up: bool
) -> HabitAnswer | None:
    """The answer that a hit of these habits provokes. While she has marks down, she only swats."""
    if guard is None or guard.facing is None:
        return None
    for habit in habits:
        answer = ANSWER_TO[habit]
        is_ready = answer in guard.answers and (ANSWERS[answer].at_once or habit in guard.expects)
        if is_ready and (answer == "swat" or not is_winding_up):
            return answer
    return None


def sidling_steps(here: Point, goal: Point) -> list[Point]:
    """The steps toward a goal that end off its rows, columns and diagonals, the nearest first."""
    distance = SQUARE.distance(here, goal)
    closer = (cell for cell in SQUARE.neighbours(here) if SQUARE.distance(cell, goal) < distance)
    askew = (cell for cell in closer if not is_on_a_line(cell.minus(goal)))
    return sorted(askew, key=lambda cell: squared_distance(cell, goal))
