"""Her four presets: how she appears, when she leaves, and whether defence and attack learn."""

from collections.abc import Mapping
from typing import Literal

from crawl_py.core.records import frozen


@frozen
class Preset:
    summary: str
    appears: Literal["barring", "guarding", "hunting"]
    leaves: Literal["when-beaten", "by-fractions", "by-damage"]
    defence: Literal["drawn", "specific"] | None
    learns_attack: bool
    learns_habits: bool = False

    @property
    def armour_stacks(self) -> bool:
        """Whether +10 AC and +10 EV can be drawn again. With habits, she has better to learn."""
        return not self.learns_habits

    @property
    def bars_the_way(self) -> bool:
        """Whether she webs the stairs and poses as the rune."""
        return self.appears == "barring"

    @property
    def grows(self) -> bool:
        """Whether her HP, defences and gifts rise down the table. Her blows and HD always do."""
        return self.leaves == "when-beaten"


PRESETS: Mapping[str, Preset] = {
    "adaptive": Preset(
        "Bars each level; learns your attacks, habits and defences.",
        "barring", "when-beaten", "drawn", learns_attack=True, learns_habits=True,
    ),
    "gauntlet": Preset(
        "Bars each level; learns to resist what beat her.",
        "barring", "when-beaten", "drawn", learns_attack=False,
    ),
    "guardian": Preset(
        "Guards the stairs. Beat her or slip past: both teach her.",
        "guarding", "by-fractions", "specific", learns_attack=False,
    ),
    "hunter": Preset(
        "Drops in on your hard fights; learns what hurts you.",
        "hunting", "by-damage", None, learns_attack=True,
    ),
}  # fmt: skip
