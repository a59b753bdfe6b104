"""The game's dice, loaded as the oracle's are."""

from crawl_py.core.rng import Rng
from crawl_py.tools.fuzz.oracle.dice import Luck


class LoadedDice(Rng):
    """Every other kind of draw is made of these two."""

    def __init__(self, luck: Luck) -> None:
        super().__init__(0)
        self.luck = luck

    def below(self, limit: int) -> int:
        return self.luck.below(limit)

    def chance(self, times: int, out_of: int = 100) -> bool:
        return self.luck.chance(times, out_of)

    def copy(self) -> "LoadedDice":
        return self
