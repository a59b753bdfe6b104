"""The names of the Hellspider's powers, limbs and elements."""

from typing import Literal

from crawl_py.content.guard import HabitAnswer
from crawl_py.content.terms import Element
from crawl_py.core.records import frozen

HELLSPIDER = "hellspider"

# What she learns from a defeat.
Power = Literal[
    "fire", "cold", "electricity", "poison", "negative",
    "retribution", "carry-on", "warding", "mr", "ac", "ev", "hp",
    "vigilance", "implacable", "unbanishable", "jumps-clear",
    "plating", "agility", "bulk", "brood", "fire-claws", "cold-claws", HabitAnswer,
]  # fmt: skip

Limb = Literal[
    "claws", "left-bite", "right-bite", "tail",
    "left-spit", "right-spit", "left-breath", "right-breath",
]  # fmt: skip

LimbBrand = Literal[Element, "acid", "antimagic"]

ELEMENTS: tuple[Element, ...] = ("fire", "cold", "electricity", "poison", "negative")


@frozen
class Gain:
    """`cause` is a counter, a trick such as `stab`, or `toll` for the price of electricity.

    It is `guess` if no counter had anything left to give.
    """

    power: Power
    cause: str
