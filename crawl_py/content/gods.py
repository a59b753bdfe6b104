"""Gods: what they give as piety grows, what they count, and what they do to those who leave."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from attrs import field

from crawl_py.content.creatures import Trail
from crawl_py.content.magic import Effect
from crawl_py.content.pictures import STRENGTHS, Picture, read_picture, regrading
from crawl_py.content.terms import Trait
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within

TOP_PIETY = 200
FIRST_PIETY = 15
GIFTS_OFFERED = 2
TEMPLE_ALTARS = 5
PUNISHMENTS = 4  # Of a god who has been left.
WRATH_CAUSE = "divine-wrath"

# Kinds of cell, as seen from an attacker. crawl/rules/combat/grades.py tells them apart.
Where = Literal["anywhere", "straight", "diagonal", "askew", "beside", "far", "cornered", "open"]


@frozen(kw_only=True, slots=True)
class Grade:
    """On such cells, `marks` are what the weak, plain and strong parts of an attack become.

    It holds `when` the follower's zeal is so.
    """

    where: Where = "anywhere"
    marks: str
    when: Literal["always", "full", "empty"] = "always"

    def __attrs_post_init__(self) -> None:
        if len(self.marks) != len(STRENGTHS) or not STRENGTHS.keys() >= set(self.marks):
            raise BadKey("marks", 'takes three of the marks o, x and X, as in "xXX"')

    @cached_property
    def strengths(self) -> Mapping[int, int]:
        """What each becomes."""
        return regrading(self.marks)


@frozen(kw_only=True, slots=True)
class Zeal:
    """A count of the follower's actions, up to `full`. One that does not add to it empties it.

    Emptying it when it is full, with a foe in view, takes `toll` piety.
    """

    label: str
    grows_by: Literal["moving", "standing", "acting"]
    full: int = field(validator=within(1, 9))
    toll: int = field(default=0, validator=within(0, 50))


@frozen(kw_only=True, slots=True)
class Boon:
    """It holds from `piety` up. Spells, gear and a `refinement` are given the first time only.

    An `ability` is an innate spell, whose level is its MP. It also takes `cost` piety, and is
    refused under the status `barred_by`. It `leaves` some terrain on its empty cells, and
    `fills_zeal`. A `storm` is a spell that full zeal lets fall. Of `weapons`, the hero gets the
    one they know best. As a gift, it is drawn only for those whom it `suits`.
    """

    piety: int = field(validator=within(0, TOP_PIETY))
    text: str
    traits: tuple[Trait, ...] = ()
    mp_for_kills: bool = False
    grades: tuple[Grade, ...] = ()
    storm: str | None = None
    ability: str | None = None
    cost: int = field(default=0, validator=within(0, 50))
    barred_by: str | None = None
    leaves: Trail | None = None
    fills_zeal: bool = False
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    refinement: bool = False
    suits: Literal["all", "casters", "warriors"] = "all"

    @property
    def is_given_once(self) -> bool:
        return bool(self.spells or self.items or self.weapons or self.refinement)

    @property
    def lasts(self) -> bool:
        """Whether some of it holds only while piety does."""
        return bool(self.traits or self.mp_for_kills or self.grades or self.storm or self.ability)


@frozen(kw_only=True, slots=True)
class Punishment:
    """Its picture is marked with its middle on the hero, who suffers `effects` if still on it."""

    text: str
    rows: tuple[str, ...]
    effects: tuple[Effect, ...]

    def __attrs_post_init__(self) -> None:
        _ = self.picture  # So that a faulty one is refused as the content loads.

    @cached_property
    def picture(self) -> Picture:
        return read_picture("rows", self.rows, has_caster=False)


@frozen(kw_only=True, slots=True)
class God:
    """Every follower has its `boons`. Of its `gifts` at each piety, one is chosen from a draw."""

    id: str
    name: str
    description: str
    altar: str
    likes: Literal["kills", "exploring"]
    spell_penalty: int = field(default=0, validator=within(0, 50))  # Piety, for each spell level.
    zeal: Zeal | None = None
    boons: tuple[Boon, ...]
    gifts: Mapping[str, Boon] = field(factory=dict)
    wrath: tuple[Punishment, ...] = ()

    @property
    def all_boons(self) -> tuple[Boon, ...]:
        return (*self.boons, *self.gifts.values())

    @property
    def gift_pieties(self) -> list[int]:
        return sorted({gift.piety for gift in self.gifts.values()})

    def boons_at(self, piety: int, gifts: tuple[str, ...] = ()) -> list[Boon]:
        """For a follower who has taken these gifts."""
        taken = (self.gifts[gift] for gift in gifts if gift in self.gifts)
        return [boon for boon in (*self.boons, *taken) if boon.piety <= piety]
