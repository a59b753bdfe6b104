"""Random streams that give the same numbers on every machine and Python version."""

import base64
import hashlib
import random
import struct
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Self, TypeVar

from crawl_py.core.errors import UserError

T = TypeVar("T")

SEED_LIMIT = 2**64
_WORDS = 624  # A Mersenne Twister's state is these, and then how many of them have been used.
_WORDS_PER_DRAW = 2
_STATE = struct.Struct(f"<{_WORDS + 1}I")


def check_seed(seed: int) -> None:
    if not (isinstance(seed, Integral) and 0 <= seed < SEED_LIMIT):
        raise UserError(f"the seed must be from 0 to {SEED_LIMIT - 1}, not {seed!r}")


def _base64(*words: int) -> str:
    return base64.b64encode(struct.pack(f"<{len(words)}I", *words)).decode()


class Rng:
    """One stream. All draws go through `random()`, the only method Python promises to keep."""

    def __init__(self, seed: int, name: str = "") -> None:
        digest = hashlib.sha256(f"{seed}/{name}".encode()).digest()
        self._source = random.Random(int.from_bytes(digest))
        # Every command dumps the state, and its words change only once they have all been used.
        self._words_text, self._used = "", 0
        self._dump = ""  # Until the next draw.

    def below(self, limit: int) -> int:
        """0 to `limit` - 1, or 0 if that is empty."""
        if limit <= 1:
            return 0
        self._used, self._dump = self._used + _WORDS_PER_DRAW, ""
        return int(self._source.random() * limit)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def chance(self, times: int, out_of: int = 100) -> bool:
        return self.below(out_of) < times

    def divide(self, amount: int, by: int) -> int:
        """Divide, rounding at random so that nothing is lost on average."""
        whole, rest = divmod(amount, by)
        return whole + (rest > 0 and self.chance(rest, by))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Iterable[tuple[T, int]]) -> T:
        pairs = list(options)
        roll = self.below(sum(weight for _, weight in pairs))
        for option, weight in pairs:
            roll -= weight
            if roll < 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    def copy(self) -> "Rng":
        stream = Rng(0)
        stream._source.setstate(self._source.getstate())
        return stream

    def dump(self) -> str:
        """The state in base64: the words, and then how many of them have been used."""
        if not self._words_text or self._used > _WORDS:
            *words, self._used = self._source.getstate()[1]
            self._words_text = _base64(*words)  # It needs no padding, so more can follow it.
        self._dump = self._dump or self._words_text + _base64(self._used)
        return self._dump

    @classmethod
    def restore(cls, text: str) -> Self:
        stream = cls(0)
        stream._source.setstate((3, _STATE.unpack(base64.b64decode(text)), None))
        return stream
