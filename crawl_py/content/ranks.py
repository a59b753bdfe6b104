"""The rules that ranks of difficulty add."""

from typing import Literal

from attrs import field

from crawl_py.content.magic import Inflict
from crawl_py.content.terms import Trait
from crawl_py.core.records import frozen
from crawl_py.core.schema import within


@frozen(kw_only=True, slots=True)
class FoeTraits:
    """For a level's own foes that can move: those with blows, or those that shoot or cast."""

    traits: tuple[Trait, ...]
    of: Literal["all", "fighters", "casters"] = "all"


@frozen(kw_only=True, slots=True)
class Plight:
    """A status that the hero has for as long as it stands so."""

    when: Literal["between-foes", "between-walls"]
    status: str


@frozen(kw_only=True, slots=True)
class RankRule:
    """It holds in every game of its `rank` or higher."""

    id: str
    name: str
    description: str
    rank: int = field(validator=within(1, 20))
    foes: FoeTraits | None = None
    plight: Plight | None = None
    avengers: Inflict | None = None  # For each foe that is beside one that dies.
    sentries: int = field(default=0, validator=within(0, 8))  # Round each staircase down.
    foes_hold_stairs: bool = False
    foes_keep_trail: bool = False
