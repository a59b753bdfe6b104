"""Loaded dice, under which every roll is known in advance, whatever order the rules roll in."""

import re
from functools import cache
from typing import Protocol

from crawl_py.core.records import frozen

_SCALE = 1_000_003  # A prime above any die's sides.
_TOP = _SCALE - 1
_STRIDES = 618_034, 414_214  # These spread seeds evenly over the scale.
_TERM = re.compile(r"(\d+d|\d+<|[ra])?\(?((?<=[(<])[^)>]+|[\dP/]+)[)>]?")


class Written(Protocol):
    @property
    def text(self) -> str: ...


@frozen
class Luck:
    """How far up its range each roll falls: `rolls` for amounts, and `odds` for chances.

    The lowest odds let anything happen that can, and the highest only what must.
    """

    rolls: int
    odds: int

    def below(self, limit: int) -> int:
        return max(0, limit) * self.rolls // _SCALE

    def chance(self, times: int, out_of: int = 100) -> bool:
        return out_of * self.odds // _SCALE < times

    def share(self, amount: int, by: int) -> int:
        """The remainder is the chance of rounding up."""
        return amount // by + self.chance(amount % by, by)

    def roll(self, formula: Written, power: int = 0) -> int:
        total = 0
        for kind, count, parts in _terms(formula.text):
            size = sum(times * (power if is_power else 1) // by for times, is_power, by in parts)
            if kind in ("d", "<"):
                total += count * (1 + self.below(size if kind == "d" else self.share(size, count)))
            else:
                total += self.below(size) if kind else size  # Two equal rolls are their own mean.
        return total


LEAST, MOST = Luck(0, _TOP), Luck(_TOP, 0)


def luck_of(seed: int) -> Luck:
    """Of four seeds, one rolls least and one most. For half of all, every chance comes off."""
    rolls, odds = (seed * stride % _SCALE for stride in _STRIDES)
    return Luck(
        (0, _TOP, rolls, rolls)[seed % 4], (0, 0, 0, 0, _TOP, odds, odds, odds)[seed // 4 % 8]
    )


def middle(formula: Written, power: int) -> int:
    """Lengths and strengths are not rolled."""
    return (LEAST.roll(formula, power) + MOST.roll(formula, power)) // 2


@cache
def _terms(text: str) -> list[tuple[str, int, list[tuple[int, bool, int]]]]:
    """Each term's kind and count of dice, and the parts that add up to its size."""
    return [
        (head[-1:], int(head[:-1] or 1), [_part(part) for part in size.split("+")])
        for head, size in _TERM.findall(text)
    ]


def _part(text: str) -> tuple[int, bool, int]:
    times, power, by = text.partition("P")
    return int(times or 1), bool(power), int(by[1:] or 1)
