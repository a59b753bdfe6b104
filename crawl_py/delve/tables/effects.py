"""All that a table can make happen. In TOML, `kind` names the class: `{ kind = "hurt" }`.

Amounts are formulas such as `2`, `1d6+1` or `1d3+P`, where P is the party's tier, from 1 to 4.
"""

from __future__ import annotations

from attrs import field

from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import within
from crawl_py.delve.tables.terms import Hazard, Rank, Sort, Tag, Way, Who

ONE = Formula.parse(1)


@frozen(kw_only=True)
class OnHeroes:
    who: Who = "hero"


@frozen
class Hurt(OnHeroes):
    amount: Formula = ONE


@frozen
class Heal(OnHeroes):
    amount: Formula = ONE


@frozen
class Madden(OnHeroes):
    amount: Formula = ONE


@frozen
class Soothe(OnHeroes):
    """Take Madness away."""

    amount: Formula = ONE


@frozen
class Refresh(OnHeroes):
    """Give spent spell slots back."""

    amount: Formula = ONE


@frozen
class Sap(OnHeroes):
    """Take spell slots away."""

    amount: Formula = ONE


@frozen
class Drain(OnHeroes):
    """Take a level."""


@frozen
class Drag(OnHeroes):
    """Pull a hero to the head of the marching order."""


@frozen
class Give(OnHeroes):
    """Give a condition, good or bad: for so many `rounds`, or else as long as it lasts."""

    condition: str
    rounds: Formula | None = None


@frozen
class Cure(OnHeroes):
    """End conditions. With a `level`, the healer must first reach it on d8 + their own."""

    conditions: tuple[str, ...]
    level: int | None = None


@frozen
class Save(OnHeroes):
    """Each rolls against `level`, which grows with the party's tier unless it is `fixed`."""

    hazard: Hazard
    level: int = field(validator=within(1, 20))
    fail: tuple[Effect, ...]
    success: tuple[Effect, ...] = ()
    fixed: bool = False


@frozen
class Gain:
    """Find `amount` x `times` of an item. Gold is multiplied by the tier as well."""

    item: str
    amount: Formula = ONE
    times: int = field(default=1, validator=within(1, 1000))


@frozen
class Lose:
    """Lose what the pack has of a sort, up to the amount, cheapest first."""

    sort: Sort
    amount: Formula = ONE


@frozen
class Learn:
    """Earn an XP roll."""


@frozen
class Quest:
    """Be given a quest."""


@frozen
class Roll:
    table: str
    add: int = 0


@frozen
class Do:
    """Run one of the named lists of effects."""

    script: str


@frozen
class Chance:
    in_six: int = field(validator=within(1, 5))
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()
    name: str = "Chance"  # Of what, for the log and the odds.


@frozen
class When:
    tag: Tag
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


@frozen
class Meet:
    """Meet the `foe` named, or any of a `rank`. In an ambush it strikes first, at the rear."""

    rank: Rank | None = None
    foe: str | None = None
    ambush: bool = False

    def __attrs_post_init__(self) -> None:
        if (self.rank is None) == (self.foe is None):
            raise ValueError("needs either a rank or a foe")


@frozen
class Trap:
    """Come on the `trap` named, or any of the place's. It may guard a roll on a table."""

    trap: str | None = None
    guards: str | None = None


@frozen
class Door:
    """Bar the way on. Whatever its `ways`, a door can be hacked down."""

    name: str
    level: int = field(validator=within(1, 20))
    ways: tuple[Way, ...]


@frozen
class Find:
    """Come on a feature, and choose what to do with it."""

    feature: str


@frozen
class Enter:
    """The next tiles are in a zone, unless the party is in one already."""

    zone: str


@frozen
class Mark:
    """Remember something for the rest of the dungeon: see a foe's `provoked_by`."""

    mark: str


@frozen
class Blast:
    """A casting roll against the foe's level.

    It slays a minor foe for each multiple of their level, and `slays` more; or it `wounds` a major
    one. The foe then loses `stuns` turns. Given `only`, it works on no foe without such a tag.
    """

    element: Hazard
    slays: Formula = Formula.parse(0)
    wounds: Formula = ONE
    stuns: int = 0
    only: tuple[Tag, ...] = ()


@frozen
class Rally:
    """The foe regains Life, or more of them come: never past their first strength."""

    amount: Formula = ONE


@frozen
class Weaken:
    """The final boss, who is yet to be met, loses Life or blows: never the last of either."""

    life: Formula = Formula.parse(0)
    attacks: int = 0


@frozen
class Escape:
    """Flee, with no parting blows, and carrying the dead."""


HeroEffect = Hurt | Heal | Madden | Soothe | Refresh | Sap | Drain | Drag | Give | Cure | Save
PartyEffect = Gain | Lose | Learn | Quest | Roll | Do | Chance | When
# These do nothing in town.
DungeonEffect = Meet | Trap | Door | Find | Enter | Mark | Blast | Rally | Weaken | Escape
Effect = HeroEffect | PartyEffect | DungeonEffect
Effects = tuple[Effect, ...]
