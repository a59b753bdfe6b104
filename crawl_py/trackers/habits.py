"""How she learns the hero's habits: she counts damage by the way in which it was dealt."""

from collections.abc import Mapping

from attrs import evolve, field

from crawl_py.content.guard import ANSWER_TO, ANSWERS, HabitAnswer, HeroHabit
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.engine.events import Damaged, Event, HitStyle, StrideWay
from crawl_py.trackers.counters import added, halved, ranked, shares_of
from crawl_py.trackers.events import CountersHalved, PowerGained
from crawl_py.trackers.terms import HELLSPIDER, Gain

LONG_RANGE = 4
STRIDE_HABITS: Mapping[StrideWay, HeroHabit] = {
    "left": "stride-left",
    "right": "stride-right",
    "away": "stride-away",
}

_RAYS = ("star", "lines")


@frozen
class Habits:
    """`counters` is the damage taken by habit. She answers each habit once."""

    counters: Mapping[str, int] = field(factory=dict)
    answers: tuple[HabitAnswer, ...] = ()


def habits_of(style: HitStyle) -> tuple[HeroHabit, ...]:
    """A stride's hit counts both for where it was struck from, and for the way of its step."""
    match style.means:
        case "":
            return ()
        case "wand":
            return ("wands",)
        case "conjuration":
            return ("conjurations",)
    stride = (STRIDE_HABITS[style.stride],) if style.stride in STRIDE_HABITS else ()
    if style.distance <= 1:
        return stride if style.stride else ("toe-to-toe",)
    if style.shape in _RAYS:
        return ("rays", *stride)
    return ("range" if style.distance >= LONG_RANGE else "ring", *stride)


def observe(habits: Habits, event: Event) -> Habits:
    match event:
        case Damaged() if event.target_kind == HELLSPIDER and not event.by_ally:
            shares: dict[str, int] = dict.fromkeys(habits_of(event.style), event.amount)
            return evolve(habits, counters=added(habits.counters, shares))
        case PowerGained():
            learnt = (answer for answer in ANSWERS if answer == event.gain.power)
            return evolve(habits, answers=(*habits.answers, *learnt))
        case CountersHalved():
            return evolve(habits, counters=halved(habits.counters))
    return habits


def weights(habits: Habits) -> list[tuple[str, int]]:
    """The habits that she has yet to answer, heaviest first."""
    answered = {ANSWERS[answer].habit for answer in habits.answers}
    return [pair for pair in ranked(habits.counters) if pair[0] not in answered]


def odds(habits: Habits) -> dict[str, float]:
    """The chance of each habit in her next draw. It is empty if there is none to answer."""
    return shares_of(weights(habits))


def next_gain(habits: Habits, rng: Rng) -> Gain:
    """There must be a habit to answer."""
    counted = dict(weights(habits))
    habit = rng.weighted((habit, counted[habit]) for habit in ANSWER_TO if habit in counted)
    return Gain(ANSWER_TO[habit], habit)
