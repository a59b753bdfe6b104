"""Gods, and what they give as piety grows."""

from typing import Literal

from attrs import field

from crawl_py.content.terms import Trait
from crawl_py.core.records import frozen
from crawl_py.core.schema import within

TOP_PIETY = 200


@frozen(kw_only=True)
class Boon:
    """It holds from `piety` up. `spells` and `items` are gifts, given the first time only.

    An `ability` is an innate spell, whose level is its MP. It also takes `cost` piety, and is
    refused under the status `barred_by`. Of `weapons`, the hero gets the one they know best.
    """

    piety: int = field(validator=within(0, TOP_PIETY))
    text: str
    traits: tuple[Trait, ...] = ()
    mp_for_kills: bool = False
    ability: str | None = None
    cost: int = field(default=0, validator=within(0, 50))
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    barred_by: str | None = None


@frozen(kw_only=True)
class God:
    id: str
    name: str
    description: str
    altar: str
    likes: Literal["kills", "exploring"]
    spell_penalty: int = field(default=0, validator=within(0, 50))  # Piety, for each spell level.
    boons: tuple[Boon, ...]

    def boons_at(self, piety: int) -> list[Boon]:
        return [boon for boon in self.boons if boon.piety <= piety]
