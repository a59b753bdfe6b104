"""The Hellspider's answers to a hero's habits, in words."""

from collections.abc import Mapping
from typing import NamedTuple

from crawl_py.content.guard import ANSWERS, DRINK_HP, HabitAnswer


class AnswerWords(NamedTuple):
    """`trigger` is one hit of its habit, and `deed` her counter. `opens` is where she is weaker."""

    name: str
    trigger: str
    deed: str
    opens: str


ANSWER_WORDS: Mapping[HabitAnswer, AnswerWords] = {
    "sidle": AnswerWords(
        "a sidle off your lines", "ray", "sidles away and lashes you", "at a knight's move"
    ),
    "cling": AnswerWords(
        "a cling to your side", "hit from 2-3 cells", "springs on you", "to her neighbours"
    ),
    "drag": AnswerWords(
        "a thread to drag you in", "hit from 4 cells or more", "drags you in to bite", "behind"
    ),
    "throw": AnswerWords(
        "a throw", "standing hit beside her", "mauls and throws you", "along her lines"
    ),
    "swat": AnswerWords(
        "a swat for conjurations", "orb, wisp or prism", "swats half of it at you",
        "at her guard's far edges",
    ),
    "drink": AnswerWords(
        "a thirst for wands", "zap", f"drinks a charge for {DRINK_HP} HP", "along her sides"
    ),
    "cut-left": AnswerWords(
        "marks on your left", "stride to your left", "cuts you off", "to your right"
    ),
    "cut-right": AnswerWords(
        "marks on your right", "stride to your right", "cuts you off", "to your left"
    ),
    "cut-away": AnswerWords(
        "marks on your retreat", "stride away", "cuts you off", "on both flanks"
    ),
}  # fmt: skip


def answer_explained(answer: HabitAnswer) -> str:
    words = ANSWER_WORDS[answer]
    when = "At any" if ANSWERS[answer].at_once else "Repeat a"
    joint = "" if ANSWERS[answer].at_once else ", and"
    return f"{when} {words.trigger}{joint} she {words.deed}. She is open {words.opens}."
